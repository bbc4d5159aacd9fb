"""The scf dialect."""

import sys
from typing import TYPE_CHECKING

import spvdialect_generated.scf

if TYPE_CHECKING:
    from spvdialect_generated.scf import *  # noqa: F403

sys.modules[__name__] = spvdialect_generated.scf
