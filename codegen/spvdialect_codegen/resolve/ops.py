"""Puts one op together from its spec, its family and its instruction."""

from __future__ import annotations

from functools import lru_cache

from spvdialect_codegen import model
from spvdialect_codegen.frozen import changed
from spvdialect_codegen.language.code import Code
from spvdialect_codegen.language.names import Names
from spvdialect_codegen.language.op_forms import OWNER
from spvdialect_codegen.limits import MAX_NESTING
from spvdialect_codegen.naming import (
    camel_case,
    check_class_name,
    check_identifier,
    check_op_name,
    snake_case,
)
from spvdialect_codegen.problems import Consequence, Place, Problem, SpecFile, Text
from spvdialect_codegen.resolve.constraints import Constraints
from spvdialect_codegen.resolve.constructors import resolve_constructor
from spvdialect_codegen.resolve.encoding import resolve_encoding
from spvdialect_codegen.resolve.families import fitted_to, overlay
from spvdialect_codegen.resolve.format import FormatResolver, default_format
from spvdialect_codegen.resolve.functions import Functions
from spvdialect_codegen.resolve.instructions import Instructions
from spvdialect_codegen.resolve.interfaces import Interfaces
from spvdialect_codegen.resolve.meaning import Meaning, part_variables
from spvdialect_codegen.resolve.parts import Parts, parts_of
from spvdialect_codegen.resolve.scope import Scope, availability
from spvdialect_codegen.spec.catalog import Entry, Table
from spvdialect_codegen.spec.constraints import parse_constraint, word_of
from spvdialect_codegen.spec.schema import OpSpec


@lru_cache(maxsize=1)
def module_of(file: SpecFile) -> str:
    """The generated module for a spec file's ops."""
    stem = file.name.rpartition(".")[0].removeprefix(f"{file.dialect}/")
    name = snake_case(stem).removesuffix("ops").rstrip("_")
    return f"{name}_ops" if name[:1].isalpha() else f"ops_{name}".rstrip("_")


def _result_names(hint: str | None) -> tuple[str, ...]:
    return tuple(name.strip().removeprefix("%") for name in (hint or "").split(","))


def _implied_terminator(verifiers: tuple[model.Call, ...]) -> str:
    """The name of the op, as Python."""
    calls = (call for call in verifiers if call.function.endswith(".verify_implied_terminator"))
    return next((str(call.arguments[0]) for call in calls), "")


class Ops:
    """A layer's ops, each resolved when it is first asked for. `base` has the built-in ones."""

    def __init__(self, scope: Scope, instructions: Instructions, base: Ops | None) -> None:
        self.scope = scope
        self.instructions = instructions
        self.constraints = Constraints(scope)
        self.functions = Functions(scope, self.constraints)
        self.interfaces = Interfaces(scope, self.constraints)
        self.entries = [*scope.catalog.ops, *instructions.default_ops()]
        self.families: dict[tuple[Place, int], OpSpec] = {}
        """Each with the keys of those that it is built on, at each depth, which has a limit."""
        self._by_name: Table[Entry[OpSpec]] = Table("op", base._by_name if base else None)
        for entry in self.entries:
            self._by_name.replace(entry.name, entry)
        self._resolved: dict[Place, model.Op | None] = {}
        self._base = base
        scope.parts_of_op = self._parts_of_op

    def _parts_of_op(self, name: Text) -> dict[str, Code]:
        """For a condition of another op, which may be one that this op's conditions name."""
        entry = self.scope.catalog.lookup(self.scope.catalog.ops, name)
        spec = _OpResolver(self, entry).with_families(entry.spec, [])
        parts = parts_of(self.scope, self.constraints, spec, entry.file)
        if not parts.is_sound:
            raise Consequence(name.place, "")
        return part_variables(Names(self.scope, self.constraints, entry.file), parts, OWNER)

    def resolved(self, entry: Entry[OpSpec]) -> model.Op:
        if self._base and entry.file.is_built_in:
            return self._base.resolved(entry)
        if (key := entry.name.place) not in self._resolved:
            self._resolved[key] = None
            with self.scope.problems.about(f"op '{entry.dialect}.{entry.name}'"):
                self._resolved[key] = _OpResolver(self, entry).resolve()
        if (op := self._resolved[key]) is None:
            raise Consequence(entry.name.place, "")
        return op

    def find(self, name: Text, insist: bool = True) -> model.Op | None:
        # The catalog also knows of the ops that could not be read.
        if found := self._by_name.find(name):
            return self.resolved(found.spec)
        if self.scope.catalog.ops.find(name) is None and insist:
            raise self.scope.catalog.unknown("op", name, self._by_name.visible_from(name))
        return None


class _OpResolver:
    def __init__(self, ops: Ops, op: Entry[OpSpec]) -> None:
        self._ops = ops
        self._scope = ops.scope
        self._constraints = ops.constraints
        self._instructions = ops.instructions
        self._op = op
        self._file = op.file

    def resolve(self) -> model.Op:
        op, scope = self._op, self._scope
        attempt, before = scope.problems.attempt, scope.problems.count
        spec = self.with_families(op.spec, [])
        for name in (op.name, *spec.aliases):
            check_op_name(name)
        instruction = self._instructions.of(op, spec)
        aliases: list[str] = [*spec.aliases]
        if instruction:
            if not (
                spec.operands or spec.attributes or spec.results or spec.successors or spec.encoding
            ):
                spec = overlay(self._instructions.default_parts(instruction), spec)
            if instruction.spec.traits:
                spec = overlay(OpSpec(traits=instruction.spec.traits), spec)
            aliases += self._instructions.op_names(instruction)
        parts = parts_of(scope, self._constraints, spec, self._file)
        if spec.computes and not spec.effects:
            spec = overlay(OpSpec(traits=[Text.at("pure", spec.computes.place)]), spec)
        for trait in filter(None, map(scope.catalog.traits.find, spec.traits)):
            spec = (
                overlay(OpSpec(requires=trait.spec.requires), spec) if trait.spec.requires else spec
            )
        traits, verifiers = self._traits(spec)
        has_own_availability = spec.version or spec.capabilities or spec.extensions
        needs = instruction.spec if instruction and not has_own_availability else spec
        attempt(scope.check_capabilities, spec)
        if spec.default_dialect:
            attempt(check_identifier, spec.default_dialect, "a dialect")
        aliases = [str(name) for name in dict.fromkeys(aliases) if name != op.name]
        resolved = model.Op(
            symbol=attempt(self._define, spec, aliases) or model.Symbol(""),
            mnemonic=op.name,
            name=f"{op.dialect}.{op.name}",
            family=spec.family[0] if spec.family else "",
            aliases=tuple(aliases),
            summary=spec.summary or (f"SPIR-V's {instruction.name}." if instruction else ""),
            description=spec.description or "",
            example=spec.example or "",
            parts=tuple(parts.by_name.values()),
            alike=parts.alike,
            variables=tuple(spec.vars.items()),
            traits=traits,
            declared_traits=tuple(dict.fromkeys(spec.traits)),
            verifiers=verifiers,
            result_inference=parts.result_inference,
            format=None if spec.syntax else attempt(self._format, spec, parts),
            syntax_hooks=attempt(self._syntax_hooks, spec.syntax) if spec.syntax else None,
            result_hint=attempt(self._result_hint, spec) or "",
            result_hints=_result_names(spec.result_hint) if "named_results" in traits else (),
            exit_target=attempt(self._hook, spec.exit_target) or "",
            fold=attempt(self._fold, spec.fold, parts) if spec.fold else None,
            default_dialect=spec.default_dialect or "",
            encoding=attempt(resolve_encoding, scope, op.name, spec, parts, instruction),
            availability=availability(needs),
            implied_terminator=_implied_terminator(verifiers),
            takes_last=attempt(_taken_last, spec, parts) or (),
        )
        if parts.is_sound and spec.constructors:
            names = Names(scope, self._constraints, self._file)
            made = (
                attempt(resolve_constructor, names, parts, *e) for e in spec.constructors.items()
            )
            resolved = changed(resolved, constructors=tuple(filter(None, made)))
        if parts.is_sound:
            resolved = self._with_meaning(resolved, spec, parts)
        if scope.problems.count > before:
            raise Consequence(op.name.place, "")
        return resolved

    def _with_meaning(self, op: model.Op, spec: OpSpec, parts: Parts) -> model.Op:
        if not (spec.requires or spec.computes or spec.effects or spec.implements):
            return op
        attempt = self._scope.problems.attempt
        meaning = Meaning(Names(self._scope, self._constraints, self._file), parts, op.mnemonic)
        computation = attempt(meaning.computation, spec.computes) if spec.computes else None
        may_be_undefined = computation is not None and computation.may_be_undefined
        interfaces = (
            attempt(self._implementation, *each, parts) for each in spec.implements.items()
        )
        return changed(
            op,
            checkers=meaning.requirements(spec.requires, op.symbol.module),
            computation=computation,
            effects=attempt(meaning.effects, spec.effects, "pure" in op.traits, may_be_undefined)
            or "",
            declared_effects=tuple(
                f"{e}: {', '.join(v)}" if v else e for e, v in spec.effects.items()
            ),
            interfaces=tuple(filter(None, interfaces)),
        )

    def _implementation(
        self, name: Text, chosen: dict[Text, Text], parts: Parts
    ) -> tuple[model.Interface, dict[str, model.Part]] | None:
        """A built-in family's interface is for those of its ops that it fits."""
        try:
            return self._ops.interfaces.implementation(name, chosen, parts)
        except Problem:
            if name.file.is_built_in:
                return None
            raise

    def _fold(self, name: Text, parts: Parts) -> model.Symbol:
        """A hook, or a name under `folds`."""
        catalog = self._scope.catalog
        like = catalog.folds.find(name)
        if like is None or catalog.hooks.find(Text.at(f"fold_{name}", name.place)):
            hook = catalog.hook(name, 1, "fold_")
            return model.Symbol(hook.name, hook.module)
        original = self._ops.find(like.spec)
        assert original is not None
        own = parts.with_role("operand")
        wanted = [part.arity for part in (*original.operands, *original.results)]
        if [part.arity for part in (*own, *parts.with_role("result"))] != wanted:
            count = len(original.operands)
            message = f"'{name}' folds an op of {count} operand{'s' * (count != 1)} and one result"
            raise Problem(name.place, f"{message}, as '{original.name}' is")
        return model.Symbol(f"fold_{like.name}", "folds", like.dialect, like.file.is_built_in)

    def with_families(self, spec: OpSpec, seen: list[Text]) -> OpSpec:
        catalog, known, base = self._scope.catalog, self._ops.families, None
        for name in spec.family:
            family = catalog.lookup(catalog.families, name)
            if any(family.name is each for each in seen):
                raise Problem(name.place, f"family '{name}' is built on itself")
            if len(seen) > MAX_NESTING:
                raise Problem(name.place, f"families exceed the limit of {MAX_NESTING} levels")
            if (key := (family.name.place, len(seen))) not in known:
                known[key] = self.with_families(family.spec, [*seen, family.name])
            base = overlay(base, known[key]) if base else known[key]
        if base and not spec.family[0].file.is_built_in:
            base = fitted_to(spec, base)
        return overlay(base, spec) if base else spec

    def _define(self, spec: OpSpec, aliases: list[str]) -> model.Symbol:
        name = self._op.name
        for each in (name, *aliases):
            self._scope.claim(f"the op name {self._op.dialect}.{each}", name)
        default = Text.at(f"{camel_case(name.removeprefix('mlir.'))}Op", name.place)
        check_class_name(spec.class_ or default, "a class")
        return self._scope.define(str(spec.class_ or default), module_of(self._file), name)

    def _hook(self, name: Text | None) -> str:
        return self._scope.hook(name, 1, self._file) if name else ""

    def _result_hint(self, spec: OpSpec) -> str:
        """Python for the name."""
        text = spec.result_hint
        if text and text.startswith("%"):
            names = _result_names(text)
            for name in names:
                check_identifier(Text.at(name, text.place), "a result")
            if names[1:] and len(names) != len(spec.results):
                raise Problem(text.place, f"expected one name, or {len(spec.results)}")
            return f'"{names[0]}"'
        return f"{self._hook(text)}(self)" if text else ""

    def _syntax_hooks(self, name: Text) -> tuple[str, str]:
        hook = self._scope.hook
        return hook(name, 2, self._file, "parse_"), hook(name, 2, self._file, "print_")

    def _format(self, spec: OpSpec, parts: Parts) -> model.Format | None:
        def resolve() -> model.Format:
            text = spec.format
            if text is None:
                text = Text.at(default_format(parts), self._op.name.place)
            return FormatResolver(self._scope, parts, text, self._file, is_even).resolve()

        is_even = "same_result_sizes" in spec.traits
        if spec.format is None:
            return self._scope.once(("format", parts), resolve) if parts.is_sound else None
        return self._scope.once(("format", parts, spec.format.place, is_even), resolve)

    def _traits(self, spec: OpSpec) -> tuple[tuple[str, ...], tuple[model.Call, ...]]:
        """The names of the traits, and the calls that check them and the op."""
        attempt = self._scope.problems.attempt
        names = {"named_result"} if spec.result_hint else set()
        names |= {"named_results"} if _result_names(spec.result_hint)[1:] else set()
        names |= {"exit", "terminator"} if spec.exit_target else set()
        verifiers = [attempt(self._trait, text, names) for text in spec.traits]
        verifiers += [
            model.Call(attempt(self._hook, name) or "", ()) for name in spec.verify if name
        ]
        return tuple(sorted(names)), tuple(dict.fromkeys(filter(None, verifiers)))

    def _trait(self, text: Text, names: set[str]) -> model.Call | None:
        catalog, tree = self._scope.catalog, parse_constraint(text)
        trait = catalog.lookup(catalog.traits, word_of(text, tree.name))
        if bool(tree.arguments) != ("<" in trait.name):
            raise Problem(text.place, f"the trait is written '{trait.name}'")
        ops = [catalog.lookup(catalog.ops, word_of(text, str(e))) for e in tree.arguments]
        if not ops:
            names.add(str(trait.name))
        if not trait.spec.verify:
            return None
        hook = self._scope.hook(trait.spec.verify, 1 + len(ops), self._file)
        return model.Call(hook, tuple(f'"{op.dialect}.{op.name}"' for op in ops))


def _taken_last(spec: OpSpec, parts: Parts) -> tuple[model.Part, ...]:
    found = tuple(parts.lookup(name, "attribute") for name in spec.takes_last)
    for name, part in zip(spec.takes_last, found):
        if part.is_single and not part.default:
            raise Problem(name.place, f"'{name}' is required, so cannot be taken last")
    return found
