"""What an op's traits say: of its place, its effects, and how its types relate."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

from spvdialect_codegen.importers.ods.built_types import BuiltTypes
from spvdialect_codegen.importers.ods.draft import Item
from spvdialect_codegen.importers.ods.parts import Part, Parts
from spvdialect_codegen.importers.ods.predicates import ANYTHING, FOREIGN, leaves, plain
from spvdialect_codegen.importers.ods.tablegen import Record

_TRAITS = {
    "IsTerminator": "terminator",
    "IsIsolatedFromAbove": "isolated",
    "NoTerminator": "no_terminator",
    "SymbolTable": "symbol_table",
    "SymbolOpInterface": "symbol",
    "HasOnlyGraphRegion": "graph",
    "AffineScope": "affine_scope",
    "RegionKindInterface": "graph",
    "SameOperandsAndResultElementType": "same_element_type",
    "SameOperandsAndResultRank": "same_rank",
    "SameOperandsAndResultShape": "same_sizes",
}
_ON_OPERANDS = {"SameOperandsElementType": "elements_agree", "SameOperandsShape": "sizes_agree"}
_ON_NAMED = {
    "AllElementTypesMatch": "elements_agree",
    "AllShapesMatch": "sizes_agree",
    "AllRanksMatch": "ranks_agree",
}
_EFFECTS = {"Read": "reads", "Write": "writes", "Allocate": "allocates", "Free": "frees"}
_WITH_BOOLS = r"getI1SameShape\(@\)|.*\(@\)\.clone(\(|With\(\{\},)IntegerType::get\(.*,1\)\)"
# These are said in another way, or check nothing.
_NEED_NO_ENTRY = """
    AlwaysSpeculatableImplTrait RecursivelySpeculatableImplTrait HasRecursiveMemoryEffects
    AttrSizedOperandSegments AttrSizedResultSegments SameVariadicOperandSize SameVariadicResultSize
    SameOperandsAndResultType SameTypeOperands IsCommutative SingleBlock HasParent
    SingleBlockImplicitTerminator InferTypeOpAdaptor InferShapedTypeOpAdaptor InferTensorType
    AutomaticAllocationScope ReturnLike ConstantLike
    MemRefsNormalizable Scalarizable Vectorizable Tensorizable
    ConditionallySpeculatable MemoryEffectOpInterface
""".split()
_MAY_BE_OPEN = {ANYTHING, *leaves("BaseTensorType"), *leaves("BaseMemRefType")}


class Traits:
    """`find_op` gives the name of the op that a native class stands for."""

    def __init__(
        self,
        op: Record,
        item: Item,
        parts: Parts,
        built: BuiltTypes,
        find_op: Callable[[str], str | None],
    ) -> None:
        self._built = built
        self._item = item
        self._parts = parts
        self._find_op = find_op
        self._records = _flattened(op["traits"] or [])
        self._names = [_name(trait) for trait in self._records]
        self.stated: list[str] = []
        self.variables: dict[str, str] = {}
        self.infer: dict[str, str] = {}

    def __contains__(self, name: str) -> bool:
        return name in self._names

    def add_structure(self) -> None:
        """What is needed to read the op at all."""
        for role, word in (("operands", "Operand"), ("results", "Result")):
            lists = [part for part in self._parts.of(role) if not part.is_single]
            if f"SameVariadic{word}Size" in self and lists[1:]:
                self.stated.append(f"same_{word.lower()}_sizes")
        if self._parts.of("successors") and not self._parts.hands_over:
            self.stated.append("bare_successors")
        for part in self._parts.of("regions") if "SingleBlock" in self else ():
            if part.is_single and part.constraint == "region":
                part.constraint = "optional<block>"

    def add_facts(self) -> None:
        operands = self._parts.of("operands")
        if "IsCommutative" in self and [part.is_single for part in operands] == [True, True]:
            self.stated.append("commutative")
        self.stated += dict.fromkeys(_TRAITS[name] for name in self._names if name in _TRAITS)
        for name, trait in zip(self._names, self._records):
            ours = {"HasParent": "parent", "SingleBlockImplicitTerminator": "implied_terminator"}
            if name in ours:
                classes = plain(trait["trait"]).partition("<")[2].partition(">")[0].split(",")
                ops = [found for each in classes if (found := self._find_op(each))]
                if len(ops) == len(classes):
                    self.stated.append(f"{ours[name]}<{', '.join(ops)}>")
                else:
                    self._item.lose("trait", name)

    def unknown(self, kind: str) -> list[str]:
        """The traits of one class of ODS that no spec has a word for."""
        names = (name for name, trait in zip(self._names, self._records) if trait.is_a(kind))
        known = {*_TRAITS, *_ON_OPERANDS, *_NEED_NO_ENTRY}
        return [name for name in dict.fromkeys(names) if name not in known]

    def effects(self) -> dict[str, list[str]] | None:
        """None where ODS leaves them to a method."""
        interfaces = [t for name, t in zip(self._names, self._records) if "MemoryEffectOp" in name]
        of_parts = [
            (effect, part) for part in self._parts.by_name.values() for effect in part.effects
        ]
        is_nested = "HasRecursiveMemoryEffects" in self
        if any(trait["effects"] is None for trait in interfaces) and not of_parts:
            self._item.lose("effects")
            return None
        if not (interfaces or of_parts or is_nested):
            return None
        found: dict[str, list[str]] = {}
        anywhere = [effect for trait in interfaces for effect in trait["effects"] or ()]
        for effect, part in of_parts:
            if part.role in ("operands", "results"):
                found.setdefault(_effect(effect), []).append(part.name)
            else:
                anywhere.append(effect)
        found |= {_effect(effect): [] for effect in anywhere}
        if "" in found:
            self._item.lose("effects")
            return None
        if is_nested:
            found["nested"] = []
        if "AlwaysSpeculatableImplTrait" in self and not found and "IsTerminator" not in self:
            self.stated.insert(0, "pure")
            return None
        return {effect: [*dict.fromkeys(parts)] for effect, parts in found.items()} or {"none": []}

    def conditions(self) -> list[str]:
        found = [f"{_ON_OPERANDS[n]}(self.operands)" for n in self._names if n in _ON_OPERANDS]
        for trait in self._records:
            test = next((_ON_NAMED[each] for each in trait.classes if each in _ON_NAMED), None)
            parts = self._values(trait["values"]) if test else []
            if parts and len(parts) == len(trait["values"]) and all(p.is_single for p in parts):
                found.append(f"{test}([{', '.join(part.name for part in parts)}])")
            elif trait.is_a("PredOpTrait") and not trait.is_a("AllTypesMatch", "TypesMatchWith"):
                self._item.lose("condition", trait.text("summary"))
        return found

    def relate_types(self) -> None:
        values = self._parts.of("operands", "results")
        groups = []
        if "SameOperandsAndResultType" in self:
            groups.append(values)
            may_be_open = any(case.of in _MAY_BE_OPEN for part in values for case in part.test)
            if may_be_open and values[1:] and values[0].is_single:
                self.stated.append("open_sizes")
        if "SameTypeOperands" in self:
            groups.append(self._parts.of("operands"))
        for trait in self._records:
            if trait.is_a("AllTypesMatch"):
                groups.append(self._values(trait["values"]))
                self._take_from_attribute(trait["values"], groups[-1])
            elif trait.is_a("TypesMatchWith") and not self._derive(trait):
                self._item.lose("condition", trait.text("summary"))
        if "FirstAttrDerivedResultType" in self:
            self._item.lose("condition", "the first attribute gives the type")
        for group in _merged(groups):
            self._share_type(group)

    def _values(self, names: Sequence[str]) -> list[Part]:
        parts = (self._parts.by_name.get(name) for name in names)
        return [part for part in parts if part and part.role in ("operands", "results")]

    def _take_from_attribute(self, names: Sequence[str], values: list[Part]) -> None:
        """A dialect's own attribute may have a type that we cannot see, so nothing checks it."""
        for part in filter(None, map(self._parts.by_name.get, names)):
            if part.role == "attributes" and values:
                self._item.lose("condition", f"the type of {part.name}")
                if part.is_single and values[0].is_single:
                    self.infer[values[0].name] = f"attribute_type({part.name})"

    def _share_type(self, group: list[Part]) -> None:
        first = next((part for part in group if part.is_single), None)
        if first is None or not group[1:]:
            if group[1:]:
                self._item.lose("condition", f"one type for {group[0].name} and {group[1].name}")
            return
        name = f"T{len(self.variables) + 1}" if self.variables else "T"
        shared = self.variables[name] = first.constraint
        for part in group:
            is_same = part.constraint in (shared, "Any")
            part.constraint = name if is_same else _and(name, part.constraint)

    def _derive(self, trait: Record) -> bool:
        """Whether all that the trait says is kept."""
        source, target = (self._parts.by_name.get(trait[side]) for side in ("lhs", "rhs"))
        if not (source and target and source.is_single and target.role in ("operands", "results")):
            return False
        code, name = plain(trait["transformer"]), source.name
        is_typed = source.role != "attributes"
        is_builtin = not any(isinstance(c.of, Record) or c.of == FOREIGN for c in source.test)
        element = re.fullmatch(
            r"cast<(\w+)>\(@\)\.getElementType\(\)|getElementTypeOrSelf\(@\)", code
        )
        if code in ("@", "cast<Type>(@)") and is_typed:
            term = name
        elif element and element[1] == "ComplexType":
            target.value = f"{name}.element"
            return True
        elif element and is_typed and is_builtin:
            term = f"element_type({name})"
        elif re.fullmatch(_WITH_BOOLS, code):
            # The helper is each dialect's own, so this only guides the parser.
            self.infer[target.name] = f"with_bools({name})"
            return False
        elif is_typed and (built := self._built.expression(code, name)):
            target.value = built
            return True
        else:
            return False
        if not re.match(
            r"\((!get\w+\(\)\|\|)*std::equal_to<>", plain(trait["predicate"]["predExpr"])
        ):
            self.infer[target.name] = term
            return False
        target.constraint = term if target.constraint == "Any" else _and(term, target.constraint)
        return True


def _flattened(traits: list[Record]) -> list[Record]:
    found: dict[Record, None] = {}
    pending = traits[::-1]
    while pending:
        trait = pending.pop()
        if trait.is_a("TraitList"):
            pending += trait["traits"][::-1]
        else:
            found[trait] = None
            pending += trait["baseInterfaces"] or ()
    return [*found]


def _name(trait: Record) -> str:
    """Of the native class, or nothing for a predicate."""
    return plain(trait.text("trait")).partition("<")[0].removesuffix("::Trait").split("::")[-1]


def _effect(effect: Record) -> str:
    return _EFFECTS.get(effect.text("effect").rpartition("::")[2], "")


def _and(term: str, constraint: str) -> str:
    return f"{term} & ({constraint})" if "|" in constraint else f"{term} & {constraint}"


def _merged(groups: list[list[Part]]) -> list[list[Part]]:
    """Groups that share a part are one."""
    found: list[list[Part]] = []
    for group in groups:
        touched = [each for each in found if not {*each}.isdisjoint(group)]
        found = [each for each in found if each not in touched]
        found.append([*dict.fromkeys(part for each in (*touched, group) for part in each)])
    return found
