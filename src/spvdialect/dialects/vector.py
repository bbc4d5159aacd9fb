"""The vector dialect."""

import sys
from typing import TYPE_CHECKING

import spvdialect_generated.vector

if TYPE_CHECKING:
    from spvdialect_generated.vector import *  # noqa: F403

sys.modules[__name__] = spvdialect_generated.vector
