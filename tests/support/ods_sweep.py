"""Imports each dialect that MLIR's files define, generates and loads it, and has mlir-opt judge.

`python -m support.ods_sweep [NAME...]`, from `tests/`. A name picks the files whose paths hold it.
The columns count the ops, those with their own syntax, those that fell back to the generic one,
and those of which each side has read the other's text.
"""

import re
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from spvdialect_codegen import GenerationError, package_files
from spvdialect_codegen.importers.ods import import_ods
from spvdialect_codegen.importers.ods.tablegen import find_tblgen
from spvdialect_codegen.naming import folder_of

from . import ods_samples, oracles, specs

# The files with ops, but for those that another includes.
_FILES = """
    AMDGPU/IR/AMDGPU AMX/AMX ArmNeon/ArmNeon ArmSME/IR/ArmSMEOps ArmSME/IR/ArmSMEIntrinsicOps
    ArmSVE/IR/ArmSVE Async/IR/AsyncOps Bufferization/IR/BufferizationOps EmitC/IR/EmitC
    IRDL/IR/IRDLOps Linalg/IR/LinalgDoc LLVMIR/LLVMOps LLVMIR/LLVMIntrinsicOps LLVMIR/NVVMOps
    LLVMIR/ROCDLOps LLVMIR/VCIXOps LLVMIR/XeVMOps MLProgram/IR/MLProgramOps MPI/IR/MPIOps
    NVGPU/IR/NVGPUOps OpenACC/OpenACCOps OpenMP/OpenMPOps PDL/IR/PDLOps PDLInterp/IR/PDLInterpOps
    Ptr/IR/PtrOps Quant/IR/QuantOps Shape/IR/ShapeOps Shard/IR/ShardOps SMT/IR/SMT
    SparseTensor/IR/SparseTensorOps Tosa/IR/TosaOps Transform/IR/TransformOps
    WasmSSA/IR/WasmSSAOps X86Vector/X86Vector XeGPU/IR/XeGPU
    DLTI/DLTIAttrs
""".split()
_EXTENSIONS = ("*/TransformOps/*Ops.td", "Transform/*Extension/*Ops.td")
_COLUMNS = ("ops", "own", "fallen", "agreed")


def includes():
    """The folder that holds `mlir/`, once it is known that it can be read."""
    oracles.require(find_tblgen() or "llvm-tblgen")
    folder = Path(oracles.require("mlir-opt")).resolve().parents[1] / "include"
    oracles.require_file(folder / "mlir/IR/OpBase.td")
    return folder


def generated(files, folder):
    """What became of the dialects in these files, and the package that their specs give."""
    outcomes = [each for file in files for each in import_ods(file, [includes()], folder, {})]
    return outcomes, package_files(folder, folder / specs.PACKAGE)


def _batches():
    """The transform dialect's extensions all go into one folder."""
    root = includes() / "mlir/Dialect"
    for name in _FILES:
        more = _EXTENSIONS if name.startswith("Transform") else ()
        yield [root / f"{name}.td", *(file for each in more for file in sorted(root.glob(each)))]


def with_own_syntax(outcome):
    """The names of its ops that are not generic."""
    families = {item.name: item for item in outcome.items if item.section == "families"}

    def is_generic(item):
        family = item.keys.get("family")
        return item.keys.get("syntax") or (family and is_generic(families[family]))

    return [
        f"{op.dialect}.{op.name}"
        for op in outcome.items
        if op.section == "ops" and not is_generic(op)
    ]


def sampler_for(package, outcomes):
    """The package must be imported."""
    folders = sorted({folder_of(outcome.dialect) for outcome in outcomes})
    return ods_samples.Sampler([getattr(package, folder).DIALECT for folder in folders])


def _faults(files):
    """Prints a line for each dialect on the way."""
    with tempfile.TemporaryDirectory() as folder:
        try:
            outcomes, sources = generated(files, Path(folder))
        except GenerationError as error:
            yield str(error)
            return
    counts = defaultdict(Counter)
    with specs.imported(sources) as package:
        sampler = sampler_for(package, outcomes)
        for outcome in outcomes:
            yield from (f"left out {name}: {why}" for name, why in outcome.left_out.items())
            ops = [item for item in outcome.items if item.section == "ops"]
            own = with_own_syntax(outcome)
            agreed, disagreements = ods_samples.judged(sampler, own)
            yield from disagreements
            fallen = sum("syntax" in op.lost for op in ops)
            counts[outcome.dialect].update(
                ops=len(ops), own=len(own), fallen=fallen, agreed=len(agreed)
            )
    for dialect, count in counts.items():
        if count["ops"] or len(counts) == 1:
            print(f"{dialect:14}{files[0].stem:20}", *(f"{count[key]:6}" for key in _COLUMNS))


def main(names):
    print(" " * 34, *(f"{key:>6}" for key in _COLUMNS))
    chosen = (fs for fs in _batches() if re.search("|".join(names), str(fs[0]), re.IGNORECASE))
    faults = [f"{files[0].stem}: {fault}" for files in chosen for fault in _faults(files)]
    print(*faults, f"{len(faults)} faults", sep="\n")
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
