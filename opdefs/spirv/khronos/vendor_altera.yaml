# Facts from the Khronos Group's SPIR-V grammar, 1.6 revision 4.
# Written by `make import-grammar`. Do not edit.
instructions:
  OpArbitraryFloatSinCosPiALTERA:
    opcode: 5840
    aliases: [OpArbitraryFloatSinCosPiINTEL]
    result: value
    operands: {a: id, ma: literal, m_result: literal, subnormal: literal, rounding: literal, rounding_accuracy: literal}
    version: none
    capabilities: [ArbitraryPrecisionFloatingPointALTERA]
  OpArbitraryFloatCastALTERA:
    opcode: 5841
    aliases: [OpArbitraryFloatCastINTEL]
    result: value
    operands: {a: id, ma: literal, mresult: literal, subnormal: literal, rounding: literal, accuracy: literal}
    version: none
    capabilities: [ArbitraryPrecisionFloatingPointALTERA]
  OpArbitraryFloatCastFromIntALTERA:
    opcode: 5842
    aliases: [OpArbitraryFloatCastFromIntINTEL]
    result: value
    operands: {a: id, mresult: literal, from_sign: literal, subnormal: literal, rounding: literal, accuracy: literal}
    version: none
    capabilities: [ArbitraryPrecisionFloatingPointALTERA]
  OpArbitraryFloatCastToIntALTERA:
    opcode: 5843
    aliases: [OpArbitraryFloatCastToIntINTEL]
    result: value
    operands: {a: id, ma: literal, to_sign: literal, subnormal: literal, rounding: literal, accuracy: literal}
    version: none
    capabilities: [ArbitraryPrecisionFloatingPointALTERA]
  OpArbitraryFloatAddALTERA:
    opcode: 5846
    aliases: [OpArbitraryFloatAddINTEL]
    result: value
    operands: {a: id, ma: literal, b: id, mb: literal, m_result: literal, subnormal: literal, rounding: literal,
      accuracy: literal}
    version: none
    capabilities: [ArbitraryPrecisionFloatingPointALTERA]
  OpArbitraryFloatSubALTERA:
    opcode: 5847
    aliases: [OpArbitraryFloatSubINTEL]
    result: value
    operands: {a: id, ma: literal, b: id, mb: literal, mresult: literal, subnormal: literal, rounding: literal,
      accuracy: literal}
    version: none
    capabilities: [ArbitraryPrecisionFloatingPointALTERA]
  OpArbitraryFloatMulALTERA:
    opcode: 5848
    aliases: [OpArbitraryFloatMulINTEL]
    result: value
    operands: {a: id, ma: literal, b: id, mb: literal, mresult: literal, subnormal: literal, rounding: literal,
      accuracy: literal}
    version: none
    capabilities: [ArbitraryPrecisionFloatingPointALTERA]
  OpArbitraryFloatDivALTERA:
    opcode: 5849
    aliases: [OpArbitraryFloatDivINTEL]
    result: value
    operands: {a: id, ma: literal, b: id, mb: literal, mresult: literal, subnormal: literal, rounding: literal,
      accuracy: literal}
    version: none
    capabilities: [ArbitraryPrecisionFloatingPointALTERA]
  OpArbitraryFloatGTALTERA:
    opcode: 5850
    aliases: [OpArbitraryFloatGTINTEL]
    result: value
    operands: {a: id, ma: literal, b: id, mb: literal}
    version: none
    capabilities: [ArbitraryPrecisionFloatingPointALTERA]
  OpArbitraryFloatGEALTERA:
    opcode: 5851
    aliases: [OpArbitraryFloatGEINTEL]
    result: value
    operands: {a: id, ma: literal, b: id, mb: literal}
    version: none
    capabilities: [ArbitraryPrecisionFloatingPointALTERA]
  OpArbitraryFloatLTALTERA:
    opcode: 5852
    aliases: [OpArbitraryFloatLTINTEL]
    result: value
    operands: {a: id, ma: literal, b: id, mb: literal}
    version: none
    capabilities: [ArbitraryPrecisionFloatingPointALTERA]
  OpArbitraryFloatLEALTERA:
    opcode: 5853
    aliases: [OpArbitraryFloatLEINTEL]
    result: value
    operands: {a: id, ma: literal, b: id, mb: literal}
    version: none
    capabilities: [ArbitraryPrecisionFloatingPointALTERA]
  OpArbitraryFloatEQALTERA:
    opcode: 5854
    aliases: [OpArbitraryFloatEQINTEL]
    result: value
    operands: {a: id, ma: literal, b: id, mb: literal}
    version: none
    capabilities: [ArbitraryPrecisionFloatingPointALTERA]
  OpArbitraryFloatRecipALTERA:
    opcode: 5855
    aliases: [OpArbitraryFloatRecipINTEL]
    result: value
    operands: {a: id, ma: literal, mresult: literal, subnormal: literal, rounding: literal, accuracy: literal}
    version: none
    capabilities: [ArbitraryPrecisionFloatingPointALTERA]
  OpArbitraryFloatRSqrtALTERA:
    opcode: 5856
    aliases: [OpArbitraryFloatRSqrtINTEL]
    result: value
    operands: {a: id, ma: literal, mresult: literal, subnormal: literal, rounding: literal, accuracy: literal}
    version: none
    capabilities: [ArbitraryPrecisionFloatingPointALTERA]
  OpArbitraryFloatCbrtALTERA:
    opcode: 5857
    aliases: [OpArbitraryFloatCbrtINTEL]
    result: value
    operands: {a: id, ma: literal, mresult: literal, subnormal: literal, rounding: literal, accuracy: literal}
    version: none
    capabilities: [ArbitraryPrecisionFloatingPointALTERA]
  OpArbitraryFloatHypotALTERA:
    opcode: 5858
    aliases: [OpArbitraryFloatHypotINTEL]
    result: value
    operands: {a: id, ma: literal, b: id, mb: literal, mresult: literal, subnormal: literal, rounding: literal,
      accuracy: literal}
    version: none
    capabilities: [ArbitraryPrecisionFloatingPointALTERA]
  OpArbitraryFloatSqrtALTERA:
    opcode: 5859
    aliases: [OpArbitraryFloatSqrtINTEL]
    result: value
    operands: {a: id, ma: literal, mresult: literal, subnormal: literal, rounding: literal, accuracy: literal}
    version: none
    capabilities: [ArbitraryPrecisionFloatingPointALTERA]
  OpFixedSqrtALTERA:
    opcode: 5923
    aliases: [OpFixedSqrtINTEL]
    result: value
    operands: {input: id, s: literal, i: literal, r_i: literal, q: literal, o: literal}
    version: none
    capabilities: [ArbitraryPrecisionFixedPointALTERA]
  OpFixedRecipALTERA:
    opcode: 5924
    aliases: [OpFixedRecipINTEL]
    result: value
    operands: {input: id, s: literal, i: literal, r_i: literal, q: literal, o: literal}
    version: none
    capabilities: [ArbitraryPrecisionFixedPointALTERA]
  OpFixedRsqrtALTERA:
    opcode: 5925
    aliases: [OpFixedRsqrtINTEL]
    result: value
    operands: {input: id, s: literal, i: literal, r_i: literal, q: literal, o: literal}
    version: none
    capabilities: [ArbitraryPrecisionFixedPointALTERA]
  OpFixedSinALTERA:
    opcode: 5926
    aliases: [OpFixedSinINTEL]
    result: value
    operands: {input: id, s: literal, i: literal, r_i: literal, q: literal, o: literal}
    version: none
    capabilities: [ArbitraryPrecisionFixedPointALTERA]
  OpFixedCosALTERA:
    opcode: 5927
    aliases: [OpFixedCosINTEL]
    result: value
    operands: {input: id, s: literal, i: literal, r_i: literal, q: literal, o: literal}
    version: none
    capabilities: [ArbitraryPrecisionFixedPointALTERA]
  OpFixedSinCosALTERA:
    opcode: 5928
    aliases: [OpFixedSinCosINTEL]
    result: value
    operands: {input: id, s: literal, i: literal, r_i: literal, q: literal, o: literal}
    version: none
    capabilities: [ArbitraryPrecisionFixedPointALTERA]
  OpFixedSinPiALTERA:
    opcode: 5929
    aliases: [OpFixedSinPiINTEL]
    result: value
    operands: {input: id, s: literal, i: literal, r_i: literal, q: literal, o: literal}
    version: none
    capabilities: [ArbitraryPrecisionFixedPointALTERA]
  OpFixedCosPiALTERA:
    opcode: 5930
    aliases: [OpFixedCosPiINTEL]
    result: value
    operands: {input: id, s: literal, i: literal, r_i: literal, q: literal, o: literal}
    version: none
    capabilities: [ArbitraryPrecisionFixedPointALTERA]
  OpFixedSinCosPiALTERA:
    opcode: 5931
    aliases: [OpFixedSinCosPiINTEL]
    result: value
    operands: {input: id, s: literal, i: literal, r_i: literal, q: literal, o: literal}
    version: none
    capabilities: [ArbitraryPrecisionFixedPointALTERA]
  OpFixedLogALTERA:
    opcode: 5932
    aliases: [OpFixedLogINTEL]
    result: value
    operands: {input: id, s: literal, i: literal, r_i: literal, q: literal, o: literal}
    version: none
    capabilities: [ArbitraryPrecisionFixedPointALTERA]
  OpFixedExpALTERA:
    opcode: 5933
    aliases: [OpFixedExpINTEL]
    result: value
    operands: {input: id, s: literal, i: literal, r_i: literal, q: literal, o: literal}
    version: none
    capabilities: [ArbitraryPrecisionFixedPointALTERA]
  OpPtrCastToCrossWorkgroupALTERA:
    opcode: 5934
    aliases: [OpPtrCastToCrossWorkgroupINTEL]
    result: value
    operands: {pointer: id}
    version: none
    capabilities: [USMStorageClassesALTERA]
  OpCrossWorkgroupCastToPtrALTERA:
    opcode: 5938
    aliases: [OpCrossWorkgroupCastToPtrINTEL]
    result: value
    operands: {pointer: id}
    version: none
    capabilities: [USMStorageClassesALTERA]
  OpReadPipeBlockingALTERA:
    opcode: 5946
    aliases: [OpReadPipeBlockingINTEL]
    result: value
    operands: {packet_size: id, packet_alignment: id}
    version: none
    capabilities: [BlockingPipesALTERA]
  OpWritePipeBlockingALTERA:
    opcode: 5947
    aliases: [OpWritePipeBlockingINTEL]
    result: value
    operands: {packet_size: id, packet_alignment: id}
    version: none
    capabilities: [BlockingPipesALTERA]
  OpFPGARegALTERA:
    opcode: 5949
    aliases: [OpFPGARegINTEL]
    result: value
    operands: {input: id}
    version: none
    capabilities: [FPGARegALTERA]
  OpTaskSequenceCreateALTERA:
    opcode: 6163
    aliases: [OpTaskSequenceCreateINTEL]
    result: value
    operands: {function: id, pipelined: literal, use_stall_enable_clusters: literal, get_capacity: literal,
      async_capacity: literal}
    version: none
    capabilities: [TaskSequenceALTERA]
  OpTaskSequenceAsyncALTERA:
    opcode: 6164
    aliases: [OpTaskSequenceAsyncINTEL]
    operands: {sequence: id, arguments: id*}
    version: none
    capabilities: [TaskSequenceALTERA]
  OpTaskSequenceGetALTERA:
    opcode: 6165
    aliases: [OpTaskSequenceGetINTEL]
    result: value
    operands: {sequence: id}
    version: none
    capabilities: [TaskSequenceALTERA]
  OpTaskSequenceReleaseALTERA:
    opcode: 6166
    aliases: [OpTaskSequenceReleaseINTEL]
    operands: {sequence: id}
    version: none
    capabilities: [TaskSequenceALTERA]
  OpTypeTaskSequenceALTERA:
    opcode: 6199
    aliases: [OpTypeTaskSequenceINTEL]
    result: type
    version: none
    capabilities: [TaskSequenceALTERA]
