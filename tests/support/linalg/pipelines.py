"""The ways in which `mlir-opt` makes kernels of linalg."""

_MAP = "gpu-map-parallel-loops,convert-parallel-loops-to-gpu"
_TILE = "scf-parallel-loop-tiling{parallel-loop-tile-sizes=4,8},canonicalize"
_TILED = f"func.func(convert-linalg-to-parallel-loops,{_TILE},{_MAP})"
_AFFINE = "convert-linalg-to-affine-loops,convert-affine-for-to-gpu{gpu-thread-dims=0}"
_END = "gpu-launch-sink-index-computations,gpu-kernel-outlining,canonicalize,cse"
_SCRIPTED = (
    "transform-interpreter,test-transform-dialect-erase-schedule,"
    f"func.func(convert-linalg-to-loops),canonicalize,{_END}"
)
_OP = "!transform.any_op"


def _script(steps, ending=""):
    """`steps` gives, for an op's number of loops, what is done to `%op`."""
    each = (
        f"""%ops{loops} = transform.structured.match attributes {{loops = {loops}}} in %root
            : ({_OP}) -> {_OP}
        transform.foreach %ops{loops} : {_OP} {{
        ^bb0(%op: {_OP}):
          {steps(loops)}
        }}"""
        for loops in range(1, 8)
    )
    body = "\n".join(each)
    return f"""module @script attributes {{transform.with_named_sequence}} {{
      transform.named_sequence @__transform_main(%root: {_OP}) {{
        {body}
        {ending}
        transform.yield
      }}
    }}"""


def _forall(loops):
    return f"""
    %part, %blocks = transform.structured.tile_using_forall %op num_threads [3]
        (mapping = [#gpu.block<x>]) : ({_OP}) -> ({_OP}, {_OP})
    %rest, %threads = transform.structured.tile_using_forall %part num_threads [2]
        (mapping = [#gpu.thread<x>]) : ({_OP}) -> ({_OP}, {_OP})
    %launch = transform.gpu.map_forall_to_blocks %blocks generate_gpu_launch : ({_OP}) -> {_OP}
    %mapped = transform.gpu.map_nested_forall_to_threads %launch block_dims = [2, 1, 1]
        : ({_OP}) -> {_OP}"""


def _vector(loops, *, is_masked):
    """Without masks, an op whose tiles differ in size stays as it is, and becomes loops."""
    sizes = [3 if is_masked else 2, *[4 if loops < 4 else 2 if loops < 6 else 1] * (loops - 1)]
    split = "num_threads [3]" if is_masked else "tile_sizes [2]"
    inner = ", ".join([_OP] * (loops + 1))
    masked = f"""transform.sequence %tile#0 : {_OP} failures(suppress) {{
    ^bb0(%small: {_OP}):
      transform.structured.vectorize %small vector_sizes {sizes} : {_OP}
    }}"""
    return f"""
    %part, %blocks = transform.structured.tile_using_forall %op {split}
        (mapping = [#gpu.block<x>]) : ({_OP}) -> ({_OP}, {_OP})
    %tile:{loops + 1} = transform.structured.tile_using_for %part tile_sizes {sizes}
        : ({_OP}) -> ({inner})
    {masked * is_masked}
    %launch = transform.gpu.map_forall_to_blocks %blocks generate_gpu_launch
        : ({_OP}) -> {_OP}"""


_VECTORIZE = f"""
    %main = transform.structured.match ops{{["func.func"]}} in %root : ({_OP}) -> {_OP}
    transform.apply_patterns to %main {{ transform.apply_patterns.canonicalization }} : {_OP}
    %new = transform.structured.vectorize_children_and_apply_patterns %main : ({_OP}) -> {_OP}"""

PIPELINES = {
    "plain": (
        f"func.func(convert-linalg-to-parallel-loops,{_MAP}),gpu-kernel-outlining,lower-affine",
        "",
    ),
    "tiled": (f"{_TILED},{_END}", ""),
    "cf": (f"{_TILED},lower-affine,{_END},gpu.module(convert-scf-to-cf)", ""),
    "affine": (f"func.func({_AFFINE}),{_END}", ""),
    "inline": (_TILED, ""),
    "forall": (_SCRIPTED, _script(_forall)),
    "vector": (_SCRIPTED, _script(lambda loops: _vector(loops, is_masked=False), _VECTORIZE)),
    "masked": (_SCRIPTED, _script(lambda loops: _vector(loops, is_masked=True))),
}
"""The passes, and the transform script that they run."""
