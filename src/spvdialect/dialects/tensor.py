"""The tensor dialect."""

import sys
from typing import TYPE_CHECKING

import spvdialect_generated.tensor

if TYPE_CHECKING:
    from spvdialect_generated.tensor import *  # noqa: F403

sys.modules[__name__] = spvdialect_generated.tensor
