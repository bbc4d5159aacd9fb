"""Reads types."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, Self

from spvdialect.errors import Diagnostic, Mismatch
from spvdialect.ir import registry
from spvdialect.ir.attributes import Attribute, OpaqueAttr
from spvdialect.ir.floats import FORMATS
from spvdialect.ir.types import (
    DYNAMIC,
    ComplexType,
    FloatType,
    FunctionType,
    IndexType,
    IntegerType,
    MemRefType,
    OpaqueType,
    ScalableVectorType,
    TensorType,
    TupleType,
    Type,
    UnrankedMemRefType,
    UnrankedTensorType,
    VectorType,
    index,
    none,
)
from spvdialect.limits import MAX_DIGITS, MAX_RANK
from spvdialect.text.cursor import DIGITS, Cursor, T
from spvdialect.text.lexer import END, ENDS, Fragment, Source, cut

_SIGNEDNESS = {"i": None, "si": True, "ui": False}
PARTLY_KNOWN = ("llvm.",)
"""We define only what we emit of these dialects, so the rest counts as unregistered."""

_STARTS_SIZE = DIGITS | {"?"}
_WITH_PARAMETERS = frozenset(("vector", "memref", "tensor", "complex", "tuple"))


class TypeParser(Cursor):
    def __init__(self, source: Source, allow_unregistered: bool) -> None:
        super().__init__(source)
        self.allow_unregistered = allow_unregistered
        self.named_structs: dict[str, Any] = {}
        """For dialects whose types refer to one another by name."""
        self._types: dict[str, Type] = {"index": index, "none": none}

    def attribute(self) -> Attribute:
        raise NotImplementedError

    def typed_attribute(self) -> Attribute:
        raise NotImplementedError

    def _aliased(self, name: str) -> Type | Attribute | None:
        raise NotImplementedError

    def type(self) -> Type:
        found = self._types.get(self.tokens[self.position])
        if found is None:
            return self.nested(self._new_type)
        self.position += 1
        return found

    def types(self, count: int) -> list[Type]:
        """Exactly `count` types."""
        types = [self.type()] if count else []
        while len(types) < count:
            if self.tokens[self.position] != ",":
                raise self.expected(f"{count} types, one for each operand")
            self.position += 1
            types.append(self.type())
        return types

    def optional_type(self) -> list[Type]:
        return [self.type()] if self.at_type() else []

    def type_list(self) -> list[Type]:
        """As many types as there are."""
        types = self.optional_type()
        while types and self.at(",") and self.at_type(1):
            self.position += 1
            types.append(self.type())
        return types

    def at_type(self, ahead: int = 0) -> bool:
        token = self.peek(ahead)
        return (
            token in self._types
            or token[:1] in ("!", "(")
            or token.partition("<")[0] in _WITH_PARAMETERS
            or _scalar_type(token) is not None
        )

    def result_types(self) -> list[Type]:
        """What follows an arrow."""
        return self.delimited("(", self.type, ")") if self.at("(") else [self.type()]

    def function_type(self) -> FunctionType:
        if isinstance(aliased := self._types.get(self.tokens[self.position]), FunctionType):
            self.position += 1
            return aliased
        inputs = self.delimited("(", self.type, ")")
        self.expect("->")
        return FunctionType(tuple(inputs), tuple(self.result_types()))

    def counted(self, types: Sequence[Type], least: int, most: int | None) -> Sequence[Type]:
        """`types`, which were just read, if there are as many as the op has places for."""
        if len(types) < least or (most is not None and len(types) > most):
            wanted = f"at least {least}" if len(types) < least else f"at most {most}"
            raise Mismatch(
                f"has {len(types)} types, but expected {least if least == most else wanted}"
            )
        return types

    def _new_type(self) -> Type:
        start = self.position
        token = self.tokens[start]
        try:
            if token == "(":
                return self.function_type()
            found: Type | None
            if token[-1:] == ">" and token[0] in "!vm":
                found = self._unfold(token)
            elif found := _scalar_type(token):
                self.position += 1
            elif not self.at_type():
                raise self.expected("non-function type")
            else:
                self.position += 1
                return self._named_type(token)
        except Mismatch as mismatch:
            raise self.error(str(mismatch), start) from None
        self._types[token] = found
        return found

    def _unfold(self, token: str) -> Type:
        """Reads a one-token type from its pieces."""
        name = token[: token.index("<")]
        outer = self.source, self.tokens, self.position
        self.source = Fragment(token[len(name) :], self.source, self.position, len(name))
        self.tokens, self.position = [*cut(self.source.text), *ENDS], 0
        try:
            found = self._named_type(name)
            if not self.at(END):
                raise self.error(f"unexpected '{self.peek()}' in '{name}'")
        finally:
            self.source, self.tokens, self.position = outer
        self.position += 1
        return found

    def _named_type(self, name: str) -> Type:
        if name[0] != "!":
            self.expect("<")
            found = self._builtin_type(name)
            self.expect(">")
            return found
        if "." not in name and not self.at("<"):
            raise Mismatch(f"undefined symbol alias id '{name[1:]}'")
        if definition := registry.find_definition(name):
            if self._may_be_opaque(name):
                return self._if_known(definition.parse) or OpaqueType(self.opaque(name, "type"))
            parsed: Type = definition.parse(self)
        elif "." not in name and (definition := registry.find_definition(f"{name}.{self.peek(1)}")):
            parsed = self.wrapped(definition.parse)
        else:
            parsed = OpaqueType(self.opaque(name, "type"))
        return parsed

    def _may_be_opaque(self, name: str) -> bool:
        return self.allow_unregistered and name.startswith(PARTLY_KNOWN, 1)

    def _if_known(self, parse: Callable[[Self], T]) -> T | None:
        """Our class may lack a form, such as a pointer's address space."""
        before = self.position, self._depth
        with suppress(Diagnostic, Mismatch):
            found = parse(self)
            if not self.at("<"):
                return found
        self.position, self._depth = before
        return None

    def wrapped(self, parse: Callable[[Self], T]) -> T:
        """`<array<2 x f32>>` after a dialect's name, which MLIR takes for `.array<2 x f32>`."""
        self.position += 2
        found = parse(self)
        self.expect(">")
        return found

    def opaque(self, name: str, what: str) -> str:
        """The text of a type or attribute that no dialect defines."""
        dialect = name[1:].partition(".")[0]
        if registry.is_registered(dialect) and not self._may_be_opaque(name):
            raise Mismatch(f"unknown {what} '{name}' in dialect '{dialect}'")
        if not self.allow_unregistered:
            raise Mismatch(
                f"{what} '{name}' belongs to an unregistered dialect. "
                "If this is intended, use --allow-unregistered-dialect"
            )
        return self.as_written(name) if self.at("<") else name

    def as_written(self, name: str) -> str:
        """`name`, and all from the `<` that comes next to its `>`."""
        from spvdialect.text.opaque import body_end, spelling_of

        source = self.source
        start = source.offset(self.position)
        end = body_end(source.text, start)
        while source.offset(self.position) < end and not self.at(END):
            self.position += 1
        if source.offset(self.position - 1) != end - 1:
            raise Mismatch(f"a comment hides the end of '{name}'; put its '//' in a string")
        self.is_repeatable = False  # the spaces count too
        return spelling_of(name, source.text[start:end], self._aliased)

    def _builtin_type(self, name: str) -> Type:
        """What stands between the angle brackets."""
        if name == "vector":
            return self._vector_type()
        if name == "complex":
            return ComplexType(self.type())
        if name == "tuple":
            return TupleType([] if self.at(">") else self.separated(self.type))
        if is_unranked := self.accept("*"):
            self.times()
        shape, element = None if is_unranked else self.dimensions(), self.type()
        if name == "memref":
            return self._memref_type(shape, element)
        encoding = self.typed_attribute() if self.accept(",") else None
        if shape is None and encoding:
            raise Mismatch("cannot apply encoding to unranked tensor")
        return (
            UnrankedTensorType(element) if shape is None else TensorType(shape, element, encoding)
        )

    def _vector_type(self) -> Type:
        shape, scalable = [*self.dimensions()], set()
        while len(shape) < MAX_RANK and self.accept("["):
            scalable.add(len(shape))
            shape.append(self.dimension())
            self.expect("]")
            self.times()
            shape += self.dimensions()
        element = self.type()
        if not (isinstance(element, IntegerType | FloatType | IndexType) or str(element)[0] == "!"):
            raise Mismatch(f"vector elements must be int/index/float type but got '{element}'")
        if not scalable:
            return VectorType(tuple(shape), element)
        return ScalableVectorType(shape, element, [n in scalable for n in range(len(shape))])

    def _memref_type(self, shape: tuple[int, ...] | None, element: Type) -> Type:
        if str(element).startswith(("!spirv.", "!llvm.")):
            raise Mismatch(f"invalid memref element type '{element}'")
        layout = space = None
        while self.accept(","):
            start, found = self.position, self.typed_attribute()
            is_layout = found.text.startswith(("strided<", "affine_map<"))
            if is_layout and shape is None:
                raise self.error("cannot have affine map for unranked memref type", start)
            if is_layout and space:
                raise self.error("expected memory space to be last in memref type", start)
            if is_layout:
                layout = found
            elif space is None:
                space = found
            elif shape is not None and layout is None and isinstance(space, OpaqueAttr):
                layout, space = space, found
            else:
                raise self.error("multiple memory spaces specified in memref type", start)
        if shape is None:
            return UnrankedMemRefType(element, space)
        return MemRefType(shape, element, space, layout)

    def dimensions(self) -> tuple[int, ...]:
        """`4x?x`: sizes with an `x` after each."""
        sizes: list[int] = []
        while self.tokens[self.position][:1] in _STARTS_SIZE:
            if len(sizes) == MAX_RANK:
                raise self.error(f"shape exceeds the limit of {MAX_RANK} dimensions")
            sizes.append(self.dimension())
            self.times()
        return tuple(sizes)

    def dimension(self) -> int:
        token = self.tokens[self.position]
        if token[:1] not in _STARTS_SIZE:
            raise self.expected("a dimension")
        if token == "?":
            value, rest = DYNAMIC, ""
        else:
            rest = token.lstrip("0123456789")
            value = self.integer_from(token.removesuffix(rest))
        if value >= 1 << 63:
            raise self.error("invalid dimension")
        self._leave(rest)
        return value

    def times(self) -> None:
        """The `x` after a size, which the lexer takes for the start of a name."""
        token = self.tokens[self.position]
        if token[:1] != "x":
            raise self.expected("'x' in dimension list")
        self._leave(token[1:])

    def _leave(self, rest: str) -> None:
        """Takes the next token, but for its `rest`."""
        if rest:
            self.tokens[self.position], self.is_repeatable = rest, False
        else:
            self.position += 1


def _scalar_type(token: str) -> Type | None:
    if token in FORMATS:
        return FloatType(token)
    prefix = token.rstrip("0123456789")
    if prefix not in _SIGNEDNESS or not 0 < len(token) - len(prefix) <= MAX_DIGITS:
        return None
    return IntegerType(int(token[len(prefix) :]), _SIGNEDNESS[prefix])
