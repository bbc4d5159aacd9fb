# What a module needs, and what a device offers.
attributes:
  VerCapExt: {class: spvdialect.types.spirv_target.VerCapExtAttr, mnemonic: vce}
  TargetEnv: {class: spvdialect.types.spirv_target.TargetEnvAttr}
  InterfaceVarABI: {class: spvdialect.types.spirv_target.InterfaceVarABIAttr}
  EntryPointABI:
    summary: How a kernel is launched.
    keyed: true
    parameters:
      workgroup_size: optional<list<int>>
      subgroup_size: optional<int>
      target_width: optional<int>
  ResourceLimits:
    summary: The limits of a device.
    keyed: true
    parameters:
      max_compute_shared_memory_size: optional<int>
      max_compute_workgroup_invocations: optional<int>
      max_compute_workgroup_size: optional<attribute>
      subgroup_size: optional<int>
      min_subgroup_size: optional<int>
      max_subgroup_size: optional<int>
      cooperative_matrix_properties_khr: optional<attribute>
      cooperative_matrix_properties_nv: optional<attribute>
  CooperativeMatrixPropertiesKHR:
    summary: One shape of matrix product that a device supports.
    mnemonic: coop_matrix_props_khr
    keyed: true
    parameters:
      m_size: int
      n_size: int
      k_size: int
      a_type: type
      b_type: type
      c_type: type
      result_type: type
      acc_sat: bool
      scope: Scope
  CooperativeMatrixPropertiesNV:
    summary: One shape of matrix product that a device supports.
    mnemonic: coop_matrix_props_nv
    keyed: true
    parameters:
      m_size: int
      n_size: int
      k_size: int
      a_type: type
      b_type: type
      c_type: type
      result_type: type
      scope: Scope
