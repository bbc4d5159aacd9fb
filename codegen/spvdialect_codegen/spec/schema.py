"""Every key that a spec file may have. The loader and the JSON Schema both derive from this."""

from dataclasses import field
from typing import Any, ClassVar

from spvdialect_codegen.frozen import frozen
from spvdialect_codegen.problems import Text


def key(doc: str, default: Any = None, *, or_list: bool = False) -> Any:
    """With `or_list`, a mapping may be written as a list, in which a key needs no value."""
    metadata = {"doc": doc, "or_list": or_list}
    if default in (list, dict):
        return field(default_factory=default, metadata=metadata)
    return field(default=default, metadata=metadata)


@frozen
class Section:
    shorthand: ClassVar[str] = ""
    """The key that a scalar in place of the whole mapping sets."""


@frozen
class Available(Section):
    version: Text | None = key("The first SPIR-V version that has it, or `none`.")
    last_version: Text | None = key("The last SPIR-V version that has it.")
    capabilities: list[Text] = key("It needs one of these.", list)
    extensions: list[Text] = key("Before `version`, it needs one of these.", list)


@frozen
class InstructionSpec(Available):
    opcode: int | None = key("Its number, in the core or in its set.")
    set: Text | None = key("The extended instruction set that it belongs to.")
    aliases: list[Text] = key("Its other names.", list)
    result: Text | None = key("`value` (a type and an id), `id` or `type`; absent for none.")
    operands: dict[Text, Text] = key(
        "In word order: `id`, `literal`, `string`, an enum or `id<Enum>`, then `?` or `*`.", dict
    )
    traits: list[Text] = key("Traits of its op.", list)


@frozen
class OpSpec(Available):
    family: list[Text] = key("The family or families whose keys this one starts from.", list)
    class_: Text | None = key("The name of the Python class.")
    summary: Text | None = key("One line on what the op does.")
    description: Text | None = key("More on it, in Markdown.")
    example: Text | None = key("IR that uses the op.")
    aliases: list[Text] = key("Other names that the parser accepts.", list)
    vars: dict[Text, Text] = key("Type variables and their constraints.", dict)
    operands: dict[Text, Text] = key("Operands and their constraints.", dict)
    attributes: dict[Text, Text] = key("Attributes and their kinds.", dict)
    results: dict[Text, Text] = key("Results and their constraints.", dict)
    successors: dict[Text, Text] = key("Each is `block` or `variadic<block>`.", dict)
    regions: dict[Text, Text] = key(
        "Each is `region`, `block`, `optional<block>`, `variadic<block>` or `variadic<region>`.",
        dict,
    )
    arguments: dict[Text, dict[Text, Text]] = key(
        "For a region, the arguments of its entry block and their constraints.", dict
    )
    traits: list[Text] = key("What passes and the verifier may assume.", list)
    requires: dict[Text, Text] = key("Conditions, each with its message.", dict, or_list=True)
    computes: Text | None = key("The value of a lane of the result.")
    effects: dict[Text, list[Text]] = key(
        "All that it does: `reads`, `writes`, `allocates` and `frees` with their parts; "
        "`speculatable`, `volatile`, `fence` and `convergent` with their conditions; "
        "`nested`, `may_not_end`; or `none`.",
        dict,
        or_list=True,
    )
    implements: dict[Text, dict[Text, Text]] = key(
        "Interfaces, each with the op's parts for those members that it names otherwise.",
        dict,
        or_list=True,
    )
    constructors: dict[Text, dict[Text, Text]] = key(
        "Class methods, each under `name(sort a, ...)`, with an expression for each part.", dict
    )
    verify: list[Text] = key("Hooks that check what `requires` cannot.", list)
    format: Text | None = key("The syntax, in MLIR's declarative format.")
    shown: dict[Text, Text] = key("Values that the format shows and the op derives.", dict)
    infer: dict[Text, Text] = key("Types that the parser assumes, and nothing checks.", dict)
    takes_last: list[Text] = key("Optional attributes that end the constructor's parameters.", list)
    syntax: Text | None = key("In place of a format: the hooks `parse_NAME` and `print_NAME`.")
    result_hint: Text | None = key(
        "`%name` for the result in text, `%a, %b` for several, or a hook."
    )
    exit_target: Text | None = key("A hook that finds the block which this early exit goes to.")
    fold: Text | None = key("The hook `fold_NAME`, which finds a simpler form of the result.")
    default_dialect: Text | None = key("The dialect whose prefix is left out inside the op.")
    instruction: Text | None = key("The instruction that encodes it, where its name differs.")
    opcode: int | None = key("The opcode, for an op that has no entry under `instructions`.")
    set: Text | None = key("The extended instruction set that `opcode` belongs to.")
    layout: list[Text] = key("Parts in word order; `id(name)` writes an attribute as an id.", list)
    encoding: Text | None = key(
        "The hooks `encode_NAME` and `decode_NAME`; or `module`, left to the module's serializer."
    )


@frozen
class ConstraintSpec(Section):
    shorthand = "is"
    is_: Text | None = key("A constraint expression.")
    where: dict[Text, Text] = key("Constraints on fields.", dict)
    hook: Text | None = key("A hook that must hold too.")
    summary: Text | None = key("What an error says is wanted; `{E}` is a parameter's summary.")


@frozen
class AttributeKindSpec(ConstraintSpec):
    wrap: Text | None = key("A hook that makes the attribute from a Python value.")
    unwrap: Text | None = key("A hook that makes a Python value from the attribute.")
    implied_type: Text | None = key("The type of its numbers, which a format then leaves out.")


@frozen
class RelationSpec(Section):
    shorthand = "must"
    must: Text | None = key("What an error says the type must do; `{0}` is the first argument.")
    default: Text | None = key("The type to assume: `same` as the argument, or a hook's result.")


@frozen
class FunctionSpec(Section):
    shorthand = "is"
    is_: Text | None = key("An expression of the parameters.")
    summary: Text | None = key("One line on what it gives.")


@frozen
class InterfaceSpec(Section):
    summary: Text | None = key("What an op that implements it is.")
    members: dict[Text, Text] = key(
        "Each is `operand`, `result`, `region`, `successor` or a kind of attribute, "
        "alone or in `optional<>` or `variadic<>`.",
        dict,
    )


@frozen
class TraitSpec(Section):
    shorthand = "summary"
    summary: Text | None = key("What the trait means.")
    requires: dict[Text, Text] = key("Conditions on each op that has it.", dict, or_list=True)
    verify: Text | None = key("A hook that checks it, given the op and the trait's arguments.")


@frozen
class CaseSpec(Available):
    shorthand = "value"
    value: int | None = key("Its number.")
    aliases: list[Text] = key("Other names that the parser accepts.", list)
    parameters: list[Text] = key("The kinds of the operands that follow it in a binary.", list)


@frozen
class EnumSpec(Section):
    summary: Text | None = key("One line on what it selects.")
    flags: bool = key("Whether cases are bits that combine.", False)
    counted: bool = key("Whether a case without a value has its position as one.", False)
    cases: dict[Text, CaseSpec] = key("Its cases.", dict)
    mnemonic: Text | None = key("Its name as an attribute: `#dialect.MNEMONIC<Case>`.")
    spellings: dict[Text, Text] = key("Cases to print under another name.", dict)
    separator: Text | None = key("What stands between flags: `|`, `,` or `, `.")
    mnemonic_inside: bool = key("Whether it is written `#dialect<MNEMONIC Case>`.", False)
    integer_type: Text | None = key("Generic syntax shows it as a number of this type.")


@frozen
class DefinitionSpec(Section):
    summary: Text | None = key("One line on what it is.")
    mnemonic: Text | None = key("Its name in text, after the dialect's.")
    parameters: dict[Text, Text] = key(
        "Each is `int`, `bool`, `string`, `type`, `attribute`, a class or an enum, "
        "alone or in `optional<>` or `list<>`; then perhaps `= default`.",
        dict,
    )
    format: Text | None = key("What follows the mnemonic, in MLIR's declarative format.")
    keyed: bool = key("Whether parameters are written `name = value`.", False)
    class_: Text | None = key("The full name of a hand-written class to use instead.")
    instruction: Text | None = key("The instruction that declares this type.")
    verify: Text | None = key("A hook that checks the parameters of each new instance.")


@frozen
class InstructionSetSpec(Section):
    layouts: dict[Text, Text] = key(
        "For a set without ops: by opcode, `i` for each id and `l` for each literal; "
        "what follows `*` repeats.",
        dict,
    )


@frozen
class FileSpec(Section):
    dialect: Text | None = key("The dialect that the file adds to; by default its folder's name.")
    summary: Text | None = key("One line on what the file holds.")
    aliases: list[Text] = key("Old names of the dialect.", list)
    hooks: list[Text] = key("Modules that hold the dialect's hooks.", list)
    constraints: dict[Text, ConstraintSpec] = key("Named sets of types.", dict)
    attribute_kinds: dict[Text, AttributeKindSpec] = key("Named sets of attributes.", dict)
    relations: dict[Text, RelationSpec] = key("Hooks that relate a type to others.", dict)
    functions: dict[Text, FunctionSpec] = key("Expressions, each under `name(sort a, ...)`.", dict)
    traits: dict[Text, TraitSpec] = key("Traits.", dict)
    interfaces: dict[Text, InterfaceSpec] = key("Interfaces.", dict)
    enums: dict[Text, EnumSpec] = key("Enums. A second entry of a name adds to the first.", dict)
    types: dict[Text, DefinitionSpec] = key("Types.", dict)
    attributes: dict[Text, DefinitionSpec] = key("Attributes.", dict)
    families: dict[Text, OpSpec] = key("What several ops share.", dict)
    ops: dict[Text, OpSpec] = key("Ops.", dict)
    rules: list[Text] = key("Rewrites that `--canonicalize` applies.", list)
    rule_sets: dict[Text, list[Text]] = key("Rewrites that a pass asks for by name.", dict)
    folds: dict[Text, Text] = key("Names for `fold`, each with the op that it folds like.", dict)
    instruction_sets: dict[Text, InstructionSetSpec] = key("Extended instruction sets.", dict)
    instructions: dict[Text, InstructionSpec] = key(
        "SPIR-V instructions. Each that nothing claims gets a default op or type.", dict
    )
    structural: dict[Text, Text] = key(
        "Instructions that get no op, and what stands for each.", dict
    )
