"""From gpu, scf, arith, math, func and memref down to SPIR-V for Vulkan."""
