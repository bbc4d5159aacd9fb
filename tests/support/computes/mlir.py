"""`arith` and `math` ops and the stand-ins, lowered by mlir-opt and run by mlir-runner."""

import re
from pathlib import Path

import numpy as np

from spvdialect.ir.types import ComplexType, VectorType, element_of, f16, index
from spvdialect.meaning.lanes import lane_count
from spvdialect.meaning.values import as_lanes
from support import oracles

from . import stand_ins
from .formulas import Formula

IN_THE_C_LIBRARY = {
    f"math.{name}"
    for name in "cbrt exp exp2 expm1 log log2 log10 log1p sin cos tan asin acos atan atan2 "
    "sinh cosh tanh asinh acosh atanh erf erfc powf".split()
}
# The first refuses every other op of `math`, and the second knows few of those.
_TO_C = ("--math-extend-to-supported-types", "--convert-math-to-libm")
_TO_INTRINSICS = ("--convert-math-to-funcs",)
_TO_LLVM = (
    "--convert-complex-to-standard",
    "--convert-scf-to-cf",
    "--convert-to-llvm",
    "--reconcile-unrealized-casts",
)
_NOT_FOR_INDEX = ("arith.addui_extended", "math.ipowi", "math.fpowi")


def covers(use):
    if use.name in _NOT_FOR_INDEX and index in use.elements:
        return False
    if use.name in stand_ins.FROM_C and f16 in use.elements:
        return False
    return not use.name.startswith("spirv.") or use.name in stand_ins.NAMES


class _Loop:
    """A function that prints the lanes of an op's results for each case."""

    def __init__(self, use, name):
        self._lines = []
        table = np.array([lanes for _, lanes, _ in use.cases], np.uint64)
        self._table = f"memref<{table.shape[0]}x{table.shape[1]}xi64>"
        self._columns = iter(range(table.shape[1]))
        self.declarations = set()
        if use.name in stand_ins.NAMES:
            self._stand_in(use)
        else:
            operands = [self._operand(operand.type) for operand in use.op.operands]
            self._lines.append(f"%result:{len(use.outputs)} = {use.text(operands)}")
            for number, result in enumerate(use.op.results):
                self._print(f"%result#{number}", result.type)
        body, data = "\n".join(self._lines), table.tobytes().hex()
        self.text = f"""
            memref.global constant @{name}_cases : {self._table} = dense<"0x{data}">
            func.func @{name}() {{
              %table = memref.get_global @{name}_cases : {self._table}
              %first = arith.constant 0 : index
              %step = arith.constant 1 : index
              %count = arith.constant {len(table)} : index
              scf.for %row = %first to %count step %step {{ {body} }}
              return
            }}"""

    def _emit(self, text):
        self._lines.append(f"%{len(self._lines)} = {text}")
        return f"%{len(self._lines) - 1}"

    def _load(self, type):
        column = self._emit(f"arith.constant {next(self._columns)} : index")
        value = self._emit(f"memref.load %table[%row, {column}] : {self._table}")
        if type is index:
            return self._emit(f"arith.index_cast {value} : i64 to index")
        if type.width < 64:
            value = self._emit(f"arith.trunci {value} : i64 to i{type.width}")
        return self._emit(f"arith.bitcast {value} : i{type.width} to {type}")

    def _lanes(self, type):
        return [self._load(element_of(type)) for _ in range(lane_count(type))]

    def _stand_in(self, use):
        operands = [[Formula(element_of(t), name) for name in self._lanes(t)] for t in use.inputs]
        for lane in stand_ins.lanes_of(use, operands):
            self._print(self._value(lane), lane.type)

    def _value(self, formula):
        if formula.text.startswith("%"):
            return formula.text
        self.declarations.add(formula.declaration)
        return self._emit(formula.text.format(*map(self._value, formula.operands)))

    def _operand(self, type):
        lanes = self._lanes(as_lanes(type))
        if isinstance(type, ComplexType):
            return self._emit(f"complex.create {', '.join(lanes)} : {type}")
        if isinstance(type, VectorType):
            return self._emit(f"vector.from_elements {', '.join(lanes)} : {type}")
        return lanes[0]

    def _print(self, value, type):
        if isinstance(type, ComplexType):
            for part in ("re", "im"):
                self._print(self._emit(f"complex.{part} {value} : {type}"), type.element)
            return
        if isinstance(type, VectorType):
            for lane in range(type.length):
                extract = f"vector.extract {value}[{lane}] : {type.element} from {type}"
                self._print(self._emit(extract), type.element)
            return
        if type is index:
            value = self._emit(f"arith.index_cast {value} : index to i64")
        else:
            value = self._emit(f"arith.bitcast {value} : {type} to i{type.width}")
            if type.width < 64:
                value = self._emit(f"arith.extui {value} : i{type.width} to i64")
        self._lines.append(f"func.call @print({value}) : (i64) -> ()")


def run(uses):
    """For each use, the lanes of its results in each of its cases."""
    in_c = [use for use in uses if use.name in IN_THE_C_LIBRARY]
    others = [use for use in uses if use.name not in IN_THE_C_LIBRARY]
    found = dict(zip([*in_c, *others], [*_run(in_c, _TO_C), *_run(others, _TO_INTRINSICS)]))
    return [found[use] for use in uses]


def _run(uses, passes):
    names = [f"use{number}" for number in range(len(uses))]
    calls = "\n".join(f"call @{name}() : () -> ()" for name in names)
    loops = [_Loop(use, name) for use, name in zip(uses, names)]
    program = f"""
        {" ".join(sorted({each for loop in loops for each in loop.declarations}))}
        func.func private @printU64(i64)
        func.func private @printNewline()
        func.func @print(%bits: i64) {{
          call @printU64(%bits) : (i64) -> ()
          call @printNewline() : () -> ()
          return
        }}
        {"".join(loop.text for loop in loops)}
        func.func @main() {{ {calls} return }}"""
    lowered = oracles.tool("mlir-opt", *passes, *_TO_LLVM, data=program.encode())
    # The lowering leaves these on its casts, and the runner does not know `arith`.
    lowered = re.sub(rb"{fastmath = #arith.fastmath<\w+>}", b"", lowered)
    folder = Path(oracles.require("mlir-runner")).resolve().parents[1] / "lib"
    flags = "--entry-point-result=void", f"--shared-libs={folder}/libmlir_c_runner_utils.so"
    flags += ("--mattr=-avx512bf16,-avxneconvert",)  # those flush a subnormal bfloat16
    printed = map(int, oracles.tool("mlir-runner", *flags, data=lowered).split())
    return [[[next(printed) for _ in use.output_lanes] for _ in use.cases] for use in uses]
