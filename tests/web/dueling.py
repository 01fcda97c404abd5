"""Playing a duel in a browser."""

import pytest

from matrixc.web.duel import open_duels


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    monkeypatch.setattr(open_duels.secrets, "randbits", lambda bits: 7)


def answering(page, act):
    key = page.get_attribute("#question", "data-key")
    act()
    page.wait_for_selector(f'#question:not([data-key="{key}"])')


def begin(site, visit, options=(), **choices):
    form = {"me": "Kage", "rival": "Aldith", "opponent": "berserker"} | choices
    address = site.http.post("/duels", data=form).headers["location"]
    return visit(site.address + address[1:], **dict(options))
