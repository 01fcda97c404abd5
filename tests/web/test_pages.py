import re
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import httpx
import pytest
from pypdfium2 import PdfDocument

from matrixc.core.errors import UsageError
from matrixc.matrix.compile import compile_sheet
from matrixc.readers.read import read_bytes
from matrixc.web import characters, watch
from tests.web.serving import BROKEN, NOVA, PIRATE, STRONGER, save, serving, strengths, words


def test_the_roster_ranks_the_authors_characters_among_the_bundled_ones(still_site):
    said = words(still_site.http.get("/"))
    assert "1 character" in said and "Rooftop courier." in said
    assert "JAYMAN bundled" in said and "NOVA bundled" not in said


def test_a_fighter_too_slow_to_measure_is_left_out_and_the_rest_keep_their_odds(site, folder):
    before = strengths(site.preview.snapshot.odds)
    steps = zip(["A", *"BCDEFGHI"], [*(f"Go to {to}" for to in "BCDEFGHI"), "YOU WIN"], strict=True)
    fall = "20-1999  Fall  Go to A, [other turn]"
    sets = "".join(f"SET {name} (20d100)\n{fall}\n2000  Climb  {on}\n" for name, on in steps)
    site.after(lambda: save(folder / "snail.sheet", f"SNAIL\n{sets}"))
    assert strengths(site.preview.snapshot.odds) == before
    roster = words(site.http.get("/"))
    assert "SNAIL needs over" in roster and "JAYMAN bundled" in roster
    assert "SNAIL needs over" in words(site.http.get("/character?name=snail"))
    assert "In set" in words(site.http.get("/character/balance?name=nova"))


def test_the_pdf_of_a_borrower_credits_the_lender_as_a_build_does(folder, cli):
    borrowed = "\nSET C: same as Jayman\nSET D: same as Jayman\n"
    save(folder / "nova.sheet", NOVA.replace("Go to B", "Go to D") + borrowed)
    with serving(folder) as site:
        served = site.http.get("/character/pdf?name=nova").content
    assert cli("build", folder, "--to", "pdf").code == 0
    built = (folder.parent / "generated/nova.pdf").read_bytes()
    assert served == re.sub(rb"%matrixc-stamp .*\n", b"", built)
    assert "borrowed from JAYMAN" in PdfDocument(served)[0].get_textpage().get_text_bounded()


def test_odds_against_someone_who_has_errors_say_so(site, folder):
    site.after(lambda: save(folder / "vega.sheet", NOVA.replace("NOVA", "VEGA")))
    assert "has errors" not in words(site.http.get("/character?name=vega"))
    site.after(lambda: save(folder / "nova.sheet", BROKEN))
    assert "NOVA has errors, so these odds" in words(site.http.get("/character?name=vega"))


def test_the_pdf_reads_back_as_the_character(still_site):
    response = still_site.http.get("/character/pdf?name=nova&paper=a4")
    assert response.headers["content-disposition"].endswith("nova.pdf")
    [entry] = compile_sheet(read_bytes(response.content, "nova.pdf")).entries
    assert entry.character == still_site.preview.snapshot.characters["nova"].entry.character


def test_suggestions_leave_alone_what_a_neighbour_of_the_served_sheet_borrows(folder):
    with serving(folder / "nova.sheet") as site:
        assert "lent to" not in words(site.http.get("/character/balance?name=nova"))
        save(folder / "boss.sheet", "BOSS\nSET A: same as Nova\nSET B: same as Nova\n")
        said = words(site.http.get("/character/balance?name=nova"))
    assert "lent to BOSS" in said and "In set" not in said


def test_the_command_for_a_near_miss_writes_it(folder, cli):
    save(folder / "nova.sheet", "NOVA\nSET A (d4)\n1-3 Hit  YOU WIN\n4 Miss  [other turn]\n")
    with serving(folder) as site:
        said = words(site.http.get("/character/balance?name=nova"))
    assert "matrixc balance NOVA --enemy --write --nearest" in said
    assert "Saved" in cli("balance", "NOVA", "--enemy", "--write", "--nearest").out


def test_balance_suggests_what_the_command_does(site, cli):
    said = words(site.http.get("/character/balance?name=nova&mode=enemy"))
    first_edit = said.partition("In set ")[2].partition(").")[0].replace("&#34;", '"')
    assert first_edit and first_edit in " ".join(cli("balance", "nova").out.split())


@pytest.mark.parametrize(
    ("address", "status"),
    [
        ("/character?name=nobody", 404),
        ("/character?name=%ff%00", 404),
        ("/character/pdf?name=nova&paper=scroll", 400),
        ("/fight-dice/pdf?part=nothing", 404),
        ("/duels/closed", 404),
    ],
)
def test_a_wrong_address_gets_a_page_that_says_why(still_site, address, status):
    response = still_site.http.get(address)
    assert response.status_code == status and 'class="apology"' in response.text


def test_cards_decks_and_arenas_of_the_author_come_before_the_starter_set(site, folder):
    said = words(site.http.get("/fight-dice"))
    assert all(word in said for word in ("The starter set", "Light Armor", "Shadow", "Volcano"))
    site.after(lambda: save(folder / "pirate.cards", PIRATE))
    said = words(site.http.get("/fight-dice"))
    own, _, starter = said.partition("Beside your own")
    assert "with 4 dice" in own and "Light Armor" not in own and "Light Armor" in starter
    assert site.http.get("/fight-dice/pdf?part=arena-plank").content.startswith(b"%PDF")


def test_an_empty_folder_says_how_to_start(tmp_path):
    with serving(tmp_path) as site:
        assert "matrixc new Nova -o" in words(site.http.get("/"))
        site.after(lambda: save(tmp_path / "new" / "nova.sheet", NOVA))
        assert "NOVA" in words(site.http.get("/"))


def test_one_file_is_followed_through_saves_by_renaming(folder):
    save(folder / "other.sheet", NOVA.replace("NOVA", "OTHER"))
    with serving(folder / "nova.sheet") as site:
        for text, sign in ((BROKEN, "has no set Q"), (STRONGER, "2-6")):
            save(folder / "nova.tmp", text)
            site.after(lambda: (folder / "nova.tmp").replace(folder / "nova.sheet"))
            assert sign in words(site.http.get("/character?name=nova"))
        assert "OTHER" not in words(site.http.get("/"))


def test_an_old_name_leads_to_the_character_until_it_is_deleted(site, folder):
    def leads_to(name):
        response = site.http.get(f"/character?name={name}", follow_redirects=True)
        return response.is_success and response.url.params["name"]

    rex = NOVA.replace("NOVA", "REX")
    site.after(lambda: save(folder / "nova.sheet", NOVA + rex))
    for name in ("VEGA", "NOVA", "LYRA", "Vega & Co"):
        site.after(partial(save, folder / "nova.sheet", NOVA.replace("NOVA", name) + rex))
        assert leads_to("NOVA") == leads_to("VEGA") == name
    site.after(lambda: save(folder / "nova.sheet", rex))
    assert not leads_to("NOVA")


def test_a_folder_that_is_deleted_and_made_again_is_still_followed(site, folder):
    site.after(lambda: shutil.rmtree(folder))
    site.after(lambda: save(folder / "nova.sheet", STRONGER))
    assert "nova" in site.preview.snapshot.characters


def test_saves_are_found_where_the_system_reports_none(folder, monkeypatch):
    def out_of_watches(*_, **__):
        raise OSError("OS file watch limit reached")

    monkeypatch.setattr(watch.watchfiles, "watch", out_of_watches)
    with serving(folder) as site:
        site.after(lambda: save(folder / "nova.sheet", BROKEN))
        assert site.preview.snapshot.errors


def test_a_slow_search_holds_up_nothing_and_a_save_ends_it(site, folder, monkeypatch):
    searching, saved = threading.Event(), threading.Event()

    def endless(problem, _terms, progress):
        searching.set()
        saved.wait(30)
        progress(1, 2)

    monkeypatch.setattr(characters.Problem, "solve", endless)
    with ThreadPoolExecutor() as pool:
        slow = pool.submit(site.http.get, "/character/balance?name=nova")
        assert searching.wait(30)
        site.after(lambda: save(folder / "nova.sheet", STRONGER))
        assert "2-6" in words(site.http.get("/character?name=nova"))
        assert not slow.done()
        saved.set()
        assert slow.result().status_code == 204


def test_without_graphviz_the_chart_says_what_to_install(still_site, monkeypatch):
    def missing(_):
        raise UsageError("Graphviz cannot draw charts", "install Graphviz")

    monkeypatch.setattr(characters, "inline_svg", missing)
    assert "install Graphviz" in words(still_site.http.get("/character/chart?name=nova"))


def test_nothing_is_written(folder):
    before = {path: path.stat().st_mtime_ns for path in folder.parent.rglob("*")}
    with serving(folder) as site:
        for route in ("", "/chart", "/balance", "/pdf"):
            site.http.get(f"/character{route}?name=nova").raise_for_status()
    assert {path: path.stat().st_mtime_ns for path in folder.parent.rglob("*")} == before


def test_every_address_is_below_the_path_at_which_the_preview_is_served(site):
    site.server.config.root_path = "/book"
    with httpx.Client(base_url=site.address, trust_env=False) as http:
        duel = http.post("/duels", data={"me": "Kage", "rival": "Ragna"}).headers["location"]
        routes = ("/", "/character?name=nova", "/fight-dice", "/play", duel.removeprefix("/book"))
        html = "".join(http.get(route).raise_for_status().text for route in routes)
    assert duel.startswith("/book/") and set(re.findall(r'(?:="|url\()(/\w*)', html)) == {"/book"}
