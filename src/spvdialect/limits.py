"""The limits on input."""

MAX_NESTING = 2200
"""Regions, types or attributes inside one another: twice SPIR-V's 1,023, and a margin."""

MAX_ID_BOUND = 4_194_303
"""SPIR-V's own limit."""

MAX_ELEMENTS = 1 << 22
"""Elements of one constant."""

MAX_TYPE_PARTS = 1 << 22
"""Parts of one type or attribute when it is written out in full. Long text counts as many."""

MAX_RANK = 64
"""Dimensions of one vector, tensor or memref."""

MAX_GROUP_DECORATIONS = 1 << 20
"""Decorations that a binary's groups hand out."""

LONG_LINE = 16_384
MAX_LONG_TEXT = 1 << 28
"""Characters in all the very long lines of a text that is printed."""

MAX_LISTED_MEMBERS = 1 << 18
"""Members of structs that `info` writes out. Deeply nested ones count as several."""

MAX_DIGITS = 1300
"""Characters of one number: enough for the widest integer."""

MAX_INLINED_OPS = 100_000
"""Ops that inlining adds to one kernel."""

MAX_INTEGER_WIDTH = 4096
"""Bits of an integer that is a constant, is computed with or stands in a binary."""

MAX_TYPE_WIDTH = (1 << 24) - 1
"""MLIR's own limit."""
