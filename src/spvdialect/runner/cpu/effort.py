"""How hard LLVM works on a program, so that compiling takes time in proportion to its length.

LLVM's optimiser takes time with the square of a function's length, blocks and barriers, and with
the cube of a loop nest's depth. At each limit here it takes a few seconds.
"""

from __future__ import annotations

from spvdialect.runner.cpu.code import Code
from spvdialect.runner.cpu.state import unless_stopped

MAX_INLINED_ACCESSES = 64
_MAX_LINES = 30_000
_MAX_ACCESSES = 1_500
_MAX_BLOCKS = 1_200
_MAX_BARRIERS = 128
_MAX_LOOP_DEPTH = 32
_LINES_PER_BLOCK = 100


def is_worth_optimizing(lines: list[str], code: Code, barriers: int) -> bool:
    return (
        len(lines) <= _MAX_LINES
        and len(code.helper_calls) <= _MAX_ACCESSES
        and sum(line.endswith(":") for line in lines) <= _MAX_BLOCKS
        and barriers <= _MAX_BARRIERS
        and code.deepest_loop <= _MAX_LOOP_DEPTH
    )


def call_attributes(code: Code) -> list[str]:
    """An inlined access brings the blocks of its checks, so only the innermost ones are."""
    depths = code.helper_calls
    innermost_first = sorted(range(len(depths)), key=lambda call: -depths[call])
    return [
        f"attributes #{call} = {{ {'nounwind' if rank < MAX_INLINED_ACCESSES else 'noinline'} }}"
        for rank, call in enumerate(innermost_first)
    ]


def in_short_blocks(lines: list[str]) -> list[str]:
    """Even without the optimiser, choosing instructions takes time with the square of a block."""
    cut, length = [], 0
    for number, line in enumerate(lines):
        length = 0 if line.endswith(":") else length + 1
        if length > _LINES_PER_BLOCK:
            cut += unless_stopped(f"%cut{number}")  # LLVM would merge over a plain branch
            length = 0
        cut.append(line)
    return cut
