// Turns degrees Celsius into whole degrees Fahrenheit, in place.
!Degrees = memref<?xi32, #spirv.storage_class<StorageBuffer>>
!Number = !toy.fixed<8>

module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @fahrenheit(%degrees: !Degrees) kernel
        attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %i = gpu.global_id x
      %whole = memref.load %degrees[%i] : !Degrees
      %celsius = toy.from_int %whole : !Number
      %slope = toy.ratio #toy.ratio<9, 5> : !Number
      %offset = toy.ratio #toy.ratio<32, 1> : !Number
      %scaled = toy.mul %celsius, %slope : !Number
      %sum = toy.add %scaled, %offset : !Number
      %rounded = toy.to_int %sum round nearest : !Number
      memref.store %rounded, %degrees[%i] : !Degrees
      gpu.return
    }
  }
}
