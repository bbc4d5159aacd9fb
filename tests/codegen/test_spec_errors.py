"""A faulty spec gets an error with its place and its cause, and no others."""

import pytest

from spvdialect_codegen import GenerationError
from support.specs import SAMPLES, errors_for, files_for, imported

# In each spec, `»` stands where the error points.
OP_FAULTS = {
    "»oprands: {a: Any}, format: '$a `:` type($a)'": "did you mean 'operands'?",
    "»zzz: 1": "unknown key 'zzz'; the keys are version,",
    "summary: One, »two": "within braces, quote text that holds a comma",
    "summary: a, »summary: b": "repeated key 'summary', first on line 2",
    "operands: »[a]": "expected a mapping of keys to values",
    "operands: {a: »AnyFlaot}": "unknown constraint 'AnyFlaot'; did you mean 'AnyFloat'?",
    "operands: {a: i32 | »Composite}": "did you mean 'spirv.Composite'?",
    "operands: {a: i32 | »| f32}": "unexpected '|' in the constraint",
    "operands: {a: »3}": "'3' is no type",
    "operands: {a: variadic<Any>}, results: {r: »a}": "'a' is not one type",
    "attributes: {a: »Strng}": "unknown attribute kind 'Strng'; did you mean 'String'?",
    "attributes: {a: String = »3}": "expected string, but got int",
    "traits: [»puer]": "unknown trait 'puer'; did you mean 'pure'?",
    "traits: [parent<»modul>]": "unknown op 'modul'; did you mean 'module'?",
    "verify: [»verify_cal]": "unknown hook 'verify_cal'; did you mean 'verify_call'?",
    "family: »spirv.int_binar": "did you mean 'spirv.int_binary'?",
    "capabilities: [»Shadr]": "unknown capability 'Shadr'; did you mean 'Shader'?",
    "operands: {myValue: Any, »my_value: Any}": "'my_value' collides in Python with 'myValue'",
    "operands: {a: Any}, results: {»a: Any}": "'a' names the op's operand already",
    "vars: {»T: Any}": "type variable 'T' needs a single operand or result",
    "operands: {a: i32, b: i32}, format: »$a": "the format omits operand 'b'",
    "operands: {lhs: i32}, format: »$lhss": "unknown part 'lhss'; did you mean 'lhs'?",
    "operands: {a: i32}, format: $a »$a": "$a stands twice in the format",
    "operands: {a: Any}, format: »$a": "the type of operand 'a' cannot be inferred; add type($a)",
    "vars: {T: Any}, operands: {a: T}, results: {r: T}, format: »$a": "cannot be inferred",
    "attributes: {a: UnitAttr}, format: »$a": "optional attribute 'a' must be the anchor of",
    "operands: {a: i32}, format: '(»$a^)?'": "$a is always there, so cannot anchor",
    "operands: {»a: variadic<variadic<Any>>}": "and an attribute Segments(a) go together",
    "operands: {a: i32}, attributes: {n: »IndexList(a)}": "has one variadic operand to itself",
    "arguments: {»bdy: {i: i32}}, regions: {body: block}": "unknown region 'bdy'",
    "regions: {r: block}, arguments: {r: {a: variadic<i1>, »b: variadic<i8>}}": (
        "the number of 'b' must follow from the op's other parts"
    ),
    "regions: {r: block}, arguments: {r: {a: i1}}, format: $r »$a": "must come before its region",
    "regions: {r: block}, arguments: {r: {a: Any}}, format: $a »$r": "must be known before its",
    "regions: {r: block}, arguments: {r: {a: i1, b: i1}}, format: $a »$r": "but omits 'b'",
    "operands: {a: i32}, results: {r: Any = »width(a)}": "expected a type for 'r', but got int",
    "operands: {a: i32}, format: '»ref($a) $a'": "ref stands only in custom<...>(...)",
    "operands: {a: i32}, format: 'custom<Shape>(»ref($a)) $a'": "ref needs what the format has",
    "operands: {a: i32}, format: 'custom<»DynamicIndexList>($a)'": "takes a variadic operand and",
    "attributes: {a: optional<I32>}, format: '»oilist($a)'": "starts with its own keyword",
    "operands: {a: i32}, format: '»terminated($a)'": "terminated() needs a region",
    "operands: {a: i32}, constructors: {»make(): {}}": "'make' gives nothing for operand 'a'",
    "attributes: {a: I32}, takes_last: [»a]": "'a' is required, so cannot be taken last",
    "constructors: {»parse(): {}}": "'parse' cannot name a constructor",
    "results: {a: i1}, result_hint: »'%a, %b'": "expected one name, or 1",
    "requires: [parent.»inits == 1]": "unknown field of any op 'inits'",
    "requires: ['all(a for »a, b in [true])']": "expected 1 variables before 'in'",
    "format: »atr-dict": "unknown directive 'atr-dict'; did you mean 'attr-dict'?",
    "attributes: {f: UnitAttr}, format: '(»$f^)?'": "must start with a literal or with an anchor",
}

# The op's parts, its format, what would be read wrongly, and what would take it.
AMBIGUITIES = [
    ("operands: {a: variadic<i32>, b: i32}", "»$a `,` $b", "`,`", "$a"),
    ("operands: {a: variadic<i32>, b: i32}", "»$a $b", "$b", "$a"),
    ("operands: {a: variadic<i32>}", "»$a `=` `x`", "`=`", "$a"),
    ("operands: {a: variadic<i32>}", "»$a `,`", "`,`", "$a"),
    ("operands: {a: optional<i32>, b: i32}", "(»$a^)? $b", "$b", "the optional group of $a"),
    (
        "attributes: {a: optional<I32>, b: optional<I32>}",
        "(`at` »$a^)? (`at` $b^)?",
        "`at`",
        "the optional group of $a",
    ),
    ("attributes: {a: optional<String>}", "(»$a^)?", "the start of the next op", "group of $a"),
    ("default_dialect: toy, attributes: {f: UnitAttr}", "(`mine` »$f^)?", "the start of", "$f"),
    ("successors: {to: variadic<block>}", "»$to", "the start of the next op or block", "$to"),
    ("successors: {to: block}", "»$to `(` `)`", "`(`", "$to"),
    ("regions: {body: region}", "»attr-dict $body", "$body", "attr-dict; use attr-dict-with-k"),
    ("attributes: {d: DictionaryAttr}", "»attr-dict $d", "$d", "attr-dict"),
    ("attributes: {a: Typed}, results: {r: Any}", "»$a `:` type($r)", "`:`", "$a; a number"),
    ("results: {r: variadic<Any>}", "»type($r) `(` `)`", "`(`", "type($r)"),
    ("results: {r: Any}", "»type($r) `<` `>`", "`<`", "type($r)"),
]

FILE_FAULTS = {
    "ops:\n  a: {}\n  »a: {}": "repeated key 'a', first on line 2",
    "ops:\n  a: {}\n  »b: {aliases: [a]}": "repeats the op name toy.a, which 'a' has at",
    "ops:\n  a_b: {}\n  »aB: {}": "repeats the Python name ABOp, which 'a_b' has at",
    "ops:\n  »a: {opcode: 60000}": "only the spirv dialect has a binary encoding",
    "dialect: spirv\nops:\n  »IAdd: {}": "repeated op 'IAdd', first at",
    "dialect: spirv\nops:\n  »Mine: {opcode: 128}": "repeats opcode 128, which 'OpIAdd' has at",
    "dialect: spirv\nops:\n  A: {opcode: 60000}\n  »B: {opcode: 60000}": "repeats opcode 60000",
    "dialect: spirv\nops:\n  »A: {opcode: 70000}": "opcode 70000 is out of range",
    "dialect: spirv\nenums:\n  Scope: {cases: {»Mine: 1}}": "repeats the value 1, which 'Device'",
    "dialect: spirv\nenums:\n  »Scope: {flags: true}": "so only `cases` can be added to it",
    "dialect: »my-dialect": "'my-dialect' cannot name a dialect",
    "enums:\n  »Type: {cases: {A: 0}}": "'Type' collides in Python with a name that is in use",
    "constraints:\n  »A: i32 | A": "'A' is defined by itself",
    "types: {Box: {parameters: {size: int}}}\nconstraints:\n A: {is: BoxType, where: {»sise: 1}}": (
        "unknown BoxType field 'sise'; did you mean 'size'?"
    ),
    "constraints: {A: {is: IntegerType, where: {»widht: 8}}}": "did you mean 'width'?",
    "types: {T: {parameters: {a: int}, format: »'`<` `>`'}}": "the format omits parameter 'a'",
    "types: {T: {parameters: {a: int}, format: '(»$a^)?'}}": "$a is always there",
    "types: {T: {parameters: {a: int}, format: »$b}}": "unknown parameter 'b'",
    "types: {T: {parameters: {a: int}, format: »parms}}": "did you mean 'params'?",
    "types: {T: {parameters: {a: optional<int>, b: int}, format: »params}}": "use struct(params)",
    "types: {T: {parameters: {a: int = »true}}}": "expected int, but got bool",
    "types: {T: {parameters: {a: »TType}}}": "unknown kind of parameter 'TType'",
    "traits: {unused: {verify: »nothing}}": "unknown hook 'nothing'",
    "ops:\n»\ta: {}": "indent with spaces, not tabs",
    "ops:\n  a:\n    format: »`(` `)`": "put the whole format in quotes",
    "ops:\n  a:\n    summary: Note»: this": "quote text that holds ': '",
    "ops:\n  a: {operands: {x: »!toy.box }}": "YAML reads a leading '!' as a tag",
    "summary: é»\x07": "control characters are not allowed",
    # What builds on a faulty entry is not reported too.
    "hooks: [»nowhere]\nops:\n  a: {verify: [check]}": "cannot find the module 'nowhere'",
    "enums:\n  E: {cases: {A: »x}}\nops:\n  a: {attributes: {e: E}, format: $e}": "an integer",
    "types:\n  T: {parameters: {p: »flot}}\nops:\n  a: {operands: {x: TType}}": "'flot'",
    "constraints:\n  C: »i33x\nops:\n  a: {operands: {x: C}}\n  b: {results: {x: C}}": "'i33x'",
    "families:\n  f: {traits: [»puer]}\nops:\n  a: {family: f}\n  b: {family: f}": "'puer'",
}


def only_error(folder, marked):
    before = marked.partition("»")[0].split("\n")
    (error,) = errors_for(folder, marked.replace("»", ""))
    assert error.startswith(f"{len(before)}:{len(before[-1]) + 1}: error: ")
    return error


@pytest.mark.parametrize("keys", OP_FAULTS)
def test_fault_in_an_op(keys, tmp_path):
    error = only_error(tmp_path, f"ops:\n  mine: {{{keys}}}\n")
    assert OP_FAULTS[keys] in error
    assert "mine'" in error


@pytest.mark.parametrize(("parts", "format", "taken", "taker"), AMBIGUITIES)
def test_ambiguous_format(parts, format, taken, taker, tmp_path):
    error = only_error(tmp_path, f"ops:\n  mine: {{{parts},\n    format: '{format}'}}\n")
    before, _, after = error.partition(" would be read as part of ")
    assert f"the format is ambiguous: {taken}" in before
    assert taker in after


@pytest.mark.parametrize("spec", FILE_FAULTS)
def test_fault_in_a_file(spec, tmp_path):
    assert FILE_FAULTS[spec] in only_error(tmp_path, spec)


def test_all_errors_come_together_with_their_lines(tmp_path):
    spec = """\
ops:
  first:
    sumary: Text.
    operands: {a: Floot, b: i32, c: AnyVectr}
    traits: [puer]
    format: "$a `,` $bb `,` $c"
  second: {family: nothing}
"""
    places = [error.partition(": ")[0] for error in errors_for(tmp_path, spec)]
    assert places == ["3:5", "4:19", "4:37", "5:14", "6:21", "7:20"]
    with pytest.raises(GenerationError) as caught:
        files_for(tmp_path, spec)
    assert "\n    traits: [puer]\n             ^\n" in str(caught.value)
    assert str(caught.value).endswith("6 errors in the specs")


def doubling(first, step):
    return "\n".join([first, *(step.format(n=n + 1, last=n) for n in range(60))])


PAST_THE_LIMITS = {
    "aliases": doubling("a0: &a0 x", "a{n}: &a{n} [*a{last}, *a{last}, *a{last}]"),
    "flow": "ops: " + "[" * 100_000,
    "block": "- " * 100_000,
    "number": "ops: {a: {opcode: " + "9" * 100_000 + "}}",
    "number in a constraint": "constraints: {A: " + "9" * 100_000 + "}",
    "constraint": "constraints: {A: " + "vector_of<" * 100_000 + "}",
    "format": "ops: {a: {format: " + "(" * 100_000 + "}}",
    "summaries": doubling("constraints:\n C0: i32", " C{n}: C{last} | C{last}"),
    "expansions": doubling("constraints:\n C0<E>: E", " C{n}<E>: C{last}<C{last}<E>>"),
    "families": doubling("ops: {a: {family: f60}}\nfamilies:\n f0:", " f{n}: {{family: f{last}}}"),
}


@pytest.mark.parametrize("name", PAST_THE_LIMITS)
def test_past_a_limit(name, tmp_path):
    assert "the limit of" in errors_for(tmp_path, PAST_THE_LIMITS[name])[0]


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le"])
def test_utf16_is_named(encoding, tmp_path):
    assert "UTF-16" in errors_for(tmp_path, "ops: {a: {}}".encode(encoding))[0]


@pytest.mark.parametrize("name", ["definitions.yaml", "structure.yaml"])
def test_files_as_people_save_them(name, tmp_path):
    clean = (SAMPLES / name).read_text("utf-8")
    untidy = clean.replace("}\n", "}  \n").replace("operands: ", "operands:\t").rstrip("\n")
    untidy = "\ufeff" + untidy.replace("\nops:\n", "\nops:\n\t\n").replace("\n", "\r\n")
    assert files_for(tmp_path, untidy) == files_for(tmp_path, clean)


def test_prose_stays_text(tmp_path):
    prose = 'Has "quotes", """, a \\n, {braces}, {{ jinja }}, <b>, | and é"'
    spec = f"""
summary: '{prose}'
constraints: {{Odd: {{is: i32, summary: '{prose}'}}}}
enums: {{Side: {{summary: '{prose}', cases: {{Left: 0}}}}}}
ops: {{a: {{summary: '{prose}', results: {{r: Odd}}}}}}
"""
    files = files_for(tmp_path, spec)
    with imported(files) as package:
        toy = package.toy
        assert toy.AOp.__doc__ == toy.Side.__doc__ == toy.toy_ops.__doc__ == prose
        assert toy.constraints.ODD.summary == prose
    escaped = 'Has "quotes", """, a \\\\n, {braces}, {{ jinja }}, \\<b\\>, \\| and é"'
    assert f"| `Odd` | {escaped} |" in files["toy/reference/README.md"]
