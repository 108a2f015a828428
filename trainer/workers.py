"""Processes that do the maths, because SymPy cannot be interrupted in a thread.

The marker's budget of work decides verdicts. The deadline and the memory cap here are a backstop
for what a budget cannot foresee, such as an endless integral in a stranger's deck.
"""

import multiprocessing
import os
import sys
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import BrokenExecutor, Future
from contextlib import redirect_stderr
from importlib import import_module
from multiprocessing.context import SpawnContext
from typing import Any, Self, TypeVar

import pebble

from trainer.errors import InputError

T = TypeVar("T")
SECONDS = 5.0
MEMORY = 1 << 30

pebble.CONSTS.sleep_unit = 0.02  # how long closing the pool can take


class OverrunError(InputError):
    """A job ran out of time or memory, or its worker died. Other jobs are unharmed."""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


class _Spawning(SpawnContext):
    """Keeps the pool's locks. Pebble drops them first, to the alarm of a worker still starting."""

    def __init__(self) -> None:
        self._locks: list[object] = []

    def RLock(self) -> Any:  # noqa: N802
        self._locks.append(super().RLock())
        return self._locks[-1]


class Workers:
    """A pool that starts at once. Jobs are module-level functions of picklable arguments."""

    def __init__(self, count: int = 1, preload: Sequence[str] = ()) -> None:
        self._count, self._preload = count, preload
        self._start()

    def _start(self) -> None:
        self._context: Any = _Spawning()
        with redirect_stderr(sys.__stderr__):  # Textual's stand-in has no descriptor to pass on
            self._pool = pebble.ProcessPool(
                self._count, initializer=_prepare, initargs=[self._preload], context=self._context
            )
            self._pool.schedule(int)  # Pebble starts its processes with the first job

    def submit(self, job: Callable[..., T], *arguments: Any, seconds: float = SECONDS) -> Future[T]:
        """Start a job. Its future raises whatever the job raised, or `OverrunError`."""
        outcome: Future[T] = Future()
        outcome.set_running_or_notify_cancel()

        def settle(done: Future[T]) -> None:
            try:
                outcome.set_result(done.result())
            except TimeoutError:
                outcome.set_exception(OverrunError(f"this takes more than {seconds:g} seconds"))
            except MemoryError:
                outcome.set_exception(OverrunError("this takes more than 1 GB of memory"))
            except (pebble.ProcessExpired, BrokenExecutor):
                outcome.set_exception(OverrunError("the process that was working on this died"))
            except Exception as error:
                outcome.set_exception(error)

        if not self._pool.active:  # Pebble gives up when a worker dies between jobs
            self.__exit__()
            self._start()
        self._pool.schedule(job, list(arguments), timeout=seconds).add_done_callback(settle)
        return outcome

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._pool.stop()  # type: ignore[no-untyped-call]
        self._pool.join()


def _prepare(modules: Sequence[str]) -> None:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # its buffers for each core would fill the cap
    if sys.platform == "linux":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
        if not 0 <= soft < MEMORY:
            resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, hard))
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    for module in modules:
        import_module(module)


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
