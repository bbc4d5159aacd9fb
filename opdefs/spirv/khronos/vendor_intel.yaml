# Facts from the Khronos Group's SPIR-V grammar, 1.6 revision 4.
# Written by `make import-grammar`. Do not edit.
instructions:
  OpUCountLeadingZerosINTEL:
    opcode: 5585
    result: value
    operands: {operand: id}
    version: none
    capabilities: [IntegerFunctions2INTEL]
  OpUCountTrailingZerosINTEL:
    opcode: 5586
    result: value
    operands: {operand: id}
    version: none
    capabilities: [IntegerFunctions2INTEL]
  OpAbsISubINTEL:
    opcode: 5587
    result: value
    operands: {operand_1: id, operand_2: id}
    version: none
    capabilities: [IntegerFunctions2INTEL]
  OpAbsUSubINTEL:
    opcode: 5588
    result: value
    operands: {operand_1: id, operand_2: id}
    version: none
    capabilities: [IntegerFunctions2INTEL]
  OpIAddSatINTEL:
    opcode: 5589
    result: value
    operands: {operand_1: id, operand_2: id}
    version: none
    capabilities: [IntegerFunctions2INTEL]
  OpUAddSatINTEL:
    opcode: 5590
    result: value
    operands: {operand_1: id, operand_2: id}
    version: none
    capabilities: [IntegerFunctions2INTEL]
  OpIAverageINTEL:
    opcode: 5591
    result: value
    operands: {operand_1: id, operand_2: id}
    version: none
    capabilities: [IntegerFunctions2INTEL]
  OpUAverageINTEL:
    opcode: 5592
    result: value
    operands: {operand_1: id, operand_2: id}
    version: none
    capabilities: [IntegerFunctions2INTEL]
  OpIAverageRoundedINTEL:
    opcode: 5593
    result: value
    operands: {operand_1: id, operand_2: id}
    version: none
    capabilities: [IntegerFunctions2INTEL]
  OpUAverageRoundedINTEL:
    opcode: 5594
    result: value
    operands: {operand_1: id, operand_2: id}
    version: none
    capabilities: [IntegerFunctions2INTEL]
  OpISubSatINTEL:
    opcode: 5595
    result: value
    operands: {operand_1: id, operand_2: id}
    version: none
    capabilities: [IntegerFunctions2INTEL]
  OpUSubSatINTEL:
    opcode: 5596
    result: value
    operands: {operand_1: id, operand_2: id}
    version: none
    capabilities: [IntegerFunctions2INTEL]
  OpIMul32x16INTEL:
    opcode: 5597
    result: value
    operands: {operand_1: id, operand_2: id}
    version: none
    capabilities: [IntegerFunctions2INTEL]
  OpUMul32x16INTEL:
    opcode: 5598
    result: value
    operands: {operand_1: id, operand_2: id}
    version: none
    capabilities: [IntegerFunctions2INTEL]
  OpConstantFunctionPointerINTEL:
    opcode: 5600
    result: value
    operands: {function: id}
    traits: [declaration]
    version: none
    capabilities: [FunctionPointersINTEL]
    extensions: [SPV_INTEL_function_pointers]
  OpFunctionPointerCallINTEL:
    opcode: 5601
    result: value
    operands: {operand_1: id*}
    version: none
    capabilities: [FunctionPointersINTEL]
    extensions: [SPV_INTEL_function_pointers]
  OpAsmTargetINTEL:
    opcode: 5609
    result: id
    operands: {asm_target: string}
    version: none
    capabilities: [AsmINTEL]
  OpAsmINTEL:
    opcode: 5610
    result: value
    operands: {asm_type: id, target: id, asm_instructions: string, constraints: string}
    version: none
    capabilities: [AsmINTEL]
  OpAsmCallINTEL:
    opcode: 5611
    result: value
    operands: {asm: id, argument: id*}
    version: none
    capabilities: [AsmINTEL]
  OpVmeImageINTEL:
    opcode: 5699
    result: value
    operands: {image_type: id, sampler: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpTypeVmeImageINTEL:
    opcode: 5700
    result: type
    operands: {image_type: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpTypeAvcImePayloadINTEL:
    opcode: 5701
    result: type
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpTypeAvcRefPayloadINTEL:
    opcode: 5702
    result: type
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpTypeAvcSicPayloadINTEL:
    opcode: 5703
    result: type
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpTypeAvcMcePayloadINTEL:
    opcode: 5704
    result: type
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpTypeAvcMceResultINTEL:
    opcode: 5705
    result: type
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpTypeAvcImeResultINTEL:
    opcode: 5706
    result: type
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpTypeAvcImeResultSingleReferenceStreamoutINTEL:
    opcode: 5707
    result: type
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpTypeAvcImeResultDualReferenceStreamoutINTEL:
    opcode: 5708
    result: type
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpTypeAvcImeSingleReferenceStreaminINTEL:
    opcode: 5709
    result: type
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpTypeAvcImeDualReferenceStreaminINTEL:
    opcode: 5710
    result: type
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpTypeAvcRefResultINTEL:
    opcode: 5711
    result: type
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpTypeAvcSicResultINTEL:
    opcode: 5712
    result: type
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcMceGetDefaultInterBaseMultiReferencePenaltyINTEL:
    opcode: 5713
    result: value
    operands: {slice_type: id, qp: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcMceSetInterBaseMultiReferencePenaltyINTEL:
    opcode: 5714
    result: value
    operands: {reference_base_penalty: id, payload: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcMceGetDefaultInterShapePenaltyINTEL:
    opcode: 5715
    result: value
    operands: {slice_type: id, qp: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcMceSetInterShapePenaltyINTEL:
    opcode: 5716
    result: value
    operands: {packed_shape_penalty: id, payload: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcMceGetDefaultInterDirectionPenaltyINTEL:
    opcode: 5717
    result: value
    operands: {slice_type: id, qp: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcMceSetInterDirectionPenaltyINTEL:
    opcode: 5718
    result: value
    operands: {direction_cost: id, payload: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcMceGetDefaultIntraLumaShapePenaltyINTEL:
    opcode: 5719
    result: value
    operands: {slice_type: id, qp: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL, SubgroupAvcMotionEstimationIntraINTEL]
  OpSubgroupAvcMceGetDefaultInterMotionVectorCostTableINTEL:
    opcode: 5720
    result: value
    operands: {slice_type: id, qp: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcMceGetDefaultHighPenaltyCostTableINTEL:
    opcode: 5721
    result: value
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcMceGetDefaultMediumPenaltyCostTableINTEL:
    opcode: 5722
    result: value
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcMceGetDefaultLowPenaltyCostTableINTEL:
    opcode: 5723
    result: value
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcMceSetMotionVectorCostFunctionINTEL:
    opcode: 5724
    result: value
    operands: {packed_cost_center_delta: id, packed_cost_table: id, cost_precision: id, payload: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcMceGetDefaultIntraLumaModePenaltyINTEL:
    opcode: 5725
    result: value
    operands: {slice_type: id, qp: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL, SubgroupAvcMotionEstimationIntraINTEL]
  OpSubgroupAvcMceGetDefaultNonDcLumaIntraPenaltyINTEL:
    opcode: 5726
    result: value
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL, SubgroupAvcMotionEstimationIntraINTEL]
  OpSubgroupAvcMceGetDefaultIntraChromaModeBasePenaltyINTEL:
    opcode: 5727
    result: value
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL, SubgroupAvcMotionEstimationChromaINTEL]
  OpSubgroupAvcMceSetAcOnlyHaarINTEL:
    opcode: 5728
    result: value
    operands: {payload: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcMceSetSourceInterlacedFieldPolarityINTEL:
    opcode: 5729
    result: value
    operands: {source_field_polarity: id, payload: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcMceSetSingleReferenceInterlacedFieldPolarityINTEL:
    opcode: 5730
    result: value
    operands: {reference_field_polarity: id, payload: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcMceSetDualReferenceInterlacedFieldPolaritiesINTEL:
    opcode: 5731
    result: value
    operands: {forward_reference_field_polarity: id, backward_reference_field_polarity: id, payload: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcMceConvertToImePayloadINTEL:
    opcode: 5732
    result: value
    operands: {payload: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcMceConvertToImeResultINTEL:
    opcode: 5733
    result: value
    operands: {payload: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcMceConvertToRefPayloadINTEL:
    opcode: 5734
    result: value
    operands: {payload: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcMceConvertToRefResultINTEL:
    opcode: 5735
    result: value
    operands: {payload: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcMceConvertToSicPayloadINTEL:
    opcode: 5736
    result: value
    operands: {payload: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcMceConvertToSicResultINTEL:
    opcode: 5737
    result: value
    operands: {payload: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcMceGetMotionVectorsINTEL:
    opcode: 5738
    result: value
    operands: {payload: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcMceGetInterDistortionsINTEL:
    opcode: 5739
    result: value
    operands: {payload: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcMceGetBestInterDistortionsINTEL:
    opcode: 5740
    result: value
    operands: {payload: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcMceGetInterMajorShapeINTEL:
    opcode: 5741
    result: value
    operands: {payload: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcMceGetInterMinorShapeINTEL:
    opcode: 5742
    result: value
    operands: {payload: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcMceGetInterDirectionsINTEL:
    opcode: 5743
    result: value
    operands: {payload: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcMceGetInterMotionVectorCountINTEL:
    opcode: 5744
    result: value
    operands: {payload: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcMceGetInterReferenceIdsINTEL:
    opcode: 5745
    result: value
    operands: {payload: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcMceGetInterReferenceInterlacedFieldPolaritiesINTEL:
    opcode: 5746
    result: value
    operands: {packed_reference_ids: id, packed_reference_parameter_field_polarities: id, payload: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcImeInitializeINTEL:
    opcode: 5747
    result: value
    operands: {src_coord: id, partition_mask: id, sad_adjustment: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcImeSetSingleReferenceINTEL:
    opcode: 5748
    result: value
    operands: {ref_offset: id, search_window_config: id, payload: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcImeSetDualReferenceINTEL:
    opcode: 5749
    result: value
    operands: {fwd_ref_offset: id, bwd_ref_offset: id, search_window_config: id, payload: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcImeRefWindowSizeINTEL:
    opcode: 5750
    result: value
    operands: {search_window_config: id, dual_ref: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcImeAdjustRefOffsetINTEL:
    opcode: 5751
    result: value
    operands: {ref_offset: id, src_coord: id, ref_window_size: id, image_size: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcImeConvertToMcePayloadINTEL:
    opcode: 5752
    result: value
    operands: {payload: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcImeSetMaxMotionVectorCountINTEL:
    opcode: 5753
    result: value
    operands: {max_motion_vector_count: id, payload: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcImeSetUnidirectionalMixDisableINTEL:
    opcode: 5754
    result: value
    operands: {payload: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcImeSetEarlySearchTerminationThresholdINTEL:
    opcode: 5755
    result: value
    operands: {threshold: id, payload: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcImeSetWeightedSadINTEL:
    opcode: 5756
    result: value
    operands: {packed_sad_weights: id, payload: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcImeEvaluateWithSingleReferenceINTEL:
    opcode: 5757
    result: value
    operands: {src_image: id, ref_image: id, payload: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcImeEvaluateWithDualReferenceINTEL:
    opcode: 5758
    result: value
    operands: {src_image: id, fwd_ref_image: id, bwd_ref_image: id, payload: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcImeEvaluateWithSingleReferenceStreaminINTEL:
    opcode: 5759
    result: value
    operands: {src_image: id, ref_image: id, payload: id, streamin_components: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcImeEvaluateWithDualReferenceStreaminINTEL:
    opcode: 5760
    result: value
    operands: {src_image: id, fwd_ref_image: id, bwd_ref_image: id, payload: id, streamin_components: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcImeEvaluateWithSingleReferenceStreamoutINTEL:
    opcode: 5761
    result: value
    operands: {src_image: id, ref_image: id, payload: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcImeEvaluateWithDualReferenceStreamoutINTEL:
    opcode: 5762
    result: value
    operands: {src_image: id, fwd_ref_image: id, bwd_ref_image: id, payload: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcImeEvaluateWithSingleReferenceStreaminoutINTEL:
    opcode: 5763
    result: value
    operands: {src_image: id, ref_image: id, payload: id, streamin_components: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcImeEvaluateWithDualReferenceStreaminoutINTEL:
    opcode: 5764
    result: value
    operands: {src_image: id, fwd_ref_image: id, bwd_ref_image: id, payload: id, streamin_components: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcImeConvertToMceResultINTEL:
    opcode: 5765
    result: value
    operands: {payload: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcImeGetSingleReferenceStreaminINTEL:
    opcode: 5766
    result: value
    operands: {payload: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcImeGetDualReferenceStreaminINTEL:
    opcode: 5767
    result: value
    operands: {payload: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcImeStripSingleReferenceStreamoutINTEL:
    opcode: 5768
    result: value
    operands: {payload: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcImeStripDualReferenceStreamoutINTEL:
    opcode: 5769
    result: value
    operands: {payload: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcImeGetStreamoutSingleReferenceMajorShapeMotionVectorsINTEL:
    opcode: 5770
    result: value
    operands: {payload: id, major_shape: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcImeGetStreamoutSingleReferenceMajorShapeDistortionsINTEL:
    opcode: 5771
    result: value
    operands: {payload: id, major_shape: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcImeGetStreamoutSingleReferenceMajorShapeReferenceIdsINTEL:
    opcode: 5772
    result: value
    operands: {payload: id, major_shape: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcImeGetStreamoutDualReferenceMajorShapeMotionVectorsINTEL:
    opcode: 5773
    result: value
    operands: {payload: id, major_shape: id, direction: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcImeGetStreamoutDualReferenceMajorShapeDistortionsINTEL:
    opcode: 5774
    result: value
    operands: {payload: id, major_shape: id, direction: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcImeGetStreamoutDualReferenceMajorShapeReferenceIdsINTEL:
    opcode: 5775
    result: value
    operands: {payload: id, major_shape: id, direction: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcImeGetBorderReachedINTEL:
    opcode: 5776
    result: value
    operands: {image_select: id, payload: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcImeGetTruncatedSearchIndicationINTEL:
    opcode: 5777
    result: value
    operands: {payload: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcImeGetUnidirectionalEarlySearchTerminationINTEL:
    opcode: 5778
    result: value
    operands: {payload: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcImeGetWeightingPatternMinimumMotionVectorINTEL:
    opcode: 5779
    result: value
    operands: {payload: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcImeGetWeightingPatternMinimumDistortionINTEL:
    opcode: 5780
    result: value
    operands: {payload: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcFmeInitializeINTEL:
    opcode: 5781
    result: value
    operands: {src_coord: id, motion_vectors: id, major_shapes: id, minor_shapes: id, direction: id, pixel_resolution: id,
      sad_adjustment: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcBmeInitializeINTEL:
    opcode: 5782
    result: value
    operands: {src_coord: id, motion_vectors: id, major_shapes: id, minor_shapes: id, direction: id, pixel_resolution: id,
      bidirectional_weight: id, sad_adjustment: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcRefConvertToMcePayloadINTEL:
    opcode: 5783
    result: value
    operands: {payload: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcRefSetBidirectionalMixDisableINTEL:
    opcode: 5784
    result: value
    operands: {payload: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcRefSetBilinearFilterEnableINTEL:
    opcode: 5785
    result: value
    operands: {payload: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcRefEvaluateWithSingleReferenceINTEL:
    opcode: 5786
    result: value
    operands: {src_image: id, ref_image: id, payload: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcRefEvaluateWithDualReferenceINTEL:
    opcode: 5787
    result: value
    operands: {src_image: id, fwd_ref_image: id, bwd_ref_image: id, payload: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcRefEvaluateWithMultiReferenceINTEL:
    opcode: 5788
    result: value
    operands: {src_image: id, packed_reference_ids: id, payload: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcRefEvaluateWithMultiReferenceInterlacedINTEL:
    opcode: 5789
    result: value
    operands: {src_image: id, packed_reference_ids: id, packed_reference_field_polarities: id, payload: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcRefConvertToMceResultINTEL:
    opcode: 5790
    result: value
    operands: {payload: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcSicInitializeINTEL:
    opcode: 5791
    result: value
    operands: {src_coord: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcSicConfigureSkcINTEL:
    opcode: 5792
    result: value
    operands: {skip_block_partition_type: id, skip_motion_vector_mask: id, motion_vectors: id, bidirectional_weight: id,
      sad_adjustment: id, payload: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcSicConfigureIpeLumaINTEL:
    opcode: 5793
    result: value
    operands: {luma_intra_partition_mask: id, intra_neighbour_availabilty: id, left_edge_luma_pixels: id,
      upper_left_corner_luma_pixel: id, upper_edge_luma_pixels: id, upper_right_edge_luma_pixels: id,
      sad_adjustment: id, payload: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL, SubgroupAvcMotionEstimationIntraINTEL]
  OpSubgroupAvcSicConfigureIpeLumaChromaINTEL:
    opcode: 5794
    result: value
    operands: {luma_intra_partition_mask: id, intra_neighbour_availabilty: id, left_edge_luma_pixels: id,
      upper_left_corner_luma_pixel: id, upper_edge_luma_pixels: id, upper_right_edge_luma_pixels: id,
      left_edge_chroma_pixels: id, upper_left_corner_chroma_pixel: id, upper_edge_chroma_pixels: id, sad_adjustment: id,
      payload: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL, SubgroupAvcMotionEstimationChromaINTEL]
  OpSubgroupAvcSicGetMotionVectorMaskINTEL:
    opcode: 5795
    result: value
    operands: {skip_block_partition_type: id, direction: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcSicConvertToMcePayloadINTEL:
    opcode: 5796
    result: value
    operands: {payload: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcSicSetIntraLumaShapePenaltyINTEL:
    opcode: 5797
    result: value
    operands: {packed_shape_penalty: id, payload: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcSicSetIntraLumaModeCostFunctionINTEL:
    opcode: 5798
    result: value
    operands: {luma_mode_penalty: id, luma_packed_neighbor_modes: id, luma_packed_non_dc_penalty: id,
      payload: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL, SubgroupAvcMotionEstimationIntraINTEL]
  OpSubgroupAvcSicSetIntraChromaModeCostFunctionINTEL:
    opcode: 5799
    result: value
    operands: {chroma_mode_base_penalty: id, payload: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL, SubgroupAvcMotionEstimationChromaINTEL]
  OpSubgroupAvcSicSetBilinearFilterEnableINTEL:
    opcode: 5800
    result: value
    operands: {payload: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcSicSetSkcForwardTransformEnableINTEL:
    opcode: 5801
    result: value
    operands: {packed_sad_coefficients: id, payload: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcSicSetBlockBasedRawSkipSadINTEL:
    opcode: 5802
    result: value
    operands: {block_based_skip_type: id, payload: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcSicEvaluateIpeINTEL:
    opcode: 5803
    result: value
    operands: {src_image: id, payload: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL, SubgroupAvcMotionEstimationIntraINTEL]
  OpSubgroupAvcSicEvaluateWithSingleReferenceINTEL:
    opcode: 5804
    result: value
    operands: {src_image: id, ref_image: id, payload: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcSicEvaluateWithDualReferenceINTEL:
    opcode: 5805
    result: value
    operands: {src_image: id, fwd_ref_image: id, bwd_ref_image: id, payload: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcSicEvaluateWithMultiReferenceINTEL:
    opcode: 5806
    result: value
    operands: {src_image: id, packed_reference_ids: id, payload: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcSicEvaluateWithMultiReferenceInterlacedINTEL:
    opcode: 5807
    result: value
    operands: {src_image: id, packed_reference_ids: id, packed_reference_field_polarities: id, payload: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcSicConvertToMceResultINTEL:
    opcode: 5808
    result: value
    operands: {payload: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcSicGetIpeLumaShapeINTEL:
    opcode: 5809
    result: value
    operands: {payload: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL, SubgroupAvcMotionEstimationIntraINTEL]
  OpSubgroupAvcSicGetBestIpeLumaDistortionINTEL:
    opcode: 5810
    result: value
    operands: {payload: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL, SubgroupAvcMotionEstimationIntraINTEL]
  OpSubgroupAvcSicGetBestIpeChromaDistortionINTEL:
    opcode: 5811
    result: value
    operands: {payload: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpSubgroupAvcSicGetPackedIpeLumaModesINTEL:
    opcode: 5812
    result: value
    operands: {payload: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL, SubgroupAvcMotionEstimationIntraINTEL]
  OpSubgroupAvcSicGetIpeChromaModeINTEL:
    opcode: 5813
    result: value
    operands: {payload: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL, SubgroupAvcMotionEstimationChromaINTEL]
  OpSubgroupAvcSicGetPackedSkcLumaCountThresholdINTEL:
    opcode: 5814
    result: value
    operands: {payload: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL, SubgroupAvcMotionEstimationIntraINTEL]
  OpSubgroupAvcSicGetPackedSkcLumaSumThresholdINTEL:
    opcode: 5815
    result: value
    operands: {payload: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL, SubgroupAvcMotionEstimationIntraINTEL]
  OpSubgroupAvcSicGetInterRawSadsINTEL:
    opcode: 5816
    result: value
    operands: {payload: id}
    version: none
    capabilities: [SubgroupAvcMotionEstimationINTEL]
  OpArbitraryFloatLogINTEL:
    opcode: 5860
    result: value
    operands: {a: id, ma: literal, mresult: literal, subnormal: literal, rounding: literal, accuracy: literal}
    version: none
    capabilities: [ArbitraryPrecisionFloatingPointALTERA]
  OpArbitraryFloatLog2INTEL:
    opcode: 5861
    result: value
    operands: {a: id, ma: literal, mresult: literal, subnormal: literal, rounding: literal, accuracy: literal}
    version: none
    capabilities: [ArbitraryPrecisionFloatingPointALTERA]
  OpArbitraryFloatLog10INTEL:
    opcode: 5862
    result: value
    operands: {a: id, ma: literal, mresult: literal, subnormal: literal, rounding: literal, accuracy: literal}
    version: none
    capabilities: [ArbitraryPrecisionFloatingPointALTERA]
  OpArbitraryFloatLog1pINTEL:
    opcode: 5863
    result: value
    operands: {a: id, ma: literal, mresult: literal, subnormal: literal, rounding: literal, accuracy: literal}
    version: none
    capabilities: [ArbitraryPrecisionFloatingPointALTERA]
  OpArbitraryFloatExpINTEL:
    opcode: 5864
    result: value
    operands: {a: id, ma: literal, mresult: literal, subnormal: literal, rounding: literal, accuracy: literal}
    version: none
    capabilities: [ArbitraryPrecisionFloatingPointALTERA]
  OpArbitraryFloatExp2INTEL:
    opcode: 5865
    result: value
    operands: {a: id, ma: literal, mresult: literal, subnormal: literal, rounding: literal, accuracy: literal}
    version: none
    capabilities: [ArbitraryPrecisionFloatingPointALTERA]
  OpArbitraryFloatExp10INTEL:
    opcode: 5866
    result: value
    operands: {a: id, ma: literal, mresult: literal, subnormal: literal, rounding: literal, accuracy: literal}
    version: none
    capabilities: [ArbitraryPrecisionFloatingPointALTERA]
  OpArbitraryFloatExpm1INTEL:
    opcode: 5867
    result: value
    operands: {a: id, ma: literal, mresult: literal, subnormal: literal, rounding: literal, accuracy: literal}
    version: none
    capabilities: [ArbitraryPrecisionFloatingPointALTERA]
  OpArbitraryFloatSinINTEL:
    opcode: 5868
    result: value
    operands: {a: id, ma: literal, mresult: literal, subnormal: literal, rounding: literal, accuracy: literal}
    version: none
    capabilities: [ArbitraryPrecisionFloatingPointALTERA]
  OpArbitraryFloatCosINTEL:
    opcode: 5869
    result: value
    operands: {a: id, ma: literal, mresult: literal, subnormal: literal, rounding: literal, accuracy: literal}
    version: none
    capabilities: [ArbitraryPrecisionFloatingPointALTERA]
  OpArbitraryFloatSinCosINTEL:
    opcode: 5870
    result: value
    operands: {a: id, ma: literal, mresult: literal, subnormal: literal, rounding: literal, accuracy: literal}
    version: none
    capabilities: [ArbitraryPrecisionFloatingPointALTERA]
  OpArbitraryFloatSinPiINTEL:
    opcode: 5871
    result: value
    operands: {a: id, ma: literal, mresult: literal, subnormal: literal, rounding: literal, accuracy: literal}
    version: none
    capabilities: [ArbitraryPrecisionFloatingPointALTERA]
  OpArbitraryFloatCosPiINTEL:
    opcode: 5872
    result: value
    operands: {a: id, ma: literal, mresult: literal, subnormal: literal, rounding: literal, accuracy: literal}
    version: none
    capabilities: [ArbitraryPrecisionFloatingPointALTERA]
  OpArbitraryFloatASinINTEL:
    opcode: 5873
    result: value
    operands: {a: id, ma: literal, mresult: literal, subnormal: literal, rounding: literal, accuracy: literal}
    version: none
    capabilities: [ArbitraryPrecisionFloatingPointALTERA]
  OpArbitraryFloatASinPiINTEL:
    opcode: 5874
    result: value
    operands: {a: id, ma: literal, mresult: literal, subnormal: literal, rounding: literal, accuracy: literal}
    version: none
    capabilities: [ArbitraryPrecisionFloatingPointALTERA]
  OpArbitraryFloatACosINTEL:
    opcode: 5875
    result: value
    operands: {a: id, m1: literal, mout: literal, enable_subnormals: literal, rounding_mode: literal,
      rounding_accuracy: literal}
    version: none
    capabilities: [ArbitraryPrecisionFloatingPointALTERA]
  OpArbitraryFloatACosPiINTEL:
    opcode: 5876
    result: value
    operands: {a: id, ma: literal, mresult: literal, subnormal: literal, rounding: literal, accuracy: literal}
    version: none
    capabilities: [ArbitraryPrecisionFloatingPointALTERA]
  OpArbitraryFloatATanINTEL:
    opcode: 5877
    result: value
    operands: {a: id, ma: literal, mresult: literal, subnormal: literal, rounding: literal, accuracy: literal}
    version: none
    capabilities: [ArbitraryPrecisionFloatingPointALTERA]
  OpArbitraryFloatATanPiINTEL:
    opcode: 5878
    result: value
    operands: {a: id, ma: literal, mresult: literal, subnormal: literal, rounding: literal, accuracy: literal}
    version: none
    capabilities: [ArbitraryPrecisionFloatingPointALTERA]
  OpArbitraryFloatATan2INTEL:
    opcode: 5879
    result: value
    operands: {a: id, ma: literal, b: id, mb: literal, mresult: literal, subnormal: literal, rounding: literal,
      accuracy: literal}
    version: none
    capabilities: [ArbitraryPrecisionFloatingPointALTERA]
  OpArbitraryFloatPowINTEL:
    opcode: 5880
    result: value
    operands: {a: id, ma: literal, b: id, mb: literal, mresult: literal, subnormal: literal, rounding: literal,
      accuracy: literal}
    version: none
    capabilities: [ArbitraryPrecisionFloatingPointALTERA]
  OpArbitraryFloatPowRINTEL:
    opcode: 5881
    result: value
    operands: {a: id, ma: literal, b: id, mb: literal, mresult: literal, subnormal: literal, rounding: literal,
      accuracy: literal}
    version: none
    capabilities: [ArbitraryPrecisionFloatingPointALTERA]
  OpArbitraryFloatPowNINTEL:
    opcode: 5882
    result: value
    operands: {a: id, ma: literal, b: id, sign_of_b: literal, mresult: literal, subnormal: literal, rounding: literal,
      accuracy: literal}
    version: none
    capabilities: [ArbitraryPrecisionFloatingPointALTERA]
  OpLoopControlINTEL:
    opcode: 5887
    operands: {loop_control_parameters: literal*}
    version: none
    capabilities: [UnstructuredLoopControlsINTEL]
    extensions: [SPV_INTEL_unstructured_loop_controls]
  OpAliasDomainDeclINTEL:
    opcode: 5911
    result: id
    operands: {name: 'id?'}
    version: none
    capabilities: [MemoryAccessAliasingINTEL]
    extensions: [SPV_INTEL_memory_access_aliasing]
  OpAliasScopeDeclINTEL:
    opcode: 5912
    result: id
    operands: {alias_domain: id, name: 'id?'}
    version: none
    capabilities: [MemoryAccessAliasingINTEL]
    extensions: [SPV_INTEL_memory_access_aliasing]
  OpAliasScopeListDeclINTEL:
    opcode: 5913
    result: id
    operands: {alias_scope_1: id*}
    version: none
    capabilities: [MemoryAccessAliasingINTEL]
    extensions: [SPV_INTEL_memory_access_aliasing]
