# Facts from the Khronos Group's SPIR-V grammar, 1.6 revision 4.
# Written by `make import-grammar`. Do not edit.
instructions:
  OpControlBarrier:
    opcode: 224
    operands: {execution: id<Scope>, memory: id<Scope>, semantics: id<MemorySemantics>}
  OpMemoryBarrier:
    opcode: 225
    operands: {memory: id<Scope>, semantics: id<MemorySemantics>}
  OpNamedBarrierInitialize:
    opcode: 328
    result: value
    operands: {subgroup_count: id}
    version: '1.1'
    capabilities: [NamedBarrier]
  OpMemoryNamedBarrier:
    opcode: 329
    operands: {named_barrier: id, memory: id<Scope>, semantics: id<MemorySemantics>}
    version: '1.1'
    capabilities: [NamedBarrier]
  OpControlBarrierArriveINTEL:
    opcode: 6142
    operands: {execution: id<Scope>, memory: id<Scope>, semantics: id<MemorySemantics>}
    version: none
    capabilities: [SplitBarrierINTEL]
  OpControlBarrierWaitINTEL:
    opcode: 6143
    operands: {execution: id<Scope>, memory: id<Scope>, semantics: id<MemorySemantics>}
    version: none
    capabilities: [SplitBarrierINTEL]
