summary: Making vectors, and getting at their parts.

functions:
  is_position(list<int> position, BaseVectorType vector):
    is: all(at == dynamic_stride or -1 <= at < size for at, size in zip(position, vector.shape))
    summary: Whether each index is dynamic, is within its dimension, or is -1, which stands for poison.
  holds_just(type vector, type element): vector is BaseVectorType and vector.shape == [1] and vector.element == element
  stretches(BaseVectorType source, int at, BaseVectorType target, int to): >-
    source.shape[at] == 1 and not source.scalable[at]
    or source.shape[at] == target.shape[to] and source.scalable[at] == target.scalable[to]
  scales_alike(BaseVectorType part, int at, BaseVectorType whole, int to): >-
    part.scalable[at] == whole.scalable[to] and (part.scalable[at] implies part.shape[at] == whole.shape[to])

families:
  at_position:
    operands: {dynamic_position: variadic<index>}
    attributes: {static_position: IndexList(dynamic_position)}
    traits: [pure]
  of_source: {operands: {source: Vector}}
  into_dest: {operands: {valueToStore: Any, dest: Vector}, results: {result: dest}}

ops:
  broadcast:
    summary: Repeats a scalar, or a vector along new leading dimensions and those of size 1.
    operands: {source: Any}
    results: {vector: Vector}
    traits: [pure]
    requires:
      lane_type(source) == vector.element: cannot fill '{vector}' with '{source}'
      rank_of(source) <= vector.rank: cannot drop dimensions of '{source}' to give '{vector}'
      all(stretches(source, n, vector, n + vector.rank - rank_of(source)) for n in range(rank_of(source))):
        can stretch only dimensions of size 1, but '{source}' becomes '{vector}'
    format: "$source attr-dict `:` type($source) `to` type($vector)"
  from_elements:
    summary: A vector of its operands, in row-major order.
    operands: {elements: variadic<element_types(dest)>}
    results: {dest: AnyVector}
    traits: [pure]
    format: "$elements attr-dict `:` type($dest)"
  to_elements:
    family: of_source
    summary: Each element, in row-major order.
    results: {elements: variadic<element_types(source)>}
    traits: [pure]
    format: "$source attr-dict `:` type($source)"
  step:
    summary: The numbers 0, 1, 2 and so on.
    results: {result: Row & any_vector_of<index>}
    traits: [pure]
    format: "attr-dict `:` type($result)"
  vscale:
    class: VectorScaleOp
    summary: The factor by which the machine multiplies each scalable size.
    results: {res: index}
    traits: [pure]
    result_hint: "%vscale"
    format: attr-dict

  extract:
    family: [of_source, at_position]
    summary: The element, or the vector of lower rank, that the leading indices pick.
    results: {result: Any}
    infer: {result: "= part_at(source, static_position)"}
    requires:
      len(static_position) <= source.rank: has {len(static_position)} indices, which is too many for '{source}'
      is_position(static_position, source): has an index outside '{source}'
      ? >-
        result == part_at(source, static_position)
        or holds_just(result, part_at(source, static_position)) or holds_just(part_at(source, static_position), result)
      : expected result type '{part_at(source, static_position)}', but got '{result}'
    format: >-
      $source `` custom<DynamicIndexList>($dynamic_position, $static_position)
      attr-dict `:` type($result) `from` type($source)
  insert:
    family: [into_dest, at_position]
    summary: A copy of `dest` with another element, or vector of lower rank, where the leading indices point.
    attributes: {static_position: "IndexList(dynamic_position, unchecked)"} # as in MLIR
    requires:
      element_type(valueToStore) == dest.element: needs one element type in '{valueToStore}' and '{dest}'
      valueToStore is BaseVectorType implies valueToStore.rank > 0: takes a scalar rather than '{valueToStore}'
      len(static_position) + rank_of(valueToStore) == dest.rank:
        cannot put '{valueToStore}' into '{dest}' with {len(static_position)} indices
      is_position(static_position, dest): has an index outside '{dest}'
    format: >-
      $valueToStore `,` $dest custom<DynamicIndexList>($dynamic_position, $static_position)
      attr-dict `:` type($valueToStore) `into` type($dest)
  extract_strided_slice:
    family: keeps_element
    summary: A window on the leading dimensions. Every stride is 1.
    operands: {source: Lanes}
    attributes: {offsets: I64Array, sizes: I64Array, strides: I64Array}
    results: {result: "Lanes = resized(source, sizes)"}
    requires:
      len(offsets) == len(sizes) == len(strides): needs as many offsets as sizes and strides
      all(stride == 1 for stride in strides): takes only strides of 1
      all(0 <= offsets[n] <= source.shape[n] - sizes[n] for n in range(len(sizes))): runs out of the bounds of '{source}'
      all(source.scalable[n] implies sizes[n] == source.shape[n] for n in range(len(sizes))):
        cannot take a part of a scalable dimension of '{source}'
  insert_strided_slice:
    summary: A copy of `dest` with other elements in a window on its last dimensions. Every stride is 1.
    operands: {valueToStore: Lanes, dest: Lanes}
    attributes: {offsets: I64Array, strides: I64Array}
    results: {result: dest}
    traits: [pure]
    requires:
      valueToStore.element == dest.element: needs one element type in '{valueToStore}' and '{dest}'
      len(offsets) == dest.rank: expected {dest.rank} offsets, but got {len(offsets)}
      len(strides) == valueToStore.rank: expected {valueToStore.rank} strides, but got {len(strides)}
      valueToStore.rank <= dest.rank: cannot put '{valueToStore}' into '{dest}', which has fewer dimensions
      all(stride == 1 for stride in strides): takes only strides of 1
      all(0 <= offsets[n] <= dest.shape[n] - with_rank(valueToStore, dest.rank).shape[n] for n in range(dest.rank)):
        runs out of the bounds of '{dest}'
      all(scales_alike(valueToStore, n, dest, n + dest.rank - valueToStore.rank) for n in range(valueToStore.rank)):
        needs the same scalable sizes in '{valueToStore}' as in the last dimensions of '{dest}'
    format: "$valueToStore `,` $dest attr-dict `:` type($valueToStore) `into` type($dest)"
  scalable.extract:
    family: keeps_element
    summary: A run of elements of a scalable vector. If the result is scalable, `pos` is scaled too.
    operands: {source: ScalableRow}
    attributes: {pos: I64}
    results: {result: Row}
    requires:
      unsigned(bits(pos, 64)) % result.length == 0: needs a position that is a multiple of {result.length}
    format: "$source `[` $pos `]` attr-dict `:` type($result) `from` type($source)"
  scalable.insert:
    summary: A copy of a scalable vector with another run of elements. If that is scalable, `pos` is scaled too.
    operands: {valueToStore: Row, dest: ScalableRow}
    attributes: {pos: I64}
    results: {result: dest}
    traits: [pure]
    requires:
      valueToStore.element == dest.element: needs one element type in '{valueToStore}' and '{dest}'
      unsigned(bits(pos, 64)) % valueToStore.length == 0: needs a position that is a multiple of {valueToStore.length}
    format: "$valueToStore `,` $dest `[` $pos `]` attr-dict `:` type($valueToStore) `into` type($dest)"

  print:
    summary: Writes a number, a vector or a string to standard output, and then some punctuation.
    operands: {source: optional<Vector | AnyInteger | index | AnyFloat>}
    attributes: {punctuation: PrintPunctuation = newline, stringLiteral: optional<String>}
    requires:
      present(stringLiteral) implies not present(source) and punctuation == newline:
        cannot have an operand or punctuation beside a string
    effects: {writes: [], volatile: true}
    format: "($source^ `:` type($source))? oilist(`str` $stringLiteral | `punctuation` $punctuation) attr-dict"

enums:
  PrintPunctuation:
    summary: What `vector.print` ends with. `open` and `close` are brackets.
    mnemonic: punctuation
    cases: {no_punctuation: 0, newline: 1, comma: 2, open: 3, close: 4}
