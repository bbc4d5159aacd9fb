"""Whole-process CPU time and peak memory, and the installation that is measured."""

from __future__ import annotations

import os
import shutil
import statistics
import subprocess
import sys
import venv
from collections.abc import Iterable, Sequence
from functools import partial
from operator import truediv
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
WORK = ROOT / "build" / "bench"

Command = Sequence[str | Path]


class Cost(NamedTuple):
    seconds: float
    megabytes: float


class Missing(Exception):
    """A peer or an input is not on this machine."""


def install(checkout: Path = ROOT, name: str = "venv", peers: Iterable[str] = ()) -> Path:
    """Installs a checkout into an environment of its own, as a user would; returns its `bin`."""
    environment = WORK / name
    pip = [environment / "bin" / "python", "-m", "pip", "install", "--quiet"]
    if not environment.exists():
        venv.create(environment, with_pip=True)
        subprocess.run([*pip, f"{checkout}[run]"], check=True, env=clean_environment())
        for each in peers:  # not every Python has a build of each
            subprocess.run([*pip, each], check=False, env=clean_environment())
    subprocess.run(
        [*pip, "--force-reinstall", "--no-deps", checkout], check=True, env=clean_environment()
    )
    return environment / "bin"


def peer(name: str) -> Path:
    folders = [os.environ["PATH"], str(ROOT / ".oracles" / "bin")]
    if versioned := shutil.which("mlir-opt-22"):
        folders.insert(0, str(Path(versioned).resolve().parent))
    found = shutil.which(name, path=os.pathsep.join(folders))
    if found is None:
        raise Missing(f"{name} is not installed")
    return Path(found)


def clean_environment() -> dict[str, str]:
    return {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}


def output_of(*command: str | Path, given: bytes = b"") -> bytes:
    return subprocess.run(
        command, input=given, check=True, stdout=subprocess.PIPE, env=clean_environment()
    ).stdout


def succeed(commands: Sequence[Command]) -> bool:
    run = partial(subprocess.run, capture_output=True, env=clean_environment())
    return not any(run(command).returncode for command in commands)


# A child starts with its parent's peak memory, so a parent that has none stands between.
_LAUNCHER = """
import os, sys
quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
child = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet)
_, status, usage = os.wait4(child, 0)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)
sys.exit(status != 0)
"""


def _once(commands: Sequence[Command]) -> Cost:
    costs = []
    for command in commands:
        output = output_of(sys.executable, "-S", "-c", _LAUNCHER, *command)
        costs.append(Cost(*map(float, output.split())))
    return Cost(sum(cost.seconds for cost in costs), max(cost.megabytes for cost in costs))


def compare(*sides: Sequence[Command], runs: int) -> list[list[Cost]]:
    """Runs each side's commands in turn, `runs` times over, and gives each side's costs."""
    rounds = [[_once(side) for side in sides] for _ in range(runs)]
    return [list(costs) for costs in zip(*rounds)]


def median(costs: Iterable[Cost]) -> Cost:
    return Cost(*map(statistics.median, zip(*costs)))


def ratio(costs: Sequence[Cost], others: Sequence[Cost]) -> Cost:
    """The median of each round's own ratio, since a shared machine changes its pace."""
    return median(Cost(*map(truediv, cost, other)) for cost, other in zip(costs, others))


def write(name: str, text: str) -> Path:
    path = WORK / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path
