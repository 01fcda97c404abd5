import io
import math
import os
import shutil
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from matrixc.cli.main import main

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")


def pytest_configure(config):
    """Keep the tests, and the programs that they start, out of the user's own cache folder."""
    cache = tempfile.TemporaryDirectory(prefix="matrixc-cache-")
    os.environ["MATRIXC_CACHE_DIR"] = cache.name
    config.add_cleanup(cache.cleanup)
    # As in the command: on a busy machine, BLAS's threads slow a solve twentyfold.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # A worker would not see what a test has patched.
    os.environ["LOKY_MAX_CPU_COUNT"] = "1"


@pytest.fixture(autouse=True)
def _nothing_solved_yet():
    shutil.rmtree(Path(os.environ["MATRIXC_CACHE_DIR"], "results"), ignore_errors=True)


@pytest.fixture(autouse=True)
def _no_wait_is_long(monkeypatch):
    monkeypatch.setattr("matrixc.core.progress._SECONDS_TO_JUDGE", math.inf)


class Result(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    """Run `matrixc ARGUMENTS...` in an empty folder, which is `tmp_path`."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "100")
    # What a command prints must not depend on how busy the machine is.
    monkeypatch.setattr("matrixc.cli.console._SECONDS_BETWEEN_LINES", math.inf)

    def run(*arguments, stdin=""):
        typed = stdin if isinstance(stdin, bytes) else stdin.encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed), encoding="utf-8"))
        code = main([str(argument) for argument in arguments])
        return Result(code, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def repo():
    return Path(__file__).resolve().parent.parent


@pytest.fixture(scope="session")
def roster(repo):
    """The six published characters, by name."""
    from matrixc.project.load import load_project

    project = load_project(sorted((repo / "sheets").glob("*.sheet")))
    return {character.name: character for character in project.characters}
