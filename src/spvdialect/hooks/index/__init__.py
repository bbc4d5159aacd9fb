"""The hooks of the index dialect."""
