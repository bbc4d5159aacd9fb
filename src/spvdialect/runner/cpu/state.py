"""The array of 64-bit words that describes a launch to the code that runs it."""

from enum import IntEnum


class State(IntEnum):
    """Where each field lies."""

    FAULT = 0
    STOP = 1
    """The host sets it to end a launch early. Every loop looks at it each time round."""
    RUN_ROW = 2
    FRAME_BYTES = 3
    SCRATCH_BYTES = 4
    """Of each thread."""
    BUFFER_COUNT = 5
    SCRATCH = 6
    WORKERS = 7
    CALLER_WORKS = 8
    STRIPS = 9
    STRIPS_PER_ROW = 10
    ROWS_PER_PLANE = 11
    STRIPS_PER_CLAIM = 12
    TABLE = 13
    """The address and size of each buffer that has a device address."""
    TABLE_ROWS = 14
    GROUPS = 15
    BUFFERS = 18
    """The address and size of each, and then the push constants."""


def field(name: str, type: str, index: int, words: str = "%state") -> list[str]:
    """Reads one that never changes."""
    return [
        f"{name}.at = getelementptr i64, ptr {words}, i32 {index}",
        f"{name}.word = load i64, ptr {name}.at, !invariant.load !{{}}",
        f"{name} = {'inttoptr' if type == 'ptr' else 'trunc'} i64 {name}.word to {type}",
    ]


def unless_stopped(name: str) -> list[str]:
    """Leaves for the block `%end` if the host says so. It names its values after `name`."""
    return [
        f"{name}.at = getelementptr i64, ptr %state, i32 {State.STOP}",
        f"{name}.word = load volatile i64, ptr {name}.at",
        f"{name}.set = icmp ne i64 {name}.word, 0",
        f'br i1 {name}.set, label %end, label {name}, !prof !{{!"branch_weights", i32 0, i32 1}}',
        f"{name[1:]}:",
    ]
