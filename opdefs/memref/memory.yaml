summary: Buffers of several dimensions.
hooks: [spvdialect.hooks.memref.memory]

attribute_kinds:
  Alignment:
    is: IntegerAttr
    where: {type: i64}
    hook: has_one_bit
    summary: 64-bit signless integer attribute whose value is a power of two
    implied_type: i64
    wrap: i64_attr
    unwrap: integer

families:
  allocation:
    operands: {dynamicSizes: variadic<index>, symbolOperands: variadic<index>}
    attributes: {alignment: optional<Alignment>}
    results: {memref: AnyMemRef}
    verify: [verify_allocation]
    result_hint: own_name
    format: "`(` $dynamicSizes `)` (`` `[` $symbolOperands^ `]`)? attr-dict `:` type($memref)"
  access:
    attributes: {nontemporal: optional<Boolean>, alignment: optional<Alignment>}
    verify: [verify_indices]

ops:
  alloca:
    family: allocation
    summary: Memory that lives until its function returns.
    example: "%0 = memref.alloca() : memref<4x4xf32>"
  alloc: {family: allocation, summary: Memory that lives until it is deallocated.}
  dealloc:
    summary: Frees what `memref.alloc` gave.
    operands: {memref: AnyMemRef}
    format: "$memref attr-dict `:` type($memref)"
  load:
    family: access
    summary: Reads an element.
    operands: {memref: AnyMemRef, indices: variadic<index>}
    results: {result: element_type(memref)}
    format: "$memref `[` $indices `]` attr-dict `:` type($memref)"
  store:
    family: access
    summary: Writes an element.
    operands: {value: element_type(memref), memref: AnyMemRef, indices: variadic<index>}
    format: "$value `,` $memref `[` $indices `]` attr-dict `:` type($memref)"
  atomic_rmw:
    class: AtomicRMWOp
    summary: Combines an element with a value in one step, and gives the old element.
    attributes: {kind: arith.AtomicRMWKind}
    operands:
      value: (SignlessInteger | AnyFloat) & element_type(memref)
      memref: AnyMemRef
      indices: variadic<index>
    results: {result: element_type(memref)}
    verify: [verify_indices, verify_atomic_kind]
    format: >-
      keyword($kind) $value `,` $memref `[` $indices `]` attr-dict
      `:` `(` type($value) `,` type($memref) `)` `->` type($result)
  dim:
    summary: The size of a dimension.
    operands: {source: AnyMemRef, dimension: index}
    results: {result: index}
    traits: [pure]
    verify: [verify_has_dimensions]
    result_hint: own_name
    format: "attr-dict $source `,` $dimension `:` type($source)"
