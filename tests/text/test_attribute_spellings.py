"""Constants and SPIR-V's attributes, in each spelling that MLIR reads."""

import pytest

import spvdialect
from support import oracles

SIZES = (
    "m_size = 8, n_size = 8, k_size = 2, a_type = i8, b_type = i8, c_type = i32, result_type = i32"
)
LOAD = "#spirv.cache_control_load_intel<cache_level = 2, load_cache_control = $>"
STORE = "#spirv.cache_control_store_intel<cache_level = 0, store_cache_control = $>"
KHR = f"#spirv.coop_matrix_props_khr<{SIZES}, acc_sat = true, scope = $>"
NV = f"#spirv.coop_matrix_props_nv<{SIZES}, scope = $>"
LINKAGE = "#spirv.linkage_attributes<linkage_name = $>"
ALIASES = '#scope = #spirv.scope<Device>\n#name = "n"\n#size = array<i32: 4, 2>\n'


def of(pattern, written, printed):
    return pattern.replace("$", written), pattern.replace("$", printed)


SPELLINGS = [
    of(LOAD, "Streaming", "Streaming"),
    of(STORE, '"WriteBack"', "WriteBack"),
    of(KHR, "#spirv.scope<Device>", "<Device>"),
    (KHR.replace("true", "1").replace("$", "<Device>"), KHR.replace("$", "<Device>")),
    of(NV, "#scope", "<Device>"),
    of(NV, "#spirv<scope<Device>>", "<Device>"),
    of(
        LINKAGE, "#name, linkage_type = #spirv.linkage_type<Export>", '"n", linkage_type = <Export>'
    ),
    of("#spirv.entry_point_abi<workgroup_size = $>", "#size", "[4, 2]"),
    ("#spirv<vce<v1.1, [Kernel], []>>", "#spirv.vce<v1.1, [Kernel], []>"),
    ("!spirv<array<3 x f16>>", "!spirv.array<3 x f16>"),
    of("dense<$> : tensor<9xi1>", '"0x0601"', f"[false, true, true{', false' * 5}, true]"),
    of("dense<$> : tensor<2xi1>", '"0x01"', "[true, false]"),
    of("dense<$> : tensor<1xi1>", '"0x04"', "true"),
    of("dense<$> : tensor<30xi1>", '"0xFF"', "true"),
    of("dense<$> : tensor<30xi1>", '"0x00"', "false"),
    of("dense<$> : tensor<3xi4>", '"0x020E07"', "[2, -2, 7]"),
    of("dense<$> : tensor<2xi4>", '"0x35"', "5"),
    of("dense<$> : tensor<2xi12>", '"0x0001FE0F"', "[256, -2]"),
    of("dense<$> : tensor<2xi24>", '"0x000001FDFFFF"', "[65536, -3]"),
    of("dense<$> : tensor<2xindex>", f'"0x09{"00" * 7}{"FF" * 8}"', "[9, -1]"),
    of("dense<$> : vector<3xf16>", '"0x0040"', "2.000000e+00"),
    of("dense<$> : tensor<0xi1>", '"0x"', ""),
]


def module(attribute):
    return f"module attributes {{x.a = {attribute}}} {{\n}}"


@pytest.mark.parametrize(("written", "printed"), SPELLINGS)
def test_read_and_printed_as_by_mlir(written, printed):
    assert str(spvdialect.parse(ALIASES + module(written))).strip() == module(printed)


def test_mlir_agrees():
    def through_mlir(attributes):
        return oracles.tool(
            "mlir-opt", data=(ALIASES + "\n".join(map(module, attributes))).encode()
        )

    written, printed = zip(*SPELLINGS)
    assert through_mlir(written) == through_mlir(printed)
    assert all(each.encode() in through_mlir(printed) for each in printed[:2])


def test_a_cache_control_in_brackets_is_still_read():
    written, printed = of(LOAD, "<Uncached>", "Uncached")
    assert printed in str(spvdialect.parse(module(written)))


def test_one_bit_integers_with_a_sign_are_read_as_mlir_prints_them():
    assert "dense<[true, false]>" in str(
        spvdialect.parse(module("dense<[true, false]> : tensor<2xui1>"))
    )


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ('dense<"0x01"> : tensor<9xi1>', "takes 2 bytes, not 1"),
        ('dense<"0x010001"> : tensor<3xi1>', "takes 1 bytes, not 3"),
        ('dense<"0x0102"> : tensor<4xi4>', "takes 4 bytes, not 2"),
        ('dense<"01"> : tensor<1xi8>', "starting with `0x`"),
        ('dense<"0x01 02"> : tensor<2xi8>', "hex digits"),
        (NV.replace("$", "#name"), "invalid kind of attribute specified for 'scope'"),
    ],
)
def test_refused(written, message):
    with pytest.raises(spvdialect.Error, match=message):
        spvdialect.parse(ALIASES + module(written))
