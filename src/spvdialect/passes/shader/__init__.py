"""Passes on a SPIR-V module as a shader: its interface, layouts and needs."""
