"""Lowers what MLIR's pipelines leave in a kernel to the few ops that `to_spirv` converts."""
