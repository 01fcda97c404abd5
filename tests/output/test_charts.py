import os
import subprocess
import sys
from xml.etree import ElementTree

import graphviz
import pytest

from matrixc.core.errors import UsageError
from matrixc.output import charts

TEXTS = ['"q" \\N \\l \\', "<b>&amp; &#60;</b>", "<tag>", "a:b ]]> --> {x|y}", "Жук 龍"]


def shown(svg):
    return [node.text for node in ElementTree.fromstring(svg).findall(".//{*}text")]


def test_any_text_is_shown_as_written():
    graph = graphviz.Digraph()
    for number, text in enumerate([*TEXTS, "bell\x07"]):
        graph.node(f"marked{number}", f"<{charts.markup(text)}>")
    assert sorted(shown(charts.render_svg(graph.source))) == sorted([*TEXTS, "bell␇"])


def test_charts_drawn_together_come_back_apart_and_in_order():
    texts = ["one", "/*&next*/", "</svg>"]
    dots = tuple(f"digraph {{ a [label=<{charts.markup(text)}>] }}" for text in texts)
    assert [shown(svg) for svg in charts.render_svgs(dots)] == [[text] for text in texts]


def test_the_svg_names_neither_a_version_nor_a_dtd():
    svg = charts.render_svg("digraph { a -> b }")
    assert svg.startswith("<svg")
    assert "graphviz" not in svg.lower()


@pytest.fixture
def install_dot(tmp_path, monkeypatch):
    if sys.platform == "win32":
        pytest.skip("the stand-in for dot is a shell script")

    def install(script):
        (tmp_path / "dot").write_text(f"#!/bin/sh\n{script}\n", encoding="utf-8")
        (tmp_path / "dot").chmod(0o755)
        monkeypatch.setenv("PATH", str(tmp_path))

    return install


def test_an_installed_dot_comes_first(install_dot):
    install_dot("echo '<svg><text>installed</text></svg>'")
    assert shown(charts.render_svg("digraph { first }")) == ["installed"]


def test_a_program_that_dot_starts_is_not_waited_for(install_dot, monkeypatch):
    monkeypatch.setattr("matrixc.output.dot._SECONDS_ALLOWED", 5)
    install_dot("/bin/sleep 6 >/dev/null &\necho '<svg><text>drawn</text></svg>'")
    assert shown(charts.render_svg("digraph { parent }")) == ["drawn"]


def test_a_broken_dot_is_passed_over(install_dot):
    install_dot("exit 1")
    assert shown(charts.render_svg("digraph { second }")) == ["second"]


LEAVING = """\
import sys, threading
from matrixc.output.charts import render_svg
threading.Thread(target=render_svg, args=["digraph { endless }"], daemon=True).start()
sys.stdin.read()
"""


def test_a_layout_ends_with_the_program(install_dot, tmp_path):
    # The pipe stays open for as long as the stand-in lives.
    alive = tmp_path / "alive"
    install_dot(f"exec '{sys.executable}' '{tmp_path}/slow.py' > '{alive}'")
    (tmp_path / "slow.py").write_text("import time; time.sleep(30); print('outlived')", "utf-8")
    os.mkfifo(alive)
    program = subprocess.Popen([sys.executable, "-c", LEAVING], stdin=subprocess.PIPE)
    with alive.open(encoding="utf-8") as layout:
        program.communicate(timeout=30)
        assert (program.returncode, layout.read()) == (0, "")


def test_with_no_graphviz_the_error_says_what_to_install(tmp_path, monkeypatch):
    (tmp_path / "pygraphviz.py").write_text("raise ImportError('no libglib')", encoding="utf-8")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(UsageError, match=r"no libglib.*install Graphviz"):
        charts.render_svg("digraph { third }")
