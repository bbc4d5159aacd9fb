"""Runs compute shaders."""
