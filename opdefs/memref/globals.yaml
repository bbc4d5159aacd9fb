summary: Buffers that live as long as the program.
hooks: [spvdialect.hooks.memref.globals]

traits:
  global_buffer: Declares a buffer that `memref.get_global` gives.

attribute_kinds:
  StaticMemRefTypeAttr:
    is: TypeAttr
    where: {value: StaticMemRef}
    summary: type attribute of a statically shaped memref
    wrap: type_attr
    unwrap: held_type
  InitialValue: {is: UnitAttr | ElementsAttr, summary: a unit or elements attribute}

functions:
  fills(ElementsAttr elements, MemRefType buffer): >-
    elements.type is TensorType and elements.type.shape == buffer.shape and elements.type.element == buffer.element

ops:
  global:
    summary: Declares a buffer, or with an initial value defines one. A unit value leaves it uninitialized.
    attributes:
      sym_name: String
      sym_visibility: optional<String>
      type: StaticMemRefTypeAttr
      initial_value: optional<InitialValue>
      constant: UnitAttr
      alignment: optional<Alignment>
    traits: [symbol, global_buffer]
    requires:
      initial_value is ElementsAttr implies fills(initial_value, type):
        expected an initial value with the shape and element type of '{type}'
      sym_visibility in ["public", "private", "nested"]: expected the visibility public, private or nested
    format: >-
      ($sym_visibility^)? (`constant` $constant^)? symbol($sym_name) `:` $type
      (`=` custom<InitialValue>(ref($type), $initial_value)^)? attr-dict
    example: 'memref.global "private" constant @primes : memref<3xi32> = dense<[2, 3, 5]>'
  get_global:
    summary: The buffer that a `memref.global` declares.
    attributes: {name: Symbol}
    results: {result: StaticMemRef}
    traits: [pure]
    requires:
      present(symbol(name)) and symbol(name) is global_buffer: "'{name}' does not name a memref.global"
      present(symbol(name)) implies attribute(symbol(name), "type") == TypeAttr(result): result type '{result}' is not that of the global '{name}'
    format: "$name `:` type($result) attr-dict"
