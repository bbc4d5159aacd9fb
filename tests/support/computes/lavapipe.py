"""SPIR-V ops in one Vulkan shader. An invocation takes a row, and reads it from a buffer."""

import numpy as np

import spvdialect
from spvdialect.ir.types import FloatType, VectorType, bf16, element_of, f64, i1, i32
from spvdialect.meaning.lanes import lane_count
from spvdialect.passes import PassManager
from spvdialect.runner.buffers import BoundBuffer
from spvdialect.runner.vulkan import dispatch
from support import oracles

from . import edges, stand_ins

_BUFFER = "!spirv.ptr<!spirv.struct<(!spirv.rtarray<i64, stride=8> [0]), Block>, StorageBuffer>"
_SHADER = """
spirv.module Logical GLSL450 attributes {{spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.6, [Shader, Int8, Int16, Int64, Float16, Float64, SignedZeroInfNanPreserve,
      DotProduct, DotProductInputAll, DotProductInput4x8Bit, DotProductInput4x8BitPacked], []>,
    #spirv.resource_limits<>>}} {{
  spirv.GlobalVariable @id built_in("GlobalInvocationId") : !spirv.ptr<vector<3xi32>, Input>
  spirv.GlobalVariable @inputs bind(0, 0) : {buffer}
  spirv.GlobalVariable @outputs bind(0, 1) : {buffer}
  spirv.func @main() "None" {{
    %inputs = spirv.mlir.addressof @inputs : {buffer}
    %outputs = spirv.mlir.addressof @outputs : {buffer}
    %id = spirv.mlir.addressof @id : !spirv.ptr<vector<3xi32>, Input>
    %xyz = spirv.Load "Input" %id : vector<3xi32>
    %row = spirv.CompositeExtract %xyz[0 : i32] : vector<3xi32>
    %member = spirv.Constant 0 : i32
    %zero = spirv.Constant 0 : i64
    %one = spirv.Constant 1 : i64
    {body}
    spirv.Return
  }}
  spirv.EntryPoint "GLCompute" @main, @id, @inputs, @outputs
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
  spirv.ExecutionMode @main "SignedZeroInfNanPreserve", 16
  spirv.ExecutionMode @main "SignedZeroInfNanPreserve", 32
  spirv.ExecutionMode @main "SignedZeroInfNanPreserve", 64
}}"""


def covers(use):
    if use.name in stand_ins.WRONG_FOR_DOUBLES_IN_LAVAPIPE:
        return not use.elements & {f64, bf16}
    if use.name in stand_ins.NAMES:
        return use.name in stand_ins.OF_32_BITS_IN_VULKAN and use.elements == {i32}
    if use.name == "spirv.GL.Ldexp":  # an exponent of another width crashes the driver
        return element_of(use.inputs[1]) is i32
    is_for_vulkan = use.name.startswith("spirv.") and not use.name.startswith("spirv.CL.")
    return is_for_vulkan and bf16 not in use.elements


class _Shader:
    def __init__(self):
        self.lines, self.columns, self.slots = [], [], 0
        self._operands = {}

    def _emit(self, text):
        self.lines.append(f"%{len(self.lines)} = {text}")
        return f"%{len(self.lines) - 1}"

    def _cell(self, buffer, column):
        start = self._emit(f"spirv.Constant {column * edges.ROWS} : i32")
        at = self._emit(f"spirv.IAdd %row, {start} : i32")
        types = f"{_BUFFER}, i32, i32 -> !spirv.ptr<i64, StorageBuffer>"
        return self._emit(f"spirv.AccessChain {buffer}[%member, {at}] : {types}")

    def _load(self, type, position, lane):
        cell = self._cell("%inputs", len(self.columns))
        self.columns.append(edges.lane_column(type, position, lane))
        value = self._emit(f'spirv.Load "StorageBuffer" {cell} : i64')
        if type is i1:
            return self._emit(f"spirv.INotEqual {value}, %zero : i64")
        if type.width < 64:
            value = self._emit(f"spirv.UConvert {value} : i64 to i{type.width}")
        if isinstance(type, FloatType):
            value = self._emit(f"spirv.Bitcast {value} : i{type.width} to {type}")
        return value

    def _store(self, value, type):
        if isinstance(type, FloatType):
            value = self._emit(f"spirv.Bitcast {value} : {type} to i{type.width}")
        if type is i1:
            value = self._emit(f"spirv.Select {value}, %one, %zero : i1, i64")
        elif type.width < 64:
            value = self._emit(f"spirv.UConvert {value} : i{type.width} to i64")
        cell = self._cell("%outputs", self.slots)
        self.lines.append(f'spirv.Store "StorageBuffer" {cell}, {value} : i64')
        self.slots += 1

    def _operand(self, type, position):
        if (type, position) not in self._operands:
            lanes = [self._load(element_of(type), position, n) for n in range(lane_count(type))]
            types = ", ".join([str(element_of(type))] * len(lanes))
            construct = f"spirv.CompositeConstruct {', '.join(lanes)} : ({types}) -> {type}"
            self._operands[type, position] = self._emit(construct) if lanes[1:] else lanes[0]
        return self._operands[type, position]

    def add(self, use):
        operands = [self._operand(type, position) for position, type in enumerate(use.inputs)]
        result, whole = self._emit(use.text(operands)), use.op.result.type
        for member, type in enumerate(use.outputs):
            for lane in range(lane_count(type)):
                path = [member] * (type is not whole) + [lane] * isinstance(type, VectorType)
                indices = ", ".join(f"{step} : i32" for step in path)
                extract = f"spirv.CompositeExtract {result}[{indices}] : {whole}"
                self._store(self._emit(extract) if path else result, element_of(type))


def run(uses):
    """For each use, the lanes of its results in each of its cases."""
    oracles.require_vulkan()
    shader = _Shader()
    for use in uses:
        shader.add(use)
    module = spvdialect.parse(_SHADER.format(buffer=_BUFFER, body="\n".join(shader.lines)))
    PassManager("spirv-update-vce").run(module)
    binary = spvdialect.serialize(module)
    oracles.validate(binary, "vulkan1.3")
    arrays = np.array(shader.columns, np.uint64), np.zeros((shader.slots, edges.ROWS), np.uint64)
    bound = [BoundBuffer(0, n, "storage", memoryview(array)) for n, array in enumerate(arrays)]
    dispatch(binary, "main", bound, (edges.ROWS, 1, 1))
    slots = iter(arrays[1].tolist())
    return [use.in_cases([next(slots) for _ in use.output_lanes]) for use in uses]
