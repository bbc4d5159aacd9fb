"""Kernels that read and write through a random chain of views, and what NumPy makes of that."""

import random
import sys

import numpy as np

import spvdialect
from spvdialect.dialects import memref
from spvdialect.ir import Block, MemRefType, i32, index
from spvdialect.ir.affine import AffineDim, AffineMap
from spvdialect.ir.layouts import StridedLayout
from spvdialect.ir.types import DYNAMIC, DYNAMIC_STRIDE
from spvdialect.passes.lower.descriptors import hidden_arguments

from . import kernels


class Case:
    """`view` is NumPy's twin of the memref `name`, and `%n` holds the numbers that are dynamic."""

    def __init__(self, seed):
        self.random = r = random.Random(seed)
        self.lines, self.numbers = [], []
        shape = [r.choice([1, 2, 4, 6]) for _ in range(r.randint(0, 3))]
        self.data = np.arange(np.prod([*shape, 2]) + 3, dtype="i4")
        layout = None
        if r.random() < 0.4:
            self.view = self.data[3::2].reshape(shape[::-1]).T
            if shape and r.random() < 0.5:
                self.view = self.view[::-1]
            strides = [self._maybe(n // 4, DYNAMIC_STRIDE) for n in self.view.strides]
            layout = StridedLayout(strides, self._maybe(self._offset(), DYNAMIC_STRIDE))
        else:
            self.data = self.data[: np.prod(shape, dtype=int)]
            self.view = self.data.reshape(shape)
        self.name = "%data"
        self.type = given = MemRefType([self._maybe(n, DYNAMIC) for n in shape], i32, None, layout)
        strides = [n // 4 for n in self.view.strides]
        extents = {"offset": [self._offset()], "size": shape, "stride": strides}
        self.hidden = [extents[kind][axis] for kind, axis in hidden_arguments(given)]
        steps = [self._subview] * 3 + [self._transpose, self._expand, self._collapse, self._choose]
        for _ in range(r.randint(1, 5)):
            r.choice(steps)()
        self._visit()
        arguments = f"%data: {given}, %n: memref<?xindex>, %out: memref<?xi32>"
        self.text = kernels.kernel(arguments, "\n".join(self.lines))

    def check(self, run):
        """`run` gets the text, the buffers and the push constants."""
        data, out = self.data.copy(), np.full(self.view.size + 1, -1, "i4")
        wanted = [*self.view.ravel().tolist(), -1]
        run(self.text, [data, np.array([*self.numbers, 0], "i4"), out], self.hidden)
        assert out.tolist() == wanted, self.text
        assert data.tolist() == [n + 1000 * (n in wanted) for n in self.data.tolist()], self.text

    def _offset(self):
        return (self.view.ctypes.data - self.data.ctypes.data) // 4

    def _maybe(self, number, unknown):
        return self.random.choice([number, unknown])

    def _define(self, text):
        self.lines.append(f"%v{len(self.lines)} = {text}")
        return f"%v{len(self.lines) - 1}"

    def _dynamic(self, number):
        self.numbers.append(number)
        place = self._define(f"arith.constant {len(self.numbers) - 1} : index")
        return self._define(f"memref.load %n[{place}] : memref<?xindex>")

    def _mixed(self, numbers, is_dynamic=None):
        """As text, and as what a constructor infers a type from."""
        is_dynamic = is_dynamic or [self.random.random() < 0.4 for _ in numbers]
        words = [self._dynamic(n) if flag else str(n) for n, flag in zip(numbers, is_dynamic)]
        values = [
            Block([index]).arguments[0] if flag else n for n, flag in zip(numbers, is_dynamic)
        ]
        return f"[{', '.join(words)}]", values

    def _source(self):
        return Block([self.type]).arguments[0]

    def _become(self, text, type, view, link="to"):
        self.name = self._define(f"{text} : {self.type} {link} {type}")
        self.type, self.view = type, view

    def _subview(self):
        r, windows = self.random, []
        for length in self.view.shape:
            step = r.choice([1, 1, 2, -1])
            start = r.randrange(length) if r.random() < 0.5 else (length - 1) * (step < 0)
            most = len(range(length)[start::step])
            windows.append((start, r.choice([most, r.randint(1, most)]), step))
        lists = [self._mixed([window[n] for window in windows]) for n in range(3)]
        type = memref.SubViewOp(self._source(), *[values for _, values in lists]).result.type
        view = self.view[(*[slice(start, None, step) for start, _, step in windows], ...)]
        view = view[(*[slice(size) for _, size, _ in windows], ...)]
        if r.random() < 0.5:
            kept = [axis for axis, size in enumerate(type.shape) if size != 1]
            view = view[(*[slice(None) if n in kept else 0 for n in range(view.ndim)], ...)]
            layout = StridedLayout([type.strides[axis] for axis in kept], type.offset)
            type = type.replace(shape=[type.shape[axis] for axis in kept], layout=layout)
        self._become(f"memref.subview {self.name}{' '.join(text for text, _ in lists)}", type, view)

    def _transpose(self):
        if rank := self.view.ndim:
            order = self.random.sample(range(rank), rank)
            map = AffineMap(rank, 0, [AffineDim(axis) for axis in order])
            type = memref.TransposeOp(self._source(), map).result.type
            text = f"memref.transpose {self.name} {str(map)[len('affine_map<') : -1]}"
            self._become(text, type, self.view.transpose(order))

    def _expand(self):
        if not 0 < self.view.ndim < 5:
            return
        axis, shape = self.random.randrange(self.view.ndim), list(self.view.shape)
        factor = self.random.choice([n for n in (1, 2, 3) if shape[axis] % n == 0])
        shape[axis : axis + 1] = shape[axis] // factor, factor
        is_dynamic = [size == DYNAMIC for size in self.type.shape]
        is_dynamic.insert(axis + 1, is_dynamic[axis] and self.random.random() < 0.5)
        groups, (words, sizes) = _groups(len(shape), axis), self._mixed(shape, is_dynamic)
        type = memref.ExpandShapeOp(self._source(), sizes, groups).result.type
        text = f"memref.expand_shape {self.name} {groups} output_shape {words}"
        self._become(text, type, self.view.reshape(shape), "into")

    def _collapse(self):
        if self.view.ndim < 2:
            return
        axis, shape = self.random.randrange(self.view.ndim - 1), list(self.view.shape)
        groups = _groups(len(shape), axis)
        shape[axis : axis + 2] = [shape[axis] * shape[axis + 1]]
        view = self.view.reshape(shape)
        if np.shares_memory(view, self.data):  # else the two are not contiguous
            try:
                type = memref.CollapseShapeOp(self._source(), groups).result.type
            except spvdialect.Error:  # nor may they be, for all that the type says
                return
            self._become(f"memref.collapse_shape {self.name} {groups}", type, view, "into")

    def _choose(self):
        """Between the view and its mirror image, which have one type once they are cast."""
        r, rank = self.random, self.view.ndim
        layout = StridedLayout([DYNAMIC_STRIDE] * rank, DYNAMIC_STRIDE)
        type = self.type.replace(shape=[DYNAMIC] * rank, layout=layout)
        self._become(f"memref.cast {self.name}", type, self.view)
        lists = [[n - 1 for n in self.view.shape], self.view.shape, [-1] * rank]
        window = " ".join(self._mixed(numbers, [True] * rank)[0] for numbers in lists)
        a, b = self.name, self._define(f"memref.subview {self.name}{window} : {type} to {type}")
        count = r.randrange(4)
        n = self._dynamic(count)
        low = self._define(f"arith.andi {n}, %c1 : index")
        odd = self._define(f"arith.cmpi eq, {low}, %c1 : index")
        state, name = f"(index, {type}, {type})", f"%w{len(self.lines)}"
        forms = [
            (1, f"arith.select {odd}, {b}, {a} : {type}"),
            (1, f"""scf.if {odd} -> {type} {{ scf.yield {b} : {type} }}
                else {{ scf.yield {a} : {type} }}"""),
            (2, f"""scf.for %i = %c0 to {n} step %c1 iter_args(%p = {a}, %q = {b})
                -> ({type}, {type}) {{ scf.yield %q, %p : {type}, {type} }}"""),
            (3, f"""scf.while (%i = %c0, %p = {a}, %q = {b}) : {state} -> ({type}, index, {type}) {{
                  %more = arith.cmpi ult, %i, {n} : index
                  scf.condition(%more) %p, %i, %q : {type}, index, {type}
                }} do {{ ^body(%p: {type}, %i: index, %q: {type}):
                  %j = arith.addi %i, %c1 : index
                  scf.yield %j, %q, %p : index, {type}, {type} }}"""),
        ]  # fmt: skip
        results, text = r.choice(forms)
        self.lines.append(f"{name}:{results} = {text}")
        self.name = f"{name}#0"
        if count % 2:
            self.view = self.view[(*[slice(None, None, -1)] * rank, ...)]

    def _visit(self):
        """Copies each element to `%out`, and adds 1000 to it."""
        place, indices = "%c0", [f"%i{axis}" for axis in range(self.view.ndim)]
        for axis, index_ in enumerate(indices):
            number = self._define(f"arith.constant {axis} : index")
            size = self._define(f"memref.dim {self.name}, {number} : {self.type}")
            self.lines.append(f"scf.for {index_} = %c0 to {size} step %c1 {{")
            row = self._define(f"arith.muli {place}, {size} : index")
            place = self._define(f"arith.addi {row}, {index_} : index")
        element = f"{self.name}[{', '.join(indices)}] : {self.type}"
        self.lines.append(f"""
        %old = memref.load {element}
        memref.store %old, %out[{place}] : memref<?xi32>
        %more = arith.constant 1000 : i32
        %new = arith.addi %old, %more : i32
        memref.store %new, {element}
        {"}" * len(indices)}""")


def _groups(rank, axis):
    """Each dimension alone, but for `axis` and the next."""
    return [[n, n + 1] if n == axis else [n] for n in range(rank) if n != axis + 1]


def on_both_devices(text, buffers, hidden):
    binary, copies = kernels.compiled(text), [each.copy() for each in buffers]
    for device, arrays in (("cpu", buffers), ("vulkan", copies)):
        spvdialect.run(binary, buffers=arrays, groups=1, push_constants=hidden, device=device)
    assert all(map(np.array_equal, buffers, copies)), text


if __name__ == "__main__":
    for seed in range(int(sys.argv[1])):
        Case(seed).check(on_both_devices)
    print(sys.argv[1], "chains of views agree with NumPy")
