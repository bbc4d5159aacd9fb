# MLIR's spellings on top of the Khronos enums, and the enums that only MLIR has.
aliases: [spv]

enums:
  Capability:
    spellings:
      ComputeDerivativeGroupQuadsKHR: ComputeDerivativeGroupQuadsNV
      ComputeDerivativeGroupLinearKHR: ComputeDerivativeGroupLinearNV
      GroupNonUniformPartitionedEXT: GroupNonUniformPartitionedNV
      UniformAndStorageBuffer16BitAccess: StorageUniform16
      StorageTensorArrayDynamicIndexingARM: StorageTensorArrayDynamicIndexingEXT
      StorageTensorArrayNonUniformIndexingARM: StorageTensorArrayNonUniformIndexingEXT
      BFloat16ConversionINTEL: Bfloat16ConversionINTEL
      LongCompositesINTEL: LongConstantCompositeINTEL
      OptNoneEXT: OptNoneINTEL
      FPGAMemoryAttributesALTERA: FPGAMemoryAttributesINTEL
      ArbitraryPrecisionIntegersALTERA: ArbitraryPrecisionIntegersINTEL
      ArbitraryPrecisionFloatingPointALTERA: ArbitraryPrecisionFloatingPointINTEL
      ArbitraryPrecisionFixedPointALTERA: ArbitraryPrecisionFixedPointINTEL
      FPGALoopControlsALTERA: FPGALoopControlsINTEL
      FPGAMemoryAccessesALTERA: FPGAMemoryAccessesINTEL
      FPGAClusterAttributesALTERA: FPGAClusterAttributesINTEL
      LoopFuseALTERA: LoopFuseINTEL
      FPGABufferLocationALTERA: FPGABufferLocationINTEL
      USMStorageClassesALTERA: USMStorageClassesINTEL
      IOPipesALTERA: IOPipesINTEL
      FPGARegALTERA: FPGARegINTEL
  Decoration:
    spellings:
      RegisterALTERA: RegisterINTEL
      MemoryALTERA: MemoryINTEL
      NumbanksALTERA: NumbanksINTEL
      BankwidthALTERA: BankwidthINTEL
      MaxPrivateCopiesALTERA: MaxPrivateCopiesINTEL
      SinglepumpALTERA: SinglepumpINTEL
      DoublepumpALTERA: DoublepumpINTEL
      MaxReplicatesALTERA: MaxReplicatesINTEL
      SimpleDualPortALTERA: SimpleDualPortINTEL
      MergeALTERA: MergeINTEL
      BankBitsALTERA: BankBitsINTEL
      ForcePow2DepthALTERA: ForcePow2DepthINTEL
      BurstCoalesceALTERA: BurstCoalesceINTEL
      CacheSizeALTERA: CacheSizeINTEL
      DontStaticallyCoalesceALTERA: DontStaticallyCoalesceINTEL
      PrefetchALTERA: PrefetchINTEL
      StallEnableALTERA: StallEnableINTEL
      FuseLoopsInFunctionALTERA: FuseLoopsInFunctionINTEL
      BufferLocationALTERA: BufferLocationINTEL
      IOPipeStorageALTERA: IOPipeStorageINTEL
  LoopControl:
    spellings:
      InitiationIntervalALTERA: InitiationIntervalINTEL
      LoopCoalesceALTERA: LoopCoalesceINTEL
      MaxConcurrencyALTERA: MaxConcurrencyINTEL
      MaxInterleavingALTERA: MaxInterleavingINTEL
      DependencyArrayALTERA: DependencyArrayINTEL
      SpeculatedIterationsALTERA: SpeculatedIterationsINTEL
      PipelineEnableALTERA: PipelineEnableINTEL
      NoFusionALTERA: NoFusionINTEL
  StorageClass:
    spellings: {DeviceOnlyALTERA: DeviceOnlyINTEL, HostOnlyALTERA: HostOnlyINTEL}
  ExecutionMode:
    spellings:
      DerivativeGroupQuadsKHR: DerivativeGroupQuadsNV
      DerivativeGroupLinearKHR: DerivativeGroupLinearNV
  FunctionControl:
    spellings: {OptNoneEXT: OptNoneINTEL}
  GroupOperation:
    spellings:
      PartitionedReduceEXT: PartitionedReduceNV
      PartitionedInclusiveScanEXT: PartitionedInclusiveScanNV
      PartitionedExclusiveScanEXT: PartitionedExclusiveScanNV
  MemorySemantics:
    spellings: {Relaxed: None}
  FPFastMathMode:
    mnemonic: fastmath_mode
    spellings: {AllowContract: AllowContractFastINTEL, AllowReassoc: AllowReassocINTEL}
  LoadCacheControl:
    spellings:
      UncachedINTEL: Uncached
      CachedINTEL: Cached
      StreamingINTEL: Streaming
      InvalidateAfterReadINTEL: InvalidateAfterR
      ConstCachedINTEL: ConstCached
  StoreCacheControl:
    spellings:
      UncachedINTEL: Uncached
      WriteThroughINTEL: WriteThrough
      WriteBackINTEL: WriteBack
      StreamingINTEL: Streaming
  CooperativeMatrixLayout:
    mnemonic: coop_matrix_layout_khr
    spellings: {RowMajorKHR: RowMajor, ColumnMajorKHR: ColumnMajor}
  CooperativeMatrixUse:
    mnemonic: coop_matrix_use_khr
    spellings: {MatrixAKHR: MatrixA, MatrixBKHR: MatrixB, MatrixAccumulatorKHR: MatrixAcc}
  CooperativeMatrixOperands:
    mnemonic: cooperative_matrix_operands_khr
    spellings:
      NoneKHR: None
      MatrixASignedComponentsKHR: ASigned
      MatrixBSignedComponentsKHR: BSigned
      MatrixCSignedComponentsKHR: CSigned
      MatrixResultSignedComponentsKHR: ResultSigned
      SaturatingAccumulationKHR: AccSat

  ImageDepthInfo:
    cases: {NoDepth: 0, IsDepth: 1, DepthUnknown: 2}
  ImageArrayedInfo:
    cases: {NonArrayed: 0, Arrayed: 1}
  ImageSamplingInfo:
    cases: {SingleSampled: 0, MultiSampled: 1}
  ImageSamplerUseInfo:
    cases: {SamplerUnknown: 0, NeedSampler: 1, NoSampler: 2}
