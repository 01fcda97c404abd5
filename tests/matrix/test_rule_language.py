"""The rule language as it is read, written back and refused."""

from random import Random

import pytest

from matrixc.core.diagnostics import has_errors
from matrixc.core.dice import Dice
from matrixc.core.rule import (
    AnyOf,
    Arithmetic,
    Condition,
    Fact,
    Not,
    Operator,
    Relation,
    Variable,
    Who,
)
from matrixc.matrix import effects as model
from matrixc.matrix.effects import Action, Bracket, Moment, SpecialRule, Use, Verb, effect, spell
from matrixc.matrix.format import format_sheet
from matrixc.matrix.lower import lower
from matrixc.matrix.tables import Counter, Mode, amount_of
from tests.matrix.sheets import character, compiled

COUNTERS = ("Heat", "Fire Arrows", "Élan")
FIELDS = "Heat: 0 of 4\nFire Arrows: 3\nÉlan: 2 (lose at 0)\n"


def sheet(cell="Go again", rule="", dice="2 dice"):
    return (
        f"NOVA\n{FIELDS}{rule}\nSET A ({dice})\n3 or less  Trick  {cell}\n"
        "4  Leap  [gain 1 Heat, gain 1 Élan] Go to B\n5+  Miss  [other turn]\n"
        "SET B\n2-6  Slip  Go to A\n7-12  Slam  YOU WIN\n"
    )


def syntax(text):
    (entry,) = compiled(text).entries
    return entry.filled


def first_cell(text):
    return next(syntax(text).sets[0].rows).cells[0]


def formatted(text):
    return format_sheet(compiled(text).tree)


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("[lose 2 heat]", "[lose 2 Heat]"),
        ("[-2 Heat]", "[use 2 Heat]"),
        ("[you lose 1 fire arrow]", "[lose 1 Fire Arrow]"),
        ("[Opponent loses d6 Heat]", "[other loses 1d6 Heat]"),
        ("[enemy loses 1d6+1 Heat]", "[take 1d6 + 1 from other's Heat]"),
        ("[they gain two Heat]", "[other gains 2 Heat]"),
        ("[lose all your Heat]", "[lose all Heat]"),
        ("[add 2 to Heat]", "[gain 2 Heat]"),
        ("[subtract Heat*2 from your foe's Élan]", "[take Heat x 2 from other's Élan]"),
        ("[reset their Heat to 0]", "[set other's Heat to 0]"),
        ("[gain a life]", "[gain 1 Life]"),
        ("[get +1 on your next roll]", "[+1 to next roll]"),
        ("[-1d4 to opponent's next roll]", "[take 1d4 from other's next roll]"),
        ("[other gets -2 to their next roll]", "[other -2 to next roll]"),
        ("[send them to set b]", "[other goes to B]"),
        ("[miss your next turn]", "[lose a turn]"),
        ("[gain 1 Heat and lose 1 Élan]", "[gain 1 Heat] [lose 1 Élan]"),
        ("[gain 1 Heat, you win]", "[gain 1 Heat, YOU WIN]"),
        ("[If you roll doubles, roll again]", "[if doubles: Go again]"),
        ("[if Heat >= 2 then you kill/win]", "[if Heat is 2 or more: YOU KILL/WIN]"),
        ("[if other has Heat: stun]", "[if other's Heat is 1 or more: other loses a turn]"),
        ("[if you have no Heat: end your turn]", "[if Heat is 0: other turn]"),
        (
            "[if other has 2 or fewer Fire Arrows: draw]",
            "[if other's Fire Arrows is 2 or less: DRAW]",
        ),
        (
            "[if you are not in B: go to B, other turn]",
            "[if not you are in B: Go to B, other turn]",
        ),
        ("[you may spend 1 Heat and go to B]", "[may: use 1 Heat, Go to B]"),
        ("[may: stun] [else: YOU LOSE]", "[may: other loses a turn] [otherwise: YOU LOSE]"),
    ],
)
def test_other_wordings(typed, written):
    outcome = first_cell(sheet(f"{typed} Go again")).outcome
    assert (outcome.text, spell(outcome.effects)) == ("Trick", written)


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("Other loses a turn", "[other loses a turn] [other turn]"),
        ("Lose your next turn.", "[lose a turn] [other turn]"),
        ("Other goes back to A", "[other back to A] [other turn]"),
        ("Go to B or Go again", "[may: Go to B] Go again"),
        ("Go to B or YOU LOSE or DRAW", "[may: Go to B] [may: YOU LOSE] DRAW"),
        ("DRAW", "DRAW"),
        ("Roll on other's set", "Roll on other's set"),
    ],
)
@pytest.mark.parametrize("gap", ["  ", "\t", " | ", " – "])
def test_what_needs_no_brackets(typed, written, gap):
    outcome = first_cell(sheet(typed).replace("Trick  ", f"Trick{gap}")).outcome
    assert (outcome.text, outcome.orders) == ("Trick", written)
    between = gap if gap.strip() == "|" or gap == "\t" else "   "
    row = f"SET A\n# If Friend  If Enemy\n2-12  Hug{gap}{typed}{between}Hit{gap}{typed}\n"
    row += "SET B 2-12: Hit YOU WIN"
    cells = next(syntax(row).sets[0].rows).cells
    assert [(each.outcome.text, each.outcome.orders) for each in cells] == [
        ("Hug", written),
        ("Hit", written),
    ]


@pytest.mark.parametrize(
    "words",
    [
        *("DRAW", "QUICK DRAW", "Fast DRAW", "Other loses a turn", "Lose your next turn"),
        *("[DRAW]", "[take the gun from him]", "[may he rest]"),
    ],
)
@pytest.mark.parametrize("gap", ["  ", "\t", " | ", " – "])
def test_flavour_stays_flavour(words, gap):
    found = compiled(sheet().replace("Trick  ", f"{words}{gap}"))
    assert not has_errors(found.diagnostics)
    outcome = found.entries[0].character.sets[0].rows[0].enemy
    assert (outcome.text, outcome.orders) == (words, "Go again")


@pytest.mark.parametrize("words", ["Quick DRAW", "Lose your next turn", "Other loses a turn"])
@pytest.mark.parametrize("row", ["3 or less  {}\n   Go again", "2-3\n{}\nGo again"])
def test_a_wrapped_maneuver_stays_a_maneuver(words, row):
    text = sheet().replace("3 or less  Trick  Go again", row.format(words))
    assert str(first_cell(text).outcome) == f"{words} – Go again"


@pytest.mark.parametrize(
    "name", ["Life", "Draw", "Heal Kit", "May Pole", "Dice Bag", "Enemy Morale", "Stop and Go"]
)
@pytest.mark.parametrize("words", ["[gain 1 {}]", "[add 1 {}]", "[+1 {}]", "[{} +1]"])
def test_a_counter_may_be_named_like_a_word_of_the_language(name, words):
    cell = first_cell(sheet(f"{words.format(name)} Go again", f"{name}: 3"))
    assert cell.outcome.effects == (effect(Verb.GAIN, 1, name),)


def test_losing_is_no_price():
    assert first_cell(sheet("[lose 2 Heat] Go to B")).outcome.effects == (
        effect(Verb.LOSE, 2, "Heat"),
    )


@pytest.mark.parametrize(
    ("line", "place", "cause", "remedy"),
    [
        ("[if Haet is 2: YOU WIN]", "Haet", "no counter `Haet`", "`Heat`"),
        ("[if Heat iz 2: YOU WIN]", "iz", "not a word of a rule", "`is`"),
        ("[if it rains: YOU WIN]", "if it rains", "not a condition", "`if doubles`"),
        ("[if doubles: gain 1 Heat, dance]", "dance", "not an effect", "`YOU WIN`"),
        ("[YOU WIN if doubles]", "[YOU WIN if doubles]", "goes first", "[if doubles: YOU WIN]"),
        ("[if 1d6/2 is 1: YOU WIN]", "if 1d6/2 is 1", "not a condition", "`if doubles`"),
        ("[stun if doubles]", "[stun if doubles]", "goes first", "[if doubles: stun]"),
        ("[other goes to Q]", "Q", "no set Q", "A or B"),
        ("[otherwise: YOU WIN]", "otherwise:", "follows no `if`", "right after"),
        ("[may: YOU WIN, gain 1 Heat]", "YOU WIN", "nothing happens after", "end of its bracket"),
        ("[may: reroll]", "reroll", "in a cell", "`After you roll:`"),
        ("[+1 to the roll]", "+1 to the roll", "before its row", "next roll"),
        ("[lose 1 Life]", "lose 1 Life", "only effect on lives", "`YOU LOSE`"),
        ("[gain 99d6 Heat]", "[gain 99d6 Heat]", "cannot be rolled", "1 to 20 dice"),
        ("[if d100 is d100: DRAW]", "[if d100 is d100: DRAW]", "too many ways", "2,000"),
        ("[set Heat to 99999 x 99999]", "[set Heat to 99999 x 99999]", "too large", "smaller"),
        ("When you would lose: [YOU WIN]", "YOU WIN", "cannot be done", "`survive`"),
        ("At the end of your turn: [if doubles: DRAW]", "if doubles:", "no dice", "After you roll"),
        (
            "After you roll: [gain 1 Heat] and smile",
            "and smile",
            "square brackets",
            "only brackets",
        ),
    ],
)
def test_a_rule_that_cannot_be_played_has_a_place_a_cause_and_a_remedy(line, place, cause, remedy):
    cell, rule = (f"{line} Go again", "") if line[0] == "[" else ("Go again", line)
    found = compiled(sheet(cell, rule)).diagnostics
    (fault,) = (each for each in found if each.code != "unused-counter")
    assert (fault.code, fault.span.text) == ("rule-in-text", place) and has_errors([fault])
    assert cause in fault.message and remedy in fault.hint


@pytest.mark.parametrize(
    ("dice", "written"),
    [
        ("2d6+1", "2d6 + 1"),
        ("d8 + d4", "1d8 + 1d4"),
        ("3d6, keep the highest 2", "3d6 keep highest 2"),
        ("2 dice - heat", "2d6 - Heat"),
        ("1 + 2 x d4", "1 + 2 x 1d4"),
        ("2 x d6", "2 dice"),
        ("2 times d6", "1d6 x 2"),
    ],
)
def test_a_heading_has_any_dice(dice, written):
    text = sheet(dice=dice).replace("SET A", "SET A – MOVES")
    (move_set, _) = syntax(text).sets
    assert move_set.title == "MOVES"
    assert f"SET A – MOVES ({written})" in formatted(text)
    assert syntax(formatted(text)).sets[0].dice == move_set.dice


def test_the_lines_under_the_name():
    nova = character(
        "NOVA\nScore: 0 of 999, win at 999\nRule: Shout YOU WIN\n> Rule: only description\n"
        "- Start of your turn: [if 1d6 is 6: gain\n1 Score]\n[otherwise: end turn]\n"
        "SET A 2-12: Jab [other turn]"
    )
    assert nova.counters == (Counter("Score", 0, 999, wins_at=999),)
    assert (nova.notes, nova.description) == (("Shout YOU WIN",), "Rule: only description")
    assert list(map(str, nova.rules)) == [
        "At the start of your turn: [if 1d6 is 6: gain 1 Score] [otherwise: end the turn]"
    ]


LENDER = """
REX
Heat: 0 of 3
SET A (1 die + Heat)
1-6  Warm  [gain 1 Heat] [if other is in AX or Heat is 3: Go to AX] [other turn]
7-9  Burn  YOU WIN
SET AX 2-12: Roar YOU WIN

CUB
{}
SET A 2-12: Copy Go to C
SET C: same as Rex's A
"""


def test_borrowed_rules_name_the_borrowers_sets_and_counters():
    borrowed = compiled(LENDER.format("HEAT: 1 of 3")).entries[1].character.set_named["C"]
    assert (str(borrowed.dice), max(borrowed.row_for)) == ("1d6 + HEAT", 9)
    assert (
        spell(borrowed.rows[0].enemy.effects)
        == "[gain 1 HEAT] [if other is in CX or HEAT is 3: Go to CX]"
    )
    cub = compiled(LENDER.format("")).entries[1]
    assert cub.character is None and "no counter `Heat`" in cub.diagnostics[0].message


class Rules:
    """Makes random rules as values, in the shapes that need no parentheses."""

    def __init__(self, seed):
        self.rng = Random(seed)
        self.one_of = lambda *options: self.rng.choice(options)

    def some(self, make, most):
        return tuple(make() for _ in range(self.rng.randint(1, most)))

    def held(self):
        return Variable(self.one_of(*COUNTERS), self.one_of(*Who))

    def term(self, moment):
        dice = self.one_of(Dice(1, 2), Dice(2, 2), Dice(3, 2, 2), Dice(2, 3, -1))
        roll = Variable(model.ROLL) if model.has_a_roll(moment) else 1
        lives = Variable(model.LIVES_LEFT, self.one_of(*Who))
        return self.one_of(self.rng.randint(1, 9), 2, dice, self.held(), self.held(), roll, lives)

    def amount(self, moment):
        first, *others = self.some(lambda: self.product(moment), self.one_of(1, 2))
        for each in others:
            first = Arithmetic(first, self.one_of(Operator.PLUS, Operator.MINUS), each)
        return first

    def product(self, moment):
        term = self.term(moment)
        return self.one_of(
            term, term, Arithmetic(self.one_of(2, self.held()), Operator.TIMES, term)
        )

    def test(self, moment):
        relation = self.one_of(*Relation)
        right = self.one_of(0, 1) if relation is Relation.PARITY else self.amount(moment)
        compared = Condition(self.amount(moment), relation, right)
        fact = Fact(model.IN_SET, self.one_of("A", "B"), self.one_of(*Who))
        test = self.one_of(
            compared, fact, Fact(model.DOUBLES) if model.has_a_roll(moment) else fact
        )
        return self.one_of(test, test, Not(test))

    def guard(self, moment):
        options = self.some(lambda: self.some(lambda: self.test(moment), 2), 2)
        return options[0] if len(options) == 1 else (AnyOf(options),)

    def step(self, moment):
        who, amount, held = self.one_of(*Who), self.amount(moment), self.held()
        change, name = self.one_of(Verb.GAIN, Verb.LOSE), self.one_of("A", "B")
        is_after = moment and model.has_a_roll(moment)
        return self.one_of(
            Use(self.rng.randint(1, 3), held.name),
            effect(self.one_of(change, Verb.SET), amount, *held),
            effect(Verb.LOSE, held, *held),
            effect(change, amount, model.NEXT_ROLL, who),
            effect(change, amount, model.ROLL if is_after else held.name),
            effect(Verb.GAIN, amount, model.LIVES_LEFT, who),
            effect(Verb.MOVE, 0, name, who if moment else Who.OTHER),
            effect(Verb.SKIP, who=who),
        )

    def effects(self, moment):
        made = []
        for _ in range(self.rng.randint(1, 3)):
            steps = self.some(lambda: self.step(moment), 2)
            action = self.one_of(*sorted(model.actions_at(moment)))
            steps += self.one_of((), (effect(action, 0, "B" * (action is Action.GOTO)),))
            guard, may = self.one_of((), self.guard(moment)), self.one_of(False, True)
            otherwise = bool(made) and isinstance(made[-1], Bracket) and self.one_of(False, True)
            made += (
                [Bracket(None, guard, steps, may, otherwise)]
                if guard or may or otherwise
                else steps
            )
        return tuple(made)


def random_sheet(seed):
    rules = Rules(seed)
    moment = rules.one_of(*Moment)
    effects, rule = rules.effects(None), SpecialRule(moment, rules.effects(moment))
    dice = Arithmetic(Dice(2, 6), rules.one_of(Operator.PLUS, Operator.MINUS), rules.held())
    return sheet(f"{spell(effects)} Go again", rule, model.spell_amount(dice)), effects, rule, dice


def test_random_rules_are_read_as_they_were_written_and_fmt_keeps_them():
    for seed in range(300):
        text, *meant = random_sheet(seed)
        tidy = formatted(text)
        for each in (text, tidy):
            read = syntax(each)
            found = next(read.sets[0].rows).cells[0].outcome.effects
            assert [found, *read.special_rules, amount_of(read.sets[0].dice)] == meant, each
        assert formatted(tidy) == tidy


def test_a_damaged_rule_is_refused_or_can_be_lowered():
    lowered = 0
    for seed in range(200):
        rng, words = Random(seed), random_sheet(seed)[0].split(" ")
        strange = ["the roll", "next roll", "0d6", "999999999", "survive]", "[otherwise:", "", "x"]
        words[rng.randrange(len(words))] = rng.choice(words + strange * 5)
        for entry in compiled(" ".join(words)).entries:
            if nova := entry.character:
                lowered += len(lower(nova, nova, Mode.ENEMY))
    assert lowered > 20


@pytest.mark.parametrize(
    "words", ["if " + "not " * 900 + "doubles: DRAW", "set Heat to " + "1+" * 2000 + "1"]
)
def test_a_long_bracket_is_only_text(words):
    assert first_cell(sheet(f"[{words}] Go again")).outcome.effects == ()
