"""Runs the `spvdialect` command: in this process for speed, or in its own where that matters."""

import io
import os
import subprocess
import sys
from typing import NamedTuple
from unittest import mock

from spvdialect import cli

PROGRAM = [sys.executable, "-m", "spvdialect"]


class Done(NamedTuple):
    status: int
    out: bytes
    err: str


def command(*arguments, stdin=b""):
    streams = {
        name: io.TextIOWrapper(io.BytesIO(data), encoding="utf-8", write_through=True)
        for name, data in {"stdin": stdin, "stdout": b"", "stderr": b""}.items()
    }
    with mock.patch.multiple(sys, **streams):
        status = cli.run([*map(str, arguments)])
    out, err = (streams[name].buffer.getvalue() for name in ("stdout", "stderr"))
    return Done(status, out, err.decode())


def process(*arguments, env=None, **options):
    done = subprocess.run(
        [*PROGRAM, *map(str, arguments)],
        env=os.environ | (env or {}),
        timeout=120,
        **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options,
    )
    return Done(done.returncode, done.stdout, done.stderr.decode(errors="replace"))


def python(program, *arguments, timeout=120):
    """What a Python program prints, in a process of its own."""
    command = [sys.executable, "-c", program, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=timeout)
    assert done.returncode == 0, f"status {done.returncode}\n{done.stderr[-2000:]}"
    return done.stdout
