"""`spvdialect_codegen.khronos`, which is also a program."""

import sys

from spvdialect_codegen.importers.khronos import import_grammar, main

__all__ = ["import_grammar", "main"]

if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
