"""The math dialect."""

import sys
from typing import TYPE_CHECKING

import spvdialect_generated.math

if TYPE_CHECKING:
    from spvdialect_generated.math import *  # noqa: F403

sys.modules[__name__] = spvdialect_generated.math
