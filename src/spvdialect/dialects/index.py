"""The index dialect."""

import sys
from typing import TYPE_CHECKING

import spvdialect_generated.index

if TYPE_CHECKING:
    from spvdialect_generated.index import *  # noqa: F403

sys.modules[__name__] = spvdialect_generated.index
