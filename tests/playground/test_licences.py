import re

import pytest

from tests.playground.hosting import DIST


@pytest.fixture
def sections(host):
    """Each package's or licence's text, by the first word of its heading."""
    text = (DIST / "licences.txt").read_text(encoding="utf-8-sig")
    return dict(re.split(r"\s", each, maxsplit=1) for each in text.split(f"\n\n{'#' * 78}\n"))


@pytest.mark.parametrize(
    ("section", "words"),
    [
        ("matrixc", "is by Jayman"),
        ("pypdfium2", "PDFium Authors"),
        ("pypdfium2", "FreeType"),
        ("pyodide", "MPL-2.0"),
        ("MPL-2.0", "Mozilla Public License Version 2.0"),
        ("@viz-js/viz", "Michael Daines"),
        ("EPL-2.0", "Eclipse Public License"),
        ("typst", "Libertinus"),
        ("OFL-1.1", "SIL OPEN FONT LICENSE"),
    ],
)
def test_what_the_site_bundles_has_its_licence(sections, section, words):
    assert words in sections[section]


def test_no_source_file_is_taken_for_a_licence(sections):
    assert [name for name, text in sections.items() if re.search(r"^import ", text, re.M)] == []
