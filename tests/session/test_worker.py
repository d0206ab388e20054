import threading

import pytest
import shiboken6
from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication

from svmgui.session.worker import Worker, once
from tests.driver import wait_until


@pytest.fixture
def worker(qapp):
    worker = Worker()
    yield worker
    worker.close()


def held(started, release, results):
    def job():
        started.set()
        release.wait()
        yield from results

    return job


def test_only_the_newest_waiting_job_runs(worker):
    started, release, seen = threading.Event(), threading.Event(), []
    worker.submit(held(started, release, [None, "old"]), seen.append)
    started.wait()
    for value in "abc":
        worker.submit(once(lambda value=value: value), seen.append)
    release.set()
    wait_until(lambda: not worker.busy)
    assert seen == ["c"]


def test_within_its_grace_a_superseded_job_still_delivers_once(qapp):
    worker, started, release, seen = Worker(grace=60), threading.Event(), threading.Event(), []
    worker.submit(held(started, release, [None, None, "first", "second"]), seen.append)
    started.wait()
    worker.submit(once(lambda: "new"), seen.append)
    release.set()
    wait_until(lambda: not worker.busy)
    worker.close()
    assert seen == ["first", "new"]


def test_a_cancelled_job_is_never_heard_from(worker):
    started, release, seen = threading.Event(), threading.Event(), []
    worker.submit(held(started, release, ["late"]), seen.append)
    started.wait()
    worker.cancel()
    release.set()
    worker.submit(once(lambda: "next"), seen.append)
    wait_until(lambda: not worker.busy)
    assert seen == ["next"]


def test_a_failure_is_reported_and_the_worker_lives_on(worker):
    seen = []
    worker.submit(once(lambda: 1 / 0), seen.append, lambda error: seen.append(type(error)))
    wait_until(lambda: not worker.busy)
    worker.submit(once(lambda: 1), seen.append)
    wait_until(lambda: not worker.busy)
    assert seen == [ZeroDivisionError, 1]


def test_a_worker_can_be_deleted_while_its_thread_is_delivering(qapp):
    seen = []
    for _ in range(200):
        owner = QObject()
        Worker(owner).submit(lambda: iter(range(500)), seen.append)
        wait_until(lambda: seen)
        shiboken6.delete(owner)
        seen.clear()
        QApplication.processEvents()
        assert seen == []
