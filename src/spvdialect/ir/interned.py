"""Immutable values with one instance each, so that `is` compares them and dicts cache by them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, ClassVar, Self, dataclass_transform

from spvdialect.errors import Mismatch
from spvdialect.ir.lazy import cached_property
from spvdialect.limits import MAX_NESTING, MAX_TYPE_PARTS
from spvdialect.recursion import recursive

if TYPE_CHECKING:
    from spvdialect.text.parser import Parser

_SHALLOW = 8
_SEQUENCES = (list, tuple)
_ITEMS_PER_PART = 4
_CHARACTERS_PER_PART = 16


def _frozen(value: Any) -> Any:
    if isinstance(value, _SEQUENCES):
        return tuple([_frozen(v) if isinstance(v, _SEQUENCES) else v for v in value])
    return value


@dataclass_transform(eq_default=False)
class Interned:
    """Subclasses declare their fields as a dataclass does, and say how they are spelled."""

    __match_args__: ClassVar[tuple[str, ...]] = ()
    _instances: ClassVar[dict[tuple[Any, ...], Any]]

    # Nesting, size when written out, and whether a recursive struct lies within.
    depth = 1
    weight = 1
    is_cyclic = False

    def __init_subclass__(cls) -> None:
        annotations = vars(cls).get("__annotations__", {})
        own = (name for name, kind in annotations.items() if "ClassVar" not in str(kind))
        cls.__match_args__ = (*cls.__match_args__, *own)  # type: ignore[misc]
        cls._instances = {}

    if not TYPE_CHECKING:  # checkers are to see the constructor that the fields imply

        def __new__(cls, *args, **keywords):
            if not keywords:
                try:
                    return cls._instances[args]
                except (KeyError, TypeError):
                    pass
            return cls._intern(_frozen(args), keywords)

    @classmethod
    def _intern(cls, args: tuple[Any, ...], keywords: dict[str, Any]) -> Self:
        names = cls.__match_args__
        self = object.__new__(cls)
        fields = self.__dict__
        fields.update(zip(names, args))
        for name in names[len(args) :]:
            if name not in keywords and not hasattr(cls, name):
                raise TypeError(f"{cls.__name__} needs a value for '{name}'")
            fields[name] = _frozen(keywords[name]) if name in keywords else getattr(cls, name)
        if len(args) > len(names) or (keywords and keywords.keys() - names[len(args) :]):
            raise TypeError(f"{cls.__name__} takes ({', '.join(names)})")
        self._settle()
        self._measure()
        self = cls._instances.setdefault(tuple([fields[name] for name in names]), self)
        if not keywords:
            cls._instances[args] = self
        return self

    def _settle(self) -> None:
        """Checks the fields of a new instance and brings them into their one canonical form."""

    def _measure(self) -> None:
        depth, weight, cyclic = 0, 1, False
        pending = [self.__dict__[name] for name in self.__match_args__]
        for part in pending:
            if isinstance(part, Interned):
                depth = max(depth, part.depth)
                weight += part.weight
                cyclic |= part.is_cyclic
            elif isinstance(part, tuple):
                pending += part
                weight += len(part) // _ITEMS_PER_PART
            elif isinstance(part, str):
                weight += len(part) // _CHARACTERS_PER_PART
        if depth >= MAX_NESTING:
            raise Mismatch(f"nesting exceeds the limit of {MAX_NESTING} levels")
        if weight > MAX_TYPE_PARTS:
            raise Mismatch(f"type or attribute exceeds the limit of {MAX_TYPE_PARTS} parts")
        self.__dict__.update(depth=depth + 1, weight=weight, is_cyclic=cyclic)

    def parts(self) -> Iterator[Interned]:
        """The types and attributes directly inside this one."""
        pending = [getattr(self, name) for name in self.__match_args__]
        for value in pending:
            if isinstance(value, Interned):
                yield value
            elif isinstance(value, tuple):
                pending += value

    def replace(self, **changes: Any) -> Self:
        """The same value with other fields."""
        fields = {name: getattr(self, name) for name in self.__match_args__}
        return self._intern((), fields | changes)

    @classmethod
    def parse(cls, p: Parser) -> Self:
        """Reads what follows the mnemonic."""
        return cls()

    def spell(self) -> str:
        raise NotImplementedError

    @cached_property
    def text(self) -> str:
        return self.spell() if self.depth < _SHALLOW else self._spell_deep()

    @recursive
    def _spell_deep(self) -> str:
        return self.spell()

    def __str__(self) -> str:
        # Inside a recursive struct, the spelling depends on which structs are open.
        return self._spell_deep() if self.is_cyclic else self.text

    def __repr__(self) -> str:
        return self.text

    def __reduce__(self) -> tuple[Any, ...]:
        """Unpickling gives the one instance too."""
        return type(self), tuple([getattr(self, name) for name in self.__match_args__])

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __copy__(self) -> Self:
        return self

    if not TYPE_CHECKING:  # a checker would take this as leave to assign anything

        def __setattr__(self, name, value):
            raise AttributeError(f"{type(self).__name__} is immutable; use replace()")
