"""Inputs at and past the limits."""

import struct

from spvdialect_generated.spirv import opcodes as o
from support.mutations import binary_of

_MODULE = "spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []>"
_BUFFER = "memref<4xi32, #spirv.storage_class<StorageBuffer>>"
_ABI = "spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>"


def shader(body, aliases=""):
    """An entry point that stores `%r`. It has `%in`, and `%c`, which holds where that is 0."""
    block = "!spirv.ptr<!spirv.struct<(i32 [0]), Block>, StorageBuffer>"
    return f"""{aliases}
    {_MODULE} {{
      spirv.GlobalVariable @data bind(0, 0) : {block}
      spirv.func @main() "None" {{
        %zero = spirv.Constant 0 : i32
        %one = spirv.Constant 1 : i32
        %data = spirv.mlir.addressof @data : {block}
        %p = spirv.AccessChain %data[%zero] : {block}, i32 -> !spirv.ptr<i32, StorageBuffer>
        %in = spirv.Load "StorageBuffer" %p : i32
        %c = spirv.IEqual %in, %zero : i32
        {body}
        spirv.Store "StorageBuffer" %p, %r : i32
        spirv.Return
      }}
      spirv.EntryPoint "GLCompute" @main
      spirv.ExecutionMode @main "LocalSize", 1, 1, 1
    }}"""


def kernel(body, aliases=""):
    """As `shader`, with `%i0` and `%i1` as indices."""
    return f"""{aliases}
    gpu.module @m {{
      gpu.func @k(%data: {_BUFFER}) kernel attributes {{{_ABI}}} {{
        %i0 = arith.constant 0 : index
        %i1 = arith.constant 1 : index
        %zero = arith.constant 0 : i32
        %one = arith.constant 1 : i32
        %in = memref.load %data[%i0] : {_BUFFER}
        %c = arith.cmpi eq, %in, %zero : i32
        {body}
        memref.store %r, %data[%i0] : {_BUFFER}
        gpu.return
      }}
    }}"""


def _nest(depth, opening, innermost, closing):
    """`$` stands for the number of a level. Each hands its `%r` to the one around it."""
    before = "".join(opening.replace("$", str(level)) for level in range(depth))
    return before + innermost + closing * depth


# Each of these gives 1 for an input of 0.


def selections(depth):
    opening = """%r = spirv.mlir.selection -> i32 {
        spirv.BranchConditional %c, ^in, ^out(%in : i32)\n^in:\n"""
    closing = "spirv.Branch ^out(%r : i32)\n^out(%x: i32):\nspirv.mlir.merge %x : i32\n}\n"
    return shader(_nest(depth, opening, "%r = spirv.IAdd %in, %one : i32\n", closing))


def loops(depth):
    opening = """%r = spirv.mlir.loop -> i32 {
        spirv.Branch ^head\n^head:\nspirv.BranchConditional %c, ^in, ^out(%in : i32)\n^in:\n"""
    closing = """spirv.BranchConditional %c, ^out(%r : i32), ^next\n^next:\nspirv.Branch ^head
        ^out(%x: i32):\nspirv.mlir.merge %x : i32\n}\n"""
    return shader(_nest(depth, opening, "%r = spirv.IAdd %in, %one : i32\n", closing))


def exits(depth):
    """A loop around selections, each of which names a symbol and may break out."""
    block = "!spirv.ptr<!spirv.struct<(i32 [0]), Block>, StorageBuffer>"
    opening = f"""spirv.mlir.selection {{
        spirv.BranchConditional %c, ^in, ^leave\n^leave:\nspirv.mlir.break\n^in:
        %a$ = spirv.mlir.addressof @data : {block}\n"""
    nest = _nest(depth, opening, "", "spirv.Branch ^out\n^out:\nspirv.mlir.merge\n}\n")
    return shader(f"""spirv.mlir.loop {{\nspirv.Branch ^head\n^head:\nspirv.Branch ^body\n^body:
        {nest}spirv.Branch ^end\n^next:\nspirv.Branch ^head\n^end:\nspirv.mlir.merge\n}}
        %r = spirv.IAdd %in, %one : i32""")


def scf(depth):
    levels = [
        (
            "%r = scf.if %c -> i32 {\n",
            "scf.yield %r : i32\n} else {\nscf.yield %in : i32\n}\n",
        ),
        (
            "%r = scf.for %n$ = %i0 to %i1 step %i1 iter_args(%a$ = %in) -> i32 {\n",
            "scf.yield %r : i32\n}\n",
        ),
        (
            "%r = scf.while : () -> i32 {\n",
            "%go = arith.cmpi eq, %r, %zero : i32\nscf.condition(%go) %r : i32\n"
            "} do {\n^bb0(%x: i32):\nscf.yield\n}\n",
        ),
    ]
    chosen = [levels[level % len(levels)] for level in range(depth)]
    before = "".join(each.replace("$", str(n)) for n, (each, _) in enumerate(chosen))
    after = "".join(each for _, each in reversed(chosen))
    return kernel(f"{before}%r = arith.addi %in, %one : i32\n{after}")


def _composite(depth, opening, closing):
    body = f"""%k = spirv.Constant {"[" * depth}1 : i32{"]" * depth} : !deep
        %v = spirv.Variable init(%k) : !spirv.ptr<!deep, Function>
        %e0 = spirv.Load "Function" %v : !deep\n"""
    aliases, steps = "", range(0, depth, 255)  # an instruction takes at most 255 indices
    for step, start in enumerate(steps):
        left = depth - start
        aliases += f"!t{step} = {opening * left}i32{closing * left}\n"
        indices = ", ".join(["0 : i32"] * min(left, 255))
        body += f"%e{step + 1} = spirv.CompositeExtract %e{step}[{indices}] : !t{step}\n"
    return shader(f"{body}%r = spirv.IAdd %in, %e{len(steps)} : i32", f"{aliases}!deep = !t0")


def arrays(depth):
    return _composite(depth, "!spirv.array<1 x ", ">")


def structs(depth):
    return _composite(depth, "!spirv.struct<(", ")>")


def doubling(first, pattern, levels=64):
    """Aliases up to `last`, each of which has the one before for every `$`."""
    sigil, value = first[0], first[1:]
    lines = [f"{sigil}a0 = {value}"]
    lines += [f"{sigil}a{n + 1} = {pattern.replace('$', f'{sigil}a{n}')}" for n in range(levels)]
    return "\n".join([*lines, f"{sigil}last = {sigil}a{levels}\n"])


def binary(code, bound=1_000_000):
    """Instructions after ids 1 (void), 2 (bool), 3 (int), 4 (the int 1) and 5 (true)."""
    head = [[o.OpCapability, 1], [o.OpCapability, 5], [o.OpMemoryModel, 0, 1]]
    head += [[o.OpTypeVoid, 1], [o.OpTypeBool, 2], [o.OpTypeInt, 3, 32, 0]]
    header = struct.pack("<5I", 0x07230203, 0x10300, 0, bound, 0)
    return binary_of(header, [*head, [o.OpConstant, 3, 4, 1], [o.OpConstantTrue, 2, 5], *code])


def binary_selections(depth):
    code = [[o.OpTypeFunction, 6, 1], [o.OpFunction, 1, 7, 0, 6], [o.OpLabel, 10]]
    for arm in range(11, 11 + depth):
        merge = arm + depth
        code += [[o.OpSelectionMerge, merge, 0], [o.OpBranchConditional, 5, arm, merge]]
        code.append([o.OpLabel, arm])
    for merge in reversed(range(11 + depth, 11 + 2 * depth)):
        code += [[o.OpBranch, merge], [o.OpLabel, merge]]
    return binary([*code, [o.OpReturn], [o.OpFunctionEnd]])


def binary_chain(depth, link):
    """`link(id, earlier)` declares each in turn. The first is made of id 3."""
    return [link(10 + n, 9 + n if n else 3) for n in range(depth)]
