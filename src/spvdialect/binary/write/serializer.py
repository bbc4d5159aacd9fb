"""From a `spirv.module` to a binary."""

from __future__ import annotations

from spvdialect.analysis import debug_names
from spvdialect.analysis.debug_names import entries
from spvdialect.binary.words import pack_string
from spvdialect.binary.write.functions import FunctionWriter
from spvdialect.binary.write.graphs import write_graph_op
from spvdialect.binary.write.module import ModuleWriter
from spvdialect.binary.write.sections import emit
from spvdialect.collector import collector_paused
from spvdialect.errors import Diagnostic, Mismatch
from spvdialect.ir.attributes import ArrayAttr, Attribute, IntegerAttr, StringAttr
from spvdialect.ir.core import Operation
from spvdialect.ir.stray_values import reporting_stray_values
from spvdialect_generated import spirv
from spvdialect_generated.spirv import opcodes as o


def serialize(op: Operation, *, verify: bool = True) -> bytes:
    """Writes a `spirv.module`, or a module that holds just one, in little-endian order.

    Pass `verify=False` only for IR that has been verified since it last changed.
    """
    module = only_spirv_module(op)
    with collector_paused(), reporting_stray_values(module):
        if verify:
            module.verify()
        if module.vce_triple is None:
            raise module.error("must have a 'vce_triple' attribute to be serializable")
        return _Serializer(ModuleWriter(module, module.vce_triple)).run()


def only_spirv_module(op: Operation) -> spirv.ModuleOp:
    if isinstance(op, spirv.ModuleOp):
        return op
    inside = (each for region in op.regions for block in region.blocks for each in block.ops)
    modules = [each for each in inside if isinstance(each, spirv.ModuleOp)]
    if len(modules) != 1:
        raise Diagnostic(op.location, f"expected one 'spirv.module' op, but found {len(modules)}")
    return modules[0]


def _items(attribute: Attribute | None) -> list[Attribute]:
    return list(attribute) if isinstance(attribute, ArrayAttr) else [attribute] if attribute else []


def _text(attribute: Attribute | None) -> str:
    if not isinstance(attribute, StringAttr):
        raise Mismatch(f"expected a string in its source information, but got {attribute}")
    return attribute.value


class _Serializer:
    def __init__(self, writer: ModuleWriter) -> None:
        self._writer = writer

    def run(self) -> bytes:
        module = self._writer.module
        ops = module.body.entry.ops
        op: Operation = module
        try:
            self._header(module)
            # Symbols first, so that they are declared in the order in which they stand.
            for op in sorted(ops, key=lambda op: "sym_name" not in op.signature.properties):
                self._member(op)
            op = module
            return self._writer.to_bytes()
        except Mismatch as mismatch:
            raise op.error(str(mismatch)) from None

    def _header(self, module: spirv.ModuleOp) -> None:
        writer = self._writer
        for capability in dict.fromkeys(writer.needs.capabilities):
            emit(writer.capabilities, o.OpCapability, [capability.value])
        for extension in dict.fromkeys(writer.needs.extensions):
            emit(writer.extensions, o.OpExtension, pack_string(extension))
        models = [module.addressing_model.value, module.memory_model.value]
        emit(writer.memory_model, o.OpMemoryModel, models)
        for source in _items(module.attributes.get(debug_names.SOURCES)):
            self._source(source)
        for key, section, opcode in (
            (debug_names.SOURCE_EXTENSIONS, writer.sources, o.OpSourceExtension),
            (debug_names.PROCESSES, writer.processes, o.OpModuleProcessed),
        ):
            for text in _items(module.attributes.get(key)):
                emit(section, opcode, pack_string(_text(text)))

    def _source(self, source: Attribute) -> None:
        writer, fields = self._writer, entries(source)
        language, version = (
            spirv.SourceLanguage.named(_text(fields.get("language"))),
            fields.get("version"),
        )
        words = [
            language.value,
            *(writer.literals(version) if isinstance(version, IntegerAttr) else [0]),
        ]
        texts = [pack_string(_text(text)) for text in _items(fields.get("text"))]
        if "file" in fields or texts:
            words.append(writer.string_id(_text(fields.get("file"))))
        emit(writer.sources, o.OpSource, words + (texts[0] if texts else []))
        for text in texts[1:]:
            emit(writer.sources, o.OpSourceContinued, text)

    def _member(self, op: Operation) -> None:
        writer = self._writer
        match op:
            case spirv.FuncOp():
                FunctionWriter(writer, op).run()
            case _ if "dataflow" in op.traits:
                write_graph_op(writer, op)
            case spirv.GlobalExtInstOp():
                self._extended(op)
            case spirv.EntryPointOp():
                name = op.fn if op.entry_name is None else op.entry_name
                words = [
                    op.execution_model.value,
                    writer.static(op.attributes["fn"]),
                    *pack_string(name),
                ]
                emit(
                    writer.entry_points,
                    o.OpEntryPoint,
                    words + writer.statics(op.attributes["interface"]),
                )
            case spirv.ExecutionModeOp() | spirv.ExecutionModeIdOp():
                values = writer.statics if "takes_ids" in op.traits else writer.literals
                words = [writer.static(op.attributes["fn"]), op.execution_mode.value]
                emit(writer.modes, op.opcode or 0, words + values(op.attributes["values"]))
            case _ if "sym_name" in op.signature.properties:
                writer.symbol_id(op)
            case _ if "declaration" in op.traits:
                writer.ids[op.result]
            case _:
                emit(self._section_of(op), op.opcode or 0, op.encode(writer))

    def _extended(self, op: spirv.GlobalExtInstOp) -> None:
        writer = self._writer
        writer.declare_ids_in(writer.decorations_of(op))
        head, (opcode, words) = [writer.types[op.type], writer.symbol_id(op)], writer.extended(op)
        # One that follows a function may refer to it, so it has to stay there.
        emit(writer.functions or writer.prototypes or writer.declarations, opcode, head + words)
        writer.annotate(head[1], op)

    def _section_of(self, op: Operation) -> list[int]:
        writer = self._writer
        sections = {
            "with_capabilities": writer.capabilities,
            "with_extensions": writer.extensions,
            "with_memory_model": writer.memory_model,
            "with_entry_points": writer.entry_points,
        }
        for trait in op.traits & sections.keys():
            return sections[trait]
        raise Mismatch("cannot stand outside a function")
