"""The hooks of the affine dialect."""
