"""Puts the project's own commands and the installed oracles on PATH."""

import os
import shutil
import sysconfig
from pathlib import Path

import pytest

pytest.register_assert_rewrite("support")


def pytest_configure():
    folders = [sysconfig.get_path("scripts"), Path(__file__).parents[1] / ".oracles" / "bin"]
    # Debian keeps LLVM's plain names, such as mlir-opt, beside the targets of the versioned ones.
    if versioned := shutil.which("mlir-opt-22"):
        folders.append(Path(versioned).resolve().parent)
    os.environ["PATH"] = os.pathsep.join([*map(str, folders), *os.get_exec_path()])


@pytest.fixture(params=["cpu", "vulkan"])
def device(request):
    from support.oracles import require_vulkan

    if request.param == "vulkan":
        require_vulkan()
    return request.param
