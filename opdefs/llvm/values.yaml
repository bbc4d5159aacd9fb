summary: Constants, vectors and aggregates.

families:
  filler:
    results: {result: Compatible}
    traits: [pure]
    format: "attr-dict `:` type($result)"

ops:
  mlir.constant:
    class: ConstantOp
    summary: A number, or a vector or array of numbers.
    attributes: {value: Typed}
    results: {result: constant_of(value)}
    traits: [pure, constant]
    format: "`(` $value `)` attr-dict `:` type($result)"
  mlir.zero: {family: filler, class: ZeroOp, summary: The value whose bits are all zero.}
  mlir.undef: {family: filler, class: UndefOp, summary: A value of which nothing is known.}
  mlir.poison: {family: filler, class: PoisonOp, summary: A value that must not be relied on.}

  extractelement:
    class: ExtractElementOp
    summary: An element of a vector.
    operands: {vector: Vector, position: SignlessInteger}
    results: {result: element_type(vector)}
    traits: [pure]
    format: "$vector `[` $position `:` type($position) `]` attr-dict `:` type($vector)"
  insertelement:
    class: InsertElementOp
    summary: A copy of a vector with one element replaced.
    vars: {T: Vector}
    operands: {vector: T, value: element_type(T), position: SignlessInteger}
    results: {result: T}
    traits: [pure]
    format: "$value `,` $vector `[` $position `:` type($position) `]` attr-dict `:` type($vector)"
  shufflevector:
    class: ShuffleVectorOp
    summary: A vector of elements picked from two others; -1 picks poison.
    vars: {T: Vector}
    operands: {v1: T, v2: T}
    attributes: {mask: DenseI32Array}
    results: {result: "shuffled(v1, mask)"}
    traits: [pure]
    format: "$v1 `,` $v2 $mask attr-dict `:` type($v1)"
  extractvalue:
    class: ExtractValueOp
    summary: A part of an array or struct.
    operands: {container: Aggregate}
    attributes: {position: DenseI64Array}
    results: {result: "part_at(container, position)"}
    traits: [pure]
    format: "$container `` $position attr-dict `:` type($container)"
  insertvalue:
    class: InsertValueOp
    summary: A copy of an array or struct with one part replaced.
    vars: {T: Aggregate}
    operands: {container: T, value: "part_at(container, position)"}
    attributes: {position: DenseI64Array}
    results: {result: T}
    traits: [pure]
    format: "$value `,` $container `` $position attr-dict `:` type($container)"

relations:
  constant_of: {must: "be the type of {0}", default: attribute_type}
