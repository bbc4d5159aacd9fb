# Facts from the Khronos Group's SPIR-V grammar, 1.6 revision 4.
# Written by `make import-grammar`. Do not edit.
instructions:
  OpVariable:
    opcode: 59
    result: value
    operands: {storage_class: StorageClass, initializer: 'id?'}
  OpImageTexelPointer:
    opcode: 60
    result: value
    operands: {image: id, coordinate: id, sample: id}
  OpLoad:
    opcode: 61
    result: value
    operands: {pointer: id, memory_access: 'MemoryAccess?'}
  OpStore:
    opcode: 62
    operands: {pointer: id, object: id, memory_access: 'MemoryAccess?'}
  OpCopyMemory:
    opcode: 63
    operands: {target: id, source: id, memory_access: 'MemoryAccess?', memory_access2: 'MemoryAccess?'}
  OpCopyMemorySized:
    opcode: 64
    operands: {target: id, source: id, size: id, memory_access: 'MemoryAccess?', memory_access2: 'MemoryAccess?'}
    capabilities: [Addresses, UntypedPointersKHR]
  OpAccessChain:
    opcode: 65
    result: value
    operands: {base: id, indexes: id*}
  OpInBoundsAccessChain:
    opcode: 66
    result: value
    operands: {base: id, indexes: id*}
  OpPtrAccessChain:
    opcode: 67
    result: value
    operands: {base: id, element: id, indexes: id*}
    capabilities: [Addresses, VariablePointers, VariablePointersStorageBuffer, PhysicalStorageBufferAddresses]
  OpArrayLength:
    opcode: 68
    result: value
    operands: {structure: id, array_member: literal}
    capabilities: [Shader]
  OpGenericPtrMemSemantics:
    opcode: 69
    result: value
    operands: {pointer: id}
    capabilities: [Kernel]
  OpInBoundsPtrAccessChain:
    opcode: 70
    result: value
    operands: {base: id, element: id, indexes: id*}
    capabilities: [Addresses]
  OpPtrEqual:
    opcode: 401
    result: value
    operands: {operand_1: id, operand_2: id}
    version: '1.4'
  OpPtrNotEqual:
    opcode: 402
    result: value
    operands: {operand_1: id, operand_2: id}
    version: '1.4'
  OpPtrDiff:
    opcode: 403
    result: value
    operands: {operand_1: id, operand_2: id}
    version: '1.4'
    capabilities: [Addresses, VariablePointers, VariablePointersStorageBuffer]
  OpUntypedVariableKHR:
    opcode: 4418
    result: value
    operands: {storage_class: StorageClass, data_type: 'id?', initializer: 'id?'}
    version: none
    capabilities: [UntypedPointersKHR]
  OpUntypedAccessChainKHR:
    opcode: 4419
    result: value
    operands: {base_type: id, base: id, indexes: id*}
    version: none
    capabilities: [UntypedPointersKHR]
  OpUntypedInBoundsAccessChainKHR:
    opcode: 4420
    result: value
    operands: {base_type: id, base: id, indexes: id*}
    version: none
    capabilities: [UntypedPointersKHR]
  OpUntypedPtrAccessChainKHR:
    opcode: 4423
    result: value
    operands: {base_type: id, base: id, element: id, indexes: id*}
    version: none
    capabilities: [UntypedPointersKHR]
  OpUntypedInBoundsPtrAccessChainKHR:
    opcode: 4424
    result: value
    operands: {base_type: id, base: id, element: id, indexes: id*}
    version: none
    capabilities: [UntypedPointersKHR]
  OpUntypedArrayLengthKHR:
    opcode: 4425
    result: value
    operands: {structure: id, pointer: id, array_member: literal}
    version: none
    capabilities: [UntypedPointersKHR]
  OpUntypedPrefetchKHR:
    opcode: 4426
    operands: {pointer_type: id, num_bytes: id, rw: 'id?', locality: 'id?', cache_type: 'id?'}
    version: none
    capabilities: [UntypedPointersKHR]
  OpCooperativeMatrixLoadKHR:
    opcode: 4457
    result: value
    operands: {pointer: id, memory_layout: id, stride: 'id?', memory_operand: 'MemoryAccess?'}
    version: none
    capabilities: [CooperativeMatrixKHR]
  OpCooperativeMatrixStoreKHR:
    opcode: 4458
    operands: {pointer: id, object: id, memory_layout: id, stride: 'id?', memory_operand: 'MemoryAccess?'}
    version: none
    capabilities: [CooperativeMatrixKHR]
  OpBufferPointerEXT:
    opcode: 5119
    result: value
    operands: {buffer: id}
    version: none
    capabilities: [DescriptorHeapEXT]
  OpUntypedImageTexelPointerEXT:
    opcode: 5126
    result: value
    operands: {image_type: id, image: id, coordinate: id, sample: id}
    version: none
    capabilities: [DescriptorHeapEXT]
  OpCooperativeVectorLoadNV:
    opcode: 5302
    result: value
    operands: {pointer: id, offset: id, memory_access: 'MemoryAccess?'}
    version: none
    capabilities: [CooperativeVectorNV]
  OpCooperativeVectorStoreNV:
    opcode: 5303
    operands: {pointer: id, offset: id, object: id, memory_access: 'MemoryAccess?'}
    version: none
    capabilities: [CooperativeVectorNV]
  OpCooperativeMatrixLoadTensorNV:
    opcode: 5367
    result: value
    operands: {pointer: id, object: id, tensor_layout: id, memory_operand: MemoryAccess, tensor_addressing_operands: TensorAddressingOperands}
    version: none
    capabilities: [CooperativeMatrixTensorAddressingNV]
  OpCooperativeMatrixStoreTensorNV:
    opcode: 5368
    operands: {pointer: id, object: id, tensor_layout: id, memory_operand: MemoryAccess, tensor_addressing_operands: TensorAddressingOperands}
    version: none
    capabilities: [CooperativeMatrixTensorAddressingNV]
  OpRawAccessChainNV:
    opcode: 5398
    result: value
    operands: {base: id, byte_stride: id, element_index: id, byte_offset: id, raw_access_chain_operands: 'RawAccessChainOperands?'}
    version: none
    capabilities: [RawAccessChainsNV]
  OpVariableLengthArrayINTEL:
    opcode: 5818
    result: value
    operands: {length: id}
    version: none
    capabilities: [VariableLengthArrayINTEL]
  OpSaveMemoryINTEL:
    opcode: 5819
    result: value
    version: none
    capabilities: [VariableLengthArrayINTEL]
  OpRestoreMemoryINTEL:
    opcode: 5820
    operands: {ptr: id}
    version: none
    capabilities: [VariableLengthArrayINTEL]
  OpUntypedVariableLengthArrayINTEL:
    opcode: 6244
    result: value
    operands: {element_type: id, length: id}
    version: none
    capabilities: [UntypedVariableLengthArrayINTEL]
  OpMaskedGatherINTEL:
    opcode: 6428
    result: value
    operands: {ptr_vector: id, alignment: literal, mask: id, fill_empty: id}
    version: none
    capabilities: [MaskedGatherScatterINTEL]
  OpMaskedScatterINTEL:
    opcode: 6429
    operands: {input_vector: id, ptr_vector: id, alignment: literal, mask: id}
    version: none
    capabilities: [MaskedGatherScatterINTEL]
