summary: Moving many elements at once.
hooks: [spvdialect.hooks.memref.transfers]

ops:
  copy:
    summary: Copies each element to its place in a buffer of the same shape, whatever the layouts.
    operands: {source: RankedOrUnrankedMemRef, target: RankedOrUnrankedMemRef}
    requires:
      source.element == target.element: cannot copy '{source.element}' into '{target}'
      compatible_shapes(source, target): requires the same shape for '{source}' and '{target}'
    effects: {reads: source, writes: target}
    format: "$source `,` $target attr-dict `:` type($source) `to` type($target)"
  prefetch:
    summary: Hints that an element will soon be read or written.
    description: The locality goes from 0, for one use, to 3, for keeping it in the cache.
    operands: {memref: AnyMemRef, indices: variadic<index>}
    attributes: {isWrite: Boolean, localityHint: I32, isDataCache: Boolean}
    requires:
      len(indices) == memref.rank: incorrect number of indices for prefetch, expected {memref.rank} but got {len(indices)}
      0 <= localityHint <= 3: expected a locality from 0 to 3, but got {localityHint}
    effects: {reads: memref, volatile: true}
    # MLIR's parser takes no attributes here.
    format: >-
      $memref `[` $indices `]` `,` custom<Either>($isWrite, "write", "read") `,` `locality` `<` $localityHint `>` `,`
      custom<Either>($isDataCache, "data", "instr") `:` type($memref)
  dma_start:
    summary: Starts a copy that goes on in the background, and that a tag identifies.
    description: >-
      The operands are the source and the destination, each followed by its indices, the number of elements,
      the tag with its indices, and perhaps a stride and the number of elements in each.
    operands: {inputs: variadic<Any>}
    verify: [verify_dma_start]
    syntax: dma_start
    example: |
      func.func @fetch(%far: memref<64xf32>, %near: memref<8xf32, 1>, %tag: memref<1xi32>, %i: index, %n: index) {
        memref.dma_start %far[%i], %near[%i], %n, %tag[%i] : memref<64xf32>, memref<8xf32, 1>, memref<1xi32>
        memref.dma_wait %tag[%i], %n : memref<1xi32>
        return
      }
  dma_wait:
    summary: Waits for the copy that has this tag.
    operands: {tagMemRef: AnyMemRef, tagIndices: variadic<index>, numElements: index}
    requires:
      len(tagIndices) == tagMemRef.rank: expected {tagMemRef.rank} indices for the tag, but got {len(tagIndices)}
    format: "$tagMemRef `[` $tagIndices `]` `,` $numElements attr-dict `:` type($tagMemRef)"
