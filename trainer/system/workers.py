"""Processes that do the maths, because SymPy cannot be interrupted in a thread.

The marker's budget of work decides verdicts. The limits on processor time and memory here are a
backstop for what a budget cannot foresee, such as an endless integral in a stranger's deck. Time on
the clock is never limited, so a busy machine gets the same results as an idle one.

Each process has a pipe of its own. In a pool that shares one queue, a worker that is killed while
it holds the queue's lock leaves every later job waiting for ever.
"""

import gc
import multiprocessing
import os
import signal
import sys
import threading
import time
import traceback
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import redirect_stderr, suppress
from importlib import import_module
from itertools import islice
from multiprocessing.connection import Connection, wait
from queue import SimpleQueue
from typing import Any, Self, TypeVar

from trainer.errors import InputError

T = TypeVar("T")
Item = TypeVar("Item")
SECONDS = 5.0
MEMORY = 1 << 30


class OverrunError(InputError):
    """A job ran out of time or memory, or its worker died. Other jobs are unharmed."""


class _DiedError(OverrunError):
    """The worker's process ended in the middle of a job."""


def cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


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
        """Start a job that may use this much processor time.

        Its future raises whatever the job raised, or `OverrunError`.
        """
        return self._threads.submit(self._run, job, arguments, seconds)

    @property
    def has_idle(self) -> bool:
        return not self._idle.empty()

    def _run(self, job: Callable[..., Any], arguments: Sequence[Any], seconds: float) -> Any:
        worker = self._idle.get()
        try:
            return worker.run(job, arguments, seconds)
        except _DiedError:  # Something other than this job may have killed the worker.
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


def in_order(
    chunks: Iterable[list[Item]],
    submit: Callable[[list[Item]], Future[T]],
    lost: Callable[[Item, OverrunError], T],
) -> Iterator[T]:
    """Keep every worker busy, and give the chunks' results in order.

    A chunk that overruns is tried again item by item, and `lost` is asked what stands for an item
    that overruns alone.
    """
    waiting: deque[tuple[list[Item], Future[T]]] = deque()
    rest = iter(chunks)
    while True:
        waiting += ((chunk, submit(chunk)) for chunk in islice(rest, 8 * cores() - len(waiting)))
        if not waiting:
            return
        chunk, job = waiting.popleft()
        try:
            yield job.result()
        except OverrunError as error:
            if len(chunk) == 1:
                yield lost(chunk[0], error)
            else:
                yield from in_order(chunked(chunk, 1), submit, lost)


def chunked(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    rest = iter(items)
    while chunk := list(islice(rest, size)):
        yield chunk


class _Worker:
    """One process, which is replaced when a job finds it dead."""

    def __init__(self, preload: Sequence[str]) -> None:
        self._preload, self._closed, self._lock = preload, False, threading.Lock()
        self._start()

    def _start(self) -> None:
        method = "fork" if _can_fork(self._preload) else "spawn"
        context: Any = multiprocessing.get_context(method)
        self._pipe, theirs = context.Pipe()
        with theirs:
            process = context.Process(target=_serve, args=(theirs, self._preload), daemon=True)
            process.start()
        self._process = process
        self._spent: float | None = None
        """The processor time that it had used at its last message. None while it starts."""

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
            if self._spent is None:
                self._has_message(within=None)
                self._spent = self._pipe.recv()
            self._pipe.send((job, arguments))
            self._wait(self._spent, seconds)
            result, error, self._spent = self._pipe.recv()
        except (EOFError, OSError):
            self.stop()
            raise _DiedError("the process that was working on this died") from None
        if error:
            raise error
        return result

    def _has_message(self, within: float | None) -> bool:
        """On Windows a process that dies while it starts leaves its pipe open, so watch both."""
        ready = wait([self._pipe, self._process.sentinel], within)
        if ready and self._pipe not in ready:
            raise EOFError
        return bool(ready)

    def _wait(self, spent_before: float, seconds: float) -> None:
        """Return when there is a reply, or kill the process once it has used its time."""
        left = seconds
        while not self._has_message(within=max(left, 0.05)):
            left = seconds - (_processor_time(self._process.pid) - spent_before)
            if left <= 0:
                self.stop()
                raise OverrunError(f"this takes more than {seconds:g} seconds")


def _can_fork(modules: Sequence[str]) -> bool:
    """A copy of this process starts at once, which is a gain if it has the worker's modules.

    It is safe only on Linux, and only while no other thread could be holding a lock.
    """
    has_loaded = bool(modules) and all(module in sys.modules for module in modules)
    return has_loaded and sys.platform == "linux" and threading.active_count() == 1


def _processor_time(pid: int | None) -> float:
    import psutil  # Most jobs end before this is first needed.

    try:
        times = psutil.Process(pid).cpu_times()
    except psutil.NoSuchProcess:
        raise EOFError from None
    return float(times.user + times.system)


def _serve(pipe: Connection, modules: Sequence[str]) -> None:
    _prepare(modules)
    with suppress(EOFError, OSError):  # the parent has gone
        pipe.send(time.process_time())
        while True:
            result, error = _outcome(*pipe.recv())
            pipe.send((result, error, time.process_time()))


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
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # a forked worker has its parent's handler
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # its buffers for each core would fill the cap
    if sys.platform == "linux":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
        if not 0 <= soft < MEMORY:
            resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, hard))
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    for module in modules:
        import_module(module)
    gc.freeze()
    gc.set_threshold(20_000)  # marking makes many objects and few cycles


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
