"""The `spvdialect` command. Exits with 1 for bad input and 2 for bad usage."""

from __future__ import annotations

import atexit
import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from spvdialect.cli.imports import quicken
from spvdialect.errors import Diagnostic, Error

_COMMANDS = {
    "generate": "turn YAML specs into a Python package",
    "import-ods": "turn a dialect's TableGen files into YAML specs",
    "opt": "parse, verify, run passes and print",
    "translate": "convert between text, SPIR-V binaries and LLVM IR",
    "compile": "turn gpu kernels into a binary for Vulkan",
    "link": "join modules, so that imports meet exports",
    "run": "run a compute shader on .npy files",
    "devices": "list the devices that can run shaders",
    "info": "list a shader's entry points, bindings, inputs and outputs",
    "diff": "show what differs between two modules",
    "graph": "draw a shader's control flow",
}


def report(error: Error) -> None:
    if sys.stderr:  # without one, `print` would write into the output
        print(error if isinstance(error, Diagnostic) else f"error: {error}", file=sys.stderr)


def say(text: str) -> None:
    """Writes to standard output, as UTF-8 in any locale."""
    from spvdialect.cli.files import write_output  # it loads the IR, which `generate` does without

    write_output("-", text.encode(errors="backslashreplace"))


def run(arguments: Sequence[str]) -> int:
    """Runs one command and returns its exit status."""
    command = arguments[0] if arguments else ""
    try:
        if command not in _COMMANDS:
            return _without_command(command)
        # A module `run` would hide this function.
        module = "launch" if command == "run" else command.replace("-", "_")
        status: int = import_module(f"spvdialect.cli.{module}").main(list(arguments[1:]))
    except SystemExit as request:  # argparse's way out, after help or bad usage
        return int(request.code or 0)
    except Error as error:
        report(error)
        return _failure(command)
    except MemoryError:
        report(Error("out of memory"))
        return _failure(command)
    except BrokenPipeError:
        return _failure(command)
    except KeyboardInterrupt:
        return 130
    except Exception:
        if command != "diff":
            raise
        import traceback

        traceback.print_exc()  # Python's own status would pass for a difference
        return _failure(command)
    return status


def _failure(command: str) -> int:
    return 2 if command == "diff" else 1  # as for diff(1), whose 1 is a difference


def _without_command(word: str) -> int:
    if word == "--version":
        from importlib.metadata import version

        say(f"spvdialect {version('spvdialect')}\n")
        return 0
    is_help = word in ("-h", "--help", "help")
    lines = [f"error: unknown command '{word}'"] * bool(word and not is_help)
    lines += ["usage: spvdialect COMMAND [-h] ...", ""]
    lines += [f"  {name:<10} {summary}" for name, summary in _COMMANDS.items()]
    if is_help:
        say("\n".join([*lines, ""]))
        return 0
    print("\n".join(lines), file=sys.stderr)
    return 2


def _flush_output(status: int) -> int:
    try:
        if sys.stdout:
            sys.stdout.flush()
    except OSError as error:
        if not status and not isinstance(error, BrokenPipeError):
            report(Error(f"cannot write <stdout>: {error.strerror}"))
        return status or 1
    return status


def main() -> NoReturn:
    if not any(word.lstrip("-").startswith("load") for word in sys.argv[1:]):
        gc.disable()  # we leave little garbage, but a user's pass may leave much
    quicken()
    status = run(sys.argv[1:])
    # Taking the IR and the modules apart would only cost time, so the process just ends.
    atexit._run_exitfuncs()
    status = _flush_output(status)
    os._exit(status)
