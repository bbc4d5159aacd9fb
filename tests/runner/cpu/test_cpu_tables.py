"""A constant that is indexed at run time is kept once, and not copied for each invocation."""

import numpy as np
import pytest

import spvdialect
from spvdialect.runner.cpu.listing import Listing
from spvdialect.runner.cpu.machine import Processor
from support.oracles import glslang


def shader(declarations, body, *flags):
    source = f"""#version 450
    #extension GL_EXT_shader_explicit_arithmetic_types : require
    layout(local_size_x = 4) in; layout(binding = 0) buffer A {{ uint a[]; }};
    {declarations}
    void main() {{ uint i = gl_LocalInvocationIndex; {body} }}"""
    return spvdialect.deserialize(glslang(source, "comp", *flags))


def outcome(module):
    """The results for 3, 2, 1 and 0, and the number of tables."""
    spvdialect.run(module, [a := np.uint32([3, 2, 1, 0])])
    return a.tolist(), Listing(module, "main", Processor.host()).text.count("private constant")


@pytest.mark.parametrize("qualifier", ["const", ""])
def test_a_long_table_is_kept_once(qualifier):
    table = f"{qualifier} uint T[] = {{ {', '.join(str(2 * n) for n in range(20_000))} }};"
    module = shader(table, "a[i] = T[a[i] * 6000] + T[i];")
    assert outcome(module) == ([36000, 24002, 12004, 6], 1)
    with pytest.raises(spvdialect.Error, match="read out of bounds of a constant"):
        spvdialect.run(module, [np.uint32([0, 4, 0, 0])])


@pytest.mark.parametrize("flags", [(), ("-gVS",)])
def test_each_part_of_a_table_lies_at_its_offset(flags):
    table = """struct S { uint8_t c; vec3 v; bool b; float16_t h; mat2 m; double d; };
    const S T[] = { S(uint8_t(200), vec3(1), true, 2.hf, mat2(4), 8),
                    S(uint8_t(1), vec3(2, 3, 4), false, 16.hf, mat2(32), 64) };"""
    body = """S s = T[a[i] & 1];
    a[i] = s.c + uint(s.b) + uint(s.v.z + s.h + s.m[1][1] + T[i / 2].d);"""
    assert outcome(shader(table, body, *flags)) == ([61, 216, 117, 272], 1)


@pytest.mark.parametrize(
    ("declarations", "body", "wanted"),
    [
        ("", "uint t[] = ONE; t[i] = 9; a[i] = t[a[i]] + t[0];", [13, 4, 3, 2]),
        ("", "uint t[] = ONE; if (i > 1) t = TWO; a[i] = t[a[i]];", [4, 3, 6, 5]),
        ("uint t[] = ONE; void f() { t = TWO; }", "if (i > 1) f(); a[i] = t[a[i]];", [4, 3, 6, 5]),
    ],
)
def test_a_variable_that_changes_is_no_table(declarations, body, wanted):
    constants = "const uint ONE[] = {1, 2, 3, 4}, TWO[] = {5, 6, 7, 8};"
    assert outcome(shader(constants + declarations, body)) == (wanted, 0)
