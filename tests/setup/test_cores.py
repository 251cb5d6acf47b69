"""The process uses the cores that it is allowed, and no more."""

import os
import threading

import pytest

from storystitch.support.cores import allowed_cores, started


@pytest.mark.parametrize(
    ("setting", "expected"), [("1", 1), (" 3,1", 3), ("64", 6), ("", 6), ("0", 6), ("many", 6)]
)
def test_omp_num_threads_can_only_lower_the_count(monkeypatch, setting, expected):
    monkeypatch.setattr("storystitch.support.cores.cpu_count", lambda: 6)
    monkeypatch.setenv("OMP_NUM_THREADS", setting)
    assert allowed_cores() == expected


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="This system has no affinity.")
def test_a_process_held_to_one_core_counts_one(monkeypatch):
    monkeypatch.delenv("OMP_NUM_THREADS", raising=False)
    before = os.sched_getaffinity(0)
    os.sched_setaffinity(0, [min(before)])
    try:
        assert allowed_cores() == 1
    finally:
        os.sched_setaffinity(0, before)


def test_jobs_start_at_once_and_the_caller_takes_those_still_waiting():
    begun, helped = threading.Event(), threading.Event()

    def slow():
        begun.set()
        return helped.wait(60)

    with started([slow, helped.set, threading.get_ident], threads=1) as results:
        assert begun.wait(60)
        assert results() == [True, None, threading.get_ident()]


def test_with_no_spare_thread_the_caller_does_all():
    with started([threading.get_ident] * 2, threads=0) as results:
        assert results() == [threading.get_ident()] * 2
