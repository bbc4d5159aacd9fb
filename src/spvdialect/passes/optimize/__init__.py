"""Passes that make the IR smaller or simpler, and keep what it computes."""
