"""What we accept on purpose and spirv-val refuses. `docs/limits.md` has a row for each."""

import re

_BY_SYMBOL = r"VectorIdEXT<\w+, SpecConstant"

# The row's first words, the instruction as a line, and what spirv-val says of it.
ROWS = (
    (
        "A vector whose length is a specialization constant",
        _BY_SYMBOL,
        "dimension|[Cc]omponent|size|rows|columns|vector of 2|total bit width",
    ),
    (
        "The two forms of one vector",
        "VectorIdEXT",
        "to be of Result Type|cooperative vector types|column type|Constituents",
    ),
    ("A vector of pointers", "^OpTypeVectorIdEXT Pointer", "Component Type"),
    (
        "16-bit floats in sampling",
        r"^(OpImage(?!Read|Write|Fetch)|GL.InterpolateAt).*\bf16",
        "32-bit (scalar|float)",
    ),
    ("A 16-bit exponent", "^GL.Frexp.*u16", "32-bit int"),
    ("An integer coordinate", "^OpImageQueryLod .*> [us]32", "Coordinate to be a 32-bit float"),
    ("A format string", "^CL.printf", "Format storage class"),
    (
        "An untyped pointer",
        "^(Op.*Cast|OpLifetime|CL[.]).*UntypedPointer",
        "point to the same type|must be a OpTypePointer|data type",
    ),
    ("An image with a void sampled type", "^OpImage.*DrefGather .*<Void", "'Sampled Type'"),
    ("`Select` of cooperative matrices", "^OpSelect .*CooperativeMatrix", "or composite type"),
    ("A store to `Input`", "^OpStore Pointer<Input", "read-only"),
    ("An access to `PhysicalStorageBuffer`", "PhysicalStorageBuffer", "must use Aligned"),
    ("Any coordinate in a subpass input", "^OpImageRead .*SubpassData", "Coordinate for a Subpass"),
    ("A cooperative matrix of any scope", "^OpTypeCooperativeMatrixKHR", "Scope is limited"),
)


def row_for(instruction, complaint):
    for row, line, said in ROWS:
        if re.search(line, instruction.line()) and re.search(said, complaint):
            return row
    return None
