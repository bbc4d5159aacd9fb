"""The modules that are linked: copies of the inputs, each with a name for errors."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

from spvdialect.binary.read.deserializer import deserialize
from spvdialect.binary.write.serializer import only_spirv_module
from spvdialect.dialects import spirv
from spvdialect.errors import Diagnostic, Error, KindError
from spvdialect.ir.core import Operation
from spvdialect.ir.misuse import brief
from spvdialect.text.parser import parse

Input: TypeAlias = Operation | bytes | str


class Unit(NamedTuple):
    name: str
    module: spirv.ModuleOp


def read_units(inputs: Iterable[Input]) -> list[Unit]:
    if isinstance(inputs, Input) or not isinstance(inputs, Iterable):
        raise KindError(f"`link` takes a list of modules, not {brief(inputs)}")
    modules = [_read(each, f"<module {number}>") for number, each in enumerate(inputs, 1)]
    if not modules:
        raise Error("there is nothing to link")
    names = [module.location.file or "<" for module in modules]
    return [
        Unit(name if name[0] != "<" and names.count(name) == 1 else _numbered(name, number), module)
        for number, (name, module) in enumerate(zip(names, modules), 1)
    ]


def _numbered(file: str, number: int) -> str:
    return f"module {number}" + f" ({file})" * (file[0] != "<")


def _read(given: Input, filename: str) -> spirv.ModuleOp:
    if isinstance(given, Operation):
        module = only_spirv_module(given).clone()
    elif isinstance(given, str):
        module = only_spirv_module(parse(given, filename=filename)).detach()
    else:
        module = deserialize(given, filename=filename)
    module.verify()
    return module


class Homes(dict[Operation, Unit]):
    """The unit that each module-level op came from."""

    def __init__(self, units: Sequence[Unit]) -> None:
        super().__init__({op: unit for unit in units for op in unit.module.body.entry})
        self.units = units

    def clash(self, first: Operation, second: Operation, message: str) -> Diagnostic:
        note = first.location, f"see {self[first].name} here"
        return Diagnostic(second.location, message, [note])

    def both(self, first: Operation, second: Operation) -> str:
        one, other = self[first].name, self[second].name
        return f"twice in {one}" if one == other else f"in both {one} and {other}"
