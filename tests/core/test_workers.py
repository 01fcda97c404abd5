import os
import subprocess
import sys

import pytest

from matrixc.core import workers
from matrixc.core.progress import watched
from matrixc.core.workers import as_finished

SCRIPT = """
import os
from matrixc.core import workers

print("started")
workers._SECONDS_ALONE = workers._SECONDS_WORTH_SHARING = 0
workers._worker_count = lambda: 2
PARENT = os.getpid()

def square(number):
    {first}
    return number**2, os.getpid()

finished = sorted(workers.as_finished(square, [(n,) for n in range(50)]))
squares, ids = zip(*(result for _, result in finished))
print(list(squares) == [n**2 for n in range(50)], set(ids) != {{PARENT}})
"""


def run(tmp_path, first):
    (tmp_path / "script.py").write_text(SCRIPT.format(first=first))
    done = subprocess.run([sys.executable, tmp_path / "script.py"], capture_output=True, text=True)
    assert done.stderr == ""
    return done.stdout.split()


def test_a_script_needs_no_main_guard(tmp_path):
    assert run(tmp_path, "pass") == ["started", "True", "True"]


def test_the_work_of_a_worker_that_dies_is_done_all_the_same(tmp_path):
    assert run(tmp_path, "os.getpid() == PARENT or os._exit(1)") == ["started", "True", "False"]


def test_without_processes_all_is_done_here(monkeypatch):
    monkeypatch.setitem(sys.modules, "loky", None)
    monkeypatch.setattr(workers, "_worker_count", workers._worker_count.__wrapped__)
    monkeypatch.setattr(workers, "_SECONDS_ALONE", 0)
    monkeypatch.setattr(workers, "_SECONDS_WORTH_SHARING", 0)
    told = []
    with watched(lambda *so_far: told.append(so_far)):
        assert list(as_finished(os.getpid, [()] * 3)) == list(enumerate([os.getpid()] * 3))
    assert told == [(0, 3), (1, 3), (2, 3)]


def test_a_fault_in_a_job_is_raised():
    with pytest.raises(ZeroDivisionError):
        list(as_finished(divmod, [(1, 1), (1, 0)]))
