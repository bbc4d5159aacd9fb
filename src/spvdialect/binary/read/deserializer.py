"""From a binary to a `spirv.module`."""

from __future__ import annotations

from itertools import islice
from typing import TYPE_CHECKING

from spvdialect.analysis import debug_names
from spvdialect.analysis.decorations import EXACT_BLOCKS, implied_blocks
from spvdialect.binary.read import graphs as graph_reader
from spvdialect.binary.read.functions import read_function
from spvdialect.binary.read.imports import Imports
from spvdialect.binary.read.module import ModuleReader
from spvdialect.binary.read.outline import Outline, instruction_class
from spvdialect.binary.read.raw import extended_words, set_name
from spvdialect.binary.read.stream import Stream
from spvdialect.collector import collector_paused
from spvdialect.errors import Mismatch
from spvdialect.ir.attributes import ArrayAttr, Attribute, DictionaryAttr, StringAttr, unit
from spvdialect.ir.core import Operation, Region
from spvdialect.ir.types import Type
from spvdialect.types.spirv import PointerType
from spvdialect_generated import spirv
from spvdialect_generated.spirv import opcodes as o

if TYPE_CHECKING:
    from typing_extensions import Buffer


def deserialize(data: Buffer, *, filename: str = "<binary>") -> spirv.ModuleOp:
    """Reads a SPIR-V binary in either byte order from any bytes-like object, without verifying."""
    with collector_paused():
        return _Deserializer(ModuleReader(Outline(Stream(data, filename)))).run()


class _Deserializer:
    def __init__(self, reader: ModuleReader) -> None:
        self._reader = reader
        self._outline = reader.outline
        self._stream = reader.stream
        self._inlined: set[int] = set()

    def run(self) -> spirv.ModuleOp:
        module = self._module()
        for id in self._outline.types:
            self._reader.types[id]
        entry_points = [self._entry_point(at) for at in self._outline.header[o.OpEntryPoint]]
        header = self._outline.header
        for at in header[o.OpGraphEntryPointARM]:
            entry_points.append(self._located(graph_reader.read_entry_point(self._reader, at), at))
        modes = [
            self._mode(at) for at in sorted(header[o.OpExecutionMode] + header[o.OpExecutionModeId])
        ]
        body = module.body.entry
        for op in (*self._body(), *entry_points, *modes):
            body.append(op)
        module.attributes |= self._reader.types.module_attributes() | self._source_information()
        if implied_blocks(module):
            module.attributes[EXACT_BLOCKS] = unit
        return module

    def _located(self, op: Operation, offset: int) -> Operation:
        op.origin, op.position = self._outline.lines.get(offset, self._stream), offset
        return op

    def _strings(self, opcode: int) -> list[StringAttr]:
        strings = []
        for offset in self._outline.header[opcode]:
            with self._reader.reading(offset):
                strings.append(self._reader.string())
        return strings

    def _module(self) -> spirv.ModuleOp:
        reader, header = self._reader, self._outline.header
        capabilities = []
        for offset in header[o.OpCapability]:
            with reader.reading(offset):
                capabilities.append(reader.enum(spirv.Capability))
        extensions = [name.value for name in self._strings(o.OpExtension)]
        needs = spirv.VerCapExtAttr(self._stream.version, capabilities, extensions)
        models = header[o.OpMemoryModel]
        if len(models) != 1:
            offset = models[1] if models else len(self._stream.words)
            raise self._stream.error(offset, "a module needs exactly one OpMemoryModel")
        with reader.reading(models[0]):
            addressing, memory = reader.enum(spirv.AddressingModel), reader.enum(spirv.MemoryModel)
        module = spirv.ModuleOp(addressing, memory, needs)
        self._located(module, models[0])
        return module

    def _source_information(self) -> dict[str, Attribute]:
        reader = self._reader
        sources: list[tuple[dict[str, Attribute], list[Attribute]]] = []
        for offset in self._outline.header[o.OpSource]:
            with reader.reading(offset):
                if self._stream.opcode(offset) == o.OpSource:
                    sources.append((self._source(), []))
                if reader.has_more():
                    if not sources:
                        raise Mismatch("follows no OpSource")
                    sources[-1][1].append(reader.string())
        for source, texts in sources:
            if texts:
                source["text"] = texts[0] if len(texts) == 1 else ArrayAttr(texts)
        found: dict[str, list[Attribute]] = {
            debug_names.SOURCES: [DictionaryAttr.of(source) for source, _ in sources],
            debug_names.SOURCE_EXTENSIONS: [*self._strings(o.OpSourceExtension)],
            debug_names.PROCESSES: [*self._strings(o.OpModuleProcessed)],
        }
        return {key: ArrayAttr(values) for key, values in found.items() if values}

    def _source(self) -> dict[str, Attribute]:
        reader = self._reader
        language = StringAttr(reader.enum(spirv.SourceLanguage).name)
        source: dict[str, Attribute] = {"language": language, "version": reader.literal()}
        if reader.has_more():
            source["file"] = reader.static()
        return source

    def _entry_point(self, offset: int) -> Operation:
        reader = self._reader
        with reader.reading(offset) as words:
            model, function = reader.enum(spirv.ExecutionModel), reader.symbol_of(next(words))
            name, interface = reader.string().value, [reader.symbol_of(id) for id in words]
        op = spirv.EntryPointOp(model, function, interface, None if name == function else name)
        return self._located(op, offset)

    def _mode(self, offset: int) -> Operation:
        reader = self._reader
        op: Operation
        with reader.reading(offset) as words:
            function, mode = reader.symbol_of(next(words)), reader.enum(spirv.ExecutionMode)
            if self._stream.opcode(offset) == o.OpExecutionMode:
                op = spirv.ExecutionModeOp(function, mode, list(words))
            else:
                op = spirv.ExecutionModeIdOp(function, mode, reader.statics())
        return self._located(op, offset)

    def _body(self) -> list[Operation]:
        """Whether a constant needs a symbol is known only once all that may use it is read."""
        reader, ops, undecided = self._reader, dict[int, Operation](), dict[int, int]()
        functions = self._outline.functions
        for id, offset in sorted(self._outline.body, key=lambda entry: entry[0] in functions):
            op = None
            if id not in self._outline.constants:
                with reader.reading(offset):
                    op = self._declaration(id, offset)
                    reader.words = iter(())
            if op:
                ops[offset] = self._located(op, offset)
            else:
                undecided[id] = offset
        pending = [
            id
            for id in undecided
            if id in reader.symbols or not (id in self._inlined or reader.plain_constant(id))
        ]
        while pending:
            known = len(reader.symbols)
            for id in pending:
                offset = undecided.pop(id)
                with reader.reading(offset):
                    ops[offset] = self._located(self._global(id), offset)
                    reader.words = iter(())
            newest = islice(reversed(reader.symbols), len(reader.symbols) - known)
            pending = [id for id in newest if id in undecided]
        return [ops[offset] for offset in sorted(ops)]

    def _declaration(self, id: int, offset: int) -> Operation | None:
        reader, opcode = self._reader, self._stream.opcode(offset)
        if not id:
            kind = instruction_class(opcode)
            if "module_level" not in kind.traits:
                raise Mismatch("cannot stand outside a function")
            return kind.decode(reader, ())
        op = self._symbol(id, opcode)
        if op:
            reader.annotate(op, id, reader.symbol_of(id))
        return op

    def _symbol(self, id: int, opcode: int) -> Operation | None:
        """The op for an id that always has a symbol."""
        reader = self._reader
        match opcode:
            case o.OpFunction:
                return read_function(reader, id, self._inlined)
            case o.OpGraphARM:
                return graph_reader.read_graph(reader, id, self._inlined)
            case o.OpSpecConstant | o.OpSpecConstantTrue | o.OpSpecConstantFalse:
                return spirv.SpecConstantOp(reader.symbol_of(id), reader.read_constant(id))
            case o.OpVariable | o.OpUntypedVariableKHR:
                read = self._variable
            case o.OpSpecConstantComposite | o.OpSpecConstantCompositeReplicateEXT:
                read = self._spec_composite
            case o.OpExtInst | o.OpExtInstWithForwardRefsKHR:
                read = self._extended
            case _:
                return None
        with reader.reading(reader.offset_of(id), 2):
            return read(opcode, reader.symbol_of(id), reader.type_of(id))

    def _variable(self, opcode: int, symbol: str, type: Type) -> Operation:
        reader, op = self._reader, spirv.GlobalVariableOp(symbol, type)
        storage = reader.enum(spirv.StorageClass)
        if not isinstance(type, PointerType) or type.storage_class is not storage:
            raise Mismatch(f"needs a pointer into {storage.name}, not '{type}'")
        if opcode == o.OpUntypedVariableKHR and reader.has_more():
            op.data_type = reader.types[next(reader.words)]
        if reader.has_more():
            id = next(reader.words)
            given, wanted = reader.type_of(id), op.data_type or type.pointee
            if reader.plain_constant(id) and given is not wanted:  # it may keep no type in the IR
                raise Mismatch(f"needs an initializer of type '{wanted}', but has '{given}'")
            # Workgroup memory takes no other initializer, not even a zero.
            is_null = reader.opcode_of(id) == o.OpConstantNull and reader.plain_constant(id)
            op.initializer = spirv.NullConstantAttr() if is_null else reader.part(id)
        return op

    def _spec_composite(self, opcode: int, symbol: str, type: Type) -> Operation:
        reader = self._reader
        if opcode == o.OpSpecConstantComposite:
            parts = ArrayAttr(reader.parts_of(type))
            return spirv.SpecConstantCompositeOp(symbol, type, parts)
        return spirv.EXTSpecConstantCompositeReplicateOp(
            symbol, type, reader.part_of(type, next(reader.words))
        )

    def _extended(self, opcode: int, symbol: str, type: Type) -> Operation:
        reader = self._reader
        name, number = set_name(reader, next(reader.words)), next(reader.words)
        reader.value_of = Imports(reader)  # only to word the error for an id that is not static
        words, _ = extended_words(reader, name, number)
        return spirv.GlobalExtInstOp(symbol, name, number, words, type, opcode != o.OpExtInst)

    def _global(self, id: int) -> Operation:
        reader, imports = self._reader, Imports(self._reader)
        value = imports.block.append(imports.definition(id)).result
        imports.block.append(spirv.YieldOp(value))
        op = spirv.GlobalOp(reader.symbol_of(id), value.type, Region([imports.block]))
        reader.annotate(op, id, op.sym_name)
        return op
