import html
import random
import re
from base64 import b64decode
from dataclasses import replace
from io import BytesIO
from itertools import islice

import pytest
from PIL import Image

from matrixc.fight.rules.choices import Allocate, Phase
from matrixc.fight.rules.events import Played
from matrixc.web.duel import open_duels
from matrixc.web.duel.open_duels import MAX_OPEN, PLAYER
from tests.pictures import saved
from tests.web.serving import PIRATE, save, serving, words

RIVAL = 0
SEED = 0x5EED_5EED_5EED_5EED_5EED_5EED_5EED_5EED
ADVANCED = {
    "game": "advanced",
    "me": "Rose",
    "rival": "Iris",
    "arena": "Ring",
    "opponent": "random",
}
FAR_APART = f"ARENA Desert\n  map\n    A {'. ' * 18}B\n"


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    monkeypatch.setattr(open_duels.secrets, "randbits", lambda bits: SEED % 2**bits)


def start(site, **choices):
    form = {"me": "Kage", "rival": "Aldith", "opponent": "berserker"} | choices
    return site.http.post("/duels", data=form).headers["location"]


def any_answer(page, rng):
    """One that the page offers."""
    form = {"step": re.search(r'name="step" value="(\d+)"', page)[1]}
    if pool := re.search(r'data-pool="(\d+)"', page):
        move = rng.randint(0, int(pool[1]) // 3)
        attack = rng.randint(0, int(pool[1]) - move)
        return form | {"move": move, "attack": attack, "block": int(pool[1]) - move - attack}
    if 'data-phase="prepare"' in page:
        cards = {box: at for at, box in re.findall(r'value="(\d+)" data-box="(\w+)"', page)}
        return form | {"card": [at for at in cards.values() if rng.random() < 0.7]}
    return form | {"option": rng.choice(re.findall(r'name="option" value="(\d+)"', page))}


def pages(site, address):
    """Each page of a duel that is played to its end."""
    rng, page = random.Random(1), site.http.get(address).text
    while "data-phase" in page:
        yield page
        response = site.http.post(address, data=any_answer(page, rng), follow_redirects=True)
        page = response.raise_for_status().text
    yield page


def test_the_page_shows_every_seat_of_three(still_site):
    more = {"more": ["", "Saran"], "side": ["C", "A"], "player": ["random", "berserker"]}
    address = start(still_site, **more)
    *_, last = pages(still_site, address)
    assert re.findall(r'id="fighter-(\d)" class="fighter panel (\w+)', last) == [
        ("0", "second"),
        ("2", "second"),
        ("1", "first"),
    ]
    assert last.count('class="figure-token') == 3
    assert "<h2>Aldith and Saran win</h2>" in last
    again = re.findall(r'<input type="hidden" name="(\w+)" value="(.*?)">', last)
    first, second = (still_site.duel(each) for each in (address, start(still_site, **dict(again))))
    assert second.match.state.setup.line_up == (("Aldith", "Saran"), ("Kage",))
    assert second.seen_by_player().players == first.seen_by_player().players


def test_a_cards_questions_are_put_to_the_player(site, folder):
    lines = "may: use 1 card, place Peel\non attack: may: +1 hit\nTERRAIN Peel\n-1 move"
    text = f"DUELIST Bobo\nis Clown\nplays Storm\nWARRIOR Clown\nenergy 6\n{lines}"
    site.after(lambda: save(folder / "clown.cards", text))
    seen = html.unescape("".join(pages(site, start(site, me="Bobo", game="advanced"))))
    assert "Use Clown?" in seen and "Place Peel on which hex?" in seen
    assert "You may discard 1 card to place Peel on a free hex beside you." in seen
    assert re.search(r"The attack is [1-6 ]+ against .*, and you may land 1 extra hit\.", seen)


def test_a_basic_duel_against_the_expert_ends_as_the_engine_says(still_site):
    address = start(still_site, opponent="expert")
    *_, last = pages(still_site, address)
    state = still_site.duel(address).match.state
    assert state.over and ("You win" if state.winner == PLAYER else "Aldith wins") in last


def test_the_story_keeps_every_line_of_a_long_duel(site, folder):
    site.after(lambda: save(folder / "apart.cards", FAR_APART))
    address = start(site, arena="Desert", opponent="random")
    for step in range(80):
        site.duel(address).answer(step, lambda view: Allocate(0, 0, view.me.pool))
    story = words(site.http.get(address))
    assert story.count("Kage allocates") == 80 and "Turn 1:" in story
    assert site.http.get(address).text.count("<li data-key") > 300


def test_the_page_is_the_same_whatever_the_opponents_secrets_are(still_site):
    address = start(still_site, **ADVANCED)
    match = still_site.duel(address).match
    phases, hidden_cards, hidden_dice = set(), 0, 0
    for page in islice(pages(still_site, address), 40):
        state = match.state
        truth, me, rival = (
            state.fighters,
            replace(state.fighters[PLAYER]),
            replace(state.fighters[RIVAL]),
        )
        cards = set(state.setup.decks[RIVAL])

        def other(card, cards=cards):
            """Another card where there is one, but for the same box: that much is open."""
            return next((c for c in cards if c != card and c.place is card.place), card)

        unseen = rival.deck + rival.hand
        rival.hand, rival.deck = unseen[: len(rival.hand)], unseen[len(rival.hand) :]
        rival.face_down = tuple(map(other, rival.face_down))
        rival.discarded = tuple(map(other, rival.discarded))
        rival.set_card, me.deck = None, me.deck[::-1]
        hidden_cards += rival.face_down != truth[RIVAL].face_down
        if state.phase is Phase.ALLOCATE and not state.over:
            hidden_dice += rival.block < rival.pool
            rival.move, rival.attack, rival.block = 0, 0, rival.pool
        if state.phase is Phase.PREPARE:
            rival.hand, rival.face_down = rival.hand + rival.face_down, ()
        state.fighters = (rival, me)
        assert still_site.http.get(address).text == page
        state.fighters = truth
        phases.add(state.phase)
    assert phases == set(Phase) - {Phase.AIM, Phase.MAY} and hidden_cards and hidden_dice


def test_no_response_names_an_unplayed_card_or_the_seed(still_site):
    address = start(still_site, **ADVANCED)
    match = still_site.duel(address).match
    decks = match.state.setup.decks
    theirs = {card.name for card in decks[RIVAL]} - {card.name for card in decks[PLAYER]}
    for page in islice(pages(still_site, address), 40):
        played = {event.card.name for event in match.events if isinstance(event, Played)}
        assert {name for name in theirs if name in html.unescape(page)} <= played
        assert str(SEED) not in page + address and f"{SEED:x}" not in page + address
    assert theirs & played


def test_an_answer_that_is_illegal_or_late_changes_nothing(still_site):
    address = start(still_site)

    def post(**form):
        return still_site.http.post(address, data=form).status_code

    for option in ("99", "-1", "x", "", "²", "9" * 5000):
        assert post(step=0, option=option) == 400
    assert post(step=0, option=0) == 303
    before = still_site.http.get(address).text
    assert post(step=1, move=5, attack=5, block=5) == post(step=1, move=1) == post() == 400
    assert post(step=0, move=1, attack=1, block=1) == 303
    assert still_site.http.get(address).text == before


def test_open_duels_are_bounded_and_the_one_in_use_is_kept(still_site):
    in_use, idle = start(still_site), start(still_site)
    for _ in range(MAX_OPEN - 1):
        still_site.duel(in_use)
        start(still_site)
    assert still_site.http.get(in_use).status_code == 200
    assert "That duel is closed" in words(still_site.http.get(idle))


def test_the_authors_duelists_fight_and_a_save_does_not_disturb_them(site, folder):
    site.after(lambda: save(folder / "pirate.cards", PIRATE))
    refused = site.http.post("/duels", data={"me": "Anne", "rival": "Kage", "game": "advanced"})
    assert refused.status_code == 400 and "Anne has no deck" in words(refused)
    address = start(site, me="Anne", arena="Plank")
    site.after((folder / "pirate.cards").unlink)
    assert "Split your 4 dice" in words(site.http.get(address))


def test_the_duel_shows_the_art_of_all_that_the_player_may_see(folder):
    shades = {"Rose": 10, "Thorn": 20, "Bush": 30, "Hop": 40, "Skip": 50}
    for name, shade in shades.items():
        (folder / f"{name}.png").write_bytes(saved(Image.new("RGBA", (900, 600), (shade,) * 4)))
    cards = (
        "WEAPON Thorn\nart Thorn.png\ncosts 1\n+1 attack\n"
        "ARENA Ring\nmap\n A . # B\n  . . .\nhex #: blocked\nhex #: art Bush.png\n"
        "ACTION Hop (move)\nart Hop.png\n+1 move\nDECK Hops\n40 Hop\n"
        "ACTION Skip (move)\nart Skip.png\n+1 move\nDECK Skips\n40 Skip\n"
        "DUELIST Rose\nart Rose.png\nis Knight\ncarries Thorn\nplays Hops\n"
        "DUELIST Iris\nis Knight\nplays Skips\n"
    )
    save(folder / "art.cards", cards)
    with serving(folder) as site:
        address = start(site, **ADVANCED)
        site.http.post(address, data=any_answer(site.http.get(address).text, random.Random(1)))
        page = site.http.get(address).text
    held = dict(re.findall(r'<image id="([^"]+)"[^>]*base64,([^"]+)', page))
    used = [b64decode(held[each]) for each in re.findall(r'href="#(picture-[^"]+)"', page)]
    shown = {Image.open(BytesIO(each)).getpixel((5, 5))[3] for each in used}
    assert shown == {shade for name, shade in shades.items() if name != "Skip"}
