summary: Constants that are given as plain words, or that the device knows.

constraints:
  IntArray: {is: ArrayType, where: {element: Int}, summary: an array of integers}
  Descriptor: ImageType | SamplerType | BufferEXTType | AccelerationStructureKHRType | TensorArmType

functions:
  words_in(ArrayType array): (array.length * width(array.element) + 31) // 32

families:
  packed_array: {attributes: {data: I32Array}, results: {result: IntArray}}

ops:
  KHR.ConstantData:
    family: packed_array
    summary: An array of integers, packed into words.
    requires:
      len(data) == words_in(result): has {len(data)} words, but '{result}' takes {words_in(result)}
    effects: [none]
  KHR.SpecConstantData: {family: packed_array, summary: A packed array of integers that the client may set.}
  EXT.ConstantSizeOf:
    summary: How many bytes a descriptor of some type takes in its heap.
    operands: {type: none}
    results: {result: Int32 | Int64}
    requires:
      present(type_named_by(type)): needs a `spirv.mlir.type_id` as its operand
      type_named_by(type) is Descriptor: needs the type of a descriptor, not '{type_named_by(type)}'
    effects: [none]
