"""Reads and writes the deepest inputs. Run as a program, so that a crash ends only that."""

import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import spvdialect
from spvdialect.export import dot as graph
from spvdialect.limits import MAX_NESTING
from spvdialect_generated.spirv import opcodes as o
from support import extremes

ROOM = 8
"""Levels that the module, the function and the op around a nest may take."""


def nest(opening, innermost, closing, depth):
    return opening * depth + innermost + closing * depth


def attribute(text):
    return f"module attributes {{x.deep = {text}}} {{}}"


def constant(value, depth):
    type = nest("!spirv.array<1 x ", "i32", ">", depth)
    return f"""spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []> {{
        spirv.SpecConstant @n = 1 : i32
        spirv.func @f() "None" {{
        %k = spirv.{value} : {type}
        spirv.Return }} }}"""


def spec_chain(depth):
    """The last constant is used first, so that writing it calls for all the others."""
    steps = "".join(
        f'%s{n + 1} = spirv.SpecConstantOperation wraps "spirv.Not"(%s{n}) : (i32) -> i32\n'
        for n in range(depth)
    )
    return extremes.shader(
        f"%s0 = spirv.Constant 1 : i32\n{steps}%r = spirv.IAdd %in, %s{depth} : i32"
    )


TEXTS = {
    "modules": lambda n: nest("module {", "", "}", n),
    "generic regions": lambda n: nest('"builtin.module"() ({', "^bb0:", "}) : () -> ()", n),
    "function types": lambda n: attribute(nest("(", "i32", ") -> ()", n)),
    "lists": lambda n: attribute(nest("[", "1", "]", n)),
    "dictionaries": lambda n: attribute(nest("{a = ", "1", "}", n)),
    "locations": lambda n: "module {} loc(" + nest('fused["a"(', '"f":1:2', ")]", n // 2) + ")",
}
SHADERS = {
    "selections": extremes.selections,
    "loops": extremes.loops,
    "structs": extremes.structs,
    "symbols in constants": lambda n: constant(f"Constant {nest('[', '@n', ']', n)}", n),
    "dense constants": lambda n: constant("Constant dense<1> : tensor<1xi32>", n),
    "replicates": lambda n: constant("EXT.ConstantCompositeReplicate [1 : i32]", n),
    "spec constants": spec_chain,
}
BINARIES = {
    "binary selections": extremes.binary_selections,
    "binary types": lambda n: extremes.binary(
        extremes.binary_chain(n, lambda id, part: [o.OpTypeArray, id, part, 4])[::-1]
    ),
}


def work_through(name, depth):
    if name in BINARIES:
        op = spvdialect.deserialize(BINARIES[name](depth))
    else:
        op = spvdialect.parse((TEXTS | SHADERS)[name](depth))
    assert spvdialect.to_text(op, generic=name == "generic regions")
    if name in SHADERS:
        assert spvdialect.deserialize(spvdialect.serialize(op)).body.entry.ops
    if name == "selections":
        functions = [each for each in op.walk() if "function" in each.traits]
        assert graph.to_dot(functions).count("subgraph") == depth + 1


def check(names):
    """Prints the name of each input that works up to the limit, and is refused past it."""
    for name in names:
        work_through(name, MAX_NESTING - ROOM)
        try:
            work_through(name, MAX_NESTING + ROOM)
        except spvdialect.Error as error:
            if f"limit of {MAX_NESTING}" not in str(error):
                raise
            print(name, flush=True)


if __name__ == "__main__":
    del sys.setrecursionlimit
    stack_size, names = int(sys.argv[1]), sys.argv[2:]
    if stack_size:
        threading.stack_size(stack_size)
        with ThreadPoolExecutor(1) as pool:
            pool.submit(check, names).result()
    else:
        check(names)
