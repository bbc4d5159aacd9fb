"""`debugPrintfEXT` and `gpu.printf`."""

import io
import math
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import spvdialect
from spvdialect.runner.printf_text import Argument, Message, show
from support import kernels, oracles
from support.commands import command


def shader(source, *flags):
    header = """#version 450
    #extension GL_EXT_debug_printf : require
    #extension GL_EXT_shader_explicit_arithmetic_types : require
    #extension GL_KHR_memory_scope_semantics : require\n"""
    return oracles.glslang(header + source, "comp", *flags)


def test_every_kind_of_value(device, capsys):
    binary = shader(r"""layout(binding = 0) buffer A { int n; float x; };
    layout(constant_id = 0) const int K = 5; const vec2 HALVES = vec2(0.5, 1.5);
    void main() {
        debugPrintfEXT("%d %u %#x|%-5d|%+08.2f|%e 100%%", n, n, 255, n, x, x);
        debugPrintfEXT("%.1v3f; %v2i; %v2f\n", vec4(x, 1, 2, 3), ivec2(n, K), HALVES);
        debugPrintfEXT("%lu %lx %ld %ul %.10f", uint64_t(n), uint64_t(n) << 36, int64_t(n) << 33,
            uint64_t(7), double(x) / 3);
        debugPrintfEXT("%d %d %d %g %d %v2d é", int8_t(n), uint8_t(n), int16_t(n), float16_t(x),
            n < 0, bvec2(n > 0, true));
        n = 1;
    }""")
    data = np.array([(-3, 2.5)], "i4,f4")
    spvdialect.run(binary, [data], spec_constants={0: 9}, device=device)
    assert capsys.readouterr().out.splitlines() == [
        "-3 4294967293 0xff|-3   |+0002.50|2.500000e+00 100%",
        "2.5, 1.0, 2.0; -3, 9; 0.500000, 1.500000",
        f"{2**64 - 3} ffffffd000000000 {-3 << 33} 7 0.8333333333",
        "-3 253 -3 2.5 1 0, 1 é",
    ]
    assert data[0][0] == 1


GRID = """layout(local_size_x = 8, local_size_y = 2) in;
    void say(uint step) { debugPrintfEXT("%v2u %u", gl_GlobalInvocationID.yx, step); }
    void main() {
        for (uint n = 0; n < gl_GlobalInvocationID.x % 3; n++) say(n);
        barrier(); say(9);
    }"""


@pytest.mark.parametrize(
    ("pragma", "flags"),
    [("", ()), ("#pragma use_vulkan_memory_model\n", ("--target-env", "vulkan1.3", "-gVS"))],
    ids=["1.0", "1.6"],
)
def test_by_invocation_and_then_in_program_order(device, capsys, pragma, flags):
    program = spvdialect.load(shader(pragma + GRID, *flags), device, threads=3)
    due = [f"{y}, {x} {n}" for y in range(6) for x in range(40) for n in [*range(x % 3), 9]]
    for _ in range(2):
        program([], (5, 3))
        assert capsys.readouterr().out.splitlines() == due


def test_threads_keep_their_output_whole(device, capsys):
    source = """layout(push_constant) uniform P { int n; };
    void main() { debugPrintfEXT("%d", n); }"""
    program = spvdialect.load(shader(source), device)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda n: program([], 3, push_constants=[n]), range(20)))
    lines = capsys.readouterr().out.split()
    assert sorted(map(int, lines[::3])) == list(range(20))
    assert lines[::3] == lines[1::3] == lines[2::3]


COUNTS = """layout(binding = 0) buffer A { uint a[]; };
    void main() { uint i = gl_WorkGroupID.x; debugPrintfEXT("at %u", i); a[i] = i; }"""


def test_too_much_output_is_not_silent(device, capsys, monkeypatch):
    monkeypatch.setenv("SPVDIALECT_PRINTF_BYTES", "100")
    program, a = spvdialect.load(shader(COUNTS), device), np.zeros(50, np.uint32)
    with pytest.warns(RuntimeWarning, match="only 5 messages .* SPVDIALECT_PRINTF_BYTES"):
        program([a], 50)
    assert len(set(capsys.readouterr().out.splitlines())) == 5
    assert a.tolist() == list(range(50))
    program([a], 5)
    assert capsys.readouterr().out == "".join(f"at {n}\n" for n in range(5))


def test_the_command_prints_and_warns(tmp_path, monkeypatch):
    monkeypatch.setenv("SPVDIALECT_PRINTF_BYTES", "20")
    np.save(tmp_path / "a.npy", np.ones(2, np.uint32))
    words = "run", "-", tmp_path / "a.npy", "--groups", 2, "--threads", 1
    status, out, err = command(*words, stdin=shader(COUNTS))
    assert (status, out, np.load(tmp_path / "a.npy").tolist()) == (0, b"at 0\n", [0, 1])
    assert err.startswith("warning: the shader printed more") and err.count("\n") == 1


def test_output_comes_before_a_fault_and_the_module_stays(capsys):
    module = spvdialect.deserialize(shader(COUNTS))
    before = str(module)
    with pytest.raises(spvdialect.Error, match="out of bounds"):
        spvdialect.run(module, [np.zeros(1, np.uint32)], 2)
    assert (capsys.readouterr().out, str(module)) == ("at 0\nat 1\n", before)


PRINTS = r"""%i = gpu.block_id x
    %flag = arith.cmpi eq, %i, %c1 : index
    gpu.printf "%zu: %d %u %ld %.2f %g %d;", %i, %b, %b, %l, %h, %d, %flag
        : index, i8, i8, i64, f16, f64, i1"""
NUMBERS = "%b: i8, %l: i64, %h: f16, %d: f64"
GIVEN = [-2, -(2**40), 1.5, 1e300]
PRINTED = "".join(f"{n}: -2 254 {-(2**40)} 1.50 1e+300 {n};" for n in range(2))


def test_a_gpu_kernel_whatever_its_target_allows(device, capsys):
    arguments = f"%unused: memref<?xf32>, {NUMBERS}"
    assert "NonSemantic.DebugPrintf" in oracles.disassemble(
        kernels.compiled(kernels.kernel(arguments, PRINTS))
    )
    text = kernels.kernel(arguments, PRINTS, capabilities="Shader, Int64, Float64")
    spvdialect.run(spvdialect.parse(text), [], 2, push_constants=GIVEN, device=device)
    assert capsys.readouterr().out == PRINTED


def test_host_code_and_its_launches_print_in_turn(device, capsys):
    text = f"""func.func @main({NUMBERS}) {{
      %c1 = arith.constant 1 : index
      %c2 = arith.constant 2 : index
      %true = arith.constant true
      gpu.printf "%d %u %lx %a %d\\n", %b, %b, %l, %h, %true : i8, i8, i64, f16, i1
      gpu.launch blocks(%x, %y, %z) in (%p = %c2, %q = %c1, %r = %c1)
          threads(%s, %t, %u) in (%v = %c1, %w = %c1, %o = %c1) {{
        {PRINTS}
        gpu.terminator
      }}
      gpu.printf "done"
      return
    }}"""
    spvdialect.load(spvdialect.parse(text), device).call("main", *GIVEN)
    assert capsys.readouterr().out == f"-2 254 ffffff0000000000 0x1.8p+0 1\n{PRINTED}done"


def test_a_host_format_is_checked_before_anything_runs(capsys):
    text = 'func.func @main() { gpu.printf "first" gpu.printf "%d" return }'
    with pytest.raises(spvdialect.Error, match=r"'gpu\.printf' op has 1 specifiers, but 0 values"):
        spvdialect.load(spvdialect.parse(text)).call("main")
    assert capsys.readouterr().out == ""


def test_opencl_has_its_own_printf():
    target = {"capabilities": "Kernel, Addresses, Int8", "version": "v1.0"}
    text = kernels.kernel("%n: i32", r'gpu.printf "é%d\n", %n : i32', **target)
    binary = spvdialect.compile(spvdialect.parse(text))
    oracles.validate(binary, "opencl2.2")
    assert " printf " in oracles.disassemble(binary)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ('"%d %d", 1', "2 specifiers, but 1 values"),
        ('"%d", 1.0', "cannot print a float with '%d'"),
        ('"%f", 1', "cannot print an integer with '%f'"),
        ('"%v3f", vec2(1)', "cannot print 2 lanes with '%v3f'"),
        ('"%s", 1', "'%s': it is no known specifier"),
        ('"%n", 1', "'%n': it is no known specifier"),
        ('"%f", mat2(1)', "cannot print a '!spirv.matrix"),
    ],
)
def test_a_format_that_does_not_fit_is_refused(call, message):
    with pytest.raises(spvdialect.Error, match=f"error: printf .*{message}"):
        spvdialect.load(shader(f"void main() {{ debugPrintfEXT({call}); }}"))


@pytest.mark.parametrize(
    ("format", "argument", "number", "due"),
    [
        ("%#o|", Argument(False, 32), 8, "010|"),
        ("%hhd", Argument(False, 32), 0x1FF, "-1"),
        ("%d", Argument(False, 64), 2**40, str(2**40)),
        ("%c", Argument(False, 32), 65, "A"),
        ("%08x", Argument(True, 32), 1.0, "3f800000"),
        ("%06f", Argument(True, 32), -math.inf, "  -inf"),
        ("%9999.9999f", Argument(True, 64), 1e308, f"{1e308:.9999f}"),
    ],
    ids=lambda value: value if isinstance(value, str) and "%" in value else "",
)
def test_numbers_are_formatted_as_in_c(format, argument, number, due):
    assert b"".join(Message(format, [argument]).pieces([number])).decode() == due


def test_any_text_reaches_any_stream(monkeypatch):
    monkeypatch.setattr("sys.stdout", stream := io.TextIOWrapper(io.BytesIO(), "ascii"))
    show("é".encode() + b"\xff")
    assert stream.buffer.getvalue() == rb"\xe9\xff"
