"""While the odds are being solved, the pages show simulated ones."""

import re
from html import unescape

import pytest

from tests.web.serving import NOVA, save, serving, words


@pytest.mark.parametrize("link", ["/", "/character?name=NOVA"])
def test_exact_figures_replace_simulated_ones(tmp_path, monkeypatch, link):
    monkeypatch.setattr("matrixc.web.odds.is_long", lambda *_: True)
    monkeypatch.setattr("matrixc.web.odds._SECONDS_TO_ESTIMATE", 0.05)
    save(tmp_path / "nova.sheet", NOVA.replace("> Rooftop", "Lives: 2\n> Rooftop"))
    with serving(tmp_path) as site:
        first = site.http.get(link)
        assert re.search(r"Simulated .*95% interval.* NOVA \S+% \S+% to \S+%", words(first))
        source = re.search(r'class="estimates" data-source="([^"]+)"', first.text)[1]
        exact = words(site.http.get(unescape(source)))
        assert re.search(r"\d\.\d%", exact) and "Simulated" not in exact
        later = words(site.http.get(link))
        assert exact in later and "Simulated" not in later
