"""Runs the ops that have `computes` on edge values, here and on programs that are not ours."""
