"""Compiles for a processor in a child process, since LLVM reports trouble by aborting."""

import pickle
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple
from unittest import mock

from spvdialect.runner import cpu
from spvdialect.runner.cpu.machine import Processor, llvm_binding

_X86 = "x86_64-unknown-linux-gnu"
_AVX2 = "+avx2,+bmi,+bmi2,+f16c,+fma,+lzcnt,+movbe"
_AVX512 = (
    f"{_AVX2},+avx512f,+avx512bw,+avx512dq,+avx512vl,+avx512cd,+avx512vbmi,+avx512vbmi2,"
    "+avx512vnni,+avx512bitalg,+avx512vpopcntdq,+avx512ifma,+gfni"
)
PROCESSORS = {
    "x86-64": Processor(_X86, "x86-64"),
    "haswell": Processor(_X86, "haswell", _AVX2),
    "icelake-server": Processor(_X86, "icelake-server", _AVX512),
    "znver4": Processor(_X86, "znver4", f"{_AVX512},+avx512bf16,+sse4a"),
    "aarch64": Processor("aarch64-unknown-linux-gnu", "generic"),
}


class Outcome(NamedTuple):
    """`result` is None if the host cannot run the code."""

    result: object
    object_files: list[bytes]


def host_runs(processor):
    host = Processor.host()
    has_features = set(processor.features.split(",")) <= {"", *host.features.split(",")}
    return has_features and processor.triple.split("-")[::2] == host.triple.split("-")[::2]


def on_processor(processor, function, *arguments):
    """Calls a function of a test module, with every kernel compiled for `processor`."""
    program = f"import sys; sys.path.append({str(Path(__file__).parents[1])!r})\n"
    program += "from support.processors import serve; serve()"
    request = pickle.dumps((processor, function, arguments))
    done = subprocess.run([sys.executable, "-c", program], input=request, capture_output=True)
    assert done.returncode == 0, f"status {done.returncode}\n{done.stderr.decode()[-2000:]}"
    return pickle.loads(done.stdout)


def serve():
    processor, function, arguments = pickle.load(sys.stdin.buffer)
    llvm_binding().initialize_all_targets()
    llvm_binding().initialize_all_asmprinters()
    runs, object_files, real_kernel = host_runs(processor), [], cpu.NativeKernel

    def kernel(listing, code):
        object_files.append(code)
        return real_kernel(listing, code) if runs else mock.Mock()

    with (
        mock.patch.object(Processor, "host", lambda: processor),
        mock.patch.object(cpu, "NativeKernel", kernel),
    ):
        result = function(*arguments)
    pickle.dump(Outcome(result if runs else None, object_files), sys.stdout.buffer)
