"""The spirv dialect."""

import sys
from typing import TYPE_CHECKING

import spvdialect_generated.spirv

if TYPE_CHECKING:
    from spvdialect_generated.spirv import *  # noqa: F403

sys.modules[__name__] = spvdialect_generated.spirv
