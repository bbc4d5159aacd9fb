"""Matches an op's parts to the words of its instruction."""

from __future__ import annotations

from itertools import pairwise

from spvdialect_codegen.model import Encoding, Part, Word
from spvdialect_codegen.problems import Problem, Text
from spvdialect_codegen.resolve.instructions import Slot, check_opcode, opcode_label, slots
from spvdialect_codegen.resolve.parts import Parts
from spvdialect_codegen.resolve.scope import Scope
from spvdialect_codegen.spec.catalog import Entry
from spvdialect_codegen.spec.constraints import parse_constraint, word_of
from spvdialect_codegen.spec.schema import InstructionSpec, OpSpec

_LEFT_TO_THE_MODULE = "module"
_RESULT_WORDS = {None: 0, "id": 1, "value": 2}
_LITERAL_FORMS = {"IntegerAttr": "literal", "ArrayAttr": "literal", "StringAttr": "string"}


def resolve_encoding(
    scope: Scope, op: Text, spec: OpSpec, parts: Parts, instruction: Entry[InstructionSpec] | None
) -> Encoding | None:
    results = parts.with_role("result")
    if instruction:
        facts = instruction.spec
        if facts.result not in _RESULT_WORDS:
            raise Problem(instruction.name.place, "an op's `result` is `value` or `id`")
        scope.claim(f"the instruction {instruction.name}", op)
        head = instruction.name, facts.opcode or 0, facts.set or "", _RESULT_WORDS[facts.result]
    elif spec.opcode is not None:
        scope.claim(opcode_label(spec.opcode, spec.set), op)
        head = op, spec.opcode, spec.set or "", 2 * bool(results or spec.set)
    elif stray := spec.set or next(iter(spec.layout), None):
        raise Problem(stray.place, "an op without an `opcode` or `instruction` has no encoding")
    else:
        return None
    check_opcode(head[1], head[2], op)
    if spec.encoding == _LEFT_TO_THE_MODULE:
        return Encoding(*head)
    if spec.encoding:
        encode = scope.hook(spec.encoding, 2, op.file, "encode_")
        return Encoding(*head, hooks=(encode, scope.hook(spec.encoding, 3, op.file, "decode_")))
    if not parts.is_sound:
        return None
    if len(results) > bool(head[3]) or (head[3] and not results and not head[2]):
        raise Problem(op.place, f"has {len(results)} results, unlike {head[0]}")
    if regions := parts.with_role("region"):
        raise Problem(regions[0].name.place, "an instruction cannot hold a region")
    return Encoding(*head, words=_words(op, spec, parts, instruction))


def _words(
    op: Text, spec: OpSpec, parts: Parts, instruction: Entry[InstructionSpec] | None
) -> tuple[Word, ...]:
    carried = {
        holder
        for part in parts.with_role("attribute")
        for holder in (part.literal_parameter, part.id_parameters)
    }
    free = [p for p in parts.with_role("operand", "successor", "attribute") if p not in carried]
    layout = [_layout_item(parts, text) for text in spec.layout]
    if instruction is None:
        words = [_word(part, as_id) for part, as_id in layout or [(p, False) for p in free]]
    else:
        wanted = slots(instruction.spec)
        if layout and len(layout) != len(wanted):
            message = f"the layout has {len(layout)} parts, and {instruction.name} {len(wanted)}"
            raise Problem(spec.layout[0].place, message)
        chosen = [part for part, _ in layout] or _match(op, wanted, list(free))
        words = [_fitted(part, slot) for part, slot in zip(chosen, wanted)]
    written = {word.part for word in words}
    if len(written) < len(words) or written & carried:
        raise Problem(spec.layout[0].place, "the layout writes a part twice")
    for part in free:
        if part not in written and (part.role != "attribute" or part.is_single):
            raise Problem(part.name.place, f"'{part.name}' has no place in the instruction")
    for word, following in pairwise(words):
        if word.is_list or (not word.part.is_single and following.part.is_single):
            message = f"'{following.part.name}' follows '{word.part.name}', which varies in size"
            raise Problem(following.part.name.place, message)
    return tuple(words)


def _layout_item(parts: Parts, text: Text) -> tuple[Part, bool]:
    tree = parse_constraint(text)
    as_id = tree.form == "call" and tree.name == "id"
    name = word_of(text, str(tree.arguments[0] if as_id else tree))
    return parts.lookup(name, "operand", "successor", "attribute"), as_id


def _match(op: Text, wanted: list[Slot], free: list[Part]) -> list[Part]:
    """Each slot takes the first part left that suits it."""
    chosen = []
    for slot in wanted:
        same_enum = (p for p in free if p.kind and p.kind.enum and p.kind.enum.name == slot.enum)
        same_role = (p for p in free if (p.role == "attribute") != (slot.kind == "id"))
        part = next(same_enum, None) or next(same_role, None)
        if part is None:
            message = f"nothing stands for its instruction's '{slot.name}'; add it, or a `layout`"
            raise Problem(op.place, message)
        free.remove(part)
        chosen.append(part)
    return chosen


def _fitted(part: Part, slot: Slot) -> Word:
    word = _word(part, slot.kind == "id")
    kind = {"constant": "id", "static": "id", "label": "id"}.get(word.form, word.form)
    is_list = slot.quantifier == "*"
    if kind != slot.kind and {kind, slot.kind} != {"enum", "literal"}:
        raise Problem(
            part.name.place, f"'{part.name}' cannot be written as the {slot.kind} '{slot.name}'"
        )
    if word.is_list != is_list or (slot.quantifier == "?" and part.is_single):
        raise Problem(part.name.place, f"'{part.name}' differs in number from '{slot.name}'")
    return word


def _word(part: Part, as_id: bool) -> Word:
    if part.kind is None:
        return Word(part, "id" if part.role == "operand" else "label", part.arity == "variadic")
    if part.kind.enum:
        return Word(part, "constant" if as_id else "enum")
    attribute_class = part.kind.attribute_class
    form = "static" if as_id else _LITERAL_FORMS.get(attribute_class, "static")
    return Word(part, form, attribute_class == "ArrayAttr")
