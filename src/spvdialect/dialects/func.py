"""The func dialect."""

import sys
from typing import TYPE_CHECKING

import spvdialect_generated.func

if TYPE_CHECKING:
    from spvdialect_generated.func import *  # noqa: F403

sys.modules[__name__] = spvdialect_generated.func
