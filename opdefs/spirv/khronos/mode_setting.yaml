# Facts from the Khronos Group's SPIR-V grammar, 1.6 revision 4.
# Written by `make import-grammar`. Do not edit.
instructions:
  OpMemoryModel:
    opcode: 14
    operands: {addressing_model: AddressingModel, memory_model: MemoryModel}
  OpEntryPoint:
    opcode: 15
    operands: {execution_model: ExecutionModel, entry_point: id, name: string, interface: id*}
  OpExecutionMode:
    opcode: 16
    operands: {entry_point: id, mode: ExecutionMode}
  OpCapability:
    opcode: 17
    operands: {capability: Capability}
  OpExecutionModeId:
    opcode: 331
    operands: {entry_point: id, mode: ExecutionMode}
    version: '1.2'
  OpConditionalEntryPointINTEL:
    opcode: 6249
    operands: {condition: id, execution_model: ExecutionModel, entry_point: id, name: string, interface: id*}
    version: none
    capabilities: [SpecConditionalINTEL]
  OpConditionalCapabilityINTEL:
    opcode: 6250
    operands: {condition: id, capability: Capability}
    version: none
    capabilities: [SpecConditionalINTEL]
