"""Instructions as trees: in place of each id stands the instruction that declares it."""

from typing import NamedTuple


class Term(NamedTuple):
    """`type` is the result type, if any. An operand is a term, or a word of assembly."""

    name: str
    type: "Term | None" = None
    operands: tuple = ()
    copy: int = 0  # tells apart terms that are alike in all else

    @property
    def is_type(self):
        return self.name.startswith("OpType")

    @property
    def is_constant(self):
        return "Constant" in self.name

    def with_operands(self, start, stop, *operands):
        return self._replace(operands=(*self.operands[:start], *operands, *self.operands[stop:]))

    def __str__(self):
        if self in _SHORT_NAMES:
            return _SHORT_NAMES[self]
        if self.name in ("OpFunctionParameter", "OpVariable"):
            return str(self.type)
        if self.name == "OpConstant":
            return f"{self.type}({self.operands[0]})"
        if self.name == "OpTypeVector":
            return "{}x{}".format(*self.operands)
        parts = ", ".join(str(each) for each in (self.type, *self.operands) if each)
        return self.name.removeprefix("Op").removeprefix("Type") + f"<{parts}>" * bool(parts)

    def line(self):
        """As an instruction, with its operands' types in place of their ids."""
        result = f" -> {self.type}" if self.type else ""
        return " ".join([self.name, *map(str, self.operands)]) + result


def _words(operands):
    return tuple(each if isinstance(each, Term) else str(each) for each in operands)


def declare(name, *operands):
    return Term(f"OpType{name}", None, _words(operands))


void, boolean = declare("Void"), declare("Bool")
u8, u16, u32, u64 = (declare("Int", width, 0) for width in (8, 16, 32, 64))
s32 = declare("Int", 32, 1)
f16, f32, f64 = (declare("Float", width) for width in (16, 32, 64))
bf16, f8 = declare("Float", 16, "BFloat16KHR"), declare("Float", 8, "Float8E4M3EXT")
SCALARS = (boolean, u8, u16, u32, s32, u64, f16, f32, f64, bf16, f8)
_SHORT_NAMES = dict(zip(SCALARS, "bool u8 u16 u32 s32 u64 f16 f32 f64 bf16 f8".split()))


def constant(type, number=1):
    if type.name in ("OpTypeInt", "OpTypeFloat"):
        return Term("OpConstant", type, (str(number),))
    return Term("OpConstantNull", type)


def vector(element, length):
    return declare("Vector", element, length)


def vector_by_id(element, length):
    """A length of None is left to specialization."""
    count = constant(u32, length) if length else Term("OpSpecConstant", u32, ("4",))
    return declare("VectorIdEXT", element, count)


def matrix(element, rows, columns):
    return declare("Matrix", vector(element, rows), columns)


def cooperative(element, use=2, rows=8, columns=8, scope=3):
    numbers = (constant(u32, each) for each in (scope, rows, columns, use))
    return declare("CooperativeMatrixKHR", element, *numbers)


def array(element, length):
    return declare("Array", element, constant(u32, length))


def struct(*members):
    return declare("Struct", *members)


def pointer(pointee, storage="Function"):
    return declare("Pointer", storage, pointee)


def untyped(storage="StorageBuffer"):
    return declare("UntypedPointerKHR", storage)


def image(element=f32, dim="2D", *, multisampled=0, sampled=1, format="Unknown", access=()):
    return declare("Image", element, dim, 0, 0, multisampled, sampled, format, *access)


def value(type):
    """A variable where a pointer can be one, since some instructions take no other."""
    without_variables = ("Generic", "Image", "PhysicalStorageBuffer")
    if type.name == "OpTypePointer" and type.operands[0] not in without_variables:
        return Term("OpVariable", type, type.operands[:1])
    return Term("OpFunctionParameter", type)


def function(result, *parameters):
    return Term("OpFunction", result, ("None", declare("Function", result, *parameters)))


def label(number):
    return Term("OpLabel", copy=number)
