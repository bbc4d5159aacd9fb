"""The rules of the specification and its extensions that we check and spirv-val does not."""

import re

_TYPED = r"(operand|result) #\d+ must |have same type"

# The instructions, what we say of them, and the rule.
_RULES = (
    (
        "OpF(Add|Sub|Mul|Div|Negate|maKHR)|Op.*Times.*|OpOuterProduct|OpAtomicStore|Op(Image|Color|Group|Subgroup).*"
        "|[GC]L[.].*",
        "but got '.*(bf16|f8E)",
        "bfloat16 and the 8-bit floats take no part in arithmetic, atomics, images or groups",
    ),
    ("OpDot", "but got '.*f8E", "of those formats, only bfloat16 has a dot product"),
    (
        "OpF(Add|Sub|Mul|Div|Rem|Mod|Negate)",
        "have same type",
        "the operands have the result's type, cooperative matrices too",
    ),
    ("Op(FreezeKHR|ArithmeticFenceEXT)", "have same type", "the result has the operand's type"),
    ("OpImage.*ExplicitLod", "either Lod or Grad", "an explicit level needs Lod or Grad"),
    ("OpGroup(?!NonUniform).*", "execution scope", "a group is a workgroup or a subgroup"),
    ("OpGroupBroadcast", "or vector of .* length 2", "the local id is one, two or three integers"),
    ("OpGroup(.Mul|Bitwise.*|Logical.*)KHR", _TYPED, "X has the result's type, of the op's kind"),
    (
        "OpSubgroup.*KHR|OpGroupNonUniform(Quad...KHR|PartitionEXT)",
        _TYPED,
        "votes take and give a bool, a ballot is four integers, and a value keeps its type",
    ),
    (
        "OpEnqueue.*|OpGetKernel.*|Op.*Event(Status|ProfilingInfo)?|OpGetDefaultQueue|OpBuildNDRange",
        _TYPED,
        "the device-side enqueue instructions state the type of each operand and result",
    ),
    ("OpGenericPtrMemSemantics|OpSizeOf", _TYPED, "it takes a pointer and gives an integer"),
    (
        "OpUntypedPrefetchKHR",
        f"{_TYPED}|CrossWorkgroup",
        "it counts bytes of CrossWorkgroup memory",
    ),
    ("OpInBoundsPtrAccessChain", "operand #1 must be", "the element is an integer"),
    ("OpCooperativeMatrix.*KHR", "power of two", "an alignment is a power of two"),
    ("OpConvertUToPtr", "same number of components", "one integer gives one pointer"),
    ("CL.[su]_upsample", "operand #. must be", "the halves are integers"),
    (
        "OpUntypedGroupAsyncCopyKHR",
        f"{_TYPED}|copy within|as wide as",
        "it has the rules of OpGroupAsyncCopy, but for the pointees",
    ),
    (
        "OpGroup(?!NonUniform).*|OpCooperativeMatrix.*",
        "32-bit integer as its|is no Scope",
        "a scope or a layout is a 32-bit integer that names one",
    ),
    ("OpTypeInt", "neither 0 nor 1", "the signedness is 0 or 1"),
    ("OpCreatePipeFromPipeStorage", _TYPED, "it takes a pipe's storage"),
    ("OpSpecConstantDataKHR", _TYPED, "it gives an array of integers"),
    ("OpTypeInt", "neither 0 nor 1", "the signedness is 0 or 1"),
)
# Where we follow MLIR, though the specification is silent.
_RULES += ((".*", "matrix columns must have", "a column is no long vector"),)


def rule_against(instruction, message):
    for names, complaint, rule in _RULES:
        if re.fullmatch(names, instruction.name) and re.search(complaint, message):
            return rule
    return None
