"""Which op of a dialect stands for which operator of an `Expression`."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from spvdialect.errors import MisuseError
from spvdialect.ir import registry
from spvdialect.ir.attributes import Attribute, IntegerAttr, unit
from spvdialect.ir.core import Operation
from spvdialect.ir.enums import Enum
from spvdialect.ir.types import BaseVectorType, Type, VectorType, i32

if TYPE_CHECKING:
    from spvdialect.rewrite.expression import Expression

Meaning: TypeAlias = "str | Callable[..., Expression] | None"
"""An op's name, then any attributes as `name=case` or `name`; or a formula of the operands."""

_Made: TypeAlias = tuple[type[Operation], dict[str, Attribute]]


class Row(NamedTuple):
    """An operator by the lanes of its first operand. `unsigned` is given where it differs."""

    integer: Meaning = None
    float: Meaning = None
    boolean: Meaning = None
    unsigned: Meaning = None


_SYMBOLS = (
    *("+", "-", "*", "/", "//", "%", "neg", "abs", "&", "|", "^", "~", "<<", ">>"),
    *("==", "!=", "<", "<=", ">", ">=", "choose", "bitcast"),
    *("widen", "narrow", "to_float", "to_signed", "to_unsigned", "index_cast"),
)


class Operators:
    """A dialect's table. Ops go by name, so that only those in use are loaded.

    `constant` names an op that holds its `value`; `splat(scalar, type)` fills a vector. It does so
    for the condition of `choose` too, unless `spreads_condition` is off.
    """

    def __init__(
        self,
        dialect: str,
        rows: Mapping[str, tuple[Meaning, ...]],
        constant: str = "arith.constant",
        splat: Callable[[Expression, Type], Expression] | None = None,
        spreads_condition: bool = True,
    ) -> None:
        for symbol, row in rows.items():
            if symbol not in _SYMBOLS:
                raise MisuseError(f"no operator is called {symbol!r}: {' '.join(_SYMBOLS)}")
            if not isinstance(row, tuple | list) or len(row) > len(Row._fields):
                raise MisuseError(
                    f"the row of '{symbol}' must be a tuple: {', '.join(Row._fields)}"
                )
        self.dialect = dialect
        self.rows = {symbol: Row(*rows.get(symbol, ())) for symbol in _SYMBOLS}
        self.constant = constant
        self.splat = splat
        self.spreads_condition = spreads_condition and splat is not None
        self._own_ops: dict[str, _Made] = {}

    def op(self, kind: type[Operation] | str) -> _Made:
        """The class and the attributes of an op in a row."""
        if not isinstance(kind, str):
            return kind, kind.signature.defaults
        if kind in self._own_ops:
            return self._own_ops[kind]
        name, *words = kind.split(" ")
        own = registry.find_op(f"{self.dialect}.{name}")
        if (found := own or registry.find_op(name)) is None:
            raise MisuseError(f"'{self.dialect}' has no op '{name}'")
        made = found, found.signature.defaults | dict(_attribute(found, word) for word in words)
        return self._own_ops.setdefault(kind, made) if own else made


def _attribute(kind: type[Operation], word: str) -> tuple[str, Attribute]:
    name, _, case = word.partition("=")
    if not case:
        return name, unit
    part = kind.signature.properties.get(name)
    if part is None or not issubclass(enum := part.kind.attribute_class, Enum):
        raise MisuseError(f"'{kind.name}' has no enum attribute '{name}'")
    return name, enum.named(case)


def _floor_quotient(x: Expression, y: Expression) -> Expression:
    quotient = x / y
    return ((quotient * y != x) & (x ^ y < 0)).choose(quotient - 1, quotient)


def _modulo(x: Expression, y: Expression) -> Expression:
    """Vulkan leaves `OpSMod` undefined for negative operands."""
    return x - x // y * y


def _same(x: Expression) -> Expression:
    return x


def _negated(x: Expression) -> Expression:
    return 0 - x


def _flipped(x: Expression) -> Expression:
    return x ^ -1


def _construct(scalar: Expression, type: Type) -> Expression:
    assert isinstance(type, VectorType)
    return scalar.apply("CompositeConstruct", *[scalar] * (type.length - 1), type=type)


def _broadcast(scalar: Expression, type: Type) -> Expression:
    if not isinstance(type, BaseVectorType):
        raise MisuseError(f"'arith' cannot make a '{type}' of a scalar")
    return scalar.apply("vector.broadcast", type=type)


def _insert_in_each_lane(scalar: Expression, type: Type) -> Expression:
    assert isinstance(type, VectorType)
    poison, constant, insert = (
        LLVM.op(name)[0] for name in ("mlir.poison", "mlir.constant", "insertelement")
    )
    b = scalar.builder
    filled = b(poison.create((), (type,), {}))
    for lane in range(type.length):
        position = b(constant.create((), (i32,), {"value": IntegerAttr(lane, i32)}))
        filled = b(insert.create((filled, scalar.value, position), (type,), {}))
    return scalar.of(filled)


def _comparisons(integer: str, real: str) -> dict[str, Row]:
    """For the two ops of a dialect whose predicates are LLVM's."""
    i, f = f"{integer} predicate=", f"{real} predicate="
    orders = {"<": "lt", "<=": "le", ">": "gt", ">=": "ge"}
    return {
        "==": Row(f"{i}eq", f"{f}oeq", f"{i}eq"),
        "!=": Row(f"{i}ne", f"{f}une", f"{i}ne"),
        **{sign: Row(f"{i}s{p}", f"{f}o{p}", None, f"{i}u{p}") for sign, p in orders.items()},
    }


SPIRV = Operators(
    "spirv",
    {
        "+": ("IAdd", "FAdd"),
        "-": ("ISub", "FSub"),
        "*": ("IMul", "FMul"),
        "/": ("SDiv", "FDiv", None, "UDiv"),
        "//": (_floor_quotient, None, None, "UDiv"),
        "%": (_modulo, None, None, "UMod"),
        "neg": ("SNegate", "FNegate"),
        "abs": ("GL.SAbs", "GL.FAbs", None, _same),
        "&": ("BitwiseAnd", None, "LogicalAnd"),
        "|": ("BitwiseOr", None, "LogicalOr"),
        "^": ("BitwiseXor", None, "LogicalNotEqual"),
        "~": ("Not", None, "LogicalNot"),
        "<<": ("ShiftLeftLogical",),
        ">>": ("ShiftRightArithmetic", None, None, "ShiftRightLogical"),
        "==": ("IEqual", "FOrdEqual", "LogicalEqual"),
        "!=": ("INotEqual", "FUnordNotEqual", "LogicalNotEqual"),
        "<": ("SLessThan", "FOrdLessThan", None, "ULessThan"),
        "<=": ("SLessThanEqual", "FOrdLessThanEqual", None, "ULessThanEqual"),
        ">": ("SGreaterThan", "FOrdGreaterThan", None, "UGreaterThan"),
        ">=": ("SGreaterThanEqual", "FOrdGreaterThanEqual", None, "UGreaterThanEqual"),
        "choose": (None, None, "Select"),
        "widen": ("SConvert", "FConvert", None, "UConvert"),
        "narrow": ("SConvert", "FConvert", None, "UConvert"),
        "to_float": ("ConvertSToF", None, None, "ConvertUToF"),
        "to_signed": (None, "ConvertFToS"),
        "to_unsigned": (None, "ConvertFToU"),
        "bitcast": ("Bitcast", "Bitcast"),
    },
    "Constant",
    _construct,
)

LLVM = Operators(
    "llvm",
    {
        "+": ("add", "fadd"),
        "-": ("sub", "fsub"),
        "*": ("mul", "fmul"),
        "/": ("sdiv", "fdiv", None, "udiv"),
        "//": (_floor_quotient, None, None, "udiv"),
        "%": (_modulo, None, None, "urem"),
        "neg": (_negated, "fneg"),
        "abs": (lambda x: x.apply("intr.smax", -x), "intr.fabs", None, _same),
        "&": ("and", None, "and"),
        "|": ("or", None, "or"),
        "^": ("xor", None, "xor"),
        "~": (_flipped, None, _flipped),
        "<<": ("shl",),
        ">>": ("ashr", None, None, "lshr"),
        **_comparisons("icmp", "fcmp"),
        "choose": (None, None, "select"),
        "widen": ("sext", "fpext", None, "zext"),
        "narrow": ("trunc", "fptrunc"),
        "to_float": ("sitofp", None, None, "uitofp"),
        "to_signed": (None, "fptosi"),
        "to_unsigned": (None, "fptoui"),
        "bitcast": ("bitcast",) * 3,
    },
    "mlir.constant",
    _insert_in_each_lane,
)

ARITH = Operators(
    "arith",
    {
        "+": ("addi", "addf"),
        "-": ("subi", "subf"),
        "*": ("muli", "mulf"),
        "/": ("divsi", "divf", None, "divui"),
        "//": ("floordivsi", None, None, "divui"),
        "%": (_modulo, None, None, "remui"),
        "neg": (_negated, "negf"),
        "abs": ("math.absi", "math.absf", None, _same),
        "&": ("andi", None, "andi"),
        "|": ("ori", None, "ori"),
        "^": ("xori", None, "xori"),
        "~": (_flipped, None, _flipped),
        "<<": ("shli",),
        ">>": ("shrsi", None, None, "shrui"),
        **_comparisons("cmpi", "cmpf"),
        "choose": (None, None, "select"),
        "widen": ("extsi", "extf", None, "extui"),
        "narrow": ("trunci", "truncf"),
        "to_float": ("sitofp", None, None, "uitofp"),
        "to_signed": (None, "fptosi"),
        "to_unsigned": (None, "fptoui"),
        "index_cast": ("index_cast", None, None, "index_castui"),
        "bitcast": ("bitcast",) * 3,
    },
    splat=_broadcast,
    spreads_condition=False,
)

_BUILT_IN = {each.dialect: each for each in (SPIRV, LLVM, ARITH)}


def operators_of(dialect: str | Operators) -> Operators:
    if isinstance(dialect, Operators):
        return dialect
    if dialect not in _BUILT_IN:
        raise MisuseError(
            f"expressions are built in {', '.join(_BUILT_IN)} or by `Operators`, not in {dialect!r}"
        )
    return _BUILT_IN[dialect]
