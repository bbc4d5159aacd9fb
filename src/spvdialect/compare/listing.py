"""Lists the items of a module that was read from a binary."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping

from spvdialect.analysis import debug_names
from spvdialect.analysis.decorations import from_attributes, is_decoration
from spvdialect.analysis.flow import ARGUMENT_ATTRS
from spvdialect.analysis.layout import number
from spvdialect.analysis.visibility import entry_name
from spvdialect.binary.reader import SIGNED_IDS
from spvdialect.compare.items import Item, Line, Mention
from spvdialect.compare.spelling import NOTHING, Phrase, Speller, enclosed, hole, joined, phrase
from spvdialect.dialects import spirv
from spvdialect.ir.attributes import ArrayAttr, Attribute, StringAttr
from spvdialect.ir.core import Block, Operation, Value
from spvdialect.ir.functions import attributes_at, function_type_of
from spvdialect.ir.strings import quote
from spvdialect.ir.symbols import symbol_in, symbol_name
from spvdialect.recursion import recursive
from spvdialect.reflection.interface import storage_class
from spvdialect.types.spirv_constants import wrapped_op
from spvdialect.types.spirv_struct import StructType
from spvdialect_generated.spirv.enums import Decoration, StorageClass

_LONGEST_INLINE_CONSTANT = 100
_UNSEEN_STORAGE = (StorageClass.Private, StorageClass.Workgroup, StorageClass.Function)
_SAID_ELSEWHERE = ("sym_name", "type", "function_type", "arg_attrs", "res_attrs")
_SOURCE_INFORMATION = (debug_names.SOURCES, debug_names.SOURCE_EXTENSIONS, debug_names.PROCESSES)


def list_items(module: spirv.ModuleOp, with_debug_names: bool) -> list[Item]:
    return _Lister(module, with_debug_names).run()


def _line(*parts: str | Phrase, defined: int = 0, depth: int = 0, comment: str = "") -> Line:
    return Line(*phrase(*parts), defined, depth, comment)


class _Lister:
    def __init__(self, module: spirv.ModuleOp, with_debug_names: bool) -> None:
        self._module = module
        self._with_names = with_debug_names
        self._spell = Speller(module, self._refer, with_debug_names)
        self._items: list[Item] = []
        self._declared: dict[Operation | StructType, Item] = {}
        self._unwritten: list[Operation | StructType] = []
        self._constants: dict[Phrase, Item] = {}
        self._operands: dict[Value, Phrase] = {}
        self._listers: dict[str, list[spirv.EntryPointOp]] = defaultdict(list)

    def run(self) -> list[Item]:
        self._items += self._header()
        ops = self._module.body.entry.ops
        entries = [op for op in ops if isinstance(op, spirv.EntryPointOp)]
        for entry in sorted(entries, key=_role):
            self._item_for(entry)
            for name in dict.fromkeys(entry.interface):
                self._listers[name].append(entry)
        for op in ops:
            if isinstance(op, spirv.GlobalOp):
                self._global(op)
            else:
                self._item_for(op)
        for source in self._unwritten:
            if isinstance(source, StructType):
                self._write_struct(self._declared[source], source)
            elif "function" in source.traits:
                self._write_function(self._declared[source], source)
            else:
                self._write_declaration(self._declared[source], source)
        _spread_interface(self._items)
        return self._items

    def _header(self) -> Iterator[Item]:
        module, needs = self._module, self._module.vce_triple
        facts = [f"memory model {module.addressing_model.name} {module.memory_model.name}"]
        if needs is not None:
            facts.append("version {}.{}".format(*needs.version))
            facts += sorted({f"capability {each.name}" for each in needs.capabilities})
            facts += sorted({f"extension {quote(each)}" for each in needs.extensions})
        lines = [Line("module"), *[Line(fact, depth=1) for fact in facts]]
        yield Item("module", "interface", role="module", lines=lines)
        for key in _SOURCE_INFORMATION if self._with_names else ():
            said = module.attributes.get(key)
            for each in said if isinstance(said, ArrayAttr) else ():
                yield Item("other", lines=[Line(f"{key} {each}")])

    # What stands for a struct, a symbol or a value.

    def _refer(self, target: StructType | str) -> Phrase:
        source = symbol_in(self._module, target) if isinstance(target, str) else target
        if source is None:
            raise self._module.error(f"has no symbol '{target}'")
        if isinstance(source, spirv.GlobalOp):
            return self._global(source)
        return hole(self._item_for(source))

    def _item_for(self, source: Operation | StructType) -> Item:
        """Its lines come later, so items may mention each other."""
        if source not in self._declared:
            if isinstance(source, StructType):
                item = Item("struct", debug_name=debug_names.struct_names(self._module, source)[0])
            else:
                item = _empty_item(source)
            self._declared[source] = item
            self._items.append(item)
            self._unwritten.append(source)
        return self._declared[source]

    def _global(self, op: spirv.GlobalOp) -> Phrase:
        """Whether a constant has a symbol depends on what else uses it, so it must not show."""
        (value,) = op.body.entry.terminator.operands
        if value not in self._operands:
            self._operands[value] = self._constant(value, op)
        return self._operands[value]

    def _operand(self, value: Value) -> Phrase:
        op = value.owner
        if not isinstance(op, Operation) or "declaration" not in op.traits:
            return hole(value)
        if value not in self._operands:
            self._operands[value] = self._constant(value, op)
        return self._operands[value]

    @recursive
    def _constant(self, value: Value, named: Operation) -> Phrase:
        """A short one is spelled where it is used, and any other is an item."""
        op = value.owner
        assert isinstance(op, Operation)
        if isinstance(op, spirv.AddressOfOp | spirv.ReferenceOfOp | spirv.TypeIdOp):
            return joined(self._spell(op.attributes[key]) for key in op.signature.properties)
        notes = self._notes(named)
        if isinstance(op, spirv.ConstantOp):
            said = self._spell.constant(op.value, value.type)
        elif isinstance(op, spirv.StringOp):
            said = self._spell(op.attributes["value"])
        elif isinstance(op, spirv.UndefOp):
            said = phrase(self._spell(value.type), " undef")
        elif isinstance(op, spirv.SpecConstantOperationOp):
            said = phrase("SpecConstantOperation ", self._instruction(wrapped_op(op), []))
        else:
            said = self._instruction(op, [])
        is_plain = isinstance(op, spirv.ConstantOp | spirv.StringOp | spirv.UndefOp)
        if is_plain and not notes and len(said.text) <= _LONGEST_INLINE_CONSTANT:
            return said
        said = phrase(said, enclosed(" {", notes, "}"))
        if said not in self._constants or "pure" not in op.traits:
            item = self._constants[said] = _empty_item(named)
            item.lines.append(_line(hole(item), " = ", said))
            self._items.append(item)
        return hole(self._constants[said])

    # Instructions.

    def _notes(self, op: Operation) -> list[Phrase]:
        """Its decorations, and its name if that counts."""
        own = op.signature.properties
        if not op.attributes.keys() - own and "sym_name" not in own:
            return []
        skipped = [key for key in own if "sym_name" not in own or not is_decoration(key)]
        notes = self._spell.decorations(from_attributes(op.attributes, skipped))
        if SIGNED_IDS in op.attributes:
            notes.append(phrase(f"{SIGNED_IDS} = ", self._spell(op.attributes[SIGNED_IDS])))
        label = _string(op.attributes.get(debug_names.LABEL))
        return notes + self._named(debug_names.name_of(op)) + self._named(label, "label")

    def _named(self, name: str | None, key: str = "name") -> list[Phrase]:
        return [Phrase(f"{key} = {quote(name)}")] if name and self._with_names else []

    def _properties(self, op: Operation) -> Iterator[Phrase]:
        is_symbol = "sym_name" in op.signature.properties
        for key in op.signature.properties:
            value = op.attributes.get(key)
            is_shown = not (is_symbol and (key in _SAID_ELSEWHERE or is_decoration(key)))
            if is_shown and value is not None and value is not op.signature.defaults.get(key):
                yield phrase(f"{key} = ", self._spell(value))

    def _instruction(self, op: Operation, notes: list[Phrase]) -> Phrase:
        edges = op.edges if op.successors else []
        count = len(op.operands) - sum(len(values) for _, values in edges)
        parts = [*map(self._operand, op.operands[:count])]
        if op.signature.variable_groups > 1:
            parts = [
                phrase("(", joined(map(self._operand, group)), ")") for group in op.operand_groups
            ]
        for block, values in edges:
            parts.append(phrase(hole(block), enclosed("(", map(self._operand, values), ")")))
        types = [self._spell(result.type) for result in op.results]
        if "sym_name" in op.attributes and "type" in op.attributes:
            types.append(self._spell(op.attributes["type"]))
        return phrase(
            op.name.removeprefix("spirv.").removeprefix("mlir."),
            enclosed(" ", parts),
            enclosed(" {", [*self._properties(op), *notes], "}"),
            enclosed(" : ", types),
        )

    # Items.

    def _write_declaration(self, item: Item, op: Operation) -> None:
        if isinstance(op, spirv.EntryPointOp):
            stage, name = op.execution_model.name, quote(entry_name(op))
            item.lines.append(_line(f"EntryPoint {stage} {name} ", self._refer(op.fn)))
        elif isinstance(op, spirv.ExecutionModeOp | spirv.ExecutionModeIdOp):
            values = op.attributes["values"]
            assert isinstance(values, ArrayAttr)
            head = phrase(op.name.removeprefix("spirv."), " ", self._refer(op.fn))
            operands = enclosed(" ", map(self._spell, values))
            item.lines.append(_line(head, " ", op.execution_mode.name, operands))
        elif (name_ := symbol_name(op)) is None:
            item.lines.append(_line(self._instruction(op, self._notes(op))))
        else:
            said = self._instruction(op, self._notes(op))
            item.lines.append(_line(hole(item), " = ", said))
            for entry in self._listers[name_]:
                stage, name = entry.execution_model.name, quote(entry_name(entry))
                item.lines.append(Line(f"in the interface of {stage} {name}", depth=1))

    def _write_struct(self, item: Item, struct: StructType) -> None:
        notes = self._spell.decorations(struct.decorations) + self._spell.notes(struct)
        notes += self._named(item.debug_name)
        item.lines.append(_line(hole(item), " = struct", enclosed(" {", notes, "}")))
        for index, name in enumerate(debug_names.struct_names(self._module, struct)[1]):
            offset = struct.offset(index)
            notes = [Phrase(f"{Decoration.Offset.name}({offset})")] * (offset is not None)
            notes += self._spell.decorations(struct.decorations_of(index)) + self._named(name)
            type, comment = self._spell(struct.members[index]), "" if self._with_names else name
            item.lines.append(
                _line(type, enclosed(" {", notes, "}"), depth=1, comment=comment or "")
            )

    def _write_function(self, item: Item, op: Operation) -> None:
        type, blocks = function_type_of(op), op.regions[0].blocks
        arguments = blocks[0].arguments if blocks else []
        parameters = []
        for index, input in enumerate(type.inputs):
            attributes = attributes_at(op, "arg_attrs", index).mapping
            if arguments:
                parameters.append(self._argument(item, arguments[index], attributes))
            else:
                parameters.append(phrase(self._spell(input), self._argument_notes(attributes)))
        head = phrase(op.name.removeprefix("spirv."), " ", hole(item), "(", joined(parameters), ")")
        results = enclosed(" -> ", map(self._spell, type.results))
        notes = enclosed(" {", [*self._properties(op), *self._notes(op)], "}")
        item.lines.append(_line(head, results, notes, defined=len(head.mentions)))
        self._write_blocks(item, blocks, 1)
        _order_variables(item)

    def _argument(self, item: Item, value: Value, attributes: Mapping[str, Attribute]) -> Phrase:
        if name := _string(attributes.get(debug_names.NAME)):
            item.local_names[value] = name
        return phrase(hole(value), ": ", self._spell(value.type), self._argument_notes(attributes))

    def _argument_notes(self, attributes: Mapping[str, Attribute]) -> Phrase:
        name = self._named(_string(attributes.get(debug_names.NAME)))
        return enclosed(" {", self._spell.decorations(from_attributes(attributes)) + name, "}")

    @recursive
    def _write_blocks(self, item: Item, blocks: list[Block], depth: int) -> None:
        for block in blocks:
            if block is not blocks[0] or (block.arguments and depth > 1):
                item.lines.append(self._label(item, block, depth - 1))
            for op in block.ops:
                if "declaration" not in op.traits:
                    self._write_op(item, op, depth)

    def _label(self, item: Item, block: Block, depth: int) -> Line:
        said = block.terminator.attributes.get(ARGUMENT_ATTRS)
        every = dict(zip(block.arguments, said)) if isinstance(said, ArrayAttr) else {}
        arguments = [
            self._argument(item, each, debug_names.entries(every.get(each)))
            for each in block.arguments
        ]
        label = phrase(hole(block), enclosed("(", arguments, ")"), ":")
        return _line(label, defined=len(label.mentions), depth=depth)

    def _write_op(self, item: Item, op: Operation, depth: int) -> None:
        results = enclosed("", map(hole, op.results), " = ") if op.results else NOTHING
        said = self._instruction(op, self._notes(op))
        line = _line(results, said, " {" * bool(op.regions), defined=len(op.results), depth=depth)
        if op.results and (name := debug_names.name_of(op)):
            item.local_names[op.results[0]] = name
        (item.variables if "variable" in op.traits else item.lines).append(line)
        for region in op.regions:
            self._write_blocks(item, region.blocks, depth + 1)
            item.lines.append(Line("}" if region is op.regions[-1] else "} {", depth=depth))


def _string(attribute: Attribute | None) -> str | None:
    return attribute.value if isinstance(attribute, StringAttr) else None


def _empty_item(op: Operation) -> Item:
    role = _role(op) or None
    is_seen = role is not None
    if isinstance(op, spirv.GlobalVariableOp):
        kind, is_seen = "variable", is_seen or storage_class(op) not in _UNSEEN_STORAGE
    elif "function" in op.traits:
        return Item("function", "functions", debug_names.name_of(op), role)
    elif isinstance(op, spirv.EntryPointOp):
        kind = "entry point"
    elif isinstance(op, spirv.ExecutionModeOp | spirv.ExecutionModeIdOp):
        return Item("mode", "interface", role=op.execution_mode.name)
    elif "declaration" in op.traits or isinstance(op, spirv.GlobalOp):
        kind = "constant"
    else:
        kind, is_seen = "other", symbol_name(op) is None
    return Item(kind, "interface" if is_seen else "declarations", debug_names.name_of(op), role)


def _role(op: Operation) -> str:
    if isinstance(op, spirv.EntryPointOp):
        return f"{op.execution_model.name} {entry_name(op)}"
    said = op.attributes
    if isinstance(linkage := said.get("linkage_attributes"), spirv.LinkageAttributesAttr):
        return linkage.linkage_name
    if built_in := _string(said.get("built_in")):
        return built_in
    if "spec_id" in said:
        return f"spec{number(said['spec_id'])}"
    if not isinstance(op, spirv.GlobalVariableOp):
        return ""
    if "binding" in said:
        return f"binding{number(said.get('descriptor_set')) or 0}.{number(said['binding'])}"
    if "location" in said:
        return f"{storage_class(op).name.lower()}{number(said['location'])}"
    return "push_constants" * (storage_class(op) is StorageClass.PushConstant)


def _order_variables(function: Item) -> None:
    first_use: dict[Mention, int] = {}
    for line in function.lines if function.variables else ():
        for mention in line.mentions:
            first_use.setdefault(mention, len(first_use))
    function.variables.sort(key=lambda v: (first_use.get(v.mentions[0], len(first_use)), v.text))


def _spread_interface(items: list[Item]) -> None:
    """The structs and constants that the interface is made of belong to it."""
    pending = [item for item in items if item.section == "interface"]
    for item in pending:
        for used in item.uses:
            if used.section == "declarations" and used.kind in ("struct", "constant"):
                used.section = "interface"
                pending.append(used)
