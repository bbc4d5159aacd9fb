# Facts from the Khronos Group's SPIR-V grammar, 1.6 revision 4.
# Written by `make import-grammar`. Do not edit.
instruction_sets:
  DebugInfo:
    layouts: {1: ill, 2: iil, 3: ill, 4: il, 6: il, 7: iiilli, 9: iiilliil*ii, 10: ililliil*i, 11: iiilliiili,
      12: iiiil, 15: iiiill, 16: iiill, 17: iill*i, 18: iiilliiili, 19: iiilliil, 20: iiilliillii, 21: illii,
      22: ili, 25: lii, 26: iiillil, 30: '*ll', 32: ilii, 33: ili}
  OpenCL.DebugInfo.100:
    layouts: {1: llil, 2: iil, 3: ill, 4: il, 6: il, 7: iiilli, 8: li*i, 9: iiilliil*ii, 10: ililliiil*i,
      11: iiilliiili, 12: iiiil, 15: iiiill, 16: iiill, 17: iill*i, 18: iiilliiili, 19: iiilliil, 20: iiilliillii,
      21: illii, 22: ili, 25: lii, 26: iiillill, 30: '*ll', 32: ilii, 33: ili, 34: iliilli, 36: iiiliiil}
