"""What NumPy makes of images."""

import itertools

import numpy as np

SUBTEXEL = 2.0**-8
"""How far off a GPU may have a filter's weight, on each axis."""


def read_error(format):
    """Vulkan states no precision for normalized texels. This is a quarter of their step."""
    if format.encoding == "srgb":
        return 2.0**-8  # drivers approximate the curve
    return 2.0 ** -(max(format.widths) + 2) if "norm" in format.encoding else 0


def interpolated(image, points, mode="clip"):
    """A linear filter, at rows of normalized x, y and z. `mode` is that of `np.take`."""
    sizes = image.shape[:-1]
    texels = image.reshape(-1, image.shape[-1]) / (255 if image.dtype == np.uint8 else 1.0)
    at, total = points[:, ::-1] * sizes - 0.5, 0
    for corner in itertools.product((0, 1), repeat=len(sizes)):
        place = np.floor(at).astype(int) + corner
        weight = (1 - abs(at - place)).prod(1, keepdims=True)
        total = total + weight * texels[np.ravel_multi_index(place.T, sizes, mode)]
    return total


def pyramid(level, reduction):
    """Of one channel, for as long as both sides are even."""
    levels = [level]
    while not (level.shape[0] % 2 or level.shape[1] % 2):
        level = reduction(level.reshape(level.shape[0] // 2, 2, -1, 2), axis=(1, 3))
        levels.append(level)
    return levels


def random_texels(rng, format, shape):
    """An array in a format. Its floats lie between 0 and 1."""
    if format.is_packed:
        words = rng.integers(0, 1 << 32, shape, np.uint32)
        return (
            words & ~np.uint32(1 << 10 | 1 << 21 | 1 << 31 | 1 << 6 | 1 << 17 | 1 << 27)
            if format.encoding == "ufloat"
            else words
        )
    shape, size = (*shape, len(format.channels)), format.widths[0] // 8
    if format.encoding == "float":
        return rng.random(shape).astype(f"f{size}")
    numbers = np.iinfo(f"{'i' if format.encoding in ('snorm', 'sint') else 'u'}{size}")
    return rng.integers(numbers.min, numbers.max, shape, numbers.dtype, endpoint=True)
