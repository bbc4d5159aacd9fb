"""Blurs a picture several times, all on the device. Usage: python blur.py [cpu|vulkan]"""

import sys
from pathlib import Path

import numpy as np

import spvdialect

SHADER = spvdialect.parse(Path(__file__).with_suffix(".mlir").read_text(encoding="utf-8"))


def blur(picture, times, device="cpu"):
    """`picture` is (height, width, 4) bytes."""
    program = spvdialect.load(SHADER, device)
    source, target = (spvdialect.to_device(picture, device) for _ in range(2))
    height, width, _ = picture.shape
    for _ in range(times):
        program([source, target], ((width + 7) // 8, (height + 7) // 8))
        source, target = target, source
    return source.read()


if __name__ == "__main__":
    dot = np.zeros((7, 7, 4), np.uint8)
    dot[3, 3] = 255
    print(blur(dot, 2, *sys.argv[1:])[..., 0])
