"""Computes in 32 bits with the 8- and 16-bit numbers that the target lacks, to the same results."""
