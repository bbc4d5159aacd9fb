"""SPIR-V's subgroup ops. They stay among the LLVM ops, and act on a gang's active lanes."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial, reduce
from itertools import accumulate
from math import inf

from spvdialect.dialects import spirv
from spvdialect.errors import Mismatch
from spvdialect.ir.attributes import number, scalar_from_bits
from spvdialect.ir.core import Operation
from spvdialect.ir.types import Type, element_of, f16, f32
from spvdialect.runner.cpu.arithmetic import extreme
from spvdialect.runner.cpu.code import Code, Scalar, bits_in, held_type, word
from spvdialect.runner.cpu.halves import narrowed, widened
from spvdialect.runner.cpu.lanes import (
    EVERY_LANE,
    SUBGROUP_SIZE,
    as_word,
    ballot,
    first_active,
    join,
    lane_mask,
    lowest_bit,
    read_lane,
    resized,
    split,
)
from spvdialect.runner.cpu.operations import constant, each_part
from spvdialect.runner.cpu.values import Tree, parts, scalar

_Meaning = Callable[..., Tree]
"""Called as `meaning(code, op, *operands)`."""

_MEANINGS: dict[str, _Meaning] = {}
_Operation = spirv.GroupOperation
_QUAD = 4


def is_subgroup_op(op: Operation) -> bool:
    return op.name in _MEANINGS


def compute_together(code: Code, op: Operation, operands: Sequence[Tree]) -> Tree:
    if op.attributes.get("execution_scope", spirv.Scope.Subgroup) is not spirv.Scope.Subgroup:
        raise Mismatch(f"uses '{op.name}' on more than a subgroup, which the CPU device lacks")
    return _MEANINGS[op.name](code, op, *operands)


def _means(*names: str) -> Callable[[_Meaning], _Meaning]:
    def register(meaning: _Meaning) -> _Meaning:
        for name in names:
            prefix = "spirv." if "." in name else "spirv.GroupNonUniform"
            _MEANINGS[prefix + name] = meaning
        return meaning

    return register


# Votes.


@_means("Elect")
def _elect(code: Code, op: Operation) -> Scalar:
    return code.compare("eq", code.lane_numbers(), first_active(code))


@_means("Any", "KHR.SubgroupAny")
def _any(code: Code, op: Operation, predicate: Scalar) -> Scalar:
    return code.compare("ne", ballot(code, predicate), word(0))


@_means("All", "KHR.SubgroupAll")
def _all(code: Code, op: Operation, predicate: Scalar) -> Scalar:
    return code.negate(_any_not(code, predicate, EVERY_LANE))


@_means("KHR.GroupNonUniformQuadAny")
def _quad_any(code: Code, op: Operation, predicate: Scalar) -> Scalar:
    return _any_not(code, code.negate(predicate), _own_quad(code))


@_means("KHR.GroupNonUniformQuadAll")
def _quad_all(code: Code, op: Operation, predicate: Scalar) -> Scalar:
    return code.negate(_any_not(code, predicate, _own_quad(code)))


def _any_not(code: Code, predicate: Scalar, among: Scalar) -> Scalar:
    return code.compare(
        "ne", code.apply("and", ballot(code, code.negate(predicate)), among), word(0)
    )


def _own_quad(code: Code) -> Scalar:
    return code.apply("shl", word((1 << _QUAD) - 1), _start_of_cluster(code, _QUAD))


@_means("AllEqual", "KHR.SubgroupAllEqual")
def _all_equal(code: Code, op: Operation, value: Tree) -> Tree:
    first, tests = first_active(code), []
    for x in map(scalar, parts(value)):
        x = widened(code, x) if element_of(op.operands[0].type) is f16 else x
        tests.append(
            code.compare("eq" if x.type[0] == "i" else "oeq", x, read_lane(code, x, first))
        )
    return _all(code, op, reduce(partial(code.apply, "and"), tests))


# Ballots. All lanes are in the first of their four words.


@_means("Ballot", "KHR.SubgroupBallot")
def _ballot(code: Code, op: Operation, predicate: Scalar) -> Tree:
    return [ballot(code, predicate), *[word(0)] * 3]


def _bits(code: Code, words: Tree) -> Scalar:
    return code.apply("and", as_word(code, scalar(parts(words)[0])), EVERY_LANE)


def _as_result(code: Code, op: Operation, x: Scalar) -> Scalar:
    return resized(code, x, held_type(op.result.type))


@_means("InverseBallot", "BallotBitExtract")
def _bit_of_ballot(code: Code, op: Operation, words: Tree, lane: Scalar | None = None) -> Scalar:
    places = code.apply("and", as_word(code, lane or code.lane_numbers()), word(31))
    return _as_result(code, op, code.apply("lshr", _bits(code, words), places))


@_means("BallotBitCount")
def _count(code: Code, op: Operation, words: Tree) -> Scalar:
    bits, how = _bits(code, words), op.attributes["group_operation"]
    if how in (_Operation.InclusiveScan, _Operation.ExclusiveScan):
        bits = code.apply(
            "and", bits, lane_mask(code, "Le" if how is _Operation.InclusiveScan else "Lt")
        )
    return _as_result(code, op, code.intrinsic("ctpop", bits))


@_means("BallotFindLSB")
def _lowest(code: Code, op: Operation, words: Tree) -> Scalar:
    return _as_result(code, op, lowest_bit(code, _bits(code, words)))


@_means("BallotFindMSB")
def _highest(code: Code, op: Operation, words: Tree) -> Scalar:
    zeros = code.intrinsic("ctlz", _bits(code, words), has_flag=True)
    return _as_result(code, op, code.apply("sub", word(31), zeros))


# Exchanges. Each tells which lane to read, from its operands after the value.


def _reads(*names: str) -> Callable[[Callable[..., Scalar]], None]:
    def register(source_of: Callable[..., Scalar]) -> None:
        @_means(*names)
        def exchange(code: Code, op: Operation, value: Tree, *others: Scalar) -> Tree:
            source = source_of(code, *others)
            return each_part(lambda x: read_lane(code, x, source), [value])

    return register


def _beside(opcode: str, code: Code, distance: Scalar) -> Scalar:
    return code.apply(opcode, code.lane_numbers(), as_word(code, distance))


def _start_of_cluster(code: Code, size: int) -> Scalar:
    return _beside("and", code, word(-size))


def _in_cluster(code: Code, size: int, place: Scalar) -> Scalar:
    place = code.apply("and", as_word(code, place), word(size - 1))
    return code.apply("or", _start_of_cluster(code, size), place)


def _cluster_size(size: Scalar | None) -> int:
    """SPIR-V leaves a cluster that exceeds the subgroup undefined."""
    if size is None:
        return SUBGROUP_SIZE
    if size.known is None or (count := size.known % (1 << bits_in(size.type))).bit_count() != 1:
        raise Mismatch("has a cluster size that is not a constant power of two")
    return min(count, SUBGROUP_SIZE)


_reads("BroadcastFirst", "KHR.SubgroupFirstInvocation")(first_active)
_reads("Broadcast", "Shuffle", "KHR.SubgroupReadInvocation")(as_word)
_reads("ShuffleXor")(partial(_beside, "xor"))
_reads("ShuffleUp")(partial(_beside, "sub"))
_reads("ShuffleDown")(partial(_beside, "add"))


@_reads("QuadBroadcast")
def _quad_member(code: Code, place: Scalar) -> Scalar:
    return _in_cluster(code, _QUAD, place)


@_reads("QuadSwap")
def _quad_neighbour(code: Code, direction: Scalar) -> Scalar:
    return _beside("xor", code, code.apply("add", as_word(code, direction), word(1)))


@_reads("RotateKHR")
def _rotated(code: Code, delta: Scalar, size: Scalar | None = None) -> Scalar:
    return _in_cluster(code, _cluster_size(size), _beside("add", code, delta))


# Arithmetic, in the order of the lanes.

_JOINS: dict[str, tuple[str, float]] = {
    "IAdd": ("add", 0),
    "IMul": ("mul", 1),
    "UMin": ("umin", -1),
    "UMax": ("umax", 0),
    "SMin": ("smin", inf),
    "SMax": ("smax", -inf),
    "FAdd": ("fadd", 0),
    "FMul": ("fmul", 1),
    "FMin": ("olt", inf),
    "FMax": ("ogt", -inf),
    **{f"{kind}And": ("and", -1) for kind in ("Bitwise", "Logical")},
    **{f"{kind}Or": ("or", 0) for kind in ("Bitwise", "Logical")},
    **{f"{kind}Xor": ("xor", 0) for kind in ("Bitwise", "Logical")},
}
"""How two numbers are joined, and the number that changes nothing."""


def _identity(value: float, type: Type) -> Scalar:
    if type.text[0] != "i":
        return scalar(constant(number(value, type)))
    if abs(value) == inf:
        value = (1 << bits_in(type.text) - 1) - (value > 0)
    return scalar(constant(scalar_from_bits(int(value), type)))


def _joined(code: Code, how: str, type: Type, x: Scalar, y: Scalar) -> Scalar:
    if type is f16:
        return narrowed(code, _joined(code, how, f32, widened(code, x), widened(code, y)))
    if how in ("olt", "ogt"):
        return extreme(code, how, x, y)
    return code.intrinsic(how, x, y) if how[1:] in ("min", "max") else code.apply(how, x, y)


@_means(*_JOINS)
def _scan(code: Code, op: Operation, value: Tree, size: Tree | None = None) -> Tree:
    operation, type = op.attributes["group_operation"], element_of(op.result.type)
    if operation.bare.startswith("Partitioned"):
        raise Mismatch(f"uses '{op.name}' on a partition, which the CPU device lacks")
    is_clustered = operation is _Operation.ClusteredReduce
    cluster = _cluster_size(scalar(size) if size and is_clustered else None)
    how, neutral = _JOINS[op.name.removeprefix("spirv.GroupNonUniform")]
    identity = _identity(neutral, type)

    def scan(x: Scalar) -> Scalar:
        numbers, results = split(code, code.select(code.mask, x, identity)), []
        for start in range(0, SUBGROUP_SIZE, cluster):
            members = numbers[start : start + cluster]
            totals = list(accumulate(members, partial(_joined, code, how, type)))
            if operation is _Operation.InclusiveScan:
                results += totals
            elif operation is _Operation.ExclusiveScan:
                results += [identity, *totals[:-1]]
            else:
                results += totals[-1:] * cluster
        return join(code, results)

    return each_part(scan, [value])
