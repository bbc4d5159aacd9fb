"""Imports each dialect that MLIR's files define, then generates and loads it.

`python -m support.ods_sweep [NAME...]`, from `tests/`. A name picks the files whose paths hold it.
"""

import re
import sys
import tempfile
from pathlib import Path

from spvdialect_codegen import GenerationError, package_files
from spvdialect_codegen.importers.ods import import_ods

from . import oracles, specs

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


def includes():
    """The folder that holds `mlir/`."""
    return Path(oracles.require("mlir-opt")).resolve().parents[1] / "include"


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


def main(names):
    failures = 0
    for files in _batches():
        if names and not re.search("|".join(names), str(files[0]), re.IGNORECASE):
            continue
        with tempfile.TemporaryDirectory() as folder:
            try:
                outcomes, package = generated(files, Path(folder))
            except GenerationError as error:
                print(f"{files[0].stem}: {error}")
                failures += 1
                continue
        with specs.imported(package):
            ops = [item for each in outcomes for item in each.items if item.section == "ops"]
        left_out = {name: why for each in outcomes for name, why in each.left_out.items()}
        own = sum("syntax" not in op.lost for op in ops)
        print(f"{files[0].stem}: {len(ops)} ops, {own} with their own syntax", left_out or "")
        failures += bool(left_out)
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
