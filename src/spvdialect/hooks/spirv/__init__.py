"""The hooks of the spirv dialect."""
