"""The example game keeps its promises, and the manual's walk to a booklet works as written."""

import json
import re
import shlex
import shutil
from itertools import permutations
from pathlib import Path
from statistics import mean

import pypdfium2
import pytest

import matrixc
from tests.test_manual import REPO, text_of

EXAMPLE = REPO / "examples/kitchen-wars"


def test_the_example_is_balanced_to_its_targets(cli):
    code, out, _ = cli("balance", EXAMPLE, "--within", 2, "--format", "json")
    characters = json.loads(out)["characters"]
    assert (code, len(characters)) == (0, 7)
    for each in characters:
        target = pytest.approx(0.65 if each["name"] == "THE HEAD CHEF" else 0.5, abs=0.02)
        assert each["before"] == {"friend": target, "enemy": target}


def test_the_walk_from_an_empty_folder_ends_in_a_booklet(cli):
    steps = re.findall(r"(?ms)(.*?)^```(\w+)\n(.*?)^```", text_of("docs/publishing.md"))
    for prose, kind, block in steps:
        if "kitchen-wars/art" in prose:
            shutil.copytree(EXAMPLE / "art", "sheets/art")
        if kind != "console":
            Path(re.findall(r"`(sheets/\S+)`:", prose)[-1]).write_text(block, encoding="utf-8")
            continue
        command, shown = block.removeprefix("$ matrixc ").split("\n", 1)
        code, out, _ = cli(*shlex.split(command))
        pattern = ".*".join(map(re.escape, shown.split("...\n")))
        assert re.fullmatch(pattern, out.replace("\\", "/"), re.DOTALL), out
        assert code == 0

    assert all(Path("generated", name).exists() for name in ("designer-notes.pdf", "play.html"))
    cover, *_, chef, pip = pypdfium2.PdfDocument("generated/booklet.pdf")
    assert "the matrixc authors" in cover.get_textpage().get_text_range()
    assert "SPARRING" in pip.get_textpage().get_text_range().upper()
    for page in (cover, chef, pip):
        assert list(page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))


def test_the_toys_are_within_two_points_of_fair():
    toys = matrixc.load_all(REPO / "examples/toy-box")
    scores = {toy.name: [] for toy in toys}
    for first, second in permutations(toys, 2):
        wins = matrixc.odds(first, second).first_wins
        scores[first.name].append(wins)
        scores[second.name].append(1 - wins)
    assert [mean(each) for each in scores.values()] == pytest.approx([0.5] * 5, abs=0.02)
