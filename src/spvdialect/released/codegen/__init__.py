"""The old paths in `spvdialect_codegen`."""
