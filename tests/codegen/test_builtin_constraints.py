"""Specs can name the builtin types and attributes, and read their fields."""

import pytest

import spvdialect
from support.specs import files_for, imported

SPEC = """
attribute_kinds: {Maps: array_of<AffineMap>}
ops:
  view:
    operands: {source: StridedMemRef, indices: variadic<index>}
    attributes: {map: AffineMap, others: optional<Maps>, bounds: optional<DenseBoolArray>}
    results: {result: scalar_vector_or_tensor<AnyFloat | AnyComplex>}
    requires:
      map.inputs == len(indices): needs an index for each input
      len(map.results) == source.rank: needs a result for each dimension
      source.strides[source.rank - 1] == 1: needs a unit stride
      result is not BaseVectorType or not result.is_scalable or source.offset == 0: needs no offset
    format: "$source $map `[` $indices `]` attr-dict `:` type($source) `to` type($result)"
"""
GOOD = {
    "map": "affine_map<(i) -> (i + 1)>",
    "more": "others = [affine_map<() -> ()>], bounds = array<i1: true>",
    "source": "memref<4xf32, strided<[1], offset: 2>>",
    "result": "tensor<*xcomplex<f32>>",
}
TEXT = """func.func @f(%m: {source}, %i: index) {{
  %0 = toy.view %m {map}[%i] {{{more}}} : {source} to {result}
  return
}}"""


def test_constraints_and_fields(tmp_path):
    with imported(files_for(tmp_path, SPEC)):
        op = spvdialect.parse(TEXT.format(**GOOD))
        op.verify()
        assert "toy.view %arg0 #map[%arg1]" in spvdialect.to_text(op, readable=True)
        for change, cause in [
            ({"map": "affine_map<(i)[n] -> (i)>"}, "an index for each input"),
            ({"map": "affine_map<(i) -> ()>"}, "a result for each dimension"),
            ({"map": "1"}, "invalid kind of attribute"),
            ({"more": "others = [1]"}, "array of"),
            ({"source": "memref<4xf32, strided<[2]>>"}, "a unit stride"),
            ({"source": "memref<4xf32, affine_map<(i) -> (i mod 2)>>"}, "strided memref"),
            ({"result": "vector<[4]xf32>"}, "no offset"),
            ({"result": "vector<4xi32>"}, "result #0 must be"),
        ]:
            with pytest.raises(spvdialect.Error, match=cause):
                spvdialect.parse(TEXT.format(**GOOD | change)).verify()
