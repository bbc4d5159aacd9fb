summary: Memory at places that maps give.
hooks: [spvdialect.hooks.affine.memory]

constraints:
  Block: {is: BaseVectorType, hook: has_dimensions, summary: vector of rank 1 or more}

functions:
  has_dimensions(BaseVectorType vector): vector.rank > 0

families:
  indexed:
    attributes: {map: AffineMap}
    traits: [needs_scope]
    requires:
      len(map.results) == memref.rank: needs {memref.rank} subscripts, but has {len(map.results)}
      len(indices) == map.inputs: has {len(indices)} operands for a map of {map.inputs} inputs
  access:
    family: indexed
    requires:
      has_dims(self, indices, map.dims): has an operand that is no valid dim
      has_symbols(self, indices, map.dims): has an operand that is no valid symbol
  transfer:
    operands: {arguments: variadic<Any>}
    traits: [needs_scope, no_properties]
    verify: [verify_transfer]
    syntax: transfer

ops:
  load:
    family: access
    summary: Reads an element.
    operands: {memref: AnyMemRef, indices: variadic<index>}
    results: {result: element_type(memref)}
    effects: {reads: memref}
    format: "$memref `` custom<Subscripts>($map, $indices) attr-dict `:` type($memref)"
    example: |
      func.func @next(%m: memref<8xf32>, %i: index) -> f32 {
        %0 = affine.load %m[symbol(%i) + 1] : memref<8xf32>
        return %0 : f32
      }
  store:
    family: access
    summary: Writes an element.
    operands: {value: element_type(memref), memref: AnyMemRef, indices: variadic<index>}
    effects: {writes: memref}
    format: "$value `,` $memref `` custom<Subscripts>($map, $indices) attr-dict `:` type($memref)"
  vector_load:
    family: access
    summary: Reads the block of elements that starts at a place.
    operands: {memref: AnyMemRef, indices: variadic<index>}
    results: {result: Block}
    requires:
      result.element == memref.element: cannot read '{result}' from '{memref}'
    effects: {reads: memref}
    format: >-
      $memref `` custom<Subscripts>($map, $indices) attr-dict `:` type($memref)
      `,` type($result)
  vector_store:
    family: access
    summary: Writes the block of elements that starts at a place.
    operands: {value: Block, memref: AnyMemRef, indices: variadic<index>}
    requires:
      value.element == memref.element: cannot write '{value}' into '{memref}'
    effects: {writes: memref}
    format: >-
      $value `,` $memref `` custom<Subscripts>($map, $indices) attr-dict `:` type($memref)
      `,` type($value)
  prefetch:
    family: indexed
    summary: Hints that an element will be needed; a `localityHint` of 3 asks most to keep it cached.
    operands: {memref: AnyMemRef, indices: variadic<index>}
    attributes: {isWrite: Boolean, localityHint: I32, isDataCache: Boolean}
    requires:
      0 <= localityHint <= 3: needs a locality from 0 to 3
      has_dims(self, indices, len(indices)): has an operand that is no valid dim
    effects: {reads: memref, volatile: true}
    format: >-
      $memref `` custom<Subscripts>($map, $indices) `,` custom<Either>($isWrite, "write", "read")
      `,` `locality` `<` $localityHint `>` `,` custom<Either>($isDataCache, "data", "instr")
      attr-dict `:` type($memref)
  dma_start:
    family: transfer
    summary: Starts to copy elements between memrefs, and goes on.
    description: >-
      It takes the source, the target and a tag, each followed by the inputs of its map; then the
      number of elements; then perhaps a stride and the number of elements in each.
    attributes: {src_map: AffineMap, dst_map: AffineMap, tag_map: AffineMap}
  dma_wait:
    family: transfer
    summary: Waits for the copy with a tag.
    description: It takes the tag, the inputs of its map, and the number of elements.
    attributes: {tag_map: AffineMap}
