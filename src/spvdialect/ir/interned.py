"""Immutable values with one instance each, so that `is` compares them.

The tables are weak, so what nobody uses is freed. A value is listed in the youngest of its parts
that may be freed, if it has one: in its class's table, its key would keep a cycle of parts alive.
"""

from __future__ import annotations

import sys
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from itertools import count
from typing import TYPE_CHECKING, Any, ClassVar, NoReturn, Self, dataclass_transform

from spvdialect.errors import KindError, Mismatch
from spvdialect.ir.fields import Field, field_for
from spvdialect.ir.lazy import cached_property
from spvdialect.ir.misuse import brief
from spvdialect.ir.weak_tables import Entry, Recent, enter
from spvdialect.limits import MAX_NESTING, MAX_TYPE_PARTS
from spvdialect.recursion import recursive

_SHALLOW = 8
_LINKS_FREED_AT_ONCE = 32
_ITEMS_PER_PART = 4
_CHARACTERS_PER_PART = 16

# Nearly every module has `vector<4xf32>` and `1 : i32`. So the first few values that are made of
# a few small numbers last for good, which lets plain dicts cache by them.
_MAX_LASTING = 2048
_LASTING_WEIGHT = 12
_SMALL_NUMBERS = frozenset(range(-1, 33))
_lasting: list[Interned] = []

_RECENT_WEIGHT = 256

_new = object.__new__
_REQUIRED = object()
_PLAIN_NAMES = {"int": int, "bool": bool, "str": str}
_serials = count()
_classes: dict[str, type] = {}
"""For annotations whose names are imported only for checkers."""

modules_in_use: set[str] = set()
"""Those with a class of which a value has been made. No text need be searched for the others'."""


class Layout:
    """The fields of a class."""

    def __init__(self, cls: type[Interned]) -> None:
        annotations = {}
        for base in reversed([each for each in cls.__mro__ if each not in Interned.__mro__]):
            scope = getattr(sys.modules.get(base.__module__), "__dict__", {})
            for name, annotation in getattr(base, "__annotations__", {}).items():
                if name in cls.__match_args__:
                    annotations[name] = _resolved(annotation, scope)
        self.fields = [field_for(annotations[name], Interned) for name in cls.__match_args__]
        named = dict(zip(cls.__match_args__, self.fields))
        self.converters = [(name, field.convert) for name, field in named.items()]
        self.blank = {name: _default(cls, name, field) for name, field in named.items()}
        self.defaults = tuple(self.blank.values())
        self.required = max([n + 1 for n, d in enumerate(self.defaults) if d is _REQUIRED] or [0])
        """How many arguments it takes to reach the last field without a default."""
        numbers = [(n, field.convert) for n, field in enumerate(self.fields) if field.has_numbers]
        self.numbers = [[each for each in numbers if each[0] < n] for n in range(len(named) + 1)]
        """For each number of arguments, the places and converters of those that hold numbers."""
        is_plain = cls._settle is Interned._settle and not cls._is_one_of_few
        is_string = [annotations[name] for name in cls.__match_args__[:1]] == [str]
        self.is_name = is_plain and is_string and not any(self.defaults[1:])
        """Whether a string alone makes a value, as it is."""


def _default(cls: type, name: str, field: Field) -> object:
    try:
        return field.convert(getattr(cls, name))
    except (AttributeError, TypeError):
        return _REQUIRED


def _resolved(annotation: object, scope: dict[str, Any]) -> object:
    if not isinstance(annotation, str):
        return annotation
    if annotation in _PLAIN_NAMES or annotation in scope:  # `eval` would show at start-up
        return _PLAIN_NAMES.get(annotation) or scope[annotation]
    if annotation.startswith("Sequence[") and annotation[9:-1].isidentifier():
        return Sequence[_resolved(annotation[9:-1], scope)]  # type: ignore[misc]
    try:
        return eval(annotation, _classes | scope)
    except NameError:
        return object


@dataclass_transform(eq_default=False)
class Interned:
    """Subclasses declare their fields as a dataclass does, and say how they are spelled."""

    __match_args__: ClassVar[tuple[str, ...]] = ()
    _instances: ClassVar[dict[Hashable, Entry]]
    _recent: ClassVar[Recent] = Recent()
    _layout: ClassVar[Layout | None]

    # Nesting, size when written out, and whether a recursive struct lies within.
    depth = 1
    weight = 1
    is_cyclic = False

    _is_lasting = False
    _is_one_of_few = False
    """Whether the class has so few values that any may last."""

    _identity: ClassVar[bytes | None] = None
    """What tells apart a value that its fields do not, in any process."""

    if TYPE_CHECKING:  # each instance has its own

        @property
        def _serial(self) -> int:
            """Greater for a younger value."""

        @property
        def _answers(self) -> dict[object, Any]:
            """What constraints and `memoized` functions have said of it, and what is made of it."""

    def __init_subclass__(cls) -> None:
        own = (name for name, kind in cls.__annotations__.items() if "ClassVar" not in str(kind))
        cls.__match_args__ = (*cls.__match_args__, *own)  # type: ignore[misc]
        cls._instances, cls._recent, cls._layout = {}, Interned._recent, None
        _classes.setdefault(cls.__name__, cls)

    if not TYPE_CHECKING:  # checkers are to see the constructor that the fields imply

        def __new__(cls, /, *args, **keywords):
            if not keywords and (recent := cls._recent.table()):
                try:
                    if known := recent.get(args):
                        found, numbers = known
                        for place, check in numbers:  # 3.0 equals 3, and is still wrong
                            check(args[place])
                        return found
                except TypeError:
                    pass
            return cls._intern(args, keywords)

    @classmethod
    def _intern(cls, args: tuple[Any, ...], keywords: dict[str, Any]) -> Self:
        layout, count = cls._layout, len(args)
        if layout is None:
            cls._recent = Recent()  # before the layout, which lets other threads fill it
            modules_in_use.update([base.__module__ for base in cls.__mro__])
            layout = cls._layout = Layout(cls)
        if keywords or count > len(layout.fields):
            rest = cls.__match_args__[count:]
            if not rest or keywords.keys() - rest:
                raise KindError(f"{cls.__name__} takes ({', '.join(cls.__match_args__)})")
            return cls(*args, *map(keywords.get, rest, layout.defaults[count:]))
        name = args[0] if layout.is_name and count == 1 else None
        if name.__class__ is str and 0 < len(name) < MAX_TYPE_PARTS:
            return cls._of_name(layout, name)
        found = cls._make(layout, args)
        if found.weight <= _RECENT_WEIGHT:
            try:  # noqa: SIM105 - `suppress` is slow
                cls._recent.add(args, (found, layout.numbers[count]))
            except TypeError:  # a list is no key
                pass
        return found

    @classmethod
    def _of_name(cls, layout: Layout, name: str) -> Self:
        """As `_make`, in a third of the time. Half of a shader's values are names."""
        key = (name, *layout.defaults[1:])
        found: Self | None = entry() if (entry := cls._instances.get(key)) else None
        if found is not None:
            return found
        fields = (self := _new(cls)).__dict__
        fields.update(layout.blank, weight=1 + len(name) // _CHARACTERS_PER_PART)
        fields[cls.__match_args__[0]] = name
        fields["_serial"], fields["_answers"] = next(_serials), {}
        return enter(cls._instances, key, self)

    @classmethod
    def _make(cls, layout: Layout, args: tuple[Any, ...]) -> Self:
        """Makes the value anew, and gives it up if there is one already."""
        self = _new(cls)
        fields = self.__dict__
        fields.update(layout.blank)
        for (name, convert), value in zip(layout.converters, args):
            try:
                fields[name] = convert(value)
            except TypeError:
                fields[name] = _REQUIRED
                self._refuse(layout, args)
        if len(args) < layout.required:
            self._refuse(layout, args)
        self._settle()
        key = (*fields.values(),)[: len(layout.fields)]
        home = self._measure(key)
        fields["_serial"], fields["_answers"] = next(_serials), {}
        if home is not None:
            return enter(home._answers, (cls, key), self)
        found = enter(cls._instances, key, self)
        if found is self and self._is_lasting:
            _lasting.append(self)
        return found

    @classmethod
    def _distinct(cls, identity: bytes, **fields: object) -> Self:
        """A value that is known by `identity`, so its fields may come later and lead back to it."""
        self = object.__new__(cls)
        self.__dict__.update(fields, is_cyclic=True, _identity=identity)
        self.__dict__.update(_serial=next(_serials), _answers={})
        return enter(cls._instances, identity, self)

    def _refuse(self, layout: Layout, args: tuple[Any, ...]) -> NoReturn:
        """Reports the first field that is missing or did not convert."""
        args += layout.defaults[len(args) :]
        place = next(n for n, each in enumerate(vars(self).values()) if each is _REQUIRED)
        owner = type(self).__name__
        name, value = self.__match_args__[place], args[place]
        if value is _REQUIRED:
            raise KindError(f"{owner} needs a value for '{name}'") from None
        if isinstance(value, Interned):  # text may cause this, and the class has better words
            self.__dict__.update(zip(self.__match_args__, args))
            with suppress(AttributeError, TypeError, ValueError):
                self._settle()
        wanted = layout.fields[place].summary
        raise KindError(f"'{name}' of {owner} must be {wanted}, not {brief(value)}") from None

    def _settle(self) -> None:
        """Checks the fields of a new instance and brings them into their one canonical form."""

    def _measure(self, settled: tuple[Any, ...]) -> Interned | None:
        """Notes the value's size, and whether it lasts. Gives its youngest part that does not."""
        depth, weight, cyclic, is_plain = 0, 1, False, True
        home, pending = None, [*settled]
        for part in filter(None, pending):
            kind = part.__class__
            if kind is tuple:
                pending += part
                weight += len(part) // _ITEMS_PER_PART
            elif kind is str:
                weight += len(part) // _CHARACTERS_PER_PART
                is_plain = False
            elif kind is int or not isinstance(part, Interned):
                is_plain = is_plain and part in _SMALL_NUMBERS
            else:
                if part.depth > depth:
                    depth = part.depth
                weight += part.weight
                if not part._is_lasting:
                    cyclic |= part.is_cyclic
                    if home is None or part._serial > home._serial:
                        home = part
        if depth >= MAX_NESTING:
            raise Mismatch(f"nesting exceeds the limit of {MAX_NESTING} levels")
        if weight > MAX_TYPE_PARTS:
            raise Mismatch(f"type or attribute exceeds the limit of {MAX_TYPE_PARTS} parts")
        fields = self.__dict__
        fields["weight"] = weight
        if depth:
            fields["depth"], fields["is_cyclic"] = depth + 1, cyclic
            if depth % _LINKS_FREED_AT_ONCE == _LINKS_FREED_AT_ONCE - 1:
                # Python 3.13 frees a chain by recursion in C. A cycle waits for the collector.
                fields["_itself"] = self
        if home is None and ((is_plain and weight <= _LASTING_WEIGHT) or self._is_one_of_few):
            fields["_is_lasting"] = len(_lasting) < _MAX_LASTING
        return home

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
    def parse(cls, p: Any) -> Self:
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
        from spvdialect.ir.pickling import reduce_interned  # it imports this module

        return reduce_interned(self)

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __copy__(self) -> Self:
        return self

    if not TYPE_CHECKING:  # a checker would take this as leave to assign anything

        def __setattr__(self, name, value):
            raise AttributeError(f"{type(self).__name__} is immutable; use replace()")
