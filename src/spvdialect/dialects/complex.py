"""The complex dialect."""

import sys
from typing import TYPE_CHECKING

import spvdialect_generated.complex

if TYPE_CHECKING:
    from spvdialect_generated.complex import *  # noqa: F403

sys.modules[__name__] = spvdialect_generated.complex
