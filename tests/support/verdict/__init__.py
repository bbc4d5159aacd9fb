"""Compares `verify` with spirv-val on valid instructions that have one thing changed.

`python -m support.verdict --help`, from `tests/`, tells how to list where they disagree.
"""
