"""Narrow numbers: rounding to them, and computing in 32 bits with those that a target lacks."""
