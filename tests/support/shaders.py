"""The modules in tests/shaders.

NAME.STAGE is GLSL, NAME.STAGE.hlsl is HLSL and NAME.spvasm is assembly. A first line such as
`// target: vulkan1.3` or `; target: spv1.4` names the target; shaders default to Vulkan 1.1.
Those in large/ are whole programs for the optimizer, which only `large_names` lists.
"""

import re
from pathlib import Path

from .oracles import assemble, glslang

FOLDER = Path(__file__).parents[1] / "shaders"
DEBUG_LEVELS = (None, "-g", "-gVS")


def names():
    return sorted(path.name for path in FOLDER.iterdir() if path.is_file())


def large_names():
    return sorted(f"large/{path.name}" for path in (FOLDER / "large").iterdir())


def variants():
    """Every (name, debug) that gives a binary of its own."""
    return [
        (name, debug)
        for name in names()
        for debug in ((None,) if name.endswith(".spvasm") else DEBUG_LEVELS)
    ]


def build(name, debug=None, target=None):
    """The binary. `debug` is one of DEBUG_LEVELS, and makes no difference to assembly."""
    source = (FOLDER / name).read_text(encoding="utf-8")
    named = re.match(r"(?://|;) target: (\S+)", source)
    if name.endswith(".spvasm"):
        return assemble(source, named[1])
    _, stage, *hlsl = name.split(".")
    flags = ["--target-env", target or named[1]] if target or named else []
    flags += ["-D", "-e", "main"] if hlsl else []
    return glslang(source, stage, *flags, *([debug] if debug else []))
