"""Outside programs that decide what is right. A missing one skips its test, or fails it in CI."""

import functools
import importlib.util
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from spvdialect.errors import Error
from spvdialect.runner.vulkan.driver import open_device

from . import validation_layer

SHARED = Path(__file__).resolve().parents[3] / "shared"


def _missing(reason):
    if os.environ.get("CI"):
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


def require(name):
    """The path of an outside program."""
    return shutil.which(name) or _missing(f"{name} is not installed; see .ci/install-oracles")


def require_file(path):
    if not path.is_file():
        _missing(f"{path} is not installed; see .ci/install-oracles")


def require_module(name):
    """A Python package that an extra brings."""
    if importlib.util.find_spec(name) is None:
        _missing(f"{name} is not installed; the 'dev' extra has it")
    return importlib.import_module(name)


@functools.cache
def _why_no_vulkan():
    try:
        with open_device():
            return None
    except Error as error:
        return str(error)


def require_vulkan():
    if reason := _why_no_vulkan():
        _missing(reason)


def require_validation_layer():
    require_vulkan()
    if not validation_layer.is_installed():
        _missing("nothing checks the Vulkan calls: install vulkan-validationlayers")


def shared(relative=""):
    """A path in the public test files, which lie beside the repository."""
    if not SHARED.is_dir():
        pytest.skip("the public test files in ../shared are absent")
    return SHARED / relative


def tool(name, *args, data=b""):
    """Run a program on `data` and return its standard output."""
    command = [require(name), *map(str, args)]
    done = subprocess.run(command, input=data, capture_output=True, timeout=120)
    if done.returncode:
        said = (done.stderr or done.stdout).decode(errors="replace")  # glslang uses stdout
        pytest.fail(f"{name} exited with {done.returncode}:\n{said}")
    return done.stdout


def validate(binary, env=None):
    """Check a binary with spirv-val, also by the rules of `env`, such as "vulkan1.1"."""
    flags = ("--target-env", env) if env else ("--scalar-block-layout",)
    tool("spirv-val", *flags, "-", data=binary)


def is_valid(binary):
    return not subprocess.run(
        [require("spirv-val"), "-"], input=binary, capture_output=True
    ).returncode


def assemble(text, env="spv1.3", *flags):
    return tool("spirv-as", "--target-env", env, *flags, "-o", "-", "-", data=text.encode())


def disassemble(binary):
    return tool("spirv-dis", "--no-color", "-", data=binary).decode(errors="replace")


def glslang(source, stage="comp", *flags):
    """Compile GLSL, or HLSL with "-D", for Vulkan 1.1 unless the flags name a target."""
    target = () if "--target-env" in flags else ("--target-env", "vulkan1.1")
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "shader.spv")
        arguments = ("--stdin", "-S", stage, *target, *flags, "-o", output)
        tool("glslang", *arguments, data=source.encode())
        return output.read_bytes()


def optimize(binary, *passes):
    flags = (*(passes or ["-O"]), "--scalar-block-layout")
    return tool("spirv-opt", *flags, "-o", "-", "-", data=binary)


def _check_script(name):
    folder = str(shared("checks"))
    if folder not in sys.path:
        sys.path.append(folder)
    return importlib.import_module(name)


def difference(first, second, names=False):
    """What tells two binaries apart, in words; None if they hold the same module."""
    require("spirv-dis")
    return _check_script("same_module").difference(first, second, names)


def behaviour(before, after):
    """Whether two shaders behave the "same", or one "differs", or they are "unjudged"."""
    require("spirv-dis")
    return _check_script("same_behaviour").compare(before, after)[0]


def assert_round_trips(binary, names=True):
    """Through IR and text, a binary stays valid and the same module, then keeps its bytes."""
    through = _check_script("roundtrip").through_spvdialect
    after = through(binary)
    validate(after)
    assert difference(binary, after, names) is None
    assert through(after) == after, "a second round trip gives other bytes"
