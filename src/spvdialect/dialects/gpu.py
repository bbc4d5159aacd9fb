"""The gpu dialect."""

import sys
from typing import TYPE_CHECKING

import spvdialect_generated.gpu

if TYPE_CHECKING:
    from spvdialect_generated.gpu import *  # noqa: F403

sys.modules[__name__] = spvdialect_generated.gpu
