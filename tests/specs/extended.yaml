dialect: spirv
instruction_sets:
  ACME.debug: {layouts: {1: "il*i"}}
instructions:
  ACME.Twice: {opcode: 1, set: ACME.math, result: value, operands: {x: id}}
ops:
  ACME.Scale:
    set: ACME.math
    opcode: 2
    vars: {T: FloatLike}
    operands: {x: T}
    attributes: {steps: I32}
    results: {result: T}
    layout: [x, steps]
  ACME.Peek:
    operands: {ptr: Pointer}
    results: {value: stored_in(ptr)}
    shown: {storage: StorageClass & storage_class_of(ptr)}
    infer: {ptr: "pointer_to(value, storage)"}
    format: "quoted($storage) $ptr attr-dict `:` type($value)"
    opcode: 60010
    version: 1.3
