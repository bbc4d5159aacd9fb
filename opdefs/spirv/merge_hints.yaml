summary: Merge instructions that do not nest, as a kernel's need not.

ops:
  mlir.label:
    summary: Numbers its block, so that a `spirv.mlir.merge_hint` can name it.
    attributes: {number: I32}
    traits: [names_blocks]
    effects: [volatile]
    format: "$number attr-dict"
  mlir.merge_hint:
    summary: A merge instruction in a function whose control flow is not structured.
    description: >-
      It stands before its block's terminator. `labels` are the merge block and, for a loop,
      the continue target; `control` is the mask and its parameters.
    attributes: {labels: DenseI32Array, control: DenseI32Array}
    traits: [names_blocks]
    effects: [volatile]
    verify: [verify_merge_hint]
    format: "$labels `control` $control attr-dict"
