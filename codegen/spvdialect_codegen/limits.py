"""The limits on specs. Each lies far beyond what a spec needs, and keeps a hostile one cheap."""

MAX_NESTING = 32
"""Levels of YAML, of brackets in a constraint or format, and of families built on families."""

MAX_ALIASED = 1_000_000
"""Characters that the YAML aliases of one file may copy; each node counts as ten more."""

MAX_DIGITS = 40
"""Digits of one number."""

MAX_EXPANSION = 20_000
"""Characters of one constraint when it is written out in full."""
