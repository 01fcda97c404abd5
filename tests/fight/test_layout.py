"""Cards from a table, and in the rulebook's words, mean what the same cards in a card file do."""

import csv
import io
import random
from pathlib import Path

import pytest
from hypothesis import given, settings

import matrixc
from matrixc.fight.effects import Place
from matrixc.fight.emit.kit import table_parts
from matrixc.fight.format import as_card_file, format_cards
from matrixc.fight.parse.parser import parse_cards
from matrixc.fight.sentences import sentence
from matrixc.project.load import load_cards
from matrixc.readers.read import read_text
from tests.fight.compiling import codes, compiled, damaged, tables
from tests.readers.test_excel import saved, workbook
from tests.readers.test_word import paragraph, word

HEADER = ["Name", "Type", "Cost", "Energy", "Sequence", "Attack", "Effect", "Flavor", "Qty"]
ROWS = [
    ["Chef", "Warrior", 0, 12, "", 0, "weapon points 2", "Busy, as ever.", ""],
    ["Ladle", "Weapon Card", 1, "", "-", 2, "on hit: burn other\nrange 2", "", 1],
    ["Hop", "Action", "", "", "Move", "", "+1 move; draw 1", "", 30],
    ["Owl", "companion", "", "", "Go", "", "Heal 1. Draw a card.", "", 10],
]
PLAIN = """
WARRIOR Chef\n> Busy, as ever.\nenergy 12\nweapon points 2
WEAPON Ladle\ncosts 1\n+2 attack\non hit: burn other\nrange 2
ACTION Hop (move)\n+1 move\ndraw 1
COMPANION Owl\nheal 1\ndraw 1
DECK a\n30 Hop\n10 Owl
"""
IN_WORDS = """Kitchen cards

Chef
Warrior Card
Energy Pool: 12
Weapon Pool: 2
Flavor: Busy, as ever.

WEAPON CARDS

Ladle (Weapon Card)
Cost: 1 Weapon Pool Point
2 Bonus Attack Dice. If you deal damage, your
opponent's Warrior is Burned.
Range: 2 hexes
Name: Hop
Type: Action
Sequence: Move
Quantity: 30
+1 Move die. Draw a card.

Companion Card: Owl
Copies: 10
Effect: Your Warrior heals 1. Then draw a card.
"""
ROLL = "set Roll to 1d"
FOUR_TO_SIX = "Roll is 4 or Roll is 5 or Roll is 6"


def as_csv(rows, delimiter=","):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter).writerows(rows)
    return file.getvalue()


def read(text, path="a.csv"):
    return load_cards([parse_cards(read_text(text, path) if isinstance(text, str) else text)])


def faults(text):
    return [(found.code, found.line, found.span.text) for found in read(text).diagnostics]


@pytest.mark.parametrize("seed", range(12))
def test_a_table_in_any_order_and_form(seed):
    order = random.Random(seed).sample(range(len(HEADER)), len(HEADER))
    rows = [["Kitchen cards"], [], *([row[at] for at in order] for row in (HEADER, *ROWS))]
    for form in (*(as_csv(rows, each) for each in ",;\t"), saved(workbook(Cards=rows))):
        cards = read(form)
        assert (cards.diagnostics, cards.own) == ([], tables(PLAIN))


@pytest.mark.parametrize("gap", ["\n\n", "\n"])
def test_the_rulebooks_words(gap):
    document = read_text(IN_WORDS.replace("\n\n", gap), "a.cards")
    assert (read(document).diagnostics, read(document).own) == ([], tables(PLAIN))
    assert tables(format_cards(document)) == tables(PLAIN)


def test_a_tab_or_a_title_gives_the_type():
    gear = [
        ["Name", "Cost", "Effect"],
        ["Pan", 1, "+1 attack"],
        ["Equipment"],
        ["Lid", 0, "+1 block"],
    ]
    cooks = [
        ["Name", "Type", "Warrior", "Weapons", "Deck"],
        ["Al", "Duelist", "Knight", "Pan", "Storm"],
    ]
    assert read(saved(workbook(Weapons=gear, Cooks=cooks))).own == tables(
        "WEAPON Pan\ncosts 1\n+1 attack\nEQUIPMENT Lid\ncosts 0\n+1 block\n"
        "DUELIST Al\nis Knight\ncarries Pan\nplays Storm"
    )


def test_whole_numbers_may_have_decimals():
    table = "Name;Type;Cost;Attack;Range;Qty\nPan;Weapon;1.0;2,00;0.0;1.0\n"
    assert read(table).own == tables("WEAPON Pan\ncosts 1\n+2 attack")


def test_a_table_without_names_is_one_error():
    (found,) = read("Nom,Type,Cost\nPan,Weapon,1\nPot,Weapon,2\n").diagnostics
    assert found.message == "this table has no Name column"


def test_a_second_table_in_word_needs_its_own_header():
    def table(*rows):
        cells = ("".join(f"<tc>{paragraph(text)}</tc>" for text in row) for row in rows)
        return f"<tbl>{''.join(f'<tr>{row}</tr>' for row in cells)}</tbl>"

    first = table(["Name", "Type", "Attack", "Block"], ["Owl", "Companion", "1", ""])
    (found,) = read(word(first + table(["Cat", "Companion", "", "1"]))).diagnostics
    assert found.message == "this row's table has no header"


def test_a_deck_column_makes_several_decks():
    cards = read(
        "Name,Type,Effect,Deck,Qty\nOwl,Companion,draw 1,Wise,40\nCat,Companion,heal 1,Soft,39\n"
    )
    assert {name: len(deck.cards) for name, deck in cards.own.decks.items()} == {
        "Wise": 40,
        "Soft": 39,
    }
    assert [found.code for found in cards.diagnostics] == ["unfinished-deck"]


def test_quantities_are_printed_whatever_they_come_to():
    cards = read("Name,Type,Effect,Qty\nOwl,Companion,draw 1,3\nCat,Companion,heal 1,2\n").own
    assert [len(part.content()) for part in table_parts(cards, {}) if part.layout == "cards"] == [5]


def test_terrain_goes_on_a_map_by_its_name():
    pit = "ARENA Pit\nmap\n A Q B\n"
    text = f"TERRAIN Deep Bog\nicon water\n-1 block\n{pit}hex Q (deep bog)\nhex Q: -1 move"
    spelt = f"{pit}hex Q (Deep Bog): -1 block\nhex Q: icon water\nhex Q: -1 move"
    assert tables(text).arenas == tables(spelt).arenas
    assert tables(format_cards(read_text(text, "a.cards"))) == tables(text)
    assert codes(f"{pit}hex Q (Bog)") == ["unknown-name"]
    assert codes(f"TERRAIN Bog\nblocked\n{pit}hex Q (Bog)") == ["start-zone"]
    (found,) = compiled(f"TERRAIN Bog\n-1 move\n{pit}hex Q: Bog").diagnostics
    assert found.fix.replacement == "hex Q (Bog)"


@pytest.mark.parametrize(
    ("folder", "written"), [("art", "art/owl.svg"), ("sheets/art", "art/owl.svg")]
)
def test_import_brings_the_pictures(cli, folder, written):
    svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 3 2"><path d="M0 0h3v2z"/></svg>'
    Path(folder).mkdir(parents=True)
    Path(folder, "owl.svg").write_text(svg, encoding="utf-8")
    table = f"Name,Type,Effect,Art\nOwl,Companion,draw 1,{folder}/owl.svg\n"
    Path("a.csv").write_text(table, encoding="utf-8")
    sheet = f"NOVA\nPortrait: {folder}/owl.svg\nSET A\n2-12 Slam YOU WIN\n"
    Path("nova.txt").write_text(sheet, encoding="utf-8")
    assert cli("import", "a.csv", "nova.txt").code == 0
    for name in ("a.cards", "nova.sheet"):
        assert f" {written}\n" in Path("sheets", name).read_text(encoding="utf-8")
    assert "bad-picture" not in "".join(cli("lint")[1:])
    # Another picture of that name is never replaced, even by --force.
    Path("other/art").mkdir(parents=True)
    Path("other/art/owl.svg").write_text(svg.replace("h3", "h2"), encoding="utf-8")
    Path("other/b.csv").write_text(table.replace(folder, "art"), encoding="utf-8")
    assert cli("import", "other/b.csv", "--force").code == 0
    assert Path("sheets", written).read_text(encoding="utf-8") == svg
    assert "art art/owl-2.svg\n" in Path("sheets/b.cards").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("row", "code", "place"),
    [
        ("Pan,Wepon,1,+1 attack,", "syntax", "Wepon"),
        ("Pan,,1,+1 attack,", "syntax", "Pan"),
        (",Weapon,1,+1 attack,", "syntax", "Weapon,1,+1 attack"),
        ("Card,Weapon,1,+1 attack,", "syntax", "Card"),
        ("Pan,Weapon,,+1 attack,", "missing-stat", "Pan"),
        ("Pan,Weapon,free?,+1 attack,", "syntax", "free"),
        ("Pan,Weapon,1,+1 atack,", "syntax", "atack"),
        ("Pan,Weapon,1,+1 attack,many", "syntax", "many"),
        ("Pan,Weapon,1,+1 attack,1,range 2", "syntax", "range 2"),
        ("Owl,Companion,2,draw 1,", "misplaced-line", "2"),
        ("Pan,Weapon,1,+1 attack,3", "unused-cells", "3"),
        ('Pan,Weapon,1,"+1 attack. Sizzles, loudly.",', "unplayed-text", "Sizzles, loudly."),
    ],
)
def test_a_fault_is_placed_at_its_cell(row, code, place):
    assert faults(f"Name,Type,Cost,Effect,Quantity\n{row}\n") == [(code, 2, place)]


@pytest.mark.parametrize(
    ("prose", "lines"),
    [
        ("Your opponent rolls 2 fewer Block dice this turn.", "-2 block other"),
        ("Heal 2 Energy dice, up to your starting Energy.", "heal 2"),
        ("If you are burned, heal 1. Then draw 1.", "if you are burned: heal 1, draw 1"),
        ("If you are burned,\nheal 1.", "if you are burned: heal 1"),
        ("heal 1, if you are burned: draw 1", "heal 1\nif you are burned: draw 1"),
        ("Adds 2 Bonus Dice to your Attack Action.", "+2 attack"),
        ('"Who? Me?"\nDraw 1. // early', '> "Who? Me?"\ndraw 1'),
        ("+1 Attack die for 2 turns.", "for 2 turns: +1 attack"),
        ("Luck: 2; use 1 Luck, heal 1", "Luck: 2\nuse 1 Luck, heal 1"),
        ("When hit, deal 1 damage to the attacker.", "when hit: damage other 1"),
        ("Roll a die. On a 4, 5 or 6 heal 1.", "if 1d6 is 4 or more: heal 1"),
        ("Roll a d8. On a 4-6, heal 1.", f"{ROLL}8\nif {FOUR_TO_SIX}: heal 1\nRoll: 0"),
        (
            "Roll 2d6. On 2 or less, heal 1. Otherwise draw 1.",
            "if 2d6 is 2 or less: heal 1\notherwise: draw 1",
        ),
        ("When hit, roll a die. On a 6, heal 1.", "when hit: if 1d6 is 6: heal 1"),
        (
            "Roll a die. On a 4+, draw 1. On a 1-2, heal 1.",
            f"{ROLL}6\nif Roll is 4 or more: draw 1\nif Roll is 2 or less: heal 1\nRoll: 0",
        ),
        # The second part of each may or may not be governed by the first.
        ("When hit, heal 1. Draw 1.", "when hit: heal 1\nrule: Draw 1."),
        ("If you are burned, heal 1; draw 1", "if you are burned: heal 1\nrule: draw 1"),
        ("For 2 turns, +1 move. +1 block.", "for 2 turns: +1 move\nrule: +1 block."),
        ("+1 move, +1 block for 2 turns.", "rule: +1 move, +1 block for 2 turns."),
        # Here it cannot be.
        ("When hit, heal 1.\nDraw 1.", "when hit: heal 1\ndraw 1"),
        ("When hit, heal 1. +1 move.", "when hit: heal 1\n+1 move"),
        ("When hit, heal 1. On contact, draw 1.", "when hit: heal 1\non contact: draw 1"),
        ("Draw 1. You may heal 1.", "draw 1\nmay: heal 1"),
        ("The attacker takes 1 damage.", "rule: The attacker takes 1 damage."),
        ("Draw 1, roll a die. On a 6, heal 1.", "rule: Draw 1, roll a die. On a 6, heal 1."),
        # What follows a sentence that is not played may depend on it.
        ("Flip a coin. Heal 1.", "rule: Flip a coin. Heal 1."),
        ("Choose one:\nheal 1\ndraw 1", "rule: Choose one: heal 1 draw 1"),
        ("Draw 1. Heal 2\nfor each card in play.", "draw 1\nrule: Heal 2 for each card in play."),
        ("If it rains, your\nopponent is Burned.", "rule: If it rains, your opponent is Burned."),
        ("When hit:\nheal 1\ndraw 1", "rule: When hit: heal 1 draw 1"),
        ("The enemy is burned; draws a card.", "rule: The enemy is burned, draws a card."),
        # Each of these starts as some other line of a card file does.
        ("Weapon attacks miss you.", "rule: Weapon attacks miss you."),
        ("Is never seen.", "rule: Is never seen."),
        ("Picture your victory.", "rule: Picture your victory."),
        ("Ignore the first hit.", "rule: Ignore the first hit."),
        ("Place a bet on the Set.", "rule: Place a bet on the Set."),
    ],
)
def test_a_sentence_is_played_whole_or_left_to_people(prose, lines):
    cards = compiled(f"Owl\nCompanion Card\n{prose}")
    assert [found.code for found in cards.diagnostics] == ["unplayed-text"] * ("rule:" in lines)
    assert cards.own == tables(f"COMPANION Owl\n{lines}")


def test_a_doubtful_sentence_gets_both_readings():
    (found,) = compiled("Jab\nAttack Action\nOn hit, poison other. Draw a card.").diagnostics
    assert "`on hit: poison other, draw 1`" in found.hint and "put it first" in found.hint


@pytest.mark.parametrize(
    ("prose", "line"),
    [
        ("Anyone who ends their turn here takes 1 damage.", "at end of turn: damage self 1"),
        ("Whoever steps on it is Burned.", "on enter: burn self"),
        ("A warrior standing here has -1 Block die.", "-1 block"),
    ],
)
def test_whoever_is_on_the_ground_is_you(prose, line):
    assert tables(f"Bog\nType: Ground\n{prose}") == tables(f"TERRAIN Bog\n{line}")


def test_what_you_do_after_the_opponent_is_printed_as_yours():
    (effect,) = tables("COMPANION Owl\nwhen hit: discard other 1, draw 1").companions["Owl"].effects
    assert sentence(effect, Place.COMPANION).endswith("at random, and you draw 1 card.")


def test_a_book_under_a_card_is_refused():
    assert "too-large" in codes("Owl\nCompanion Card\n" + "Once upon a time\n" * 101)


def test_a_label_covers_the_rest_of_its_line():
    assert tables("Owl\nCompanion Card\nDraw 1. Rule: Flip a coin. Heal 1.") == tables(
        "COMPANION Owl\ndraw 1\nrule: Flip a coin. Heal 1."
    )


def test_a_pronoun_that_may_be_the_opponent_is_not_played():
    text = "Bo\nWarrior Card\nEnergy: 9\nIf you hit, the enemy is burned. He gets +1 Move."
    assert codes(text) == ["unplayed-text"]


def test_a_warriors_name_means_you():
    text = (
        "Bo\nWarrior Card\nEnergy Pool: 9\nWhile Bo has 5 or fewer Energy dice, he gets +3 Attack."
    )
    assert tables(text) == tables("WARRIOR Bo\nenergy 9\nif energy is 5 or less: +3 attack")


def test_the_rulebooks_words_under_a_heading_and_both_forms_in_one_file():
    text = "ACTION Cue\nSequence: Set\nYou automatically win the Set.\n\nPit\nArena\nmap\n A . B\n"
    assert tables(f"{text}WEAPON Pool Cue\ncosts 1\n+1 attack") == tables(
        "ACTION Cue (set)\nwin the Set\nARENA Pit\nmap\n A . B\nWEAPON Pool Cue\ncosts 1\n+1 attack"
    )


@pytest.mark.parametrize(
    "above", ["", "Owl\nCompanion Card\nDraw 1.\n", "COMPANION Owl\ndraw 1\n\n"]
)
@pytest.mark.parametrize("line", ["Weapon Card", "WEAPON CARD", "**Weapon Card**", "Weapon: Card"])
def test_nothing_defines_a_weapon_called_card(above, line):
    cards = compiled(f"{above}{line}\nCost: 1\n+1 attack\n")
    assert [found.message for found in cards.diagnostics] == ["this card has no name"]
    assert not cards.own.weapons


def test_a_mistyped_type_does_not_join_the_card_above():
    (found,) = compiled("Owl\nCompanion Card\nDraw 1.\n\nPan\nWepon Card\nCost: 1\n").diagnostics
    assert (found.line, found.hint) == (6, "did you mean `Weapon`?")


def test_a_quantity_under_a_heading_belongs_in_a_deck():
    (found,) = compiled("ACTION Hop (go)\n+1 move\nqty 4").diagnostics
    assert "DECK" in found.message and "rule:" not in found.hint


def test_markup_in_flavour_is_reported():
    assert codes("COMPANION Owl\n> <i>Who?</i>\ndraw 1") == ["unknown-markup"]


@settings(max_examples=25, deadline=None, derandomize=True)
@given(damaged(IN_WORDS), damaged(as_csv([HEADER, *ROWS])))
def test_import_keeps_the_meaning_of_a_damaged_file(in_words, table):
    for document in (read_text(in_words, "a.txt"), read_text(table, "a.csv")):
        cards = read(document)
        if all(found.severity == "warning" for found in cards.diagnostics):
            assert compiled(as_card_file(document)).own == cards.own


def test_a_card_called_set_is_no_set_and_a_table_of_stats_is_no_cards(tmp_path):
    files = {
        "a.csv": "Name,Type,Effect\nSET TRAP,Companion,draw 1\n",
        "b.txt": "SET TRAP\nCompanion Card\nDraw 1.\n",
        "c.csv": 'NOVA\nName,Energy\nNova,3\nSET A\n2-12,"Big\nslam",YOU WIN\n',
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    assert "SET TRAP" in matrixc.load_cards(tmp_path / "a.csv").companions
    assert "SET TRAP" in matrixc.load_cards(tmp_path / "b.txt").companions
    assert "Big slam" in repr(matrixc.load(tmp_path / "c.csv"))


def test_a_table_goes_through_the_commands(cli):
    Path("sheets").mkdir()
    rows = [
        [*HEADER, "Warrior", "Carries", "Deck"],
        *ROWS,
        ["Al", "Duelist", *[""] * 7, "Chef", "Ladle", "a"],
    ]
    Path("sheets/a.csv").write_text(as_csv(rows), encoding="utf-8")
    Path("sheets/costs.csv").write_text("Name,Type,Cost\nInk,Office,3\n", encoding="utf-8")
    workbook(Cards=rows).save("a.xlsx")
    cards = matrixc.load_cards("sheets")
    assert cards.duelists["Al"].warrior.name == "Chef"
    assert matrixc.load_cards("a.xlsx") == cards
    assert "6 Fight Dice definitions in 1 file: no problems" in cli("lint").out
    assert cli("fight", "play", "al", "kage", "--advanced", "--seed", "1").code == 0
    assert "matrixc import" in cli("fmt", "sheets/a.csv").err
    assert cli("import", "sheets/a.csv").code == 0
    assert cli("import", "a.xlsx").code != 0
    assert matrixc.load_cards("sheets/a.cards") == matrixc.load_cards("sheets") == cards
    code, out, _ = cli("lint")
    assert code == 0 and "a.cards wins" in " ".join(out.split())
    assert cli("fmt", "--check").code == 0
