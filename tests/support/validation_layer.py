"""Puts Khronos's validation layer under every Vulkan call of the tests, in child processes too."""

import fcntl
import os
import resource
from contextlib import suppress

NAME = "VK_LAYER_KHRONOS_validation"

# The same wishes, as layers before and since Vulkan 1.4 take them.
_OLD_SETTINGS = {
    "enables": "VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT,"
    "VALIDATION_CHECK_ENABLE_SYNCHRONIZATION_VALIDATION_QUEUE_SUBMIT",
    "disables": "VK_VALIDATION_FEATURE_DISABLE_SHADER_VALIDATION_CACHE_EXT",
}
_NEW_SETTINGS = {
    "validate_sync": "true",
    "syncval_shader_accesses_heuristic": "true",
    "check_shaders_caching": "false",
}


def _version():
    try:
        import vulkan
    except (ImportError, OSError):
        return None
    for layer in vulkan.vkEnumerateInstanceLayerProperties():
        if layer.layerName == NAME:
            return vulkan.VK_VERSION_MINOR(layer.specVersion)
    return None


def is_installed():
    return _version() is not None


class Messages:
    """The layer's log. It is a pipe, since each Vulkan instance would empty a file."""

    def __init__(self, folder):
        log, settings = folder / "messages", folder / "vk_layer_settings.txt"
        os.mkfifo(log)
        self._pipe = os.open(log, os.O_RDWR | os.O_NONBLOCK)
        if hasattr(fcntl, "F_SETPIPE_SZ"):
            fcntl.fcntl(self._pipe, fcntl.F_SETPIPE_SZ, 1 << 20)
        # The layer opens its log for each instance, and never closes it.
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 1 << 16)), hard))
        chosen = {
            "debug_action": "VK_DBG_LAYER_ACTION_LOG_MSG",
            "report_flags": "error,warn,perf",
            "log_filename": log,
            **(_NEW_SETTINGS if (_version() or 0) >= 4 else _OLD_SETTINGS),
        }
        settings.write_text("".join(f"khronos_validation.{k} = {v}\n" for k, v in chosen.items()))
        self.environment = {"VK_INSTANCE_LAYERS": NAME, "VK_LAYER_SETTINGS_PATH": str(settings)}

    def take(self):
        """All that was said since the last call."""
        said = b""
        with suppress(BlockingIOError):
            while True:
                said += os.read(self._pipe, 1 << 16)
        return said.decode(errors="replace")

    def close(self):
        os.close(self._pipe)
