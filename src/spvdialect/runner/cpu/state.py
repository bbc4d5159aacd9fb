"""The array of 64-bit words that a program shares with its host."""

from enum import IntEnum


class State(IntEnum):
    """Where each field lies. From `BUFFERS` on come the address and size of each buffer."""

    FAULT = 0
    STOP = 1
    """The host sets it to end a dispatch early. Every loop looks at it each time round."""
    FRAME_BYTES = 2
    SHARED = 3
    OWN = 4
    FRAMES = 5
    GROUPS = 6
    BUFFERS = 9


def unless_stopped(name: str) -> list[str]:
    """Leaves for the block `%end` if the host says so. It names its values after `name`."""
    return [
        f"{name}.at = getelementptr i64, ptr %state, i32 {State.STOP}",
        f"{name}.word = load volatile i64, ptr {name}.at",
        f"{name}.set = icmp ne i64 {name}.word, 0",
        f'br i1 {name}.set, label %end, label {name}, !prof !{{!"branch_weights", i32 0, i32 1}}',
        f"{name[1:]}:",
    ]
