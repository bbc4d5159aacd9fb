summary: Functions and calls.

ops:
  func:
    family: function
    summary: A function, or without a body its declaration.
    attributes: {sym_visibility: optional<String>}
    default_dialect: func
    syntax: function
    example: |
      func.func @identity(%x: i32) -> i32 {
        return %x : i32
      }
  call:
    family: call
    summary: Calls a function by name.
    results: {outputs: variadic<Any>}
    implements: [call]
  return:
    family: yields_values
    summary: Returns from a function.
    traits: [parent<func>, returns]
    effects: [volatile]
    implements: [return]
