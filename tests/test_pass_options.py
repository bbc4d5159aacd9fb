"""A pass's options are typed by its signature."""

import enum
from typing import Literal
from unittest import mock

import pytest

import spvdialect
from spvdialect.passes import PassManager, register_pass, registry
from support.commands import command


class Side(enum.Enum):
    left = 1
    right = 2


@pytest.fixture
def calls():
    calls = []

    def shape(
        root: "NotImported",  # noqa: F821
        size: int,
        scale: float = 1.0,
        is_exact: bool = False,
        mode: Literal["a", "b"] | None = None,
        side: Side = Side.left,
        sets: tuple[int, ...] = (1, 2),
        label="plain",
    ):
        """Gives it a shape."""
        calls.append((size, scale, is_exact, mode, side, sets, label))

    with mock.patch.dict(registry._registered):
        register_pass("shape")(shape)
        yield calls


def test_options_arrive_typed(calls):
    options = "size=0x10 scale=2 is-exact mode=b side=right sets=3,4 label='7 up'"
    PassManager(f"shape{{{options}}}, shape{{size=-1 label=7}}").run(spvdialect.parse("module {}"))
    assert calls == [
        (16, 2.0, True, "b", Side.right, (3, 4), "7 up"),
        (-1, 1.0, False, None, Side.left, (1, 2), "7"),
    ]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("", "needs its option 'size'"),
        ("size=1.5", "'size' of pass 'shape' must be a number, and a whole one, not '1.5'"),
        ("size=1 is-exact=maybe", "must be true or false, not 'maybe'"),
        ("size=1 mode=c", "must be a or b, not 'c'"),
        ("size=1 sets=1,x", "must be a list, each of which is a number"),
        ("size=1 sise=2", "has no option 'sise'; it has size, scale"),
    ],
)
def test_a_wrong_option_is_a_usage_error(calls, options, message):
    done = command("opt", f"--shape={options}", stdin=b"module {}")
    assert (done.status, done.out, calls) == (2, b"", [])
    assert message in done.err


def test_help_lists_the_options(calls):
    text = command("opt", "--help").out.decode()
    assert "  --shape\n      Gives it a shape.\n      size=N (needed)\n" in text
    for line in ("mode=a|b\n", "sets=N,... (default: 1,2)", "max-iterations=N (default: 10)"):
        assert line in text
