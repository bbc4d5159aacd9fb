summary: Buffers of several dimensions.
hooks: [spvdialect.hooks.memref.memory]

functions:
  is_for_floats(arith.AtomicRMWKind kind): kind in [addf, mulf, maximumf, maxnumf, minimumf, minnumf]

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
    requires:
      len(dynamicSizes) == sum(int(size < 0) for size in memref.shape):
        dimension operand count does not equal memref dynamic dimension count
      len(symbolOperands) == memref.symbols: >-
        symbol operand count does not equal memref symbol count:
        expected {memref.symbols}, got {len(symbolOperands)}
    effects: {allocates: memref}
    result_hint: own_name
    format: "`(` $dynamicSizes `)` (`` `[` $symbolOperands^ `]`)? attr-dict `:` type($memref)"
  access:
    attributes: {nontemporal: optional<Boolean>, alignment: optional<Alignment>}

ops:
  alloca:
    family: allocation
    summary: Memory that lives until its function returns.
    implements: {variable: {address: memref}}
    example: "%0 = memref.alloca() : memref<4x4xf32>"
  alloc: {family: allocation, summary: Memory that lives until it is deallocated.}
  dealloc:
    summary: Frees what `memref.alloc` gave.
    operands: {memref: AnyMemRef}
    effects: {frees: memref}
    format: "$memref attr-dict `:` type($memref)"
  load:
    family: access
    summary: Reads an element.
    operands: {memref: AnyMemRef, indices: variadic<index>}
    results: {result: element_type(memref)}
    requires:
      len(indices) == memref.rank: incorrect number of indices for load, expected {memref.rank} but got {len(indices)}
    effects: {reads: memref}
    implements: {load: {address: memref, value: result}}
    format: "$memref `[` $indices `]` attr-dict `:` type($memref)"
  store:
    family: access
    summary: Writes an element.
    operands: {value: element_type(memref), memref: AnyMemRef, indices: variadic<index>}
    requires:
      len(indices) == memref.rank: incorrect number of indices for store, expected {memref.rank} but got {len(indices)}
    effects: {writes: memref}
    implements: {store: {address: memref}}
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
    requires:
      len(indices) == memref.rank: incorrect number of indices for atomic_rmw, expected {memref.rank} but got {len(indices)}
      is_for_floats(kind) implies value is AnyFloat: with kind '{kind}' expects a floating-point type
      value is AnyFloat implies is_for_floats(kind) or kind == assign: with kind '{kind}' expects an integer type
    effects: {reads: memref, writes: memref, volatile: true}
    format: >-
      keyword($kind) $value `,` $memref `[` $indices `]` attr-dict
      `:` `(` type($value) `,` type($memref) `)` `->` type($result)
  dim:
    summary: The size of a dimension.
    operands: {source: AnyMemRef, dimension: index}
    results: {result: index}
    traits: [pure]
    requires:
      source.rank > 0: "operand #0 must have a dimension, but got '{source}'"
    effects: {speculatable: 0 <= constant(dimension) < source.rank}
    result_hint: own_name
    format: "attr-dict $source `,` $dimension `:` type($source)"
