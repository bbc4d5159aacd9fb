summary: Functions, globals and control flow.

traits:
  operand_bundles: MLIR's generic syntax counts bundles after its operands. It has none here.
  addressable: Declares what `llvm.mlir.addressof` can point to.

ops:
  func:
    family: function
    summary: A function, or without a body its declaration.
    attributes:
      linkage: Linkage = external
      always_inline: UnitAttr
      no_inline: UnitAttr
      convergent: UnitAttr
    traits: [addressable, affine_scope]
    requires:
      len(function_type.results) <= 1: cannot have more than one result
      all(each is Compatible for each in function_type.inputs) and all(each is Compatible for each in function_type.results):
        expects LLVM dialect-compatible types, but got '{function_type}'
      len(body) == 0 implies linkage == external: external functions must have 'external' linkage
    syntax: llvm_function
  mlir.global:
    family: aligned
    class: GlobalOp
    summary: A global variable. Its first value is `value`, or what its region returns.
    attributes:
      sym_name: String
      global_type: AType
      linkage: Linkage = external
      constant: UnitAttr
      value: optional<Typed>
      alignment: optional<I64>
      addr_space: I32
    regions: {initializer: optional<block>}
    traits: [isolated, symbol, addressable]
    requires:
      global_type is Compatible: expects an LLVM dialect-compatible type, but got '{global_type}'
      addr_space == 0: must be in address space 0
      present(value) implies len(initializer) == 0: cannot have both initializer value and region
      present(value) implies constant_of(global_type, value): cannot have the value {value} with type '{global_type}'
    syntax: llvm_global
  mlir.addressof:
    class: AddressOfOp
    summary: The address of a global.
    attributes: {global_name: Symbol}
    results: {result: Pointer}
    traits: [pure]
    requires:
      present(symbol(global_name)) and symbol(global_name) is addressable:
        must reference a global defined by 'llvm.mlir.global' or 'llvm.func'
    format: "$global_name attr-dict `:` type($result)"
  call:
    family: call
    summary: Calls a function by name.
    results: {output: optional<Compatible>}
    traits: [operand_bundles]
    implements: {call: {outputs: output}}
  return:
    summary: Returns from a function, or gives a global its first value.
    operands: {value: optional<Compatible>}
    traits: [terminator, "parent<func, mlir.global>"]
    effects: [volatile]
    implements: {return: {values: value}}
    verify: [verify_llvm_return]
    format: "attr-dict ($value^ `:` type($value))?"
  br:
    summary: Goes to another block.
    successors: {dest: block}
    traits: [terminator]
    effects: [none]
    implements: [branch]
    format: "$dest attr-dict"
  cond_br:
    summary: Goes to one of two blocks. The weights tell how likely each is.
    operands: {condition: i1}
    attributes: {branch_weights: optional<DenseI32Array>}
    successors: {true_dest: block, false_dest: block}
    traits: [terminator]
    effects: [none]
    implements: {branch: {selector: condition}}
    format: "$condition (`weights` `(` $branch_weights^ `)`)? `,` $true_dest `,` $false_dest attr-dict"
  switch:
    summary: Goes to the block of the case that equals a value, or else to the default.
    operands: {value: SignlessInteger}
    attributes: {case_values: optional<DenseAttr>}
    successors: {default_dest: block, case_dests: variadic<block>}
    traits: [terminator, multiway]
    effects: [none]
    implements: {branch: {selector: value}}
    requires:
      case_count(case_values) == len(case_dests): expects number of case values to match number of case destinations
      case_values.type.element == value: expects case value type to match condition value type
      not present(repeated_bits(case_values)): has a case value twice
    syntax: llvm_switch
  unreachable:
    summary: Promises that control never gets here.
    traits: [terminator]
    effects: [volatile]
    format: attr-dict
