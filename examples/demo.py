"""Lowers a kernel with a loop and a branch to build/collatz.spv, reads it back and runs it."""

from array import array
from pathlib import Path

import spvdialect
from spvdialect.dialects import spirv
from spvdialect.passes import PassManager
from spvdialect.reflection.table import to_table

SOURCE = Path(__file__).with_name("collatz.mlir")
BINARY = Path("build", "collatz.spv")


def show(title, text):
    print(f"\n===== {title} =====\n\n{str(text).rstrip()}")


def main():
    kernel = spvdialect.parse(SOURCE.read_text(encoding="utf-8"), filename=SOURCE.name)
    kernel.verify()
    show("1. The kernel, in the gpu, scf, arith and memref dialects", kernel)

    lowered = kernel.clone()
    PassManager("convert-gpu-to-spirv").run(lowered)
    show("2. After --convert-gpu-to-spirv", next(lowered.walk(spirv.ModuleOp)))

    BINARY.parent.mkdir(exist_ok=True)
    BINARY.write_bytes(spvdialect.compile(kernel))
    data = BINARY.read_bytes()
    show(f"3. Compiled to {BINARY}", f"{len(data)} bytes: {data[:20].hex(' ', 4)} ...")

    module = spvdialect.deserialize(data, filename=str(BINARY))
    show("4. Read back from the binary", module)
    show("5. Its interface", to_table(spvdialect.info(module)))

    numbers = array("i", [1, 2, 3, 6, 7, 9, 27, 97])
    steps = array("i", numbers)
    spvdialect.run(module, buffers=[steps], groups=(1, 1, 1))
    show("6. Run on the CPU", f"from:       {numbers.tolist()}\nsteps to 1: {steps.tolist()}")


if __name__ == "__main__":
    main()
