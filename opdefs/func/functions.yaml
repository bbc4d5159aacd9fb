summary: Functions and calls.
hooks: [spvdialect.hooks.func.ops]

functions:
  taken_by(type t): t.inputs if t is FunctionType else []
  given_by(type t): t.results if t is FunctionType else []
  has_plain_names(ArrayAttr dictionaries): any(has_plain_name(each) for each in dictionaries.elements)

ops:
  func:
    family: function
    summary: A function, or without a body its declaration.
    attributes: {sym_visibility: optional<String>, no_inline: UnitAttr}
    takes_last: [no_inline]
    requires:
      sym_visibility in ["public", "private", "nested"]: cannot have the visibility "{sym_visibility}"
      len(body) > 0 or present(sym_visibility) and sym_visibility != "public": has no body, so cannot be public
      not has_plain_names(arg_attrs): arguments may only have dialect attributes
      not has_plain_names(res_attrs): results may only have dialect attributes
    traits: [affine_scope]
    default_dialect: func
    syntax: function
    example: |
      func.func @identity(%x: i32) -> i32 {
        return %x : i32
      }
  call:
    family: call
    summary: Calls a function by name.
    attributes: {no_inline: UnitAttr}
    results: {outputs: variadic<Any>}
    implements: [call]
  return:
    family: yields_values
    summary: Returns from a function.
    traits: [parent<func>, returns]
    effects: [volatile]
    implements: [return]
  constant:
    summary: A function as a value.
    attributes: {value: symbol<function>}
    results: {result: FunctionType}
    traits: [pure]
    requires:
      symbol(value) is func: must name a 'func.func'
      signature(symbol(value)) == result: "names a function of the type '{signature(symbol(value))}'"
    result_hint: "%f"
    format: "attr-dict $value `:` type($result)"
  call_indirect:
    summary: Calls a function that is a value.
    operands: {callee: FunctionType, arguments: variadic<taken_by(callee)>}
    attributes: {arg_attrs: optional<DictionaryArray>, res_attrs: optional<DictionaryArray>}
    results: {outputs: variadic<given_by(callee)>}
    format: "$callee `(` $arguments `)` attr-dict `:` type($callee)"
