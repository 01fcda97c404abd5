import subprocess
import sys
from graphlib import TopologicalSorter

import grimp
import pytest


def test_no_imports_go_round_in_a_circle():
    """This counts those inside functions."""
    graph = grimp.build_graph("matrixc", exclude_type_checking_imports=True, cache_dir=None)
    imports = {each: graph.find_modules_directly_imported_by(each) for each in graph.modules}
    TopologicalSorter(imports).prepare()


def imported_by(command, path):
    words = [sys.executable, "-X", "importtime", "-m", "matrixc", *command.split(), path]
    lines = subprocess.run(words, capture_output=True, text=True, check=True).stderr.splitlines()
    return {line.rpartition("|")[2].strip() for line in lines}


@pytest.mark.parametrize("command", ["lint", "fmt --check"])
def test_a_sheet_does_not_wait_for_fight_dice(repo, command):
    assert "matrixc.fight" not in imported_by(command, repo / "sheets/agent.sheet")


@pytest.mark.parametrize("command", ["lint", "show", "fmt --check"])
def test_checking_sheets_loads_no_large_library(repo, command):
    loaded = imported_by(command, repo / "sheets")
    assert "lark" in loaded
    assert not loaded & {"numpy", "scipy", "typst", "jinja2", "PIL", "pygls", "starlette", "ftfy"}


@pytest.mark.parametrize("group", ["", "fight"])
def test_help_loads_no_command(group):
    assert "lark" not in imported_by(group, "--help")
