"""The cf dialect."""

import sys
from typing import TYPE_CHECKING

import spvdialect_generated.cf

if TYPE_CHECKING:
    from spvdialect_generated.cf import *  # noqa: F403

sys.modules[__name__] = spvdialect_generated.cf
