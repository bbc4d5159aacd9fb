dialect: limited
hooks: [spvdialect.hooks.builtin.properties]
constraints:
  Narrow: {is: IntegerType, where: {width: 8 | 16, signed: null}, summary: a narrow integer}
  Either<A, B>: {is: A | B, summary: "{A} or else {B}"}
  Lanes: vector_of<Either<Narrow, f32>> & spirv.AnyVector
attribute_kinds:
  Count: {is: IntegerAttr, where: {type: i32}, implied_type: i32, wrap: i32_attr, unwrap: integer}
  Counts: {is: ArrayAttr, where: {elements: each<Count>}}
ops:
  widen:
    vars: {T: Lanes | Narrow}
    operands: {low: T, high: optional<T>}
    attributes: {count: Count = 2, counts: optional<Counts>, exact: UnitAttr}
    results: {wide: AnyInteger & same_shape(T)}
    format: "(`exact` $exact^)? $low (`,` $high^)? `by` $count attr-dict `:` type($low) `to` type($wide)"
