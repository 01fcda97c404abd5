import pytest

from matrixc.readers.read import read_text
from tests.readers.reading import place, read, refusal, texts


@pytest.mark.parametrize("text", ["Piqué – it's déjà vu", "Удар ногой", "Jab 😀"])
@pytest.mark.parametrize("rounds", [1, 2])
def test_garbled_text_is_repaired(text, rounds):
    garbled = text
    for _ in range(rounds):
        garbled = garbled.encode().decode("latin-1")
    assert read(garbled, "a.txt") == [text]


def test_text_garbled_on_a_mac_is_repaired():
    assert read("Jab ‚Äì Go", "a.txt") == ["Jab – Go"]


def test_garbled_text_that_cannot_be_repaired_is_refused():
    assert "garbled" in refusal(read_text("â€œJabâ€? â€“ Go", "a.txt"))


def test_places_survive_a_repair():
    document = read_text("SET A â€“ VoilÃ  tout\n2 PiquÃ© Go", "a.txt")
    assert texts(document) == ["SET A – Voilà tout", "2 Piqué Go"]
    assert (place(document, "tout"), place(document, "Go")) == ((1, 18, "tout"), (2, 10, "Go"))


@pytest.mark.parametrize(
    ("typed", "normal"),
    [
        ("“it’s” ﬁne…", '"it\'s" fine...'),
        ("a\xa0b\u2003c\u200bd\xade\ufeff", "a b cde"),
        ("yo\u2011yo two\ufffefisted – —", "yo-yo two-fisted – —"),
        ("👩\u200d🚀 می\u200cرود Go\u200d", "👩\u200d🚀 می\u200cرود Go"),
        ("\x1b[31m  red", "␛[31m  red"),
        ("IRMÃ…", "IRMÃ..."),
        ("“IRMÃ” e “MAÇÃ”", '"IRMÃ" e "MAÇÃ"'),
        ("AVÃ” â€“ GRÃ–SSE", "AVÔ – GRÖSSE"),
    ],
)
def test_text_is_normalised(typed, normal):
    assert read(typed, "a.sheet") == [normal]


def test_places_survive_normalising():
    document = read_text("x\n\n\n\ufeffPique\u0301 oﬃce… Go", "a.sheet")
    assert place(document, "Go") == (4, 15, "Go")
    assert place(document, "office") == (4, 9, "oﬃce")
