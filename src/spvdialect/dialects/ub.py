"""The ub dialect."""

import sys
from typing import TYPE_CHECKING

import spvdialect_generated.ub

if TYPE_CHECKING:
    from spvdialect_generated.ub import *  # noqa: F403

sys.modules[__name__] = spvdialect_generated.ub
