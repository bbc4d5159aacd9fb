summary: Functions, globals and control flow.

traits:
  operand_bundles: MLIR's generic syntax counts bundles after its operands. It has none here.

ops:
  func:
    family: function
    summary: A function, or without a body its declaration.
    attributes:
      linkage: Linkage = external
      always_inline: UnitAttr
      no_inline: UnitAttr
      convergent: UnitAttr
    verify: [verify_llvm_function]
    syntax: llvm_function
  mlir.global:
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
    traits: [isolated, symbol]
    verify: [verify_llvm_global]
    syntax: llvm_global
  mlir.addressof:
    class: AddressOfOp
    summary: The address of a global.
    attributes: {global_name: Symbol}
    results: {result: Pointer}
    traits: [pure]
    verify: [verify_llvm_address]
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
    traits: [terminator]
    effects: [none]
    implements: {branch: {selector: value}}
    verify: [verify_llvm_switch]
    syntax: llvm_switch
  unreachable:
    summary: Promises that control never gets here.
    traits: [terminator]
    effects: [volatile]
    format: attr-dict
