import os
import signal
import subprocess
import sys
import time

import pytest

from trainer.system.workers import OverrunError, Workers


@pytest.fixture(scope="module")
def workers():
    with Workers() as pool:
        yield pool


def test_a_job_that_overruns_costs_only_itself(workers):
    with pytest.raises(OverrunError, match="seconds"):
        workers.submit(sum, range(10**12), seconds=0.1).result()
    assert workers.submit(pow, 2, 10).result() == 1024


@pytest.mark.skipif(sys.platform == "win32", reason="Wine misreports another process's time")
def test_time_spent_waiting_is_not_counted(workers):
    assert workers.submit(time.sleep, 0.5, seconds=0.1).result() is None


def test_a_worker_that_dies_is_replaced(workers):
    worker = workers.submit(os.getpid).result()
    with pytest.raises(OverrunError, match="died"):
        workers.submit(os._exit, 1).result()
    assert workers.submit(os.getpid).result() != worker


def test_a_worker_killed_between_jobs_leaves_no_job_waiting(workers):
    for _ in range(5):
        os.kill(workers.submit(os.getpid).result(), getattr(signal, "SIGKILL", signal.SIGTERM))
        first, second = workers.submit(pow, 2, 3), workers.submit(pow, 2, 4)
        assert first.result(30) == 8
        assert second.result(30) == 16


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
def test_memory_is_capped(workers):
    with pytest.raises(OverrunError, match="memory"):
        workers.submit(bytearray, 2 << 30).result()


def test_closing_with_a_job_that_waits_for_its_worker_to_start_ends_that_job():
    with Workers() as pool:
        job = pool.submit(time.sleep, 60)
        while not job.running():
            time.sleep(0.001)
    assert isinstance(job.exception(0), OverrunError)


def test_closing_while_a_worker_starts_prints_nothing(capfd):
    for moment in range(12):
        with Workers(2):
            time.sleep(moment / 100)
    assert capfd.readouterr().err == ""


@pytest.mark.skipif(sys.platform != "linux", reason="workers are forked only on Linux")
def test_forked_workers_are_replaced_and_leave_with_their_parent():
    script = """
import os, signal
from trainer.system.workers import Workers

signal.signal(signal.SIGTERM, signal.default_int_handler)
workers = Workers(2, preload=["os"])
print(*{workers.submit(os.getpid).result() for _ in range(4)}, flush=True)
assert workers.submit(signal.raise_signal, signal.SIGTERM).exception()
print(*{workers.submit(os.getpid).result() for _ in range(4)}, flush=True)
os._exit(0)
"""
    # This returns only once every process that shares the output has gone.
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=60)
    before, after = (set(line.split()) for line in run.stdout.splitlines())
    assert (len(before), len(after), run.stderr) == (2, 2, "")
    assert before != after
