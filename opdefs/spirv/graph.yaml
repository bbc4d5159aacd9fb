summary: Arm's tensors, and the dataflow graphs that compute on them.
hooks: [spvdialect.hooks.spirv.graph]

functions:
  holds_tensors(type t): (t.element if t is ArrayType else t) is TensorArmType
  first_non_tensor(list<type> types):
    is: sum(int(all(holds_tensors(types[k]) for k in range(n + 1))) for n in range(len(types)))
    summary: The position of the first type that holds no tensors, or else their number.

constraints:
  AnyTensor: {is: TensorArmType, summary: any SPIR-V tensorArm type}

traits:
  dataflow: In a binary it stands among the graphs, after the functions.
  sets_output: Stands in for the operands of the terminator of its graph.

families:
  tensor_access:
    attributes: {tensor_operands: "optional<TensorOperands(operand_arguments)>"}

ops:
  ARM.Graph:
    family: function
    summary: A graph from input tensors to output tensors.
    attributes: {entry_point: optional<Boolean>}
    regions: {body: optional<block>}
    traits: [dataflow]
    requires:
      len(function_type.results) > 0: there should be at least one result
      first_non_tensor(function_type.inputs) == len(function_type.inputs):
        "type of argument #{first_non_tensor(function_type.inputs)} must be a TensorArmType,
        but got '{function_type.inputs[first_non_tensor(function_type.inputs)]}'"
      first_non_tensor(function_type.results) == len(function_type.results):
        "type of result #{first_non_tensor(function_type.results)} must be a TensorArmType,
        but got '{function_type.results[first_non_tensor(function_type.results)]}'"
    syntax: function
    encoding: module
    example: |
      !image = !spirv.arm.tensor<8x8xi32>
      spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, TensorsARM, GraphARM], [SPV_ARM_tensors, SPV_ARM_graph]> {
        spirv.GlobalVariable @in bind(0, 0) : !spirv.ptr<!image, UniformConstant>
        spirv.GlobalVariable @out bind(0, 1) : !spirv.ptr<!image, UniformConstant>
        spirv.ARM.GraphEntryPoint @copy, @in, @out
        spirv.ARM.Graph @copy(%image: !image) -> !image {
          spirv.ARM.GraphOutputs %image : !image
        }
      }
  ARM.GraphOutputs:
    summary: Ends a graph with its outputs, or with none where `ARM.GraphSetOutput` has set them.
    operands: {value: variadic<AnyTensor | ArrayType>}
    traits: [terminator, parent<ARM.Graph>]
    effects: [volatile]
    verify: [verify_graph_outputs]
    format: "($value^)? attr-dict (`:` type($value)^)?"
    instruction: OpGraphEndARM
    encoding: module
  ARM.GraphEntryPoint:
    summary: Offers a graph to the client API, with a variable for each input and output.
    description: It has its graph's name, unless `entry_name` gives another.
    attributes: {fn: Symbol, interface: SymbolArray, entry_name: optional<String>}
    traits: [module_level, dataflow]
    syntax: entry_point
    encoding: module
  ARM.GraphConstant:
    summary: A tensor whose contents the client API supplies.
    attributes: {graph_constant_id: U32}
    results: {output: AnyTensor}
    traits: [pure, declaration]
    format: "attr-dict `:` type($output)"
  ARM.GraphInput:
    summary: An input of the graph, or an element of one, that is not taken as an argument.
    operands: {input_index: Int, element_indices: variadic<Int>}
    results: {result: Object}
    effects: [none]
  ARM.GraphSetOutput:
    summary: Sets an output of the graph, or an element of one.
    operands: {value: Object, output_index: Int, element_indices: variadic<Int>}
    traits: [sets_output]
    effects: [writes]

  ARM.TensorRead:
    family: tensor_access
    summary: Reads one element of a tensor, or several in a row.
    operands: {tensor: AnyTensor, coordinates: ArrayType, operand_arguments: variadic<Any>}
    results: {result: StoredScalar | ArrayType}
    effects: {reads: tensor, volatile: MakeElementVisibleARM in tensor_operands or is_declared_volatile(tensor)}
  ARM.TensorWrite:
    family: tensor_access
    summary: Writes one element of a tensor, or several in a row.
    operands:
      {tensor: AnyTensor, coordinates: ArrayType, object: StoredScalar | ArrayType, operand_arguments: variadic<Any>}
    effects: {writes: tensor, volatile: MakeElementAvailableARM in tensor_operands or is_declared_volatile(tensor)}
  ARM.TensorQuerySize:
    family: on_descriptor
    summary: The size of one dimension of a tensor.
    operands: {tensor: AnyTensor, dimension: Int}
    results: {result: Int}
