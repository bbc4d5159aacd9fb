"""Puts one op together from its spec, its family and its instruction."""

from __future__ import annotations

import dataclasses
import re
from typing import Any

from spvdialect_codegen import model
from spvdialect_codegen.naming import camel_case, check_identifier, snake_case
from spvdialect_codegen.problems import Problem, SpecFile, Text
from spvdialect_codegen.resolve.constraints import Constraints
from spvdialect_codegen.resolve.encoding import resolve_encoding
from spvdialect_codegen.resolve.format import FormatResolver, default_format
from spvdialect_codegen.resolve.instructions import Instructions
from spvdialect_codegen.resolve.parts import Parts, infer
from spvdialect_codegen.resolve.scope import Scope, availability
from spvdialect_codegen.spec.catalog import Entry
from spvdialect_codegen.spec.expressions import parse_expression, word_of
from spvdialect_codegen.spec.schema import OpSpec

_ADDED_TO = ("traits", "verify")
_FIELDS = [field.name for field in dataclasses.fields(OpSpec)]


def module_of(file: SpecFile) -> str:
    """The generated module for a spec file's ops."""
    stem = file.name.rpartition(".")[0].removeprefix(f"{file.dialect}/")
    name = snake_case(stem).removesuffix("ops").rstrip("_")
    return f"{name}_ops" if name[:1].isalpha() else f"ops_{name}".rstrip("_")


def _overlay(base: OpSpec, top: OpSpec) -> OpSpec:
    """Mappings merge by key, traits and verifiers add up, and the rest is replaced."""
    merged: dict[str, Any] = {}
    for name in _FIELDS:
        under, over = getattr(base, name), getattr(top, name)
        if isinstance(over, dict):
            merged[name] = under | over
        elif name in _ADDED_TO:
            merged[name] = under + over
        else:
            merged[name] = under if over is None or over == [] else over
    if top.format:
        merged["syntax"] = top.syntax
    return OpSpec(**merged)


class OpResolver:
    def __init__(
        self, scope: Scope, constraints: Constraints, instructions: Instructions, op: Entry[OpSpec]
    ) -> None:
        self._scope = scope
        self._constraints = constraints
        self._instructions = instructions
        self._op = op
        self._file = op.file

    def resolve(self) -> model.Op:
        op, scope = self._op, self._scope
        for name in (op.name, *op.spec.aliases):
            if not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_.]*", name):
                raise Problem(name.place, "an op's name has ASCII letters, digits, '_' and '.'")
        spec = self._with_families(op.spec, [])
        instruction = self._instructions.of(op, spec)
        aliases: list[str] = [*spec.aliases]
        if instruction:
            if not (
                spec.operands or spec.attributes or spec.results or spec.successors or spec.encoding
            ):
                spec = _overlay(self._instructions.default_parts(instruction), spec)
            spec = _overlay(OpSpec(traits=instruction.spec.traits), spec)
            aliases += self._instructions.op_names(instruction)
        parts = Parts(scope, self._constraints, spec, self._file)
        traits, verifiers = self._traits(spec)
        results = [part for part in parts.with_role("result") if part.is_single]
        given = [
            p for p in parts.with_role("operand", "attribute") if p.kind is None or p.is_single
        ]
        has_own_availability = spec.version or spec.capabilities or spec.extensions
        return model.Op(
            symbol=scope.define(self._class_name(spec), module_of(self._file), op.name),
            mnemonic=op.name,
            name=f"{op.dialect}.{op.name}",
            family=spec.family or "",
            aliases=tuple(str(name) for name in dict.fromkeys(aliases) if name != op.name),
            summary=spec.summary or (f"SPIR-V's {instruction.name}." if instruction else ""),
            description=spec.description or "",
            example=spec.example or "",
            parts=tuple(parts.by_name.values()),
            alike=parts.alike,
            traits=traits,
            verifiers=verifiers,
            result_inference=infer(results, given),
            format=None if spec.syntax else self._format(spec, parts),
            syntax_hooks=self._syntax_hooks(spec.syntax) if spec.syntax else None,
            result_hint=self._hook(spec.result_hint),
            exit_target=self._hook(spec.exit_target),
            fold=scope.hook(spec.fold, 1, self._file, "fold_") if spec.fold else "",
            default_dialect=spec.default_dialect or "",
            encoding=resolve_encoding(scope, op.name, spec, parts, instruction),
            availability=availability(
                instruction.spec if instruction and not has_own_availability else spec
            ),
        )

    def _with_families(self, spec: OpSpec, seen: list[Text]) -> OpSpec:
        if spec.family is None:
            return spec
        family = self._scope.catalog.families[spec.family]
        if any(family.name is name for name in seen):
            raise Problem(spec.family.place, f"family '{spec.family}' is built on itself")
        return _overlay(self._with_families(family.spec, [*seen, family.name]), spec)

    def _class_name(self, spec: OpSpec) -> str:
        name = self._op.name
        class_name = spec.class_ or Text.at(
            f"{camel_case(name.removeprefix('mlir.'))}Op", name.place
        )
        check_identifier(class_name, "a class")
        return str(class_name)

    def _hook(self, name: Text | None) -> str:
        return self._scope.hook(name, 1, self._file) if name else ""

    def _syntax_hooks(self, name: Text) -> tuple[str, str]:
        hook = self._scope.hook
        return hook(name, 2, self._file, "parse_"), hook(name, 2, self._file, "print_")

    def _format(self, spec: OpSpec, parts: Parts) -> model.Format:
        text = spec.format
        if text is None:
            text = Text.at(default_format(parts), self._op.name.place)
        return FormatResolver(self._scope, parts, text, self._file).resolve()

    def _traits(self, spec: OpSpec) -> tuple[tuple[str, ...], tuple[model.Call, ...]]:
        """The names of the traits, and the calls that check them and the op."""
        names = {"named_result"} if spec.result_hint else set()
        names |= {"exit", "terminator"} if spec.exit_target else set()
        verifiers = []
        for text in spec.traits:
            expression = parse_expression(text)
            trait = self._scope.catalog.traits[word_of(text, expression.name)]
            ops = [self._op_name(word_of(text, str(each))) for each in expression.arguments]
            if bool(ops) != ("<" in trait.name):
                raise Problem(text.place, f"the trait is written '{trait.name}'")
            if not ops:
                names.add(str(trait.name))
            if trait.spec.verify:
                hook = self._scope.hook(trait.spec.verify, 1 + len(ops), self._file)
                verifiers.append(model.Call(hook, tuple(f'"{name}"' for name in ops)))
        verifiers += [model.Call(self._hook(name), ()) for name in spec.verify]
        return tuple(sorted(names)), tuple(dict.fromkeys(verifiers))

    def _op_name(self, name: Text) -> str:
        entry = self._scope.catalog.ops[name]
        return f"{entry.dialect}.{entry.name}"
