summary: Between vectors and memory, along a buffer's last dimensions or at scattered places.

constraints:
  Buffer: {is: ShapedType, hook: is_buffer, summary: ranked memref or tensor}
  FixedMask: {is: VectorType, where: {element: i1}, hook: has_a_dimension, summary: fixed vector of i1 values of rank 1 or more}
  Offsets: {is: BaseVectorType, where: {element: AnyInteger | index}, hook: has_a_dimension, summary: vector of integers of rank 1 or more}

functions:
  is_buffer(ShapedType t): t is not BaseVectorType
  has_dense_rows(MemRefType memref): memref.is_strided and (memref.rank == 0 or memref.strides[memref.rank - 1] == 1)
  is_block_of(BaseVectorType vector, MemRefType memref):
    is: memref.element == vector or memref.element == vector.element
    summary: Whether a buffer holds such vectors, or their elements.
  is_reachable(BaseVectorType vector, MemRefType memref): has_dense_rows(memref) or vector.length == 1 and not vector.is_scalable

families:
  aligned: {attributes: {alignment: optional<memref.Alignment>}}
  stores_first: {operands: {valueToStore: Vector}}
  indexed:
    family: aligned
    operands: {base: AnyMemRef, indices: variadic<index>}
    requires:
      len(indices) == base.rank: expected {base.rank} indices for '{base}', but got {len(indices)}
  scattered:
    family: aligned
    operands: {base: Buffer, offsets: variadic<index>, indices: Offsets, mask: Mask}
    requires:
      len(offsets) == base.rank: expected {base.rank} offsets for '{base}', but got {len(offsets)}
      indices.shape == mask.shape: needs the same sizes in '{indices}' and '{mask}'
  loads_some:
    operands: {mask: Mask, pass_thru: Lanes}
    results: {result: pass_thru}
    requires:
      pass_thru.element == base.element: cannot read '{pass_thru}' from '{base}'
    effects: {reads: base}
    format: >-
      $base `[` $indices `]` `,` $mask `,` $pass_thru
      attr-dict `:` type($base) `,` type($mask) `,` type($pass_thru) `into` type($result)
  stores_some:
    operands: {mask: Mask, valueToStore: Lanes}
    requires:
      valueToStore.element == base.element: cannot write '{valueToStore}' into '{base}'
    effects: {writes: base}
    format: >-
      $base `[` $indices `]` `,` $mask `,` $valueToStore
      attr-dict `:` type($base) `,` type($mask) `,` type($valueToStore)

ops:
  load:
    family: indexed
    summary: Reads the block of elements that starts at some indices.
    attributes: {nontemporal: optional<Boolean>}
    results: {result: Vector}
    requires:
      is_block_of(result, base): cannot read '{result}' from '{base}'
      result.rank <= base.rank: cannot read '{result}' from '{base}', which has fewer dimensions
      is_reachable(result, base): needs a last stride of 1, but got '{base}'
    effects: {reads: base}
    format: "$base `[` $indices `]` attr-dict `:` type($base) `,` type($result)"
  store:
    family: [stores_first, indexed]
    summary: Writes the block of elements that starts at some indices.
    attributes: {nontemporal: optional<Boolean>}
    requires:
      is_block_of(valueToStore, base): cannot write '{valueToStore}' into '{base}'
      valueToStore.rank <= base.rank: cannot write '{valueToStore}' into '{base}', which has fewer dimensions
      is_reachable(valueToStore, base): needs a last stride of 1, but got '{base}'
    effects: {writes: base}
    format: "$valueToStore `,` $base `[` $indices `]` attr-dict `:` type($base) `,` type($valueToStore)"
  maskedload:
    class: MaskedLoadOp
    family: [indexed, loads_some]
    summary: Reads a block where `mask` is true. The other lanes come from `pass_thru`.
    requires:
      mask.shape == pass_thru.shape: needs the same sizes in '{mask}' and '{pass_thru}'
  maskedstore:
    class: MaskedStoreOp
    family: [indexed, stores_some]
    summary: Writes a block where `mask` is true.
    requires:
      mask.shape == valueToStore.shape: needs the same sizes in '{mask}' and '{valueToStore}'
  expandload:
    class: ExpandLoadOp
    family: [indexed, loads_some]
    summary: Reads consecutive elements into the lanes where `mask` is true. The others come from `pass_thru`.
    operands: {mask: FixedMask}
    requires:
      mask.shape[0] == pass_thru.shape[0]: needs the same first size in '{mask}' and '{pass_thru}'
  compressstore:
    class: CompressStoreOp
    family: [indexed, stores_some]
    summary: Writes the lanes where `mask` is true to consecutive elements.
    operands: {mask: FixedMask}
    requires:
      mask.shape[0] == valueToStore.shape[0]: needs the same first size in '{mask}' and '{valueToStore}'
  gather:
    family: [scattered, loads_some]
    summary: Reads the elements that lie `indices` past `offsets`, where `mask` is true. The others come from `pass_thru`.
    traits: [maskable]
    requires:
      mask.shape == pass_thru.shape: needs the same sizes in '{mask}' and '{pass_thru}'
      is_masked_by(self, with_bools(indices)): needs the 'vector.mask' around it to have a '{with_bools(indices)}'
    format: >-
      $base `[` $offsets `]` `[` $indices `]` `,` $mask `,` $pass_thru
      attr-dict `:` type($base) `,` type($indices) `,` type($mask) `,` type($pass_thru) `into` type($result)
  scatter:
    family: [scattered, stores_some]
    summary: Writes the elements that lie `indices` past `offsets`, where `mask` is true. Of a tensor, it gives a copy.
    results: {result: optional<RankedTensor>}
    requires:
      mask.shape == valueToStore.shape: needs the same sizes in '{mask}' and '{valueToStore}'
    format: >-
      $base `[` $offsets `]` `[` $indices `]` `,` $mask `,` $valueToStore
      attr-dict `:` type($base) `,` type($indices) `,` type($mask) `,` type($valueToStore) (`->` type($result)^)?
  type_cast:
    summary: The same memory, with the last dimensions of the buffer as those of its vectors.
    operands: {memref: StaticMemRef}
    results: {result: AnyMemRef}
    traits: [pure]
    requires:
      is_row_major(memref) and memref.is_plain(result): takes and gives only memrefs in row-major order
      as_scalars(memref) == as_scalars(result):
        needs the same sizes, scalars and memory space in '{memref}' and '{result}'
    format: "$memref attr-dict `:` type($memref) `to` type($result)"
