import pytest
from playwright.sync_api import expect

from matrixc.web.duel import open_duels
from tests.browser import PHONE, chromium, visit  # noqa: F401
from tests.web.serving import save

# ruff: noqa: F811

pytestmark = pytest.mark.usefixtures("site")

FORK = """\
ARENA Fork
  map
     B
    L T
     .
    . F
     .
    . .
     A
  hex L (Lava): on enter: damage self 3
  hex T (Thorns): on enter: damage self 1
  hex F (Flames): on enter: burn self
"""


@pytest.mark.parametrize("device", [{}, PHONE], ids=["laptop", "phone"])
def test_a_way_and_its_cost_show_before_the_click(site, folder, visit, monkeypatch, device):
    monkeypatch.setattr(open_duels.secrets, "randbits", lambda bits: 7)
    site.after(lambda: save(folder / "fork.cards", FORK))
    form = {"me": "Kage", "rival": "Aldith", "opponent": "berserker", "arena": "Fork"}
    address = site.http.post("/duels", data=form).headers["location"]
    page = visit(site.address + address[1:], **device)
    page.get_by_role("button", name="Ready").click()

    target = page.get_by_role("button", name="c1")
    way = target.locator("+ .way")
    expect(way.locator(".toll")).to_have_text("−1")
    expect(way.locator(".toll")).to_be_visible()
    expect(way.locator(".trail")).to_be_visible()
    expect(way.locator(".way-cost")).to_be_hidden()
    target.hover()
    expect(way.get_by_text("takes 1 hit from Thorns")).to_be_in_viewport(ratio=1)

    bend = way.locator("polyline").evaluate(
        "(line) => { const { x, y } = line.points[1].matrixTransform(line.getScreenCTM());"
        " return document.elementFromPoint(x, y).closest('.hex').ariaLabel; }"
    )
    assert bend.startswith("b2")
    target.click()
    expect(page.locator(".log")).to_contain_text("Kage takes 1 hit from Thorns")
