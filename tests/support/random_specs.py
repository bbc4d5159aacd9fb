"""Random op specs, with formats that may well be faulty, and random ops of the sound ones."""

import inspect
import json
import re

from spvdialect import ir
from spvdialect_codegen import GenerationError
from support.specs import files_for

PROSE = ['"', '"""', "\\", "\\n", "{x}", "{", "'", "é", "😀", " ", "\n", "word", "class ", "`", "#"]

_NAMES = """a b lhs type class self name result results names each sum map len tuple types checks
    unit parser printer loc value index Size operand body attributes str fold a_type""".split()
_LITERALS = ", , : : = < > ( ) { } [ ] -> ? + * | to on i32 loc true Left a.b vector".split()
_KINDS = [
    *"I32 I64 F32 Boolean String Symbol AType I32Array DenseI32Array Typed Attribute".split(),
    *"DictionaryAttr UnitAttr Side Side Edges Rank Comma TagAttr".split(),
]
_REGIONS = ["region", "block", "variadic<region>", "variadic<block>"]
_DEFAULTS = {"I32": "7", "Boolean": "true", "Side": "Left", "Edges": "None", "Rank": "One"}
_DEFINITIONS = {
    "enums": {
        "Side": {"cases": {"Left": 0, "Right": 1, "true": 2}},
        "Edges": {"flags": True, "cases": {"None": 0, "Top": 1, "Low": 2}},
        "Comma": {"flags": True, "separator": ", ", "cases": {"x": 1, "y": 2}},
        "Rank": {"integer_type": "i32", "cases": {"One": 1, "Two": 2}},
    },
    "types": {"Box": {"parameters": {"side": "optional<Side>", "edges": "optional<Edges>"}}},
    "attributes": {"Tag": {"keyed": True, "parameters": {"n": "optional<list<int>>"}}},
}


def prose(rng):
    return "".join(rng.choices(PROSE, k=rng.randrange(1, 8)))


def _op_spec(rng):
    names = iter(rng.sample(_NAMES, 12))

    def several(counts, declare):
        return {next(names): declare() for _ in range(rng.choice(counts))}

    def value():
        wrapper = rng.choice(["{}", "{}", "optional<{}>", "variadic<{}>"])
        return wrapper.format(rng.choice(["Any", "Any", "T", "i32"]))

    def attribute():
        kind = rng.choice(_KINDS)
        default = f"{kind} = {_DEFAULTS[kind]}" if kind in _DEFAULTS else kind
        return rng.choice([kind, f"optional<{kind}>", default])

    spec = {
        "summary": prose(rng),
        "description": prose(rng),
        "traits": ["no_terminator"],
        "operands": several((0, 1, 1, 2, 3), value),
        "attributes": several((0, 1, 1, 2), attribute),
        "results": several((0, 1, 1, 2), value),
        "successors": several((0, 0, 0, 0, 1, 2), lambda: rng.choice(["block", "variadic<block>"])),
        "regions": several((0, 0, 0, 0, 1, 2), lambda: rng.choice(_REGIONS)),
    }
    if any("T" in text for text in [*spec["operands"].values(), *spec["results"].values()]):
        spec["vars"] = {"T": "Any"}
    return spec | {"format": _format(rng, spec)} if rng.random() < 0.85 else spec


def _format(rng, spec):
    def literals():
        choices = [*_LITERALS, "", " ", "\\n"]
        return " ".join(f"`{each}`" for each in rng.choices(choices, k=rng.choice((0, 0, 1, 1, 2))))

    def piece(text, declaration, more=""):
        must_group = declaration.startswith(("optional", "UnitAttr"))
        if must_group or (re.search("variadic|=", declaration) and rng.random() < 0.5):
            inner = pieces.pop() if pieces and pieces[-1][0] == "(" and rng.random() < 0.2 else ""
            anchored = f"({literals()} {text}^ {literals()} {more} {inner})"
            other = f"(`{rng.choice(_LITERALS)}` {literals()})"
            clause = f"`{rng.choice(['to', 'on', 'by', 'at'])}` {text} {literals()} {more}"
            if pieces and pieces[-1].startswith("oilist") and rng.random() < 0.7:
                return f"{pieces.pop()[:-1]} | {clause})"
            forms = [f"{anchored} : {other}?", f"{other} : {anchored}?", f"oilist({clause})"]
            return rng.choice([*[f"{anchored}?"] * 5, *forms, f"{text} {more} {inner}"])
        return f"{text} {literals()} {more}"

    pieces, is_functional = [], rng.random() < 0.2
    for role in ("operands", "attributes", "results", "successors", "regions"):
        for name, declaration in spec[role].items():
            text, typed = f"${name}", f"type(${name})"
            if role == "attributes":
                styles = ["qualified"] + ["symbol"] * ("String" in declaration)
                styles += ["keyword", "quoted"] * bool(re.search("Side|Edges|Rank", declaration))
                text = rng.choice([text, f"{rng.choice(styles)}({text})"])
            is_typed = role in ("operands", "results") and not is_functional
            is_typed &= "Any" in declaration or rng.random() < 0.6
            is_adjacent = is_typed and role == "operands" and rng.random() < 0.5
            if is_adjacent and "variadic" in declaration and rng.random() < 0.3:
                pieces.append(f"`(` custom<TypedValues>({text}, {typed}) `)`")
            elif role == "regions" and declaration == "region" and rng.random() < 0.5:
                pieces.append(piece(text, "optional"))
            elif role != "results" and (role != "attributes" or rng.random() < 0.8):
                pieces.append(piece(text, declaration, typed * is_adjacent))
            if is_typed and not is_adjacent:
                pieces.append(piece(typed, declaration))
    pieces += ["functional-type(operands, results)"] * is_functional
    pieces += rng.choice([["attr-dict"], ["attr-dict"], ["attr-dict-with-keyword"], []])
    pieces += ["prop-dict"] * (rng.random() < 0.15)
    rng.shuffle(pieces)
    return " ".join(f"{literals()} {each}" for each in pieces)


def sound_ops(rng, folder, count):
    """Those of `count` random ops that the generator accepts, and their package's files."""

    def generate():
        spec = {"summary": summary, **_DEFINITIONS, "ops": ops}
        return files_for(folder, json.dumps(spec, indent=1, ensure_ascii=False))

    summary, ops = prose(rng), {f"op{n}": _op_spec(rng) for n in range(count)}
    try:
        generate()
    except GenerationError as error:
        for name in re.findall(r"error: op 'toy\.(\w+)'", str(error)):
            ops.pop(name, None)
    return ops, generate()


def random_op(rng, dialect, op_class, spec, block):
    """An op made by its constructor. Operands are new arguments of `block`, its one successor."""
    types = [ir.i32, ir.f32, ir.vector(2, ir.f32), ir.FunctionType((ir.i1,), (ir.i1,))]
    types += [dialect.BoxType(), dialect.BoxType(dialect.Side.Left, dialect.Edges(3))]
    shared, number = rng.choice(types), ir.IntegerAttr(-3, ir.i64)
    empty = ir.DictionaryAttr()
    samples = {
        "I32": [7, -1], "I64": [0, 2**40], "F32": [1.5, float("inf")], "Boolean": [True, False],
        "String": ["x", prose(rng)], "Symbol": ["f", "a b"], "AType": types,
        "I32Array": [[], [1, 2]], "DenseI32Array": [[], [-1]], "UnitAttr": [True],
        "Typed": [number, ir.number(1, ir.i1), ir.number(2.0, ir.vector(2, ir.f32))],
        "Attribute": [number, ir.unit, ir.StringAttr("s"), empty, ir.TypeAttr(ir.i1)],
        "DictionaryAttr": [ir.DictionaryAttr.of({"k": number})],
        "Side": dialect.Side.all(), "Rank": dialect.Rank.all(),
        "Edges": [*map(dialect.Edges, range(4))], "Comma": [*map(dialect.Comma, range(4))],
        "TagAttr": [dialect.TagAttr(), dialect.TagAttr([1, 2])],
    }  # fmt: skip

    def one(role, kind):
        if role == "attributes":
            return rng.choice(samples[kind])
        if role == "regions":
            return ir.Region([ir.Block()] * (kind == "block" or rng.randrange(2)))
        type = {"T": shared, "i32": ir.i32}.get(kind) or rng.choice(types)
        return block.add_argument(type) if role == "operands" else type

    def edge():
        return block, [block.add_argument(ir.i1) for _ in range(rng.randrange(2))]

    signature, arguments = op_class.signature, {}
    for role in ("operands", "attributes", "results", "successors", "regions"):
        parts = signature.properties.values() if role == "attributes" else getattr(signature, role)
        for part, declaration in zip(parts, spec[role].values(), strict=True):
            name, kind = part.name, re.sub(r"\w+<|>| = .*", "", declaration)
            if role == "results":
                stem = name.rstrip("_") if len(parts) > 1 else "result"
                name = f"{stem}_type{'s' * (part.arity == 'variadic')}"
            make = edge if role == "successors" else lambda role=role, kind=kind: one(role, kind)
            if part.arity == "variadic":
                arguments[name] = [make() for _ in range(rng.randrange(3))]
            elif role == "successors":
                arguments[name], arguments[f"{name}_operands"] = edge()
            elif part.arity == "one" or rng.random() < 0.5:
                arguments[name] = make()
    for name, parameter in inspect.signature(op_class).parameters.items():
        assert name in arguments or parameter.default is not parameter.empty
    op = op_class(**arguments)
    if rng.random() < 0.3:
        op.attributes["extra"] = number
    return op
