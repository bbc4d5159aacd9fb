# Facts from the Khronos Group's SPIR-V grammar, 1.6 revision 4.
# Written by `make import-grammar`. Do not edit.
instructions:
  OpAtomicLoad:
    opcode: 227
    result: value
    operands: {pointer: id, memory: id<Scope>, semantics: id<MemorySemantics>}
    traits: [atomic]
  OpAtomicStore:
    opcode: 228
    operands: {pointer: id, memory: id<Scope>, semantics: id<MemorySemantics>, value: id}
    traits: [atomic]
  OpAtomicExchange:
    opcode: 229
    result: value
    operands: {pointer: id, memory: id<Scope>, semantics: id<MemorySemantics>, value: id}
    traits: [atomic]
  OpAtomicCompareExchange:
    opcode: 230
    result: value
    operands: {pointer: id, memory: id<Scope>, equal: id<MemorySemantics>, unequal: id<MemorySemantics>,
      value: id, comparator: id}
    traits: [atomic]
  OpAtomicCompareExchangeWeak:
    opcode: 231
    result: value
    operands: {pointer: id, memory: id<Scope>, equal: id<MemorySemantics>, unequal: id<MemorySemantics>,
      value: id, comparator: id}
    traits: [atomic]
    last_version: '1.3'
    capabilities: [Kernel]
  OpAtomicIIncrement:
    opcode: 232
    result: value
    operands: {pointer: id, memory: id<Scope>, semantics: id<MemorySemantics>}
    traits: [atomic]
  OpAtomicIDecrement:
    opcode: 233
    result: value
    operands: {pointer: id, memory: id<Scope>, semantics: id<MemorySemantics>}
    traits: [atomic]
  OpAtomicIAdd:
    opcode: 234
    result: value
    operands: {pointer: id, memory: id<Scope>, semantics: id<MemorySemantics>, value: id}
    traits: [atomic]
  OpAtomicISub:
    opcode: 235
    result: value
    operands: {pointer: id, memory: id<Scope>, semantics: id<MemorySemantics>, value: id}
    traits: [atomic]
  OpAtomicSMin:
    opcode: 236
    result: value
    operands: {pointer: id, memory: id<Scope>, semantics: id<MemorySemantics>, value: id}
    traits: [atomic]
  OpAtomicUMin:
    opcode: 237
    result: value
    operands: {pointer: id, memory: id<Scope>, semantics: id<MemorySemantics>, value: id}
    traits: [atomic]
  OpAtomicSMax:
    opcode: 238
    result: value
    operands: {pointer: id, memory: id<Scope>, semantics: id<MemorySemantics>, value: id}
    traits: [atomic]
  OpAtomicUMax:
    opcode: 239
    result: value
    operands: {pointer: id, memory: id<Scope>, semantics: id<MemorySemantics>, value: id}
    traits: [atomic]
  OpAtomicAnd:
    opcode: 240
    result: value
    operands: {pointer: id, memory: id<Scope>, semantics: id<MemorySemantics>, value: id}
    traits: [atomic]
  OpAtomicOr:
    opcode: 241
    result: value
    operands: {pointer: id, memory: id<Scope>, semantics: id<MemorySemantics>, value: id}
    traits: [atomic]
  OpAtomicXor:
    opcode: 242
    result: value
    operands: {pointer: id, memory: id<Scope>, semantics: id<MemorySemantics>, value: id}
    traits: [atomic]
  OpAtomicFlagTestAndSet:
    opcode: 318
    result: value
    operands: {pointer: id, memory: id<Scope>, semantics: id<MemorySemantics>}
    traits: [atomic]
    capabilities: [Kernel]
  OpAtomicFlagClear:
    opcode: 319
    operands: {pointer: id, memory: id<Scope>, semantics: id<MemorySemantics>}
    traits: [atomic]
    capabilities: [Kernel]
  OpAtomicFMinEXT:
    opcode: 5614
    result: value
    operands: {pointer: id, memory: id<Scope>, semantics: id<MemorySemantics>, value: id}
    traits: [atomic]
    version: none
    capabilities: [AtomicFloat16MinMaxEXT, AtomicFloat32MinMaxEXT, AtomicFloat64MinMaxEXT, AtomicFloat16VectorNV]
  OpAtomicFMaxEXT:
    opcode: 5615
    result: value
    operands: {pointer: id, memory: id<Scope>, semantics: id<MemorySemantics>, value: id}
    traits: [atomic]
    version: none
    capabilities: [AtomicFloat16MinMaxEXT, AtomicFloat32MinMaxEXT, AtomicFloat64MinMaxEXT, AtomicFloat16VectorNV]
  OpAtomicFAddEXT:
    opcode: 6035
    result: value
    operands: {pointer: id, memory: id<Scope>, semantics: id<MemorySemantics>, value: id}
    traits: [atomic]
    version: none
    capabilities: [AtomicFloat16AddEXT, AtomicFloat32AddEXT, AtomicFloat64AddEXT, AtomicFloat16VectorNV]
    extensions: [SPV_EXT_shader_atomic_float_add]
