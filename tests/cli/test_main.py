import os
import subprocess
import sys
from pathlib import Path

import click
import pytest

from matrixc.cli.main import matrixc


def command_lines(group=matrixc, above=()):
    context = click.Context(group)
    for name in group.list_commands(context):
        yield (*above, name)
        command = group.get_command(context, name)
        if isinstance(command, click.Group):
            yield from command_lines(command, (*above, name))


def run(*arguments, **environment):
    command = [sys.executable, "-m", "matrixc", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, env=os.environ | environment)


@pytest.mark.parametrize("words", list(command_lines()), ids=" ".join)
def test_every_command_has_an_example_and_a_place_in_the_manual(cli, repo, words):
    code, out, _ = cli(*words, "--help")
    assert (code, f"matrixc {' '.join(words)}" in out.partition("Example")[2]) == (0, True)
    assert f"`{' '.join(words)}" in (repo / "docs/commands.md").read_text(encoding="utf-8")


def test_every_module_with_a_command_is_offered():
    modules = Path(sys.modules["matrixc.cli.main"].__file__).parent.glob("*.py")
    names = {at.stem.rstrip("_") for at in modules if "\ndef command(" in at.read_text("utf-8")}
    assert "upgrade" in names and names <= {words[0] for words in command_lines()}


def test_a_mistyped_command(cli):
    code, _, err = cli("biuld")
    assert (code, "did you mean build?" in err) == (2, True)


def test_version(cli):
    assert cli("--version").out.startswith("matrixc 0.")


def test_completion():
    result = run(_MATRIXC_COMPLETE="bash_complete", COMP_WORDS="matrixc fight so", COMP_CWORD="2")
    assert result.stdout.split() == [b"plain,solve"]


def test_a_console_that_is_not_utf8(repo):
    result = run("show", repo / "tests/forms/trinket.txt", PYTHONIOENCODING="cp437")
    assert (result.returncode, result.stderr) == (0, b"")
    assert "SET A - BASIC MOVES" in result.stdout.decode("cp437")


def test_redirected_output_keeps_every_letter(tmp_path):
    (tmp_path / "nova.sheet").write_text("НОВА\nSET A\n2-12 Удар YOU WIN", encoding="utf-8")
    assert "НОВА" in run("show", tmp_path).stdout.decode()


def test_a_closed_pipe_ends_quietly(repo):
    command = [sys.executable, "-m", "matrixc", "show", repo / "sheets"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


def test_ctrl_c_ends_quietly(cli, monkeypatch):
    def interrupt(paths):
        raise KeyboardInterrupt

    monkeypatch.setattr("matrixc.cli.lint.load_project", interrupt)
    code, out, err = cli("lint", ".")
    assert (code, out, err.strip()) == (130, "", "")


@pytest.mark.parametrize("group", ["", "fight"])
def test_help_lists_every_command(cli, repo, group):
    folder = repo / "compiler/matrixc/cli" / group
    names = {
        file.relative_to(folder).parts[0].removesuffix(".py").rstrip("_")
        for file in folder.rglob("*.py")
        if "@click.command" in file.read_text(encoding="utf-8")
    }
    rows = cli(*group.split(), "--help").out.splitlines()
    assert names and names <= {row.split()[0] for row in rows if row.strip()}
