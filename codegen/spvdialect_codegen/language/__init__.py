"""The expression language of `requires`, `computes`, `functions` and rules, compiled to Python."""
