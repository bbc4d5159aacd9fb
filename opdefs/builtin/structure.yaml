summary: The ops that hold everything else together.
hooks: [spvdialect.hooks.builtin.functions]

ops:
  module:
    summary: A container for functions and other top-level ops.
    attributes: {sym_name: optional<String>, sym_visibility: optional<String>}
    regions: {body: block}
    traits: [isolated, symbol, symbol_table, no_terminator, graph, affine_scope]
    default_dialect: builtin
    syntax: module
    example: "module @shaders {}"
  unrealized_conversion_cast:
    summary: Joins values of two type systems where a conversion stopped half-way.
    operands: {inputs: variadic<Any>}
    results: {outputs: variadic<Any>}
    requires: {len(outputs) > 0: expected at least one result for cast operation}
    traits: [pure]
    format: "($inputs^ `:` type($inputs))? `to` type($outputs) attr-dict"
