"""The memref dialect."""

import sys
from typing import TYPE_CHECKING

import spvdialect_generated.memref

if TYPE_CHECKING:
    from spvdialect_generated.memref import *  # noqa: F403

sys.modules[__name__] = spvdialect_generated.memref
