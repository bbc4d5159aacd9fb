summary: Conversions between numbers, and between pointers.
hooks: [spvdialect.hooks.spirv_casts]

constraints:
  AnyCoopMatrix: {is: CoopMatrix<StoredNumber>, summary: any SPIR-V cooperative matrix type}
  PointerLike: Like<Pointer>
  ConvertibleFloat: Like<StoredFloat> | CoopMatrix<StoredFloat>
  Castable: Like<StoredNumber> | PointerLike | AnyCoopMatrix

relations:
  converts: have the same shape as {0}
  resizes: differ from {0} in the width of its components
  same_bits: have as many bits as {0}
  generic_of: {must: "be the Generic form of {0}", default: generic_pointer}
  specific_of: be {0} in the Workgroup, CrossWorkgroup or Function storage class

families:
  cast:
    traits: [pure]
    format: "$operand attr-dict `:` type($operand) `to` type($result)"
  float_to_int:
    family: cast
    operands: {operand: ConvertibleFloat}
    results: {result: IntArithmetic & converts(operand)}
  int_to_float:
    family: cast
    operands: {operand: IntArithmetic}
    results: {result: ConvertibleFloat & converts(operand)}
  int_resize:
    family: cast
    operands: {operand: IntArithmetic}
    results: {result: IntArithmetic & converts(operand) & resizes(operand)}
  saturating_cast:
    family: cast
    operands: {operand: IntLike}
    results: {result: IntLike & converts(operand)}
  pointer_cast:
    operands: {pointer: PointerLike}
    traits: [pure]
    format: "$pointer attr-dict `:` type($pointer) `to` type($result)"

ops:
  ConvertFToS:
    family: float_to_int
    summary: A float as a signed integer, rounded toward zero.
    fold: float_to_signed
    example: |
      func.func @truncate(%x: vector<3xf32>) -> vector<3xi32> {
        %0 = spirv.ConvertFToS %x : vector<3xf32> to vector<3xi32>
        return %0 : vector<3xi32>
      }
  ConvertFToU: {family: float_to_int, fold: float_to_unsigned, summary: "A float as an unsigned integer, rounded toward zero."}
  ConvertSToF: {family: int_to_float, fold: signed_to_float, summary: A signed integer as a float.}
  ConvertUToF: {family: int_to_float, fold: unsigned_to_float, summary: An unsigned integer as a float.}
  SConvert: {family: int_resize, fold: sresize, summary: "Truncates an integer, or extends it with its sign."}
  UConvert: {family: int_resize, fold: uresize, summary: "Truncates an integer, or extends it with zeros."}
  FConvert:
    family: cast
    summary: A float in another format.
    operands: {operand: ConvertibleFloat}
    results: {result: ConvertibleFloat & converts(operand) & resizes(operand)}
    fold: fresize
  SatConvertSToU: {family: saturating_cast, summary: A signed integer clamped to an unsigned type.}
  SatConvertUToS: {family: saturating_cast, summary: An unsigned integer clamped to a signed type.}
  QuantizeToF16:
    summary: Rounds a 32-bit float to a value that 16 bits can hold.
    vars: {T: Like<Float32>}
    operands: {operand: T}
    results: {result: T}
    traits: [pure]
    format: "$operand attr-dict `:` type($result)"
  Bitcast:
    family: cast
    summary: The same bits as another type.
    operands: {operand: Castable}
    results: {result: Castable & same_bits(operand)}
    fold: bitcast

  ConvertPtrToU:
    family: pointer_cast
    summary: A pointer's address.
    results: {result: IntLike}
    verify: [verify_physical]
  ConvertUToPtr:
    family: cast
    summary: The pointer to an address.
    operands: {operand: IntLike}
    results: {result: PointerLike}
    verify: [verify_physical]
  PtrCastToGeneric:
    family: pointer_cast
    summary: A pointer with its storage class forgotten.
    results: {result: PointerLike & generic_of(pointer)}
  GenericCastToPtr:
    family: pointer_cast
    summary: A generic pointer in the storage class that it is known to have.
    results: {result: PointerLike & specific_of(pointer)}
  GenericCastToPtrExplicit:
    family: pointer_cast
    summary: A generic pointer in a storage class, or null if it points elsewhere.
    results: {result: PointerLike & specific_of(pointer)}
    encoding: explicit_cast

  INTEL.ConvertFToBF16:
    family: cast
    summary: Rounds a float to bfloat16, and gives its bits.
    operands: {operand: Like<Float32> | CoopMatrix<Float32>}
    results: {result: (Like<Int16> | CoopMatrix<Int16>) & converts(operand)}
  INTEL.ConvertBF16ToF:
    family: cast
    summary: The float that the bits of a bfloat16 stand for.
    operands: {operand: Like<Int16> | CoopMatrix<Int16>}
    results: {result: (Like<Float32> | CoopMatrix<Float32>) & converts(operand)}
  INTEL.RoundFToTF32:
    family: cast
    summary: Rounds a float to the precision of TensorFloat-32.
    operands: {operand: Like<Float32> | CoopMatrix<Float32>}
    results: {result: (Like<Float32> | CoopMatrix<Float32>) & converts(operand)}
    infer: {result: operand}
