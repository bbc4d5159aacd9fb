"""`generate --prove`: right rules pass, and planted ones fail with a counterexample."""

import operator
import random
import re
from contextlib import suppress
from math import inf, nan

import pytest

from spvdialect.errors import Mismatch
from spvdialect.ir import Block, FloatAttr, FloatType, Value, i64, registry
from spvdialect.ir.enums import Enum
from spvdialect.meaning.floats import Float
from spvdialect.meaning.lanes import lane_with_bits
from spvdialect.meaning.no_value import Unknown
from spvdialect.meaning.stated import Computed
from spvdialect.meaning.values import compute, lane_type
from support.commands import command
from support.oracles import require_module
from support.specs import SAMPLES, seeds

PLANTED = {
    # Only on overflow.
    "spirv.SLessThan(x, spirv.IAdd(x, 1)) -> true": r"x = 127 : i8, the left side is false",
    # Only for a negative operand.
    "spirv.SDiv(x, 2) -> spirv.ShiftRightArithmetic(x, 1)": r"x = -\d+ : i8",
    # Only for NaN.
    "spirv.FOrdEqual(x, x) -> true": r"x = nan : f16, the left side is false",
    # Only for -0.
    "spirv.FAdd(x, 0.0) -> x": r"x = -0\.0 : f16, the left side is 0\.0 but the right is -0\.0",
    # Only at the last width, for one constant.
    "spirv.BitwiseAnd(x, const n) -> x if n == 0xFFFFFFFF": r"n = 4294967295 : i64",
    # It never applies, which proves nothing.
    "arith.shrui(x, 31) -> x if false": None,
    # Only where an index has 32 bits.
    "arith.cmpi(arith.index_castui(x), 0, predicate=slt) -> false if x is i32": r"x = -\d+ : i32",
    # Only the right side is undefined.
    "spirv.IMul(x, 0) -> spirv.UMod(x, x)": r"x = 0 : i8, .* the right is undefined",
}  # fmt: skip


@pytest.fixture(autouse=True)
def z3():
    return require_module("z3")


def proved(folder, spec):
    (folder / "toy.yaml").write_text(spec)
    return command("generate", folder / "toy.yaml", "-o", folder / "package", "--prove")


def test_planted_rules_are_refuted(tmp_path):
    done = proved(tmp_path, "rules:\n" + "".join(f"  - {rule}\n" for rule in PLANTED))
    assert (done.status, done.out) == (1, b"rules: 0 proved, 1 unproved, 7 wrong, 0 inexact\n")
    for line, (rule, example) in enumerate(PLANTED.items(), 2):
        expected = (
            f"error: the rule is wrong: for .*{example}" if example else "unproved: .*applies to no"
        )
        assert re.search(f"toy.yaml:{line}:5: {expected}", done.err), rule
    assert not (tmp_path / "package").exists()


def test_a_computes_of_the_wrong_kind_is_named(tmp_path):
    op = "{operands: {a: i32}, results: {r: i32}, computes: 'reinterpret(a, f32)'}"
    done = proved(tmp_path, f"ops: {{f: {op}}}\nrules: [f(x) -> x]")
    assert done.status == 1
    assert "'toy.f' op has a spec that computes a float where an 'i32' is due" in done.err


def test_right_rules_are_proved_and_the_rest_reported(tmp_path):
    done = proved(tmp_path, (SAMPLES / "meaning.yaml").read_text())
    assert (done.status, done.out) == (0, b"rules: 8 proved, 1 unproved, 0 wrong, 1 inexact\n")
    assert "unproved: opaque(x, x) -> x: 'sat.opaque' has no `computes`" in done.err
    assert (tmp_path / "package/sat/canonicalize_rules.py").exists()


def test_a_false_claim_to_commute_and_a_guess_are_no_proofs(tmp_path):
    spec = """ops:
  less: {family: spirv.int_binary, traits: [commutative], computes: operand1 - operand2}
rules: ["less(x, 0) -> x", "math.cos(arith.negf(x)) -> math.cos(x)"]"""
    done = proved(tmp_path, spec)
    assert done.status == 1
    assert "that 'toy.less' commutes is wrong" in done.err
    assert "unproved: math.cos(arith.negf(x)) -> math.cos(x): it depends on `cos`" in done.err


_BINARY = "add sub mul and_ or_ xor floordiv mod lt le eq lshift rshift".split()


@pytest.mark.parametrize("seed", seeds(4))
def test_integer_symbols_behave_as_ints(z3, seed):
    from spvdialect.prove.integers import Integer
    from spvdialect.prove.paths import Path

    class Known(Path):
        def decide(self, condition):
            return z3.is_true(z3.simplify(z3.substitute(condition, *known)))

    def number_of(symbol):
        if not isinstance(symbol, Integer):
            return symbol
        return z3.simplify(z3.substitute(symbol.sized(4000), *known)).as_signed_long()

    rng, path = random.Random(seed), Known([])
    numbers = [rng.choice([0, 1, 127, 128, 255, rng.randrange(256)]) for _ in range(4)]
    known = [(z3.BitVec(f"x{n}", 8), z3.BitVecVal(x, 8)) for n, x in enumerate(numbers)]
    pool = [(x, Integer(path, symbol, 0, 255)) for x, (symbol, _) in zip(numbers, known)]
    pool += [(x, x) for x in (-129, -1, 3)]
    for _ in range(120):
        (a, x), (b, y), name = rng.choice(pool), rng.choice(pool), rng.choice(_BINARY)
        if ("shift" in name and not 0 <= b <= 70) or (name in ("floordiv", "mod") and not b):
            unary = rng.choice(
                [
                    abs,
                    operator.neg,
                    operator.invert,
                    *map(operator.methodcaller, ["bit_count", "bit_length"]),
                ]
            )
            expected, symbol = unary(a), unary(x)
        else:
            expected, symbol = getattr(operator, name)(a, b), getattr(operator, name)(x, y)
        assert number_of(symbol) == expected, (name, a, b)
        if isinstance(symbol, Integer) and symbol.formula.size() < 300:
            assert symbol.low <= expected <= symbol.high
            pool.append((expected, symbol))


@pytest.mark.parametrize("dialect", ["arith", "math", "spirv"])
def test_symbols_compute_what_numbers_do(z3, dialect):
    """A proof is about what folding does only if the two agree, for every op."""
    from spvdialect.prove.floats import float_formula
    from spvdialect.prove.instances import SCALARS
    from spvdialect.prove.integers import Integer
    from spvdialect.prove.paths import Path, Unprovable

    def outcome(op, lanes):
        try:
            return compute(op, lanes, i64)
        except ArithmeticError as error:
            return isinstance(error, Unknown)

    def same(lane, symbol):
        if isinstance(lane, Float):
            return z3.is_true(z3.simplify(float_formula(lane) == float_formula(symbol)))
        number = symbol.unsigned
        is_plain = isinstance(number, int)
        return lane.unsigned == (number if is_plain else z3.simplify(number.sized(200)).as_long())

    rng, compared = random.Random(dialect), 0
    for op_class in registry.op_classes(dialect):
        if not issubclass(op_class, Computed) or op_class._whole_operands:
            continue
        for op in _some_uses(op_class, SCALARS, rng):
            types = [lane_type(operand.type, i64) for operand in op.operands]
            bits = [_edge_bits(type, rng) for type in types]
            path = Path([])
            symbols = [
                Integer(path, z3.BitVecVal(n, t.width), 0, 2**t.width - 1)
                for n, t in zip(bits, types)
            ]
            try:
                got = outcome(op, list(map(lane_with_bits, symbols, types)))
            except Unprovable:
                continue
            if not path.guesses:
                expected = outcome(op, list(map(lane_with_bits, bits, types)))
                agree = (
                    got is expected if isinstance(expected, bool) else all(map(same, expected, got))
                )
                assert agree, (op.name, types, bits)
                compared += 1
    assert compared > 50


def _some_uses(op_class, types, rng):
    signature, found = op_class.signature, []
    for _ in range(200):
        common = rng.choice(types)
        parts = [*signature.operands, *signature.results]
        chosen = [common if rng.random() < 0.7 else rng.choice(types) for _ in parts]
        operands = tuple(Value(type, Block()) for type in chosen[: len(signature.operands)])
        kinds = {key: part.kind.attribute_class for key, part in signature.properties.items()}
        cases = {k: rng.choice(kind.all()) for k, kind in kinds.items() if issubclass(kind, Enum)}
        op = op_class.create(operands, chosen[len(operands) :], cases)
        with suppress(Mismatch):
            op.verify_self()
            found.append(op)
        if len(found) == len(seeds(5)):
            break
    return found


def _edge_bits(type, rng):
    if isinstance(type, FloatType):
        numbers = [
            0.0,
            -0.0,
            0.5,
            -1.5,
            2.5,
            1e-7,
            255.5,
            -129.0,
            6e4,
            inf,
            -inf,
            nan,
            rng.uniform(-9, 9),
        ]
        return FloatAttr.of(rng.choice(numbers), type).bits
    half = 1 << type.width - 1
    return rng.choice([0, 1, 2, 7, -1, -2, half, half - 1, type.width, rng.getrandbits(64)]) % (
        2 * half
    )
