summary: What a binary declares among its constants, though it is no number or composite.

ops:
  ConstantSampler:
    summary: A sampler that a kernel describes itself. `param` is 1 for normalized coordinates.
    attributes: {sampler_addressing_mode: SamplerAddressingMode, param: I32, sampler_filter_mode: SamplerFilterMode}
    results: {result: Any}
    requires:
      result is SamplerType: the result must be a sampler, but is '{result}'
    effects: [none]
  INTEL.AsmTarget: {traits: [declaration]}
  INTEL.Asm: {traits: [declaration]}
  INTEL.AliasDomainDecl: {traits: [declaration]}
  INTEL.AliasScopeDecl: {traits: [declaration]}
  INTEL.AliasScopeListDecl: {traits: [declaration]}
  KHR.Poison: {traits: [declaration], effects: [none]}
