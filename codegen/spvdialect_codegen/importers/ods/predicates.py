"""What the code of a predicate admits, as far as its text tells. The rest is taken to hold."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from functools import reduce
from typing import Any, NamedTuple, TypeAlias

from spvdialect_codegen.importers.ods.tablegen import Record
from spvdialect_codegen.limits import MAX_NESTING
from spvdialect_codegen.naming import ATTRIBUTE_CLASSES, SUBCLASSES, TYPE_CLASSES

ANYTHING, FOREIGN = "Any", "DialectType"
_MOST_CASES = 256


class Case(NamedTuple):
    """The values of one class whose fields are as given.

    A field is a `Test`, or the literals that it may be. `bounds` are conditions on `{}`.
    `of` is the record of a dialect's own type or attribute, or the name of a class.
    """

    of: Record | str
    fields: tuple[tuple[str, Any], ...] = ()
    bounds: tuple[str, ...] = ()
    is_loose: bool = False


Test: TypeAlias = tuple[Case, ...]
"""Holds where one of its cases does."""

TRUE: Test = (Case(ANYTHING),)
UNKNOWN: Test = (Case(ANYTHING, is_loose=True),)
_MAY_BE_FOREIGN: Test = (Case(FOREIGN, is_loose=True),)


def leaves(name: str) -> list[str]:
    """The classes without subclasses that make up a class."""
    below = SUBCLASSES.get(name, "").split()
    return list(dict.fromkeys(leaf for each in below for leaf in leaves(each))) or [name]


def of_class(name: str, /, **fields: Any) -> Test:
    return tuple(Case(leaf, tuple(sorted(fields.items()))) for leaf in leaves(name))


def integer(width: int | None, signed: str | None) -> Test:
    fields = {"width": width is not None and frozenset({width}), "signed": signed and {signed}}
    return of_class("IntegerType", **{key: frozenset(v) for key, v in fields.items() if v})


def real(name: str) -> Test:
    return of_class("FloatType", name=frozenset({name}))


def loosened(test: Test) -> Test:
    return tuple(case._replace(is_loose=True) for case in test)


def is_exact(test: Test) -> bool:
    inner = (value for case in test for _, value in case.fields if isinstance(value, tuple))
    return not any(case.is_loose for case in test) and all(map(is_exact, inner))


def either(tests: Iterable[Test]) -> Test:
    """Cases that differ in one field become one."""
    cases: list[Case] = []
    for case in (case for test in tests for case in test):
        while joined := next(((c, j) for c in cases if (j := _joined(c, case))), None):
            if joined[0] == joined[1]:
                break
            cases.remove(joined[0])
            case = joined[1]
        else:
            cases.append(case)
    return tuple(cases) if len(cases) <= _MOST_CASES else UNKNOWN


def _joined(a: Case, b: Case) -> Case | None:
    for wide, narrow in ((a, b), (b, a)):
        covers = _meet(wide.of, narrow.of) == narrow.of and {*wide.fields} <= {*narrow.fields}
        if covers and {*wide.bounds} <= {*narrow.bounds}:
            is_same = wide._replace(is_loose=False) == narrow._replace(is_loose=False)
            return wide._replace(is_loose=a.is_loose and b.is_loose) if is_same else wide
    ours, theirs = dict(a.fields), dict(b.fields)
    if (a.of, a.bounds, ours.keys()) != (b.of, b.bounds, theirs.keys()):
        return None
    key, *others = (key for key in ours if ours[key] != theirs[key])
    if others or key == "signed":
        return None
    is_test = isinstance(ours[key], tuple)
    ours[key] = either([ours[key], theirs[key]]) if is_test else ours[key] | theirs[key]
    return Case(a.of, tuple(ours.items()), a.bounds, a.is_loose or b.is_loose)


def both(first: Test, second: Test) -> Test:
    return either((case,) for a in first for b in second if (case := _common(a, b)))


def _common(a: Case, b: Case) -> Case | None:
    if (of := _meet(a.of, b.of)) is None:
        return None
    fields = dict(a.fields)
    for key, value in b.fields:
        if key in fields:
            value = both(fields[key], value) if isinstance(value, tuple) else fields[key] & value
            if not value:
                return None
        fields[key] = value
    bounds = tuple(dict.fromkeys(a.bounds + b.bounds))
    return Case(of, tuple(sorted(fields.items())), bounds, a.is_loose or b.is_loose)


def _meet(a: Record | str, b: Record | str) -> Record | str | None:
    for wide, narrow in ((a, b), (b, a)):
        if wide in (narrow, ANYTHING) or (wide == FOREIGN and isinstance(narrow, Record)):
            return narrow
    return None


def _shaped(name: str, **fields: Any) -> Test:
    """A dialect's own type may be shaped too."""
    return of_class(name, **fields) + _MAY_BE_FOREIGN


_SIGNS = {"Signless": "null", "Signed": "true", "Unsigned": "false", "": None}
_INDEX = of_class("IndexType")
_CLASSES = {
    "Type": TRUE,
    "Attribute": TRUE,
    "ShapedType": _shaped("ContainerType"),
    "BFloat16Type": real("bf16"),
    "FloatTF32Type": real("tf32"),
    "BoolAttr": of_class("IntegerAttr", type=integer(1, "null")),
    "FlatSymbolRefAttr": of_class("SymbolRefAttr", nested=frozenset({"none"})),
    "DenseBoolArrayAttr": of_class("DenseArrayAttr", element=integer(1, "null")),
    "DenseIntElementsAttr": loosened(of_class("DenseAttr")),
    "DenseFPElementsAttr": loosened(of_class("DenseAttr")),
    "DenseElementsAttr": loosened(of_class("ElementsAttr")),
    "ElementsAttr": of_class("ElementsAttr"),
    **{
        theirs: of_class(ours)
        for theirs, ours in {
            "VectorType": "BaseVectorType",
            "FixedVectorType": "VectorType",
            "TensorType": "BaseTensorType",
            "RankedTensorType": "TensorType",
            "AffineMapAttr": "AffineMap",
            "IntegerSetAttr": "IntegerSet",
            "StridedLayoutAttr": "StridedLayout",
            "SparseElementsAttr": "SparseAttr",
        }.items()
    },
}
_YES = frozenset({"true"})
_AS = r"cast<\w*(?:Shaped|Vector|Tensor|MemRef)Type>\(@\)"
_NUMBER = r"cast<IntegerAttr>\(@\)\.(?:getInt\(\)|getValue\(\))"
_LEAVES: dict[str, Callable[..., Test]] = {
    r"true": lambda: TRUE,
    r"@\.is(Signless|Signed|Unsigned|)Integer\((\d*)\)": lambda sign, width: integer(
        int(width) if width else None, _SIGNS[sign]
    ),
    r"@\.isSignlessIntOrIndex\(\)": lambda: integer(None, "null") + _INDEX,
    r"@\.isIntOrIndex\(\)": lambda: integer(None, None) + _INDEX,
    r"@\.isIndex\(\)": lambda: _INDEX,
    r"@\.is(B?F\d+|TF32)\(\)": lambda name: real(name.lower()),
    r"@\.hasTrait<ValueSemantics>\(\)": lambda: (
        of_class("BaseVectorType") + of_class("BaseTensorType") + _MAY_BE_FOREIGN
    ),
    rf"{_AS}\.hasRank\(\)": lambda: _shaped("ShapedType"),
    rf"{_AS}\.hasStaticShape\(\)": lambda: _shaped("ShapedType", is_static=_YES),
    rf"{_AS}\.isStrided\(\)": lambda: of_class("MemRefType", is_strided=_YES),
    rf"{_AS}\.getRank\(\)==(\d+)": lambda n: _shaped("ShapedType", rank=frozenset({int(n)})),
    rf"{_AS}\.getRank\(\)>0": lambda: _shaped("ShapedType", has_dimensions=_YES),
    r"cast<VectorType>\(@\)\.isScalable\(\)": lambda: of_class("ScalableVectorType"),
    r"cast<VectorType>\(@\)\.getNumElements\(\)==(\d+)": lambda n: of_class(
        "BaseVectorType", length=frozenset({int(n)})
    ),
    rf"{_NUMBER}([<>]=|[=!]=)(-?\d+)": lambda relation, n: _bound(f"{{}} {relation} {n}"),
    rf"!{_NUMBER}\.isNegative\(\)": lambda: _bound("{} >= 0"),
    rf"{_NUMBER}\.isStrictlyPositive\(\)": lambda: _bound("{} > 0"),
    r"cast<\w*ArrayAttr>\(@\)\.size\(\)([<>=]=)(\d+)": lambda relation, n: _bound(
        f"len({{}}) {relation} {n}"
    ),
}
# A test of one field: the classes that have it, and its name.
_FIELDS = {
    r"cast<ComplexType>\(@\)\.getElementType\(\)": ("ComplexType", "element"),
    r"cast<(?:Shaped|Vector|\w*Tensor|\w*MemRef)Type>\(@\)\.getElementType\(\)": (
        "ContainerType",
        "element",
    ),
    r"cast<TypeAttr>\(@\)\.getValue\(\)": ("TypeAttr", "value"),
    r"cast<IntegerAttr>\(@\)\.getType\(\)": ("IntegerAttr", "type"),
    r"cast<FloatAttr>\(@\)\.getType\(\)": ("FloatAttr", "type"),
}


def _bound(condition: str) -> Test:
    return (Case(ANYTHING, bounds=(condition,)),)


def plain(code: str) -> str:
    """Code without spaces and the usual namespaces, and with `@` for its subject."""
    code = re.sub(r"(?<![\w:])(::)?(llvm|mlir)::|\s+", "", code.replace("$_self", "@"))
    return re.sub(r"(?<![\w>])::", "", code)


class Predicates:
    """`defined` has the dialects' own types and attributes, by the names of their classes."""

    def __init__(self, defined: dict[str, Record], interfaces: set[str]) -> None:
        self._defined = defined
        self._interfaces = interfaces
        self._tests: dict[str, Test] = {}

    def test(self, predicate: Record | None, depth: int = 0) -> Test:
        if predicate is None:
            return TRUE
        if depth > MAX_NESTING:
            return UNKNOWN
        if predicate.name not in self._tests:
            self._tests[predicate.name] = self._translate(predicate, depth + 1)
        return self._tests[predicate.name]

    def _translate(self, predicate: Record, depth: int) -> Test:
        if predicate.is_a("CPred"):
            return self._leaf(plain(predicate["predExpr"])[1:-1])
        children = predicate["children"] or []
        if predicate.is_a("And"):
            return reduce(both, (self.test(child, depth) for child in children), TRUE)
        if predicate.is_a("Or"):
            return either(self.test(child, depth) for child in children)
        if predicate.is_a("SubstLeaves") and predicate["pattern"] == "$_self":
            return _of_field(plain(predicate["replacement"]), self.test(children[0], depth))
        if predicate.is_a("Concat") and children[0].is_a("SubstLeaves"):
            around = plain(f"{predicate['prefix']}...{predicate['suffix']}")
            inner = self.test(children[0]["children"][0], depth)
            if called := re.fullmatch(r"\[\]\(Type\w+\)\{return\.\.\.;\}\((.*)\)", around):
                return _of_field(called[1], inner)
            if re.fullmatch(
                r"all_of\(cast<ArrayAttr>\(@\),.*\{returnattr&&\(\.\.\.\);\}\)", around
            ):
                return of_class("ArrayAttr", **({} if inner == TRUE else {"elements": inner}))
        return UNKNOWN

    def _leaf(self, code: str) -> Test:
        if named := re.fullmatch(r"isa<([\w:,]+)>\(@\)", code):
            return either(map(self._instances, named[1].split(",")))
        for pattern, make in _LEAVES.items():
            if match := re.fullmatch(pattern, code):
                return make(*match.groups())
        if (cast := re.fullmatch(r"cast<([\w:]+)>\(@\)[^|?]*", code)) and cast[1] in self._defined:
            return loosened(self._instances(cast[1]))
        for pattern in _FIELDS:
            if (field := re.search(pattern, code)) and code.count("@") == 1:
                return _of_field(field[0], self._leaf(code.replace(field[0], "@")))
        return UNKNOWN

    def _instances(self, name: str) -> Test:
        if name in self._defined:
            return (Case(self._defined[name]),)
        if name in _CLASSES:
            return _CLASSES[name]
        if name in TYPE_CLASSES or name in ATTRIBUTE_CLASSES:
            return of_class(name)
        if format := re.fullmatch(r"Float(\d+\w*)Type", name):
            return real(f"f{format[1]}")
        if array := re.fullmatch(r"Dense([IF])(\d+)ArrayAttr", name):
            element = integer(int(array[2]), "null") if array[1] == "I" else real(f"f{array[2]}")
            return of_class("DenseArrayAttr", element=element)
        # A builtin type may implement any dialect's interface.
        is_class = "::" in name and name.endswith("Type") and name not in self._interfaces
        return _MAY_BE_FOREIGN if is_class else UNKNOWN


def _of_field(access: str, test: Test) -> Test:
    for pattern, (name, field) in _FIELDS.items():
        if re.fullmatch(pattern, access) and test:
            fields = {} if test == TRUE else {field: test}
            foreign = _MAY_BE_FOREIGN if "ShapedType" in access else ()
            return of_class(name, **fields) + foreign
    return UNKNOWN
