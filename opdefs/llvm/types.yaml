hooks: [spvdialect.hooks.llvm.values, spvdialect.hooks.llvm.memory, spvdialect.hooks.llvm.structure]

types:
  Pointer: {class: spvdialect.types.llvm.PointerType, mnemonic: ptr}
  Array: {class: spvdialect.types.llvm.ArrayType}
  Struct: {class: spvdialect.types.llvm.StructType}
  Signature: {class: spvdialect.types.llvm.SignatureType, mnemonic: func}

constraints:
  Compatible: {is: Type, hook: is_compatible, summary: LLVM dialect-compatible type}
  Pointer: {is: PointerType, summary: LLVM pointer type}
  Aggregate: {is: ArrayType | StructType, summary: LLVM aggregate type}
  Vector: {is: VectorType, hook: is_compatible, summary: LLVM dialect-compatible vector type}
  IntLike: Compatible & scalar_or_vector<SignlessInteger>
  FloatLike: Compatible & scalar_or_vector<AnyFloat>

enums:
  ICmpPredicate:
    integer_type: i64
    cases: {eq: 0, ne: 1, slt: 2, sle: 3, sgt: 4, sge: 5, ult: 6, ule: 7, ugt: 8, uge: 9}
  FCmpPredicate:
    integer_type: i64
    cases:
      {oeq: 1, ogt: 2, oge: 3, olt: 4, ole: 5, one: 6, ord: 7,
       ueq: 8, ugt: 9, uge: 10, ult: 11, ule: 12, une: 13, uno: 14}
  AtomicOrdering:
    integer_type: i64
    cases: {not_atomic: 0, unordered: 1, monotonic: 2, acquire: 4, release: 5, acq_rel: 6, seq_cst: 7}
  AtomicBinOp:
    integer_type: i64
    cases:
      {xchg: 0, add: 1, sub: 2, and: 3, or: 5, xor: 6, max: 7, min: 8, umax: 9, umin: 10,
       fadd: 11, fmax: 13, fmin: 14}
    spellings: {and: _and, or: _or, xor: _xor}
  FastmathFlags:
    mnemonic: fastmath
    flags: true
    separator: ", "
    cases: {none: 0, nnan: 1, ninf: 2, nsz: 4, arcp: 8, contract: 16, afn: 32, reassoc: 64, fast: 127}
  CConv:
    mnemonic: cconv
    cases: {ccc: 0}
  TailCallKind:
    mnemonic: tailcallkind
    cases: {none: 0}
  Linkage:
    mnemonic: linkage
    cases: {external: 0, linkonce_odr: 3, internal: 7, private: 8}
