"""Ways to damage a text or a binary. Most leave it nearly valid, since those get furthest."""

import re
import struct

_TOKEN = re.compile(r'"[^"\n]*"|[%^@!#]?[\w$.]+|->|\s+|.', re.DOTALL)
_NUMBERS = (
    *("0", "1", "2", "3", "5", "-1", "31", "32", "64", "255", "65535", "65536", "0x7FC00000"),
    *("2147483648", "4294967295", "4294967296", "-9223372036854775808", "9" * 30),
    *("0.0", "-0.0", "1.0e999", "true"),
)
_TYPES = (
    *("i1", "si1", "i8", "i24", "i32", "ui32", "si64", "i4096", "index", "f16", "bf16", "f64"),
    *("none", "() -> ()", "(i32) -> (i1, i1)", "vector<1xi32>", "vector<2xi1>", "vector<f32>"),
    *("vector<2x2xf32>", "vector<4xindex>", "vector<7xf32>", "tensor<?xi32>", "tensor<0xf32>"),
    *("memref<f32>", "memref<0xi32>", "memref<?x?xi1>", "!spirv.untyped", "!spirv.struct<()>"),
    *("!spirv.rtarray<i32>", "!spirv.array<1 x i1>", "!spirv.array<@a x f32>", "!spirv.sampler"),
    *("!spirv.ptr<none, Function>", "!spirv.ptr<!spirv.untyped, Function>", "!t.unknown"),
    *("!spirv.arm.tensor<*xi32>", "!spirv.coopmatrix<8x8xi32, Subgroup, MatrixA>"),
    "!spirv.struct<R, (!spirv.ptr<!spirv.struct<R>, PhysicalStorageBuffer>)>",
)
_ATTRIBUTES = (
    *("unit", "[]", "{}", '""', '"\\00"', "[[]]", "[unit]", "[1, 2]", "[-1 : i32]", "1 : i32"),
    *("1.0", "@a", "@a::@b", "[@a]", "[{}]", "dense<1> : vector<2xi32>", "dense<> : tensor<0xi8>"),
    *("array<i32>", "array<i32: -1, 2>", "array<f32: 1.0>", "#spirv.null", "#spirv.undef", "i32"),
    *("#spirv.literal<1>", "#spirv.storage_class<Function>", "{a = [], binding = []}"),
)
_KEYS = (
    *("debug.name", "debug.label", "debug.sources", "debug.structs", "debug.after_terminator"),
    *("type_decorations", "decorations", "signed_ids", "arg_attrs", "res_attrs", "sym_name"),
    *("operandSegmentSizes", "binding", "built_in", "linkage_attributes", "spirv.target_env"),
    *("spirv.entry_point_abi", "spirv.interface_var_abi", "spirv.decorations", "argument_attrs"),
)
_CHARACTERS = "\0\r\t\n\\\"'<>()[]{}:,=%^@!#-?*x.é\u2028\ufeff\u0663\udc80"
_WORDS = (0, 1, 2, 3, 8, 32, 64, 0xFFFF, 0x10000, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFF)
_HEADER_WORDS = 5


def _kind(token):
    """Tokens of one kind can stand in for each other."""
    if re.fullmatch(r"([su]?i|b?f)\d+|index", token):
        return "type"
    if token[:1].isalpha():
        return "op" if "." in token else "case" if token[0].isupper() else "word"
    return "number" if token[:1].isdigit() else token[:1]


def _shuffle(rng, items, others):
    """Drops, repeats, moves or borrows a few neighbouring items."""
    at, to, count = rng.randrange(len(items)), rng.randrange(len(items)), rng.choice((1, 1, 2, 4))
    match rng.randrange(5):
        case 0:
            items[at : at + count] = []
        case 1:
            items[to:to] = items[at : at + count]
        case 2:
            moved, items[at : at + count] = items[at : at + count], []
            items[to:to] = moved
        case 3:
            items[at], items[to] = items[to], items[at]
        case _:
            start = rng.randrange(len(others))
            items[at : at + rng.randrange(2)] = others[start : start + count]


def _replace_token(rng, text, donor):
    tokens = _TOKEN.findall(text)
    at = rng.choice(
        [n for n, token in enumerate(tokens) if token[-1:] not in ",:=()<>{}[] \n"] or [0]
    )
    old, kind = tokens[at], _kind(tokens[at])
    choices = {"type": _TYPES, "number": _NUMBERS}.get(kind)
    if not choices or rng.random() < 0.3:
        pool = tokens if kind in "%^@" else _TOKEN.findall(donor)
        choices = [token for token in pool if _kind(token) == kind] or _ATTRIBUTES
    tokens[at] = new = rng.choice(choices)
    if kind in ("type", "case") and rng.random() < 0.7:  # everywhere, so that uses still agree
        tokens = [new if token == old else token for token in tokens]
    return "".join(tokens)


def _change_attribute(rng, text):
    value = rng.choice(_ATTRIBUTES)
    entries = list(re.finditer(r"(?<=[{ ])([\w.]+) = (\[[^][]*\]|<[^<>]*>|[^,}\n])+", text))
    if entries and rng.random() < 0.5:
        entry = rng.choice(entries)
        new = f"{entry[1] if rng.random() < 0.8 else 'other.key'} = {value}"
        return text[: entry.start()] + new + text[entry.end() :]
    places = [found.start() for found in re.finditer(r" : \(|(?<=\w) : (?=\S+\n)", text)] or [0]
    at = rng.choice(places)
    return f"{text[:at]} {{{rng.choice(_KEYS)} = {value}}}{text[at:]}"


def damage_text(rng, text, donor):
    how = rng.random()
    if not text:
        return donor
    if how < 0.5:
        return _replace_token(rng, text, donor)
    if how < 0.65:
        return _change_attribute(rng, text)
    if how < 0.93:
        cut = _TOKEN.findall if how < 0.75 else lambda whole: whole.splitlines(keepends=True)
        items = cut(text)
        _shuffle(rng, items, cut(donor))
        return "".join(items)
    at = rng.randrange(len(text))
    rest = text[at + rng.randrange(2) :] if how < 0.99 else ""
    return text[:at] + rng.choice(_CHARACTERS) + rest


def instructions(binary):
    """Each as a list: its opcode, then its operands."""
    words, found = struct.unpack(f"<{len(binary) // 4}I", binary), []
    at = _HEADER_WORDS
    while at < len(words):
        found.append([words[at] & 0xFFFF, *words[at + 1 : at + (words[at] >> 16)]])
        at += words[at] >> 16
    return found


def binary_of(header, code):
    words = [word for opcode, *rest in code for word in (len(rest) + 1 << 16 | opcode, *rest)]
    return header + struct.pack(f"<{len(words)}I", *words)


def _damage_instruction(rng, code, donor, bound):
    target, how = rng.choice(code), rng.random()
    at = rng.randrange(len(target))
    if how < 0.15 or not at:
        target[0] = rng.choice((rng.choice(donor)[0], rng.randrange(404), target[0] ^ 1))
    elif how < 0.5:  # what a like instruction has in that place, such as another label or type
        alike = [each for each in code if each[0] == target[0] and len(each) > at]
        target[at] = rng.choice(alike)[at] if len(alike) > 1 else rng.randrange(bound)
    elif how < 0.7:
        target[at] = rng.randrange(bound)
    elif how < 0.85:
        target[at] = rng.choice((rng.choice(_WORDS), target[at] ^ 1 << rng.randrange(32)))
    else:
        target[at : rng.choice((at, at + 1, None))] = [rng.randrange(bound)] * rng.randrange(2)


def damage_binary(rng, binary, donor, times):
    code, others = instructions(binary), instructions(donor)
    (bound,) = struct.unpack_from("<I", binary, 12)
    if rng.random() < 0.05:
        at = rng.randrange(len(binary))
        return binary[:at] + rng.randbytes(1) + (binary[at + 1 :] if rng.random() < 0.8 else b"")
    for _ in range(times):
        if rng.random() < 0.75:
            _damage_instruction(rng, code or others, others, bound)
        elif code:
            _shuffle(rng, code, others)
    return binary_of(binary[: 4 * _HEADER_WORDS], code)
