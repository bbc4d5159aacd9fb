"""Lowers and runs fahrenheit.mlir. First: `spvdialect generate opdefs -o toy_dialect`."""

from array import array
from pathlib import Path

from toy_lowering import convert_toy_to_arith

import spvdialect

module = spvdialect.parse(Path(__file__).with_name("fahrenheit.mlir").read_text("utf-8"))
module.verify()
convert_toy_to_arith(module)
kernel = spvdialect.deserialize(spvdialect.compile(module))

degrees = array("i", [-40, 0, 21, 37, 100])
spvdialect.run(kernel, buffers=[degrees], groups=(len(degrees), 1, 1))
print(degrees.tolist())
