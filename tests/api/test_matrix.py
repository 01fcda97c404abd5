import pytest

import matrixc

NOVA = "NOVA\nSET A\n2-12 Hit YOU WIN\n"


@pytest.mark.parametrize(
    "name", ["sheets/jayman.sheet", "tests/forms/trinket.txt", "tests/forms/same/calc_comma.csv"]
)
def test_loads_reads_text_as_load_reads_its_file(repo, name):
    text = (repo / name).read_text(encoding="utf-8")
    assert matrixc.loads(text) == matrixc.load(repo / name)
    assert matrixc.loads("\ufeff" + text.replace("\n", "\r\n")) == matrixc.load(repo / name)


def test_loads_says_where_the_errors_are():
    with pytest.raises(matrixc.SourceError) as raised:
        matrixc.loads(NOVA.replace("2-12", "3-12"))
    (found,) = raised.value.diagnostics
    assert (found.path, found.line, found.code) == ("<text>", 2, "missing-roll")


@pytest.mark.parametrize("text", ["", "jayman", "sheets/jayman.sheet"])
def test_loads_never_takes_text_for_a_name_or_a_path(text):
    with pytest.raises(matrixc.SourceError, match="no-sheets"):
        matrixc.loads(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"{NOVA}\n{NOVA.replace('NOVA', 'VEGA')}", "more than one character: NOVA and VEGA"),
        ("WEAPON Sai\n  costs 2\n  +1 attack\n", "holds cards"),
        (NOVA.encode(), "takes text, not bytes"),
    ],
)
def test_loads_wants_the_text_of_one_character(text, message):
    with pytest.raises(matrixc.UsageError, match=message):
        matrixc.loads(text)


def test_a_source_error_says_what_to_do():
    with pytest.raises(matrixc.SourceError, match="help: add a row for 2"):
        matrixc.loads(NOVA.replace("2-12", "3-12"))


def test_text_and_characters_in_the_wrong_place_are_explained():
    with pytest.raises(matrixc.UsageError, match="`loads`"):
        matrixc.load(NOVA)
    with pytest.raises(matrixc.UsageError, match="its name or its file"):
        matrixc.balance(matrixc.loads(NOVA))


def test_an_opponent_given_twice_over_counts_once():
    agent = matrixc.load("agent")
    for against in (agent, [agent, "agent"]):
        assert [each.name for each in matrixc.report(matrixc.loads(NOVA), against).rivals] == [
            "AGENT"
        ]
