"""Real shaders, each once: the corpus and tests/shaders, and the part of them that MLIR reads.

What is made here is kept in build/bench; remove that folder after a change to the shaders.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from itertools import starmap
from pathlib import Path

import spvdialect
from measure import ROOT, WORK, Missing, output_of, peer
from spvdialect.passes import PassManager
from within_mlir import SPLIT, Module, numbered, within_mlir_opt, within_mlir_translate

_SHADERS = ROOT / "tests" / "shaders"
_LIBRARY = "spirv.module Logical GLSL450 requires #spirv.vce<v1.6, [Shader, Linkage], []> {\n"


def _kept(name: str, make: Callable[[Path], object]) -> Path:
    """What `make` leaves at a path, which it is asked for only once."""
    path = WORK / name
    if not path.exists():
        WORK.mkdir(parents=True, exist_ok=True)
        unfinished = WORK / f"unfinished-{name}"
        make(unfinished)
        unfinished.rename(path)
    return path


def corpus() -> Path:
    """A folder of the binaries of ../shared/corpus."""
    sources = sorted((ROOT.parent / "shared" / "corpus").glob("*/*.spvasm"))
    if not sources:
        raise Missing("../shared/corpus is not there")

    def assemble(folder: Path) -> None:
        folder.mkdir(exist_ok=True)
        for source in sources:
            version = source.parent.name
            binary = folder / f"{version}-{source.stem}.spv"
            output_of(peer("spirv-as"), "--target-env", version, source, "-o", binary)

    return _kept("corpus", assemble)


def compiled(subfolder: str) -> Path:
    """A folder of what glslang makes of a folder of tests/shaders."""

    def compile_all(folder: Path) -> None:
        folder.mkdir(exist_ok=True)
        for source in sorted((_SHADERS / subfolder).glob("*.*")):
            _, stage, *hlsl = source.name.split(".")
            if stage != "spvasm":
                named = re.match(r"// target: (\S+)", source.read_text("utf-8"))
                flags = ["--quiet", "-S", stage, "--target-env", named[1] if named else "vulkan1.1"]
                flags += ["-D", "-e", "main"] if hlsl else []
                output_of(peer("glslang"), *flags, source, "-o", folder / f"{source.name}.spv")

    return _kept(f"glslang-{subfolder or 'small'}", compile_all)


def _kept_text(name: str, make: Callable[[], str]) -> Path:
    return _kept(name, lambda path: path.write_text(make(), "utf-8"))


def _binaries() -> list[bytes]:
    """The corpus, and glslang's output before and after `spirv-opt -O`."""
    paths = sorted([*compiled("").iterdir(), *compiled("large").iterdir()])
    optimizer = (peer("spirv-opt"), "-O", "--scalar-block-layout", "-o", "-")
    optimized = [output_of(*optimizer, path) for path in paths]
    return [path.read_bytes() for path in (*sorted(corpus().iterdir()), *paths)] + optimized


def _modules() -> list[Module]:
    def cut() -> str:
        texts = [f"{spvdialect.deserialize(binary)}\n" for binary in _binaries()]
        return SPLIT.join(map(str, within_mlir_opt([*dict.fromkeys(texts)])))

    return [*map(Module.of, _kept_text("modules.mlir", cut).read_text("utf-8").split(SPLIT))]


def _printed(text: str) -> str:
    """As the commands print it."""
    return spvdialect.to_text(spvdialect.parse(text), readable=True) + "\n"


def many_modules() -> Path:
    """One file of all the modules."""
    return _kept_text("shaders.mlir", lambda: _printed("".join(map(str, _modules()))))


def _for_translation(number: int, module: Module) -> Module:
    """MLIR's serializer knows neither debug names nor SPIR-V 1.0's way to mark a buffer."""
    op = spvdialect.parse(str(module).replace("BufferBlock>", "Block>"), implicit_module=False)
    PassManager("strip-debug").run(op)
    stripped = Module.of(numbered(f"{op}\n", number))
    return within_mlir_translate(stripped._replace(header=_LIBRARY))


def one_module() -> Path:
    """All that mlir-translate translates both ways, in one module, as it takes no more."""

    def join() -> str:
        logical = [each for each in _modules() if " Logical GLSL450 " in each.header]
        modules = [*starmap(_for_translation, enumerate(logical))]
        return str(Module(_LIBRARY, [line for each in modules for line in each.declarations]))

    return _kept_text("library.mlir", join)


def one_binary() -> Path:
    module = spvdialect.parse(one_module().read_text("utf-8"))
    return _kept("library.spv", lambda path: path.write_bytes(spvdialect.serialize(module)))


def small_file() -> Path:
    """A vertex shader that MLIR reads whole."""
    binary = (compiled("") / "skinning.vert.hlsl.spv").read_bytes()
    return _kept_text("small.mlir", lambda: _printed(str(spvdialect.deserialize(binary))))
