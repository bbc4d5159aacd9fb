summary: Making, reading and writing buffers of several dimensions.
hooks: [spvdialect.hooks.memref.memory]

constraints:
  Row: {is: MemRefType, where: {rank: 1}, summary: 1D memref}

functions:
  same_space(BaseMemRefType a, BaseMemRefType b): >-
    a.memory_space == b.memory_space if present(a.memory_space) and present(b.memory_space)
    else present(a.memory_space) == present(b.memory_space)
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
      len(dynamicSizes) == dynamic_count(memref):
        dimension operand count does not equal memref dynamic dimension count
      len(symbolOperands) == memref.symbols: >-
        symbol operand count does not equal memref symbol count:
        expected {memref.symbols}, got {len(symbolOperands)}
    effects: {allocates: memref}
    result_hint: own_name
    format: "`(` $dynamicSizes `)` (`` `[` $symbolOperands^ `]`)? attr-dict `:` type($memref)"
  of_any_source: {operands: {source: RankedOrUnrankedMemRef}}
  access:
    attributes: {nontemporal: optional<Boolean>, alignment: optional<Alignment>}

ops:
  alloca:
    family: allocation
    summary: Memory that lives until its function returns.
    implements: {variable: {address: memref}}
    example: "%0 = memref.alloca() : memref<4x4xf32>"
  alloc: {family: allocation, summary: Memory that lives until it is deallocated.}
  realloc:
    summary: Moves a buffer's elements, as many as fit, into one of another size, and frees the old one.
    operands: {source: Row, dynamicResultSize: optional<index>}
    attributes: {alignment: optional<Alignment>}
    results: {result: Row}
    requires:
      is_plain(source) and is_plain(result): takes and gives only memrefs without a layout
      same_space(source, result): cannot change the memory space of '{source}' to that of '{result}'
      source.element == result.element: cannot change the element type of '{source}' to that of '{result}'
      present(dynamicResultSize) == (not result.is_static): needs a size operand just if the size of '{result}' is dynamic
    effects: {reads: source, frees: source, allocates: result, writes: result}
    format: "$source (`(` $dynamicResultSize^ `)`)? attr-dict `:` type($source) `to` type($result)"
  dealloc:
    summary: Frees what `memref.alloc` gave.
    operands: {memref: RankedOrUnrankedMemRef}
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
      is_for_floats(kind) and kind not in [maxnumf, minnumf] implies value is AnyFloat: with kind '{kind}' expects a floating-point type
      value is AnyFloat implies is_for_floats(kind) or kind == assign: with kind '{kind}' expects an integer type
    effects: {reads: memref, writes: memref, volatile: true}
    format: >-
      keyword($kind) $value `,` $memref `[` $indices `]` attr-dict
      `:` `(` type($value) `,` type($memref) `)` `->` type($result)
  generic_atomic_rmw:
    class: GenericAtomicRMWOp
    summary: Replaces an element, in one step, by what its body makes of it.
    operands: {memref: memref_of<SignlessInteger | AnyFloat>, indices: variadic<index>}
    results: {result: element_type(memref)}
    regions: {atomic_body: block}
    arguments: {atomic_body: {current: element_type(memref)}}
    traits: [implied_terminator<atomic_yield>]
    requires:
      yielded(atomic_body) == [result]: expects its body to yield '{result}'
      not any(touches_memory(each) for each in ops(atomic_body)): may run its body many times, so that cannot have side effects
    effects: {reads: memref, writes: memref, volatile: true, nested: []}
    format: "$memref `[` $indices `]` `:` type($memref) $atomic_body attr-dict"
  atomic_yield:
    summary: Ends the body of `memref.generic_atomic_rmw` with the new element.
    operands: {value: Any}
    traits: [terminator, parent<generic_atomic_rmw>]
    effects: [none]
    format: "$value attr-dict `:` type($value)"
  alloca_scope:
    summary: Runs its body, and then frees what `memref.alloca` gave in there.
    results: {outputs: variadic<Any>}
    regions: {body: block}
    traits: [implied_terminator<alloca_scope.return>]
    requires:
      len(arguments(body)) == 0: its body cannot have arguments
      yielded(body) == outputs: expects its body to return values of its result types
    effects: [nested]
    format: "(`->` custom<ParenthesizedTypes>(type($outputs))^)? $body attr-dict"
  alloca_scope.return:
    family: yields_values
    summary: Ends a `memref.alloca_scope`, with its results.
    traits: [parent<alloca_scope>]
    effects: [none]
  dim: {family: [of_any_source, dimension_size]}
  rank:
    summary: The number of dimensions.
    operands: {memref: RankedOrUnrankedMemRef}
    results: {result: index}
    traits: [pure]
    format: "$memref attr-dict `:` type($memref)"
