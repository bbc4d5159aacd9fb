"""The affine dialect."""

import sys
from typing import TYPE_CHECKING

import spvdialect_generated.affine

if TYPE_CHECKING:
    from spvdialect_generated.affine import *  # noqa: F403

sys.modules[__name__] = spvdialect_generated.affine
