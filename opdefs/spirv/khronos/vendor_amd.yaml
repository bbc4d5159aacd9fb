# Facts from the Khronos Group's SPIR-V grammar, 1.6 revision 4.
# Written by `make import-grammar`. Do not edit.
instructions:
  OpFragmentMaskFetchAMD:
    opcode: 5011
    result: value
    operands: {image: id, coordinate: id}
    version: none
    capabilities: [FragmentMaskAMD]
    extensions: [SPV_AMD_shader_fragment_mask]
  OpFragmentFetchAMD:
    opcode: 5012
    result: value
    operands: {image: id, coordinate: id, fragment_index: id}
    version: none
    capabilities: [FragmentMaskAMD]
    extensions: [SPV_AMD_shader_fragment_mask]
