summary: Conversions between numbers.

constraints:
  IndexCastable: {is: IntLike | memref_of<IndexOrSignless>, summary: signless-integer-like or a memref of such}
  Bitcastable:
    is: BitsLike | memref_of<SignlessInteger | AnyFloat>
    summary: signless-integer-or-float-like or a memref of such

relations:
  cast_from: have the same shape as {0}
  wider_than: be wider than {0}
  narrower_than: be shorter than {0}
  as_wide_as: be as wide as {0}
  index_unless: be an index if {0} is none, and an integer if it is one

functions:
  cast_from(type t, type other):
    same_shape(t, other) and t is RankedTensor if t is AnyTensor else lanes_like(t, other)
  wider_than(type t, type other): bit_width(element_type(t)) > bit_width(element_type(other))
  narrower_than(type t, type other): bit_width(element_type(t)) < bit_width(element_type(other))
  as_wide_as(type t, type other): bit_width(element_type(t)) == bit_width(element_type(other))
  index_unless(type t, type other): (element_type(t) == index) != (element_type(other) == index)

families:
  cast:
    traits: [pure]
    format: "$in attr-dict `:` type($in) `to` type($out)"
  extension:
    family: cast
    operands: {in: FixedIntLike}
    results: {out: FixedIntLike & cast_from(in) & wider_than(in)}
  to_float:
    family: cast
    operands: {in: FixedIntLike}
    results: {out: FloatLike & cast_from(in)}
  from_float:
    family: cast
    operands: {in: FloatLike}
    results: {out: FixedIntLike & cast_from(in)}
    effects: [speculatable]
  index_cast:
    family: cast
    operands: {in: IndexCastable}
    results: {out: IndexCastable & cast_from(in) & index_unless(in)}

ops:
  extsi: {family: extension, class: ExtSIOp, computes: signed(in), summary: "Widens an integer, copying its sign."}
  extui: {family: extension, class: ExtUIOp, computes: unsigned(in), summary: Widens an integer with zeros.}
  trunci:
    class: TruncIOp
    summary: The low bits of an integer.
    operands: {in: FixedIntLike}
    attributes: {overflowFlags: IntegerOverflowFlags = none}
    results: {out: FixedIntLike & cast_from(in) & narrower_than(in)}
    traits: [pure]
    computes: in
    format: "$in (`overflow` `` $overflowFlags^)? attr-dict `:` type($in) `to` type($out)"
  extf:
    class: ExtFOp
    summary: Widens a float.
    operands: {in: FloatLike}
    attributes: {fastmath: optional<FastMathFlags>}
    results: {out: FloatLike & cast_from(in) & wider_than(in)}
    traits: [pure]
    computes: in
    format: "$in (`fastmath` `` $fastmath^)? attr-dict `:` type($in) `to` type($out)"
  truncf:
    class: TruncFOp
    summary: Rounds a float to a narrower one.
    operands: {in: FloatLike}
    attributes: {roundingmode: optional<RoundingMode>, fastmath: optional<FastMathFlags>}
    results: {out: FloatLike & cast_from(in) & narrower_than(in)}
    traits: [pure]
    computes: unknown if present(roundingmode) and roundingmode != to_nearest_even else in
    format: >-
      $in (keyword($roundingmode)^)? (`fastmath` `` $fastmath^)? attr-dict
      `:` type($in) `to` type($out)
  scaling_extf:
    class: ScalingExtFOp
    summary: Widens a float, and multiplies it by the power of two that is the exponent of `scale`.
    operands: {in: FloatLike, scale: FloatLike & lanes_for(in)}
    attributes: {fastmath: optional<FastMathFlags>}
    results: {out: FloatLike & cast_from(in) & wider_than(in)}
    traits: [pure]
    format: >-
      $in `,` $scale (`fastmath` `` $fastmath^)? attr-dict `:` type($in) `,` type($scale) `to` type($out)
  scaling_truncf:
    class: ScalingTruncFOp
    summary: Divides a float by the power of two that is the exponent of `scale`, and rounds it to a narrower one.
    operands: {in: FloatLike, scale: FloatLike & lanes_for(in)}
    attributes: {roundingmode: optional<RoundingMode>, fastmath: optional<FastMathFlags>}
    results: {out: FloatLike & cast_from(in) & narrower_than(in)}
    traits: [pure]
    format: >-
      $in `,` $scale (keyword($roundingmode)^)? (`fastmath` `` $fastmath^)? attr-dict
      `:` type($in) `,` type($scale) `to` type($out)
  sitofp: {family: to_float, class: SIToFPOp, computes: signed(in), summary: A signed integer as a float.}
  uitofp: {family: to_float, class: UIToFPOp, computes: unsigned(in), summary: An unsigned integer as a float.}
  fptosi: {family: from_float, class: FPToSIOp, computes: "to_signed(in, out)", summary: "A float's whole part, signed."}
  fptoui: {family: from_float, class: FPToUIOp, computes: "to_unsigned(in, out)", summary: "A float's whole part, unsigned."}
  index_cast: {family: index_cast, computes: signed(in), summary: "Between an index and an integer, as signed."}
  index_castui:
    family: index_cast
    class: IndexCastUIOp
    summary: Between an index and an integer, as unsigned.
    computes: unsigned(in)
  bitcast:
    family: cast
    summary: The same bits as another type.
    operands: {in: Bitcastable}
    results: {out: Bitcastable & cast_from(in) & as_wide_as(in)}
    computes: reinterpret(in, out)
