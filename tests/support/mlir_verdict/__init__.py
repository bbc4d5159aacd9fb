"""Changes one type or attribute in valid MLIR, and compares `verify` with mlir-opt's verdict.

From `tests/`, `python -m support.mlir_verdict [DIALECT | OP]...` lists the disagreements.
"""
