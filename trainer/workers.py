"""Processes that do the maths, because SymPy cannot be interrupted in a thread.

The marker's budget of work decides verdicts. The deadline and the memory cap here are a backstop
for what a budget cannot foresee, such as an endless integral in a stranger's deck.

Each process has a pipe of its own. In a pool that shares one queue, a worker that is killed while
it holds the queue's lock leaves every later job waiting for ever.
"""

import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import redirect_stderr, suppress
from importlib import import_module
from multiprocessing.connection import Connection
from queue import SimpleQueue
from typing import Any, Self, TypeVar

from trainer.errors import InputError

T = TypeVar("T")
SECONDS = 5.0
MEMORY = 1 << 30


class OverrunError(InputError):
    """A job ran out of time or memory, or its worker died. Other jobs are unharmed."""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


class Workers:
    """They start at once. Jobs are module-level functions of picklable arguments."""

    def __init__(self, count: int = 1, preload: Sequence[str] = ()) -> None:
        with redirect_stderr(sys.__stderr__):  # Textual's stand-in has no descriptor to pass on
            self._all = [_Worker(preload) for _ in range(count)]
        self._idle: SimpleQueue[_Worker] = SimpleQueue()
        for worker in self._all:
            self._idle.put(worker)
        self._threads = ThreadPoolExecutor(count)

    def submit(self, job: Callable[..., T], *arguments: Any, seconds: float = SECONDS) -> Future[T]:
        """Start a job. Its future raises whatever the job raised, or `OverrunError`."""
        return self._threads.submit(self._run, job, arguments, seconds)

    def _run(self, job: Callable[..., Any], arguments: Sequence[Any], seconds: float) -> Any:
        worker = self._idle.get()
        try:
            return worker.run(job, arguments, seconds)
        finally:
            self._idle.put(worker)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in self._all:
            worker.stop(for_good=True)
        self._threads.shutdown()


class _Worker:
    """One process, which is replaced when a job finds it dead."""

    def __init__(self, preload: Sequence[str]) -> None:
        self._preload, self._closed, self._lock = preload, False, threading.Lock()
        self._start()

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        with theirs:
            process = context.Process(target=_serve, args=(theirs, self._preload), daemon=True)
            process.start()
        self._process, self._ready = process, False

    def stop(self, for_good: bool = False) -> None:
        with self._lock:
            self._closed |= for_good
            self._process.kill()
            self._process.join()

    def run(self, job: Callable[..., Any], arguments: Sequence[Any], seconds: float) -> Any:
        try:
            with self._lock:
                if not (self._closed or self._process.is_alive()):
                    self._start()
            self._ready = self._ready or self._pipe.recv()  # starting is not the job's time
            self._pipe.send((job, arguments))
            if not self._pipe.poll(seconds):
                self.stop()
                raise OverrunError(f"this takes more than {seconds:g} seconds")
            result, error = self._pipe.recv()
        except (EOFError, OSError):
            self.stop()
            raise OverrunError("the process that was working on this died") from None
        if error:
            raise error
        return result


def _serve(pipe: Connection, modules: Sequence[str]) -> None:
    _prepare(modules)
    with suppress(EOFError, OSError):  # the parent has gone
        pipe.send(True)
        while True:
            pipe.send(_outcome(*pipe.recv()))


def _outcome(job: Callable[..., Any], arguments: Sequence[Any]) -> tuple[Any, Exception | None]:
    try:
        return job(*arguments), None
    except MemoryError:
        return None, OverrunError("this takes more than 1 GB of memory")
    except Exception as error:
        if not isinstance(error, InputError):
            error.add_note(traceback.format_exc())  # or a bug's own lines would be lost
        return None, error


def _prepare(modules: Sequence[str]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl+C means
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
