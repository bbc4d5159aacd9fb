summary: How a value changes from one invocation to its neighbours, and helper invocations.

families:
  derivative:
    vars: {T: Like<Float32>}
    operands: {operand: T}
    results: {result: T}
    effects: [convergent]
    format: "$operand `:` type($operand) attr-dict"
  interlock: {effects: [reads, writes, volatile, convergent]}

ops:
  DPdx: {family: derivative, summary: "The change along x, fine or coarse."}
  DPdy: {family: derivative, summary: "The change along y, fine or coarse."}
  Fwidth: {family: derivative, summary: "`abs(DPdx) + abs(DPdy)`."}
  DPdxFine: {family: derivative, summary: The change along x in this invocation's row.}
  DPdyFine: {family: derivative, summary: The change along y in this invocation's column.}
  FwidthFine: {family: derivative, summary: "`abs(DPdxFine) + abs(DPdyFine)`."}
  DPdxCoarse: {family: derivative, summary: "The change along x, which a quad may share."}
  DPdyCoarse: {family: derivative, summary: "The change along y, which a quad may share."}
  FwidthCoarse: {family: derivative, summary: "`abs(DPdxCoarse) + abs(DPdyCoarse)`."}

  DemoteToHelperInvocation: {summary: "Discards the fragment, but runs on for its neighbours' derivatives."}
  EXT.IsHelperInvocation:
    summary: Whether this invocation runs only for its neighbours' derivatives.
    results: {result: i1}
    effects: [reads, volatile]
    format: "attr-dict `:` type($result)"
  EXT.BeginInvocationInterlock: {family: interlock, summary: Enters a section that overlapping fragments run one at a time.}
  EXT.EndInvocationInterlock: {family: interlock, summary: Leaves the section that overlapping fragments run one at a time.}
