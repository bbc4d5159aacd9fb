"""The control-flow drawing, as Graphviz reads it."""

import json
from xml.etree import ElementTree

import pytest

import spvdialect
from spvdialect.dialects import spirv
from spvdialect.export.dot import to_dot
from support import oracles, shaders


def draw(module):
    return to_dot(module.walk(spirv.FuncOp)).encode()


def test_constructs_nest_and_a_break_goes_to_the_merge_block():
    source = """#version 450
        layout(binding = 0) buffer B { int a[]; };
        void main() { for (int i = 0; i < 9; i++) { if (a[i] < 0) break; a[i] = 1; } }"""
    drawing = draw(spvdialect.deserialize(oracles.glslang(source)))
    graph = json.loads(oracles.tool("dot", "-Tjson0", data=drawing))
    function, loop, selection = (each for each in graph["objects"] if "nodes" in each)
    assert [each["label"] for each in (function, loop, selection)] == ["main", "loop", "selection"]
    assert set(selection["nodes"]) < set(loop["nodes"]) < set(function["nodes"])
    (exit,) = (edge for edge in graph["edges"] if edge.get("label") == "break")
    assert exit["tail"] in selection["nodes"]
    assert exit["head"] in set(loop["nodes"]) - set(selection["nodes"])
    assert "(merge)" in graph["objects"][exit["head"]]["label"]


@pytest.mark.parametrize("name", [n for n in shaders.names() if n.startswith(("flow_", "opencl_"))])
def test_every_edge_joins_nodes_that_are_drawn(name):
    drawing = draw(spvdialect.deserialize(shaders.build(name)))
    objects = json.loads(oracles.tool("dot", "-Tdot_json", data=drawing))["objects"]
    assert all(each["label"].startswith("^bb") for each in objects if each["name"][0] == "n")


def test_names_stay_text():
    name = r"é\22]; \\N <b>&amp;\0A"
    text = f'spirv.func @"{name}"() "None" {{ spirv.Return }}'
    picture = ElementTree.fromstring(
        oracles.tool("dot", "-Tsvg", data=draw(spvdialect.parse(text)))
    )
    assert r'é"]; \N <b>&amp;\0A' in picture.itertext()


def test_nesting_to_the_limit():
    enter = "spirv.mlir.selection { spirv.BranchConditional %c, ^in, ^out ^in: "
    leave = "spirv.Branch ^out ^out: spirv.mlir.merge } "
    text = f'spirv.func @f(%c: i1) "None" {{ {enter * 1023} {leave * 1023} spirv.Return }}'
    assert draw(spvdialect.parse(text)).count(b"subgraph") == 1024
