"""Directions, and the faces of a cube that they point at."""

from __future__ import annotations

from spvdialect.ir.types import i32
from spvdialect.rewrite.expression import Expression
from spvdialect.runner.cpu.resources.formulas import Numbers, clamped


class Face:
    """That which a direction of floats or integers meets. On an edge, z beats y and y beats x."""

    def __init__(self, direction: Numbers) -> None:
        x, y, z = map(abs, direction)
        self._is_z, self._is_y = (z >= x) & (z >= y), y >= x
        self._is_negative = self._by_axis(*direction) < 0
        axis = self._by_axis(*[x.constant(n, i32) for n in (0, 2, 4)])
        self.number = axis + self._is_negative.to(i32)

    def project(self, vector: Numbers) -> Numbers:
        """To the right, down and outwards on this face."""
        x, y, z = vector
        right = self._by_axis(self._signed(-z), x, self._signed(x))
        return [right, self._by_axis(-y, self._signed(z), -y), self._signed(self._by_axis(x, y, z))]

    def unproject(self, vector: Numbers) -> Numbers:
        right, down, out = vector
        out = self._signed(out)
        return [
            self._by_axis(out, right, self._signed(right)),
            self._by_axis(-down, out, -down),
            self._by_axis(self._signed(-right), self._signed(down), out),
        ]

    def texel(self, point: Numbers, size: Expression) -> Numbers:
        """The column, row and face of a texel that may lie one step past an edge of this face."""
        # In half texels from the cube's centre, such a texel is furthest out along another axis.
        direction = self.unproject([*[2 * x + 1 - size for x in point], size])
        face = Face(direction)
        right, down, _ = face.project(direction)
        return [*[clamped(x + size >> 1, 0, size - 1) for x in (right, down)], face.number]

    def _by_axis(self, x: Expression, y: Expression, z: Expression) -> Expression:
        return self._is_z.choose(z, self._is_y.choose(y, x))

    def _signed(self, x: Expression) -> Expression:
        return self._is_negative.choose(-x, x)
