"""Random nests of subviews and transfers, with NumPy's views as the reference.

From `tests/`, `python -m support.random_transfers 1000 [FIRST]` runs that many.
"""

import sys
from collections import Counter
from dataclasses import dataclass, replace
from itertools import count
from math import prod
from random import Random

import numpy as np

import spvdialect

from . import kernels
from .random_programs import optimized

TRIPS = 2
ELEMENTS = {"i32": "i4", "f32": "f4", "i8": "i1", "i16": "i2", "i64": "i8"}


def _known(number):
    return "?" if number is None else str(number)


def _times(a, b):
    """None is what a type leaves open."""
    return 0 if 0 in (a, b) else None if None in (a, b) else a * b


def _row_major(sizes):
    return [None if None in sizes[n:] else prod(sizes[n:]) for n in range(1, len(sizes) + 1)]


def _shaped(kind, sizes, element, rest=""):
    return f"{kind}<{''.join(f'{_known(n)}x' for n in sizes)}{element}{rest}>"


@dataclass
class View:
    """What its type says, and for each trip of the loop the array that it is."""

    name: str
    arrays: list
    element: str
    sizes: list
    strides: list
    offset: int | None = 0
    has_layout: bool = True

    @property
    def shape(self):
        return self.arrays[0].shape

    def __str__(self):
        strides = ", ".join(map(_known, self.strides))
        layout = f", strided<[{strides}], offset: {_known(self.offset)}>"
        return _shaped("memref", self.sizes, self.element, layout * self.has_layout)


class Nest:
    """A kernel whose loop reads vectors from views and writes them to others.

    Its buffers are two that are viewed, a table of the numbers that the compiler must not see, and
    a log of every vector that is read.
    """

    def __init__(self, seed):
        self.random, self.data = Random(seed), np.random.default_rng(seed)
        self.element = self.random.choice(["i32", "f32", *ELEMENTS])
        self.names = (f"%v{n}" for n in count())
        self.lines, self.table, self.storage, self.push_constants = [], [], [], []
        roots = [self._argument() for _ in range(2)]
        views = list(roots)
        for _ in range(self.random.randint(2, 6)):
            derive = self.random.choice([self._subview] * 4 + [self._cast, self._transpose])
            views.append(derive(self.random.choice(views[-2:] + views)))
        self.logged = 0
        moves = [self._move(views + views[2:]) for _ in range(self.random.randint(1, 3))]

        table = np.array(self.table or [[0] * TRIPS], "i4")
        self.before = [*map(np.copy, self.storage), table, self._numbers(TRIPS, self.logged)]
        log = [np.concatenate([move(trip).ravel() for move in moves]) for trip in range(TRIPS)]
        self.after = [*self.storage, table, np.array(log)]
        arguments = [f"{root.name}: {root}" for root in roots] + ["%table: !table", "%log: !log"]
        body = "\n".join(["scf.for %trip = %c0 to %c2 step %c1 {", *self.lines, "}"])
        self.text = (
            f"!table = memref<?x{TRIPS}xindex>\n"
            f"!log = memref<{TRIPS}x{self.logged}x{self.element}>\n"
            + kernels.kernel(", ".join(arguments), body)
        )

    def _chance(self, probability):
        return self.random.random() < probability

    def _numbers(self, *shape):
        return self.data.integers(-120, 120, shape).astype(ELEMENTS[self.element])

    def _emit(self, text):
        name = next(self.names)
        self.lines.append(f"{name} = {text}")
        return name

    def _hidden(self, by_trip):
        self.table.append(by_trip)
        row = self._emit(f"arith.constant {len(self.table) - 1} : index")
        return self._emit(f"memref.load %table[{row}, %trip] : !table")

    def _index(self, by_trip):
        if len(set(by_trip)) == 1 and self._chance(0.6):
            return self._emit(f"arith.constant {by_trip[0]} : index")
        return self._hidden(by_trip)

    def _by_trip(self, highest):
        drawn = [self.random.randint(0, highest) for _ in range(TRIPS)]
        return drawn if self._chance(0.4) else drawn[:1] * TRIPS

    def _blurred(self, numbers):
        return [None if self._chance(0.4) else number for number in numbers]

    # Views.

    def _argument(self):
        shape = [self.random.randint(2, 9) for _ in range(self.random.choice([1, 2, 2, 3, 3, 4]))]
        sizes = self._blurred(shape) if self._chance(0.5) else shape
        hidden_sizes = [n for n, known in zip(shape, sizes) if known is None]
        view = View(next(self.names), [], self.element, sizes, _row_major(sizes))
        if self._chance(0.3):
            offset, gap = self.random.randint(0, 5), self.random.randint(1, 2)
            storage = self._numbers(offset + prod(shape) * gap)
            array = storage[offset::gap].reshape(shape, order=self.random.choice("CF"))
            layout = [offset, *[step // array.itemsize for step in array.strides]]
            view.offset, *view.strides = stated = self._blurred(layout)
            hidden = [n for n, known in zip(layout, stated) if known is None]
            hidden[view.offset is None : view.offset is None] = hidden_sizes
        else:
            storage = array = self._numbers(*shape)
            view.has_layout = False
            hidden = hidden_sizes if None in sizes[1:] else []
        self.storage.append(storage)
        self.push_constants += hidden
        return replace(view, arrays=[array] * TRIPS)

    def _subview(self, source):
        view = View("", [], self.element, [], [], source.offset)
        windows, operands = [], []
        for size, stride in zip(source.shape, source.strides):
            step = self.random.choice([1, 1, 1, 1, 2, 3, -1])
            most = (size - 1) // abs(step) + 1
            length = max(self.random.randint(1, most), self.random.randint(1, most))
            length, span = (1, 0) if self._chance(0.1) else (length, (length - 1) * abs(step))
            lows = self._by_trip(size - 1 - span)
            starts = [low + span * (step < 0) for low in lows]
            given = [starts, [length] * TRIPS, [step] * TRIPS]
            stated = self._blurred([each[0] if len(set(each)) == 1 else None for each in given])
            operands.append(
                [self._index(each) if n is None else str(n) for each, n in zip(given, stated)]
            )
            shift = _times(stated[0], stride)
            view.offset = None if None in (shift, view.offset) else view.offset + shift
            # Of two dimensions that look alike, MLIR takes the first for the dropped one.
            has_twin = (1, _times(stride, stated[2])) in zip(view.sizes, view.strides)
            if stated[1] == 1 and self._chance(0.7) and not has_twin:
                windows.append(starts)
                continue
            view.sizes.append(stated[1])
            view.strides.append(_times(stride, stated[2]))
            ends = [start + length * step for start in starts]
            windows.append([slice(a, b if b >= 0 else None, step) for a, b in zip(starts, ends)])
        view.arrays = [
            array[(*[window[trip] for window in windows], ...)]
            for trip, array in enumerate(source.arrays)
        ]
        lists = " ".join(f"[{', '.join(each[n] for each in operands)}]" for n in range(3))
        view.name = self._emit(f"memref.subview {source.name}{lists} : {source} to {view}")
        return view

    def _cast(self, source):
        view = replace(source, sizes=self._blurred(source.sizes), has_layout=True)
        view.offset, *view.strides = self._blurred([source.offset, *source.strides])
        view.name = self._emit(f"memref.cast {source.name} : {source} to {view}")
        return view

    def _transpose(self, source):
        rank = len(source.shape)
        order = self.random.sample(range(rank), rank)
        view = replace(
            source,
            arrays=[array.transpose(order) for array in source.arrays],
            sizes=[source.sizes[n] for n in order],
            strides=[source.strides[n] for n in order],
            has_layout=True,
        )
        permutation = self._map(rank, order)
        view.name = self._emit(f"memref.transpose {source.name} {permutation} : {source} to {view}")
        return view

    # Transfers.

    @staticmethod
    def _map(rank, axes):
        results = ", ".join("0" if axis is None else f"d{axis}" for axis in axes)
        return f"({', '.join(f'd{n}' for n in range(rank))}) -> ({results})"

    def _mask(self, shape):
        """Its name, its type and its value in each trip."""
        type = _shaped("vector", shape, "i1")
        if self._chance(0.3):
            lanes = self.data.random(shape) < 0.7
            literal = str(lanes.tolist()).lower()
            return self._emit(f"arith.constant dense<{literal}> : {type}"), type, [lanes] * TRIPS
        bounds = [[size + 1 - n for n in self._by_trip(size + self._chance(0.3))] for size in shape]
        name = self._emit(f"vector.create_mask {', '.join(map(self._index, bounds))} : {type}")
        grid = np.indices(shape)
        lanes = [np.all([at < n for at, n in zip(grid, each)], 0) for each in zip(*bounds)]
        return name, type, lanes

    def _transfer(self, view, axes, shape, head, padding, types, result=""):
        """Emits one. Gives its result, and what lists the lanes that it moves and their places."""
        lengths = dict(zip(axes, shape))
        corner = [
            self._by_trip(size if axis in lengths and self._chance(0.2) else size // 2)
            if axis in lengths
            else self._by_trip(size - 1)
            for axis, size in enumerate(view.shape)
        ]
        in_bounds = [
            axis is None or (max(corner[axis]) + n <= view.shape[axis] and self._chance(0.7))
            for axis, n in zip(axes, shape)
        ]
        masked = sorted(
            (n for n, axis in enumerate(axes) if axis is not None), key=axes.__getitem__
        )
        own, around = (
            self._mask([shape[n] for n in masked]) if masked and self._chance(0.3) else None
            for _ in range(2)
        )
        around = None if own else around
        text = (
            f"{head}{view.name}[{', '.join(map(self._index, corner))}]{padding}"
            f"{f', {own[0]}' if own else ''} {{in_bounds = {str(in_bounds).lower()}, "
            f"permutation_map = affine_map<{self._map(len(view.shape), axes)}>}} : {types}"
        )
        if around:
            text = f"vector.mask {around[0]} {{ {text} }} : {around[1]}{result and f' -> {result}'}"

        def moved(trip):
            for lane in np.ndindex(*shape):
                steps = dict(zip(axes, lane))
                place = tuple(at[trip] + steps.get(axis, 0) for axis, at in enumerate(corner))
                mask = own or around
                is_on = not mask or mask[2][trip][tuple(lane[n] for n in masked)]
                if is_on and all(at < size for at, size in zip(place, view.shape)):
                    yield lane, place

        return self._emit(text) if result else self.lines.append(text), moved

    def _move(self, views):
        """A read and a write. Gives what does them in NumPy, and returns the vector."""
        source, target = self.random.choices(views, k=2)
        rank = min(len(target.shape), self.random.choice([0, 1, 1, 2, 2, 2, 3, 3]))
        shape = [self.random.randint(1, (1, 9, 5, 3)[rank]) for _ in range(rank)]
        type, fill = _shaped("vector", shape, self.element), self._numbers(1)[0]
        padding = self._emit(f"arith.constant {fill} : {self.element}")
        choices = [*range(len(source.shape)), *[None] * max(rank - len(source.shape), rank > 1)]
        vector, read = self._transfer(
            *(source, self.random.sample(choices, rank), shape),
            *("vector.transfer_read ", f", {padding}", f"{source}, {type}", type),
        )

        flat, start = _shaped("vector", [prod(shape)], self.element), self._index([self.logged] * 2)
        row = self._emit(f"vector.shape_cast {vector} : {type} to {flat}")
        self.lines.append(f"vector.store {row}, %log[%trip, {start}] : !log, {flat}")
        self.logged += prod(shape)

        order = self.random.sample(range(rank), rank)
        turned = [shape[n] for n in order]
        stored = _shaped("vector", turned, self.element)
        vector = self._emit(f"vector.transpose {vector}, {order} : {type} to {stored}")
        _, written = self._transfer(
            *(target, self.random.sample(range(len(target.shape)), rank), turned),
            *(f"vector.transfer_write {vector}, ", "", f"{stored}, {target}"),
        )

        def move(trip):
            lanes = np.full(shape, fill)
            for lane, place in read(trip):
                lanes[lane] = source.arrays[trip][place]
            for lane, place in written(trip):
                target.arrays[trip][place] = lanes.transpose(order)[lane]
            return lanes

        return move


def wrong_ways(seed, devices=("cpu", "vulkan")):
    """Where the nest of a seed differs from NumPy."""
    nest = Nest(seed)
    binary, wrong = kernels.compiled(nest.text), []
    for stage, each in (("as compiled", binary), ("after -O", optimized(binary))):
        for device in devices:
            buffers = [array.copy() for array in nest.before]
            spvdialect.run(each, buffers, (1,), push_constants=nest.push_constants, device=device)
            if not all(map(np.array_equal, buffers, nest.after)):
                wrong.append(f"{device} {stage}")
    return wrong


def main(total, first=0):
    verdicts = Counter()
    for seed in range(first, first + total):
        try:
            fault = ", ".join(wrong_ways(seed))
        except spvdialect.Error as error:
            fault = str(error)
        verdicts["wrong" if fault else "same"] += 1
        if fault:
            print(f"{seed}: {fault}", flush=True)
    print(dict(verdicts))
    return int(verdicts["same"] < total)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
