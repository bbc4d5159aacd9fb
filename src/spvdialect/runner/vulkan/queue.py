"""Takes turns at an open Vulkan device, and destroys nothing that a running shader may use."""

from __future__ import annotations

import threading
import weakref
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from spvdialect.errors import Error
from spvdialect.runner.vulkan import forks
from spvdialect.runner.vulkan.commands import Command, CommandBuffer
from spvdialect.runner.vulkan.driver import open_driver
from spvdialect.runner.vulkan.loader import check, failure
from spvdialect.runner.vulkan.memory import Memory
from spvdialect.runner.vulkan.pool import Pool, Sized

_PATIENCE = 50_000_000
"""Nanoseconds of one wait. Python sees a Ctrl-C only between two."""


class Queue:
    """Vulkan cannot stop a shader, so after a Ctrl-C the queue is busy with nobody waiting."""

    def __init__(self, index: int | None) -> None:
        with ExitStack() as cleanup:
            self.driver = driver = open_driver(cleanup, index)
            self.vk = vk = driver.vk
            self.command_pool = driver.create(
                cleanup,
                "CommandPool",
                flags=vk.VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                queueFamilyIndex=driver.queue_family,
            )
            self._commands = CommandBuffer(cleanup, driver, self.command_pool)
            self._fence = self._new_fence(cleanup)
            self.pool = Pool(min(driver.info.memory // 8, 1 << 30))
            self.memory = Memory(driver, self.pool.empty)
            cleanup.callback(self.pool.close)
            self.samplers: dict[object, Any] = {}
            self.cleanup = cleanup.pop_all()
        self._lock = threading.Lock()
        self._is_busy = self._is_abandoned = False
        self._trouble = ""
        self._dropped: list[tuple[Callable[[Sized], None], Sized]] = []

    @property
    def is_usable(self) -> bool:
        if self._trouble or forks.is_shut_out:
            return False
        if not self._is_abandoned:
            return True
        with self._if_free() as is_free:
            return is_free and not self.vk.lib.vkGetFenceStatus(self.driver.handle, self._fence[0])

    @contextmanager
    def turn(self, action: str) -> Iterator[None]:
        """The device, idle, for this thread alone."""
        self._check_alive()  # or the lock may never come free
        with self._lock:
            self._check_alive()
            try:
                if self._is_busy:
                    self._catch_up()
                self._tidy()
                yield
            except self.vk.VkErrorDeviceLost as error:
                self._trouble = (
                    f"{self.driver.name} was lost, with all that it held (a shader may have run "
                    "too long for the driver, or faulted): load the program again"
                )
                raise Error(self._trouble) from error
            except (self.vk.VkError, self.vk.VkException) as error:
                raise failure(action, error) from error
            finally:
                self._is_abandoned = self._is_busy
                self._tidy()

    def run(self, *commands: Command) -> None:
        """Within a turn."""
        self._commands.record(commands)
        self.submit(self._commands)

    def submit(self, commands: CommandBuffer) -> None:
        """Within a turn. Waits for them."""
        vk, driver = self.vk, self.driver
        check(vk, vk.lib.vkResetFences(driver.handle, 1, self._fence))
        self._is_busy = True
        check(vk, vk.lib.vkQueueSubmit(driver.queue, 1, commands.batch, self._fence[0]))
        self._wait()

    def when_dropped(self, owner: object, release: Callable[[Sized], None], thing: Sized) -> None:
        weakref.finalize(owner, self._drop, release, thing).atexit = False

    def close(self) -> None:
        if forks.is_shut_out:
            return  # it is the parent's
        self._trouble = f"{self.driver.name} is closed"
        if self._is_busy or self._lock.locked():  # even by this thread, if the collector calls
            threading.Thread(target=self._destroy, daemon=True).start()
        else:
            self._destroy()

    def _destroy(self) -> None:
        with self._lock:
            if self._is_busy:
                self.vk.lib.vkQueueWaitIdle(self.driver.queue)
                self._is_busy = False
            self.cleanup.close()

    def _check_alive(self) -> None:
        forks.check()
        if self._trouble:
            raise Error(self._trouble)

    def _new_fence(self, cleanup: ExitStack) -> Any:
        return self.vk.ffi.new("VkFence[]", [self.driver.create(cleanup, "Fence")])

    def _catch_up(self) -> None:
        """The last fence may never have been submitted, so a new one follows it."""
        self._fence = self._new_fence(self.cleanup)
        self.vk.vkQueueSubmit(self.driver.queue, 0, None, self._fence[0])
        self._wait()
        self._is_abandoned = False

    def _wait(self) -> None:
        vk, device = self.vk, self.driver.handle
        result = vk.VK_TIMEOUT
        while result == vk.VK_TIMEOUT:
            result = vk.lib.vkWaitForFences(device, 1, self._fence, vk.VK_TRUE, _PATIENCE)
        check(vk, result)
        self._is_busy = False

    def _drop(self, release: Callable[[Sized], None], thing: Sized) -> None:
        """The collector may call it in the middle of a turn, even in that turn's thread."""
        self._dropped.append((release, thing))
        with self._if_free() as is_free:
            if is_free:
                self._tidy()

    @contextmanager
    def _if_free(self) -> Iterator[bool]:
        is_free = not forks.is_shut_out and self._lock.acquire(blocking=False)
        try:
            yield is_free and not self._trouble
        finally:
            if is_free:
                self._lock.release()

    def _tidy(self) -> None:
        if not self._is_busy:
            while self._dropped:
                release, thing = self._dropped.pop()
                release(thing)
            self.pool.trim()
