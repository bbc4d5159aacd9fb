"""The builtin dialect."""

import sys
from typing import TYPE_CHECKING

import spvdialect_generated.builtin

if TYPE_CHECKING:
    from spvdialect_generated.builtin import *  # noqa: F403

sys.modules[__name__] = spvdialect_generated.builtin
