summary: What the ops on vectors have in common.
hooks: [spvdialect.types.vectors]

constraints:
  Vector: {is: BaseVectorType, summary: vector}
  Lanes: {is: BaseVectorType, hook: has_a_dimension, summary: vector of rank 1 or more}
  Row: {is: BaseVectorType, where: {rank: 1}, summary: 1-D vector}
  ScalableRow: {is: ScalableVectorType, where: {rank: 1}, summary: scalable 1-D vector}
  Mask: {is: BaseVectorType, where: {element: i1}, hook: has_a_dimension, summary: vector of i1 values of rank 1 or more}

functions:
  has_a_dimension(BaseVectorType vector): vector.rank > 0
  rank_of(type t): t.rank if t is BaseVectorType else 0
  lane_type(type t): t.element if t is BaseVectorType else t
  stored_width(type t): 64 if t is index else 2 * width(t.element) if t is ComplexType else width(t)
  row_width(type t):
    is: stored_width(t.element) * (t.shape[t.rank - 1] if t.rank > 0 else 1) if t is BaseVectorType else stored_width(t)
    summary: The bits of a scalar, or of a vector's last dimension.

families:
  keeps_element:
    operands: {source: Vector}
    results: {result: Vector}
    traits: [pure]
    requires:
      element_type(source) == element_type(result): needs one element type in '{source}' and '{result}'
    format: "$source attr-dict `:` type($source) `to` type($result)"
