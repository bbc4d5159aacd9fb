"""Joins modules into one."""
