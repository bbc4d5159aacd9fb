summary: Conversions between numbers, and between pointers.
hooks: [spvdialect.hooks.spirv.casts]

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

functions:
  exact_half(float x):
    is: nearest(x, f16) if x == 0 or is_inf(x) or (is_normal(nearest(x, f16)) and nearest(nearest(x, f16), type(x)) == x) else unknown
    summary: A float in 16 bits, where a device neither rounds it nor flushes it to zero.
  may_hold_address(type t): t is PointerLike | Int or (t is Vector(Int) and width(component_of(t)) < 64)
  has_address(type pointer, AddressingModel model):
    storage_class_of(component_of(pointer)) == PhysicalStorageBuffer if model == PhysicalStorageBuffer64 else model != Logical

families:
  cast:
    traits: [pure]
    format: "$operand attr-dict `:` type($operand) `to` type($result)"
  float_to_int:
    family: cast
    operands: {operand: ConvertibleFloat}
    results: {result: IntArithmetic & converts(operand)}
    effects: [speculatable]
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
    computes: to_signed(operand, result)
    example: |
      func.func @truncate(%x: vector<3xf32>) -> vector<3xi32> {
        %0 = spirv.ConvertFToS %x : vector<3xf32> to vector<3xi32>
        return %0 : vector<3xi32>
      }
  ConvertFToU:
    family: float_to_int
    summary: "A float as an unsigned integer, rounded toward zero."
    results: {result: UnsignedArithmetic & converts(operand)}
    computes: to_unsigned(operand, result)
  ConvertSToF: {family: int_to_float, computes: signed(operand), summary: A signed integer as a float.}
  ConvertUToF: {family: int_to_float, computes: unsigned(operand), summary: An unsigned integer as a float.}
  SConvert: {family: int_resize, computes: signed(operand), summary: "Truncates an integer, or extends it with its sign."}
  UConvert:
    family: int_resize
    summary: Truncates an integer, or extends it with zeros.
    results: {result: UnsignedArithmetic & converts(operand) & resizes(operand)}
    computes: unsigned(operand)
  FConvert:
    family: cast
    summary: A float in another format.
    operands: {operand: ConvertibleFloat}
    results: {result: ConvertibleFloat & converts(operand) & resizes(operand)}
    computes: operand
  SatConvertSToU:
    family: saturating_cast
    summary: A signed integer clamped to an unsigned type.
    computes: saturated_unsigned(signed(operand), width(result))
  SatConvertUToS:
    family: saturating_cast
    summary: An unsigned integer clamped to a signed type.
    computes: saturated_signed(unsigned(operand), width(result))
  QuantizeToF16:
    summary: Rounds a 32-bit float to a value that 16 bits can hold.
    vars: {T: Like<Float32>}
    operands: {operand: T}
    results: {result: T}
    traits: [pure]
    computes: exact_half(operand)
    format: "$operand attr-dict `:` type($result)"
  Bitcast:
    family: cast
    summary: The same bits as another type.
    operands: {operand: Castable}
    results: {result: Castable & same_bits(operand)}
    requires:
      operand is PointerLike implies may_hold_address(result): cannot cast a pointer to '{result}'
      result is PointerLike implies may_hold_address(operand): cannot cast '{operand}' to a pointer
    computes: reinterpret(operand, result) if width(operand) == width(result) else unknown
    fold: regroup

  ConvertPtrToU:
    family: pointer_cast
    summary: A pointer's address.
    results: {result: IntLike & same_length(pointer)}
    requires:
      has_address(pointer, addressing_model(result)): operand must be a physical pointer
  ConvertUToPtr:
    family: cast
    summary: The pointer to an address.
    operands: {operand: IntLike}
    results: {result: PointerLike & same_length(operand)}
    requires:
      has_address(result, addressing_model(result)): result must be a physical pointer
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
    computes: bits(nearest(operand, bf16))
  INTEL.ConvertBF16ToF:
    family: cast
    summary: The float that the bits of a bfloat16 stand for.
    operands: {operand: Like<Int16> | CoopMatrix<Int16>}
    results: {result: (Like<Float32> | CoopMatrix<Float32>) & converts(operand)}
    computes: float_with_bits(operand, bf16)
  INTEL.RoundFToTF32:
    family: cast
    summary: Rounds a float to the precision of TensorFloat-32.
    operands: {operand: Like<Float32> | CoopMatrix<Float32>}
    results: {result: (Like<Float32> | CoopMatrix<Float32>) & converts(operand)}
    infer: {result: operand}
