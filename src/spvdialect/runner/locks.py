"""The one lock under which devices are opened and shaders compiled."""

import os
import threading

preparing = threading.RLock()
"""A fork waits for it, so that no child inherits half-done work or a lock of LLVM's."""

if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=preparing.acquire,
        after_in_parent=preparing.release,
        after_in_child=preparing.release,
    )
