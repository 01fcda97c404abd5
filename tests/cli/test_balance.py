import codecs
import json
import shutil

import pytest

from matrixc import balance, load, report

NOVA = "// café\nNOVA\nSET A\n2-5\tHit\tYOU WIN // too often\n6-12\tMiss\t[other turn]"
FAIR = NOVA.replace("2-5", "2-4").replace("6-12", "5-12")
BALANCE = ("balance", "nova.sheet", "--against", "rival.sheet")


@pytest.fixture
def nova(tmp_path):
    (tmp_path / "rival.sheet").write_text("RIVAL\nSET A\n2-4 Hit YOU WIN\n5-12 Miss [other turn]")
    path = tmp_path / "nova.sheet"
    path.write_bytes(NOVA.encode())
    return path


def test_suggestions_are_shown_and_nothing_is_written(cli, nova):
    text = cli(*BALANCE).out
    assert "It takes 1 edit." in text
    assert 'In set A, give the 5 from "Hit" (2-5) to "Miss" (6-12).' in text
    assert "  + 2-4\tHit\tYOU WIN // too often" in text
    best = json.loads(cli(*BALANCE, "--format", "json").out)["suggestions"][0]
    assert (best["after"], len(best["edits"]), best["sheet"]) == (
        pytest.approx(0.5),
        1,
        FAIR + "\n",
    )
    assert balance(nova, [load("rival.sheet")]).suggestions[0].sheet == best["sheet"]
    assert nova.read_bytes() == NOVA.encode()


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode(),
        lambda text: (text + "\n\n").replace("\n", "\r\n").encode("cp1252"),
        lambda text: codecs.BOM_UTF16_LE + (text + "\n").replace("\n", "\r\n").encode("utf-16-le"),
        lambda text: codecs.BOM_UTF8 + text.replace("NOVA\n", "NOVA\r\n").encode(),
        lambda text: text.replace("often\n", "often\r\n").encode(),
    ],
    ids=["no-last-line-end", "cp1252-crlf", "utf-16", "mixed-line-ends", "odd-end-on-the-row"],
)
def test_write_changes_only_the_rolls(cli, nova, saved):
    nova.write_bytes(saved(NOVA))
    assert cli(*BALANCE, "--write").code == 0
    assert nova.read_bytes() == saved(FAIR)
    assert "already on target" in cli(*BALANCE, "--write").out


@pytest.mark.parametrize("name", ["calc_comma.csv", "pandoc_gfm_pipe.md", "pypdf.txt"])
def test_write_in_real_files(cli, repo, tmp_path, name):
    shutil.copyfile(repo / "tests/forms/same" / name, tmp_path / name)
    assert cli("balance", name, "--target", "40%", "--within", 2, "--write").code == 0
    assert report(load(name)).strength == pytest.approx(0.4, abs=0.02)
    assert cli("lint", "--strict", name).code == 0


def test_a_document_gets_suggestions_but_is_not_written(cli, repo):
    path = repo / "tests/forms/same/trinket.docx"
    found = json.loads(cli("balance", path, "--target", 40, "--format", "json").out)
    assert cli("lint", "--strict", "-", stdin=found["suggestions"][0]["sheet"]).code == 0
    result = cli("balance", path, "--write")
    assert result.code == 2
    assert "matrixc import" in result.err


@pytest.mark.parametrize(("who", "advice"), [("-", "save the sheet"), ("agent", "matrixc new")])
def test_write_needs_a_file_of_ones_own(cli, who, advice):
    result = cli("balance", who, "--write", stdin=NOVA)
    assert (result.code, result.out) == (2, "")
    assert advice in result.err


def test_out_of_reach(cli, nova):
    assert "out of reach" in cli(*BALANCE, "--target", 0).out


@pytest.mark.parametrize("wrong", ["nan", "101", "-1", "half"])
def test_a_target_must_be_a_percentage(cli, wrong):
    assert cli("balance", "agent", "--target", wrong).code == 2
