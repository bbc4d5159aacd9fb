"""The hooks of the cf dialect."""
