import numpy as np
import pytest

import spvdialect
from support.each_way import after, names_in
from support.kernels import kernel

PAIRS = [(7, 2), (-7, 2), (7, -2), (-7, -2), (6, 3), (3, 3), (0, 5)]


def truncated(x, y):
    return int(x / y)


def expected(x, y, bits):
    u, v, n = x % 2**bits, y % 2**bits, y & 7
    values = {"add": x + y, "sub": x - y, "mul": x * y, "divs": truncated(x, y), "divu": u // v}
    values |= {"ceildivs": -(-x // y), "ceildivu": -(-u // v), "floordivs": x // y, "remu": u % v}
    values |= {"rems": x - y * truncated(x, y), "maxs": max(x, y), "mins": min(x, y)}
    values |= {"maxu": max(u, v), "minu": min(u, v), "and": x & y, "or": x | y, "xor": x ^ y}
    tests = {"eq": x == y, "ne": x != y, "slt": x < y, "sle": x <= y, "sgt": x > y, "sge": x >= y}
    tests |= {"ult": u < v, "ule": u <= v, "ugt": u > v, "uge": u >= v}
    shifts = {"shl": x << n, "shrs": x >> n, "shru": u >> n}
    return {
        **{f"index.{name} %x, %y": value for name, value in values.items()},
        **{f"index.{name} %x, %n": value for name, value in shifts.items()},
        **{f"index.cmp {name}(%x, %y)": value for name, value in tests.items()},
        "index.bool.constant true": True,
        "index.casts %byte : i8 to index": x,
        "index.castu %byte : i8 to index": x % 256,
        "index.sizeof": bits,
    }


@pytest.mark.parametrize("bits", [32, 64])
def test_every_op(device, bits):
    ops = expected(1, 1, bits)
    table = f"memref<?x{len(ops)}xindex>"
    body = """%i = gpu.global_id x
    %x = memref.load %pairs[%i, %c0] : memref<?x2xindex>
    %y = memref.load %pairs[%i, %c1] : memref<?x2xindex>
    %seven = index.constant 7
    %n = index.and %y, %seven
    %byte = index.casts %x : index to i8\n"""
    for n, (op, value) in enumerate(ops.items()):
        if isinstance(value, bool):
            body += f"%t{n} = {op}\n"
            op = f"index.castu %t{n} : i1 to index"
        body += f"%r{n} = {op}\naffine.store %r{n}, %out[symbol(%i), {n}] : {table}\n"
    module = spvdialect.parse(kernel(f"%pairs: memref<?x2xindex>, %out: {table}", body))
    binary = spvdialect.compile(module, use_64bit_index=bits == 64)
    out = np.zeros((len(PAIRS), len(ops)), f"uint{bits}")
    spvdialect.run(binary, [np.array(PAIRS, f"int{bits}"), out], len(PAIRS), device=device)
    assert out.tolist() == [[v % 2**bits for v in expected(*p, bits).values()] for p in PAIRS]


def test_the_passes_alone():
    text = """func.func @f() {
      %0 = index.sizeof
      %1 = index.add %0, %0
      %2 = ub.poison : vector<3xf32>
      ub.unreachable
    }"""
    names = names_in(after("convert-index-to-spirv,convert-ub-to-spirv", text))[2:]
    assert names == ["spirv.Constant", "spirv.IAdd", "spirv.Undef", "spirv.Unreachable"]
