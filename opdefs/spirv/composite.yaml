summary: Building composites and taking them apart.
hooks: [spvdialect.hooks.spirv.composite, spvdialect.hooks.spirv.composite_folds]

traits:
  lists_parts: Its operands are the parts of its result, in order.
  extracts_part: Its result is the part of its operand at `indices`.
  inserts_part: Its result is its second operand, with the first as the part at `indices`.
  picks_lanes: Its result has the lanes of its two operands that `components` name.
  copies_parts: Its result has the parts of its operand.

functions:
  has_only(type composite, type part):
    all(member == part for member in composite.members) if composite is StructType
    else part_type(composite, 0) == part or (composite is TensorArmType and composite.element == part)

relations:
  shuffle_of: {must: "have the same element type as {0}", default: shuffled}
  logically_matches: differ from {0} only in layout and decorations

ops:
  CompositeConstruct:
    summary: Builds a composite from its parts. Those of a vector may be vectors too.
    operands: {constituents: variadic<Object>}
    results: {result: Composite}
    traits: [pure, lists_parts]
    verify: [verify_constituents]
    format: "$constituents attr-dict `:` `(` type(operands) `)` `->` type($result)"
    fold: construct
  CompositeExtract:
    summary: The part of a composite that constant indices lead to.
    operands: {composite: Composite}
    attributes: {indices: U32Array}
    results: {component: "element_at(composite, indices)"}
    traits: [pure, extracts_part]
    format: "$composite `` $indices attr-dict `:` type($composite)"
    fold: extract
    example: |
      func.func @corner(%grid: !spirv.array<4 x !spirv.array<4 x f32>>) -> f32 {
        %0 = spirv.CompositeExtract %grid[3 : i32, 3 : i32] : !spirv.array<4 x !spirv.array<4 x f32>>
        return %0 : f32
      }
  CompositeInsert:
    summary: A copy of a composite with one part replaced.
    vars: {T: Composite}
    operands: {object: "element_at(composite, indices)", composite: T}
    attributes: {indices: U32Array}
    results: {result: T}
    traits: [pure, inserts_part]
    format: "$object `,` $composite `` $indices attr-dict `:` type($object) `into` type($composite)"
    fold: insert
  VectorExtractDynamic:
    summary: The component of a vector at an index known only at run time.
    operands: {vector: AnyVector, index: Int}
    results: {result: component_of(vector)}
    traits: [pure]
    computes: lanes(vector)[unsigned(index)] if unsigned(index) < len(lanes(vector)) else undefined
    format: "$vector `[` $index `]` attr-dict `:` type($vector) `,` type($index)"
  VectorInsertDynamic:
    summary: A copy of a vector with the component at a run-time index replaced.
    vars: {T: AnyVector}
    operands: {vector: T, component: component_of(T), index: Int}
    results: {result: T}
    traits: [pure]
    effects: {speculatable: false}
    format: "$component `,` $vector `[` $index `]` attr-dict `:` type($vector) `,` type($index)"
    fold: insert_dynamic
  VectorShuffle:
    summary: A vector of components picked from two others; -1 picks an undefined one.
    operands: {vector1: AnyVector, vector2: AnyVector}
    attributes: {components: I32Array}
    results: {result: "AnyVector & shuffle_of(vector1, vector2, components)"}
    traits: [pure, picks_lanes]
    format: >-
      attr-dict $components $vector1 `,` $vector2
      `:` type($vector1) `,` type($vector2) `->` type($result)
    fold: shuffle
  CopyObject:
    summary: The same value under a new id.
    vars: {T: Object}
    operands: {operand: T}
    results: {result: T}
    traits: [pure]
    computes: operand
    format: "$operand attr-dict `:` type($result)"
  CopyLogical:
    summary: The same value in a type that differs only in layout and decorations.
    operands: {operand: Composite}
    results: {result: Composite & logically_matches(operand)}
    traits: [pure, copies_parts]
    format: "$operand attr-dict `:` type($operand) `to` type($result)"
  EXT.CompositeConstructReplicate:
    summary: A composite whose parts all have one value.
    operands: {value: Object}
    results: {result: Composite}
    traits: [pure]
    requires:
      has_only(result, value): every part of '{result}' must have the type '{value}'
