"""Saves the Mandelbrot set as mandelbrot.png. Usage: python mandelbrot.py [cpu|vulkan]"""

import struct
import sys
import zlib
from pathlib import Path

import numpy as np

import spvdialect

KERNEL = spvdialect.parse(Path(__file__).with_suffix(".mlir").read_text(encoding="utf-8"))
LIMIT = 200
LEFT, TOP, SPAN = -2.25, 1.125, 3.0


def escape_counts(width, height, device="cpu"):
    counts = np.empty((height, width), dtype=np.int32)
    groups = (width + 7) // 8, (height + 7) // 8
    view = [width, LIMIT, LEFT, TOP, SPAN / width]
    spvdialect.run(KERNEL, [counts], groups, push_constants=view, device=device)
    return counts


def colors(counts):
    """From deep blue through white to amber as points take longer to escape; black inside."""
    stops = [0, 8, 24, 60, LIMIT - 1, LIMIT]
    palette = [(0, 7, 60), (32, 107, 203), (237, 255, 255), (255, 170, 0), (90, 20, 0), (0, 0, 0)]
    return np.dstack([np.interp(counts, stops, shade) for shade in zip(*palette)]).astype(np.uint8)


def png(pixels):
    def chunk(kind, data):
        return struct.pack(f">I4s{len(data)}sI", len(data), kind, data, zlib.crc32(kind + data))

    height, width, _ = pixels.shape
    header = struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)  # 8-bit RGB
    rows = zlib.compress(b"".join(b"\0" + row.tobytes() for row in pixels))
    return (
        b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", rows) + chunk(b"IEND", b"")
    )


if __name__ == "__main__":
    Path("mandelbrot.png").write_bytes(png(colors(escape_counts(1024, 768, *sys.argv[1:]))))
    print("wrote mandelbrot.png")
