"""Puts the project's own commands and the installed oracles on PATH, and watches Vulkan."""

import gc
import os
import shutil
import signal
import sysconfig
from contextlib import closing
from pathlib import Path

import pytest

pytest.register_assert_rewrite("support")

from support import validation_layer  # noqa: E402


def pytest_configure():
    gc.set_threshold(100_000)  # at its usual pace, the collector takes a quarter of the tests' time
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores Ctrl-C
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


@pytest.fixture(scope="session")
def validation_messages(tmp_path_factory):
    messages = validation_layer.Messages(tmp_path_factory.mktemp("validation"))
    with closing(messages), pytest.MonkeyPatch.context() as patch:
        if validation_layer.is_installed():
            for name, value in messages.environment.items():
                patch.setenv(name, value)
        yield messages


@pytest.fixture(autouse=True)
def no_validation_message(validation_messages):
    yield
    if said := validation_messages.take():
        pytest.fail(f"Vulkan's validation layer says:\n{said}", pytrace=False)
