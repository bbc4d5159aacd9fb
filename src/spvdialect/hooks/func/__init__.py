"""The hooks of the func dialect."""
