# Facts from the Khronos Group's SPIR-V grammar, 1.6 revision 4.
# Written by `make import-grammar`. Do not edit.
instructions:
  OpPhi:
    opcode: 245
    result: value
    operands: {variable: id*}
  OpLoopMerge:
    opcode: 246
    operands: {merge_block: id, continue_target: id, loop_control: LoopControl}
  OpSelectionMerge:
    opcode: 247
    operands: {merge_block: id, selection_control: SelectionControl}
  OpLabel: {opcode: 248, result: id}
  OpBranch:
    opcode: 249
    operands: {target_label: id}
  OpBranchConditional:
    opcode: 250
    operands: {condition: id, true_label: id, false_label: id, branch_weights: literal*}
  OpSwitch:
    opcode: 251
    operands: {selector: id, default: id, target: literal*}
  OpKill:
    opcode: 252
    capabilities: [Shader]
  OpReturn: {opcode: 253}
  OpReturnValue:
    opcode: 254
    operands: {value: id}
  OpUnreachable: {opcode: 255}
  OpLifetimeStart:
    opcode: 256
    operands: {pointer: id, size: literal}
    capabilities: [Kernel]
  OpLifetimeStop:
    opcode: 257
    operands: {pointer: id, size: literal}
    capabilities: [Kernel]
  OpTerminateInvocation:
    opcode: 4416
    version: '1.6'
    capabilities: [Shader]
    extensions: [SPV_KHR_terminate_invocation]
  OpAbortKHR:
    opcode: 5121
    operands: {message_type: id, message: id}
    version: none
    capabilities: [AbortKHR]
  OpDemoteToHelperInvocation:
    opcode: 5380
    aliases: [OpDemoteToHelperInvocationEXT]
    version: '1.6'
    capabilities: [DemoteToHelperInvocation]
