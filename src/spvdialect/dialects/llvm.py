"""The llvm dialect."""

import sys
from typing import TYPE_CHECKING

import spvdialect_generated.llvm

if TYPE_CHECKING:
    from spvdialect_generated.llvm import *  # noqa: F403

sys.modules[__name__] = spvdialect_generated.llvm
