import os
import re
import signal
import subprocess
import sys
import threading
import webbrowser
from pathlib import Path

import httpx
import pytest

from matrixc.web.server import Server, listen
from tests.web.serving import NOVA, save

# A shell that starts the tests in the background has told them to ignore Ctrl-C.
WITH_CTRL_C = """\
import signal
from matrixc.cli.main import run
signal.signal(signal.SIGINT, signal.default_int_handler)
run()
"""


@pytest.mark.skipif(os.name == "nt", reason="Ctrl-C cannot be sent to one process on Windows")
def test_it_serves_the_sheets_folder_until_ctrl_c_and_ends_quietly(tmp_path):
    save(tmp_path / "sheets" / "nova.sheet", NOVA)
    save(tmp_path / "stray.sheet", NOVA.replace("NOVA", "STRAY"))
    command = [sys.executable, "-c", WITH_CTRL_C, "serve", "--port", "0", "--no-open"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, cwd=tmp_path, **pipes) as process:
        try:
            address = re.search(r"http://\S+", process.stdout.readline())[0]
            with httpx.Client(base_url=address, trust_env=False, timeout=30) as http:
                page = http.get("/").text
                with http.stream("GET", "/saves"):
                    process.send_signal(signal.SIGINT)
                    _, complaints = process.communicate(timeout=30)
        finally:
            process.kill()
    assert "NOVA" in page and "STRAY" not in page
    assert (process.returncode, complaints) == (0, "")


def test_it_opens_the_browser_on_the_current_folder(cli, monkeypatch):
    opened, told = [], threading.Event()
    monkeypatch.setattr(webbrowser, "open", lambda address: (opened.append(address), told.set()))

    async def stop_at_once(_server):
        assert told.wait(30)

    monkeypatch.setattr(Server, "main_loop", stop_at_once)
    result = cli("serve", "--port", "0")
    assert result.code == 0 and f"Previewing {Path()} at {opened[0]}" in result.out


def test_a_busy_port_gets_a_clear_message_unless_another_will_do(cli):
    with listen([0]) as taken:
        port = taken.getsockname()[1]
        result = cli("serve", "--port", port)
        with listen([port, 0]) as other:
            assert other.getsockname()[1] != port
    assert result.code == 2 and f"port {port} is already in use" in result.err


@pytest.mark.parametrize(("path", "why"), [("shets", "no file or folder"), ("-", "standard input")])
def test_a_path_that_cannot_be_watched_is_refused(cli, path, why):
    result = cli("serve", path)
    assert result.code == 2 and why in result.err
