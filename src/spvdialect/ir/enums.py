"""The bases of generated enums. A case is an attribute as it stands: `StorageClass.Function`."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeVar

from spvdialect.errors import KindError, Mismatch, MisuseError
from spvdialect.ir.attributes import Attribute
from spvdialect.ir.availability import ALWAYS, Availability
from spvdialect.ir.interned import Layout
from spvdialect.ir.lazy import cached_property
from spvdialect.ir.misuse import brief
from spvdialect.ir.strings import quote_if_needed

_availability = cache(Availability)


def _may_have_more() -> bool:
    """Loads the installed packages of dialects, which may add cases."""
    from spvdialect.ir.registry import load_entry_points  # it imports this module

    return load_entry_points()


class Case:
    """One case in an enum's class body. `parameters` are the kinds of what follows it.

    `needs` are the arguments of its `Availability`, which is made only for those who ask.
    """

    __slots__ = ("value", "spelling", "aliases", "parameters", "needs", "attribute")

    def __init__(
        self,
        value: int,
        spelling: str = "",
        *,
        aliases: tuple[str, ...] = (),
        parameters: tuple[str, ...] = (),
        needs: tuple[Any, ...] = (),
    ) -> None:
        self.value = value
        self.spelling = self.attribute = spelling
        self.aliases = aliases
        self.parameters = parameters
        self.needs = needs

    @property
    def availability(self) -> Availability:
        return _availability(*self.needs) if self.needs else ALWAYS

    def __get__(self, instance: object, owner: type[E]) -> E:
        """Makes the case when it is first asked for, and leaves it in its own place."""
        case = owner(self.value)
        setattr(owner, self.attribute, case)
        return case


class Enum(Attribute):
    """One of a set of named numbers."""

    value: int

    _mnemonic: ClassVar[str]
    _mnemonic_inside: ClassVar[bool]
    _integer_type: ClassVar[str]
    _cases: ClassVar[dict[int, Case]]
    _values: ClassVar[dict[str, int]]
    _is_one_of_few = True

    def __init_subclass__(
        cls, mnemonic: str = "", integer_type: str = "", mnemonic_inside: bool = False, **more: Any
    ) -> None:
        super().__init_subclass__()
        cls._mnemonic = mnemonic
        cls._mnemonic_inside = mnemonic_inside
        cls._integer_type = integer_type
        cases, values = {}, {}
        for name, case in vars(cls).items():
            if type(case) is Case:
                case.attribute, case.spelling = name, case.spelling or name
                cases[case.value], values[case.spelling] = case, case.value
                for alias in case.aliases:
                    values.setdefault(alias, case.value)
        cls._cases, cls._values = cases, values

    if not TYPE_CHECKING:

        def __new__(cls, value):
            if value.__class__ is int:
                try:
                    return cls._instances[value,]() or cls._make(_LAYOUT, (value,))
                except KeyError:
                    pass
            return cls._make(_LAYOUT, (value,))

    @classmethod
    def extend(cls, case: Case) -> Self:
        """Adds a case, as a user's generated package does for a vendor's capability."""
        names = (case.spelling, *case.aliases)
        known = cls._cases.get(case.value, case)
        if known.spelling != case.spelling or any(
            cls._values.get(name, case.value) != case.value for name in names
        ):
            raise MisuseError(f"{cls.__name__} has another case named {names[0]} or {case.value}")
        cls._cases[case.value] = case
        cls._values.update(dict.fromkeys(names, case.value))
        if not hasattr(cls, case.spelling):
            setattr(cls, case.spelling, case)
        return cls(case.value)

    def _settle(self) -> None:
        if self.value not in self._cases and not (_may_have_more() and self.value in self._cases):
            raise Mismatch(f"{self.value} is no {type(self).__name__}")

    @classmethod
    def all(cls) -> list[Self]:
        return [cls(value) for value in tuple(cls._cases)]

    @classmethod
    def named(cls, name: str) -> Self:
        """The case with this spelling or alias."""
        if name not in cls._values and not (_may_have_more() and name in cls._values):
            raise Mismatch(f"'{name}' is no {cls.__name__}")
        return cls(cls._values[name])

    @cached_property
    def name(self) -> str:
        return self._cases[self.value].spelling

    @cached_property
    def bare(self) -> str:
        """The name as a keyword, or in quotes where it cannot be one."""
        return self.name if isinstance(self, Flags) else quote_if_needed(self.name)

    @cached_property
    def parameters(self) -> tuple[str, ...]:
        """The kinds of the operands that follow this value in a binary."""
        return self._cases[self.value].parameters

    @property
    def availability(self) -> list[Availability]:
        """What a module needs in order to use this value: all of these."""
        return [self._cases[self.value].availability]

    @classmethod
    def parse(cls, p: Any) -> Self:
        case: Self = p.bracketed_enum(cls)
        return case

    def spell(self) -> str:
        if self._integer_type:
            return f"{self.value} : {self._integer_type}"
        if self._mnemonic_inside:
            return f"#{self._mnemonic.replace('.', '<', 1)} {self.bare}>"
        return f"#{self._mnemonic}<{self.bare}>"


E = TypeVar("E", bound=Enum)


_LAYOUT = Layout(Enum)


class Flags(Enum):
    """Any union of a set of named bits."""

    _separator: ClassVar[str]

    def __init_subclass__(cls, separator: str = "|", **more: Any) -> None:
        super().__init_subclass__(**more)
        cls._separator = separator

    def _settle(self) -> None:
        if self._unknown_bits():
            _may_have_more()
        if unknown := self._unknown_bits():
            raise Mismatch(f"{type(self).__name__} has no bit {unknown & -unknown:#x}")

    def _unknown_bits(self) -> int:
        unknown = self.value
        for bits in tuple(self._cases):
            unknown &= ~bits
        return unknown

    @classmethod
    def named(cls, name: str) -> Self:
        value = 0
        for flag in name.replace(",", "|").split("|") if name else ():
            value |= super().named(flag.strip()).value
        return cls(value)

    @cached_property
    def flags(self) -> tuple[Self, ...]:
        """The single bits that are set, lowest first."""
        bits = (1 << n for n in range(self.value.bit_length()))
        return tuple(type(self)(bit) for bit in bits if self.value & bit)

    @cached_property
    def name(self) -> str:
        if self.value in self._cases:
            return self._cases[self.value].spelling
        names, rest = [], self.value
        for bits, case in reversed([*self._cases.items()]):  # as in MLIR, groups come first
            if bits.bit_count() > 1 and not bits & ~rest:
                names.append(case.spelling)
                rest &= ~bits
        return self._separator.join(names + [flag.name for flag in self.flags if flag.value & rest])

    @cached_property
    def parameters(self) -> tuple[str, ...]:
        return tuple(kind for flag in self.flags for kind in self._cases[flag.value].parameters)

    @property
    def availability(self) -> list[Availability]:
        return [self._cases[flag.value].availability for flag in self.flags]

    def __or__(self, other: Self) -> Self:
        return type(self)(self.value | self._bits_of(other))

    def __and__(self, other: Self) -> Self:
        return type(self)(self.value & self._bits_of(other))

    def __contains__(self, other: Self) -> bool:
        bits = other.value if other.__class__ is self.__class__ else self._bits_of(other)
        return not bits & ~self.value

    def _bits_of(self, other: Self) -> int:
        if other.__class__ is not self.__class__:
            raise KindError(f"{type(self).__name__} does not combine with {brief(other)}")
        return other.value
