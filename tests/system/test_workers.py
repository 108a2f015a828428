import os
import signal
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


def test_closing_while_a_worker_starts_prints_nothing(capfd):
    for moment in range(12):
        with Workers(2):
            time.sleep(moment / 100)
    assert capfd.readouterr().err == ""
