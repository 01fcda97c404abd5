import pytest

from matrixc import UsageError
from matrixc.core.names import match_name

NAMES = ["THE TWINS", "TWIG", "THE RED BARON", "RED", "OLD_BARON", "AGENT", "AGENT SMITH"]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("twins", "THE TWINS"),
        ("twi", "TWIG"),
        ("red", "RED"),
        ("red baron", "THE RED BARON"),
        ("agent", "AGENT"),
        ("smi", "AGENT SMITH"),
        ("wins", None),
        ("", None),
    ],
)
def test_a_name_is_found_by_the_start_of_any_word(typed, name):
    assert match_name(typed, NAMES, "character") == name


def test_a_word_of_two_names_is_refused():
    with pytest.raises(UsageError, match="THE RED BARON or OLD_BARON"):
        match_name("baron", NAMES, "character")


def test_the_start_of_any_name_wins_over_a_later_word():
    assert match_name("jay", ["BIG JAY"], "character", ["JAYMAN"]) == "JAYMAN"
    assert match_name("jay", ["BIG JAY"], "character", ["OLD JAY"]) == "BIG JAY"


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("jojo", "JO-JO"),
        ("jo jo", "JO-JO"),
        ("jojob", "JOJOBA"),
        ("zoe", "ZOË"),
        ("drpan", "DR. PAN"),
        ("dr p", "DR. PAN"),
        ("omal", "KID O’MALLEY"),
        ("o'malley", "KID O’MALLEY"),
        ("rene", "RENE"),
        ("rené", "RENÉ"),
        ("?", "???"),
        ("-", None),
    ],
)
def test_punctuation_spaces_and_accents_need_not_be_typed(typed, name):
    names = ["JOJOBA", "JO-JO", "ZOË", "DR. PAN", "KID O’MALLEY", "RENÉ", "RENE", "???"]
    assert match_name(typed, names, "character") == name
