"""The arith dialect."""

import sys
from typing import TYPE_CHECKING

import spvdialect_generated.arith

if TYPE_CHECKING:
    from spvdialect_generated.arith import *  # noqa: F403

sys.modules[__name__] = spvdialect_generated.arith
