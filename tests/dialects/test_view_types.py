"""The types of views, slices and reshapes, judged by NumPy and by mlir-opt."""

import itertools
import random

import numpy as np
import pytest

from spvdialect import ir
from spvdialect.errors import Mismatch
from spvdialect.ir import DYNAMIC, DYNAMIC_STRIDE, AffineMap, MemRefType, StridedLayout, TensorType
from spvdialect.types import shapes, tensors, views
from support.mlir_verdict.judges import mlir_readings, our_fault
from support.specs import seeds


def permutation(order):
    return AffineMap.of(len(order), 0, lambda *dims: [dims[n] for n in order])


def random_groups(rng, rank):
    cuts = [n for n in range(1, rank) if rng.random() < 0.4]
    return [list(range(a, b)) for a, b in itertools.pairwise([0, *cuts, rank]) if b]


def places(type):
    """Where each element lies."""
    steps = (index * stride for index, stride in zip(np.indices(type.shape), type.strides))
    return type.offset + sum(steps)


@pytest.mark.parametrize("seed", seeds(30))
def test_a_view_has_the_elements_that_numpy_finds(seed):
    rng = random.Random(seed)
    type = MemRefType([rng.choice([1, 4, 6]) for _ in range(rng.randint(1, 4))], ir.f32)
    array = np.arange(type.length).reshape(type.shape)
    for _ in range(8):
        order, groups = rng.sample(range(type.rank), type.rank), random_groups(rng, type.rank)
        match rng.randrange(4):
            case 0:
                starts, steps = zip(*[(rng.randrange(n), rng.randint(1, 2)) for n in type.shape])
                array = array[tuple(slice(a, None, step) for a, step in zip(starts, steps))]
                type = views.subview(type, starts, array.shape, steps)
            case 1:
                type, array = (
                    views.transposed_view(type, permutation(order)),
                    array.transpose(order),
                )
            case 2:
                half = 2 - type.shape[-1] % 2
                array = array.reshape(*array.shape[:-1], -1, half)
                groups = [*([n] for n in range(type.rank - 1)), [type.rank - 1, type.rank]]
                type = views.expanded_view(type, groups, array.shape)
            case 3:
                joined = array.reshape(shapes.collapsed_shape(type.shape, groups))
                if np.shares_memory(joined, array):
                    type, array = views.collapsed_view(type, groups), joined
                else:
                    with pytest.raises(Mismatch, match="not contiguous"):
                        views.collapsed_view(type, groups)
        assert places(type).tolist() == array.tolist()


def test_dropped_dimensions():
    assert shapes.dropped_dimensions([1, 4, 1, DYNAMIC, 1], [4, 1, DYNAMIC]) == (0, 4)
    assert shapes.dropped_dimensions([2, 4], [4]) is None
    assert shapes.dropped_dimensions([4], [4, 1]) is None


class RandomOp:
    """Each method gives the operand types, the op's text up to its result type, and that type."""

    def __init__(self, rng):
        self.rng, self.rank = rng, rng.randint(0, 3)
        self.tensor = TensorType(self.shape(self.rank), ir.f32)
        strides = self.numbers([1, 1, 2, 4, 8, DYNAMIC_STRIDE])
        if rng.random() < 0.5:
            strides = [
                n * 2 if n > 0 else n for n in StridedLayout.row_major(self.tensor.shape).strides
            ]
        layout = rng.choice([None, *(StridedLayout(strides, n) for n in (0, 3, DYNAMIC_STRIDE))])
        self.memref = MemRefType(self.tensor.shape, ir.f32, layout=layout)

    def shape(self, rank):
        return self.rng.choices([0, 1, 2, 4, DYNAMIC], [1, 6, 6, 6, 5], k=rank)

    def numbers(self, choices):
        return self.rng.choices(choices, k=self.rank)

    def window(self):
        lists = ([0, 0, 1], [1, 1, 2], [1, 1, 2, -1, 0])
        return [self.numbers([*each, DYNAMIC_STRIDE]) for each in lists]

    def near(self, type):
        """Often the type itself, and else one that differs a little."""
        rng, shape = self.rng, list(type.shape)
        is_strided = isinstance(type, MemRefType) and type.layout
        numbers = [*type.strides, type.offset] if is_strided else [0] * (len(shape) + 1)
        for _ in range(rng.choice([0, 0, 1, 1, 2])):
            at, change = rng.randrange(len(numbers)), rng.randrange(4)
            if change == 0:
                numbers[at] = rng.choice([0, 1, 2, 4, DYNAMIC_STRIDE])
            elif change == 1 and at < len(shape):
                shape[at : at + 1] = self.shape(1)
            elif at < len(shape):
                del shape[at], numbers[at]
        layout = {"layout": StridedLayout(numbers[:-1], numbers[-1])} if is_strided else {}
        return type.replace(shape=shape, **layout)

    def subview(self):
        window = self.window()
        text = f"memref.subview %a{mixed(*window)} : {self.memref} to"
        return [self.memref], text, views.subview(self.memref, *window)

    def transpose(self):
        map = permutation(self.rng.sample(range(self.rank), self.rank))
        text = f"memref.transpose %a {str(map)[11:-1]} : {self.memref} to"
        return [self.memref], text, views.transposed_view(self.memref, map)

    def cast(self):
        result = self.memref.replace(layout=self.memref.strided)
        return [self.memref], f"memref.cast %a : {self.memref} to", result

    def reinterpret_cast(self):
        type = self.memref.replace(layout=self.memref.strided)
        offset, sizes, strides = map(mixed, ([type.offset], static(type.shape), type.strides))
        text = f"memref.reinterpret_cast %a to offset: {offset}, sizes: {sizes}, strides: {strides}"
        return [type], f"{text} : {type} to", type

    def collapse_view(self):
        groups = random_groups(self.rng, self.rank)
        try:
            result = views.collapsed_view(self.memref, groups)
        except Mismatch:
            shape = shapes.collapsed_shape(self.memref.shape, groups)
            result = MemRefType(shape, ir.f32, layout=StridedLayout([1] * len(shape)))
        return [self.memref], f"memref.collapse_shape %a {groups} : {self.memref} into", result

    def expand_view(self):
        groups, shape = random_groups(self.rng, self.rank), self.memref.shape
        layout = StridedLayout(
            [self.memref.strides[group[-1]] for group in groups], self.rng.choice([0, 3])
        )
        source = MemRefType(shapes.collapsed_shape(shape, groups), ir.f32, layout=layout)
        text = f"memref.expand_shape %a {groups} output_shape {mixed(static(shape))}"
        return [source], f"{text} : {source} into", views.expanded_view(source, groups, shape)

    def extract_slice(self):
        window = self.window()
        text = f"tensor.extract_slice %a{mixed(*window)} : {self.tensor} to"
        return [self.tensor], text, tensors.sliced_tensor(self.tensor, window[1])

    def collapse_tensor(self):
        groups = random_groups(self.rng, self.rank)
        text = f"tensor.collapse_shape %a {groups} : {self.tensor} into"
        return [self.tensor], text, tensors.collapsed_tensor(self.tensor, groups)

    def pad(self):
        low, high = (self.numbers([0, 1, 2, DYNAMIC_STRIDE]) for _ in "lh")
        arguments = ", ".join(f"%j{n}: index" for n in range(self.rank))
        body = f"{{ ^bb0({arguments}): tensor.yield %b : f32 }}"
        text = f"tensor.pad %a low{mixed(low)} high{mixed(high)} {body} : {self.tensor} to"
        return [self.tensor, ir.f32], text, tensors.padded_tensor(self.tensor, low, high)

    def concat(self):
        inputs, axis = [self.tensor, self.near(self.tensor)], self.rng.randrange(3)
        try:
            result = tensors.concatenated_tensor(inputs, axis)
        except Mismatch:
            result = self.tensor
        return inputs, f"tensor.concat dim({axis}) %a, %b : ({inputs[0]}, {inputs[1]}) ->", result

    def gather(self):
        source = TensorType((*self.tensor.shape, 4), ir.f32)
        axes = sorted(self.rng.sample(range(source.rank), self.rng.randint(1, source.rank)))
        indices = TensorType((*self.shape(1), len(axes)), ir.index)
        text = f"tensor.gather %a[%b] gather_dims({axes}) : ({source}, {indices}) ->"
        result = tensors.gathered_tensor(source, indices, axes, self.rng.random() < 0.5)
        return [source, indices], text, result


def static(shape):
    return [DYNAMIC_STRIDE if size == DYNAMIC else size for size in shape]


def mixed(*lists):
    return " ".join(str(list(each)).replace(str(DYNAMIC_STRIDE), "%i") for each in lists)


@pytest.mark.parametrize(
    "kind",
    """subview transpose cast reinterpret_cast collapse_view expand_view
    extract_slice collapse_tensor pad concat gather""".split(),
)
def test_mlir_accepts_the_same_result_types(kind):
    texts = []
    for seed in seeds(60):
        maker = RandomOp(random.Random(seed))
        types, text, result = getattr(maker, kind)()
        arguments = "".join(f", %{name}: {type}" for name, type in zip("ab", types))
        op = f"{text} {maker.near(result)}"
        texts.append(f"func.func @f(%i: index{arguments}) {{\n{op}\nreturn\n}}\n")
    theirs = {text: bool(each.printed) for text, each in zip(texts, mlir_readings(texts)) if each}
    assert set(theirs.values()) == {False, True}
    assert [text for text in theirs if theirs[text] == bool(our_fault(text))] == []
