# Facts from the Khronos Group's SPIR-V grammar, 1.6 revision 4.
# Written by `make import-grammar`. Do not edit.
instructions:
  OpAllocateNodePayloadsAMDX:
    opcode: 5074
    result: value
    operands: {visibility: id<Scope>, payload_count: id, node_index: id}
    version: none
    capabilities: [ShaderEnqueueAMDX]
  OpEnqueueNodePayloadsAMDX:
    opcode: 5075
    operands: {payload_array: id}
    version: none
    capabilities: [ShaderEnqueueAMDX]
  OpTypeNodePayloadArrayAMDX:
    opcode: 5076
    result: type
    operands: {payload_type: id}
    version: none
    capabilities: [ShaderEnqueueAMDX]
  OpFinishWritingNodePayloadAMDX:
    opcode: 5078
    result: value
    operands: {payload: id}
    version: none
    capabilities: [ShaderEnqueueAMDX]
  OpNodePayloadArrayLengthAMDX:
    opcode: 5090
    result: value
    operands: {payload_array: id}
    version: none
    capabilities: [ShaderEnqueueAMDX]
  OpIsNodePayloadValidAMDX:
    opcode: 5101
    result: value
    operands: {payload_type: id, node_index: id}
    version: none
    capabilities: [ShaderEnqueueAMDX]
  OpConstantStringAMDX:
    opcode: 5103
    result: id
    operands: {literal_string: string}
    traits: [declaration]
    version: none
    capabilities: [ShaderEnqueueAMDX]
  OpSpecConstantStringAMDX:
    opcode: 5104
    result: id
    operands: {literal_string: string}
    traits: [declaration]
    version: none
    capabilities: [ShaderEnqueueAMDX]
