"""Random sheets that use the whole rule language, as text and as parts for the referee."""

from tests.matrix.odds.referee import DRAW, Act, Bracket, Part, Sheet

COUNTERS = {
    "Luck": [(1, 1, None), (0, 2, None)],
    "Health": [(2, 2, "lose")],
    "Score": [(0, 2, "win")],
}


def action(text, *what):
    def run(game, me):
        raise Act(*(each(me) if callable(each) else each for each in what))

    return Part(text, run)


def putting(text, who, name, value):
    """A step that sets something plain, which `who` is 1 if the other holds."""
    return Part(text, lambda g, me: g.held.update({(me ^ who, name): value(g, me)}))


def going(name):
    def run(game, me):
        game.held[me, "coin"] = name
        raise Act("own")

    return Part(f"Go to {name}", run)


WIN = action("YOU WIN", "defeat", lambda me: 1 - me)
ENDINGS = [WIN, action("YOU LOSE", "defeat", lambda me: me), action("DRAW", DRAW)]
PASS, END = action("other turn", "pass"), action("end the turn", "pass")
ONWARD = [PASS, action("Go again", "own"), action("Roll on other's set", "others")]
MOMENTS = {
    "At the start of your turn": [*ENDINGS, END, END],
    "At the start of the other's turn": [*ENDINGS, END, END],
    "After you roll": [END, WIN, *[action("reroll", "reroll")] * 4],
    "After the other rolls": [END, *[action("reroll", "reroll")] * 4],
    "At the end of your turn": ENDINGS,
    "At the end of the other's turn": ENDINGS,
    "When you would lose": [action("survive", "survive")],
}


class Author:
    def __init__(self, rng, name, may):
        self.rng, self.may = rng, may
        counter = rng.choice(list(COUNTERS))
        self.counter, self.sets = counter, ["A", rng.choice(["B", "HELD"])]
        moments = rng.sample(list(MOMENTS), rng.choice([0, 1, 2, 2]))
        self.sheet = Sheet(
            name,
            rng.choice([1, 1, 1, 2]),
            {counter: rng.choice(COUNTERS[counter])},
            [(each, self.brackets(each)) for each in moments],
            {each: self.table(each) for each in self.sets},
        )
        if may and rng.random() < 0.2:  # Whoever has these two can stall for ever.
            stalls = [Bracket([END], self.condition(False) if rng.random() < 0.5 else None, True)]
            self.sheet.rules.extend((each, stalls) for each in list(MOMENTS)[:2])

    def amount(self, has_roll):
        name, n = self.counter, self.rng.choice([1, 2])
        options = [
            Part(str(n), lambda g, me: n),
            Part(name, lambda g, me: g.held[me, name]),
            Part(f"other's {name}", lambda g, me: g.held[1 - me, name]),
            Part("other's Lives", lambda g, me: g.held[1 - me, "Lives"]),
            Part("1d2", lambda g, me: g.throw(2)[0]),
            Part(f"3 - 2 x {name}", lambda g, me: 3 - 2 * g.held[me, name]),
        ]
        return self.rng.choice(
            options + [Part("the roll - 2", lambda g, me: g.roll - 2)] * has_roll
        )

    def test(self, has_roll):
        a, b, name = self.amount(has_roll), self.amount(False), self.rng.choice(self.sets)
        if a.text.isdigit() or a.text == b.text:
            a = Part("1d3", lambda g, me: g.throw(3)[0])
        options = [
            Part(f"{a.text} is {b.text}", lambda g, me: a.run(g, me) == b.run(g, me)),
            Part(f"{a.text} is {b.text} or more", lambda g, me: a.run(g, me) >= b.run(g, me)),
            Part(f"{a.text} is {b.text} or less", lambda g, me: a.run(g, me) <= b.run(g, me)),
            Part(f"{a.text} is odd", lambda g, me: a.run(g, me) % 2 == 1),
            Part(f"{a.text} is even", lambda g, me: a.run(g, me) % 2 == 0),
            Part(f"you are in {name}", lambda g, me: g.held[me, "coin"] == name),
            Part(f"other is in {name}", lambda g, me: g.held[1 - me, "coin"] == name),
        ]
        doubles = Part("doubles", lambda g, me: len(set(g.faces)) < len(g.faces))
        return self.rng.choice(options + [doubles] * 2 * has_roll)

    def condition(self, has_roll):
        a, b, c = (self.test(has_roll) for _ in range(3))
        mixed = Part(
            f"{a.text} or not {b.text} and {c.text}",
            lambda g, me: a.run(g, me) or (not b.run(g, me) and c.run(g, me)),
        )
        return self.rng.choice(
            [a, a, a, Part(f"not {a.text}", lambda g, me: not a.run(g, me)), mixed]
        )

    def step(self, moment, has_roll):
        name, amount, who = self.counter, self.amount(has_roll), self.rng.choice([0, 1])
        whose, other, there = "other's " * who, "other " * who, self.rng.choice(self.sets)

        def change(text, new):
            def run(g, me):
                value = amount.run(g, me)
                g.put(me ^ who, name, new(g.held[me ^ who, name], value))

            return Part(text, run)

        def revive(g, me):
            return min(g.held[me, "Lives"] + 1, g.sheets[me].lives)

        def nudge(by):
            return Part(f"{by:+} to the roll", lambda g, me: setattr(g, "roll", g.roll + by))

        options = [
            change(f"add {amount.text} to {whose}{name}", lambda old, n: old + max(n, 0)),
            change(f"take {amount.text} from {whose}{name}", lambda old, n: old - max(n, 0)),
            change(f"set {whose}{name} to {amount.text}", lambda old, n: n),
            change(f"{other}gain{'s' * who} 1 {name}", lambda old, n: old + 1),
            change(f"{other}lose{'s' * who} all {name}", lambda old, n: 0),
            Part(f"use 1 {name}", price=(name, 1)),
            putting(f"{other}-1 to next roll", who, "bonus", lambda g, me: -1),
            putting(
                f"add {name} to {whose}next roll", who, "bonus", lambda g, me: g.held[me, name]
            ),
            putting(f"other goes to {there}", 1, "coin", lambda g, me: there),
            putting(f"{other}lose{'s' * who} a turn", who, "skips", lambda g, me: True),
            putting("gain 1 Life", 0, "Lives", revive),
        ]
        if moment:
            options.append(putting(f"go to {there}", 0, "coin", lambda g, me: there))
        return self.rng.choice(options + [nudge(1), nudge(-1)] * 2 * bool(moment and has_roll))

    def brackets(self, moment=None):
        rng, found = self.rng, []
        has_roll = not moment or moment.startswith("After")
        actions = MOMENTS[moment] if moment else [*ENDINGS, *ONWARD, going(self.sets[1])]
        for _ in range(rng.choice([1, 1, 2, 3] if moment else [0, 1, 1, 2])):
            each = Bracket(
                [self.step(moment, has_roll) for _ in range(rng.choice([1, 1, 2]))],
                self.condition(has_roll) if rng.random() < 0.5 else None,
                self.may and rng.random() < 0.4,
                bool(found) and found[-1].is_guarded and rng.random() < 0.6,
            )
            if (each.condition or each.may) and rng.random() < 0.6:
                each.steps.append(rng.choice(actions))
            found.append(each)
        return found

    def dice(self):
        def of(text, sides, total):
            def run(g, me):
                g.faces = g.throw(*sides)
                return total(g.faces, g.held[me, self.counter])

            return Part(text, run)

        return self.rng.choice(
            [
                (of("1d3", [3], lambda faces, _: sum(faces)), 1),
                (of("2d2", [2, 2], lambda faces, _: sum(faces)), 2),
                (of("d2 + d2 + 1", [2, 2], lambda faces, _: sum(faces) + 1), 3),
                (of("2d3 keep lowest 1", [3, 3], lambda faces, _: min(faces)), 1),
                (of("3d2 keep highest 2", [2] * 3, lambda faces, _: sum(sorted(faces)[1:])), 2),
                (of(f"2d2 + {self.counter}", [2, 2], lambda faces, held: sum(faces) + held), 2),
            ]
        )

    def table(self, name):
        dice, lowest = self.dice()
        onward = going(self.sets[name == "A"])
        actions = [PASS, onward, WIN if name != "A" else self.rng.choice([*ONWARD, *ENDINGS])]
        self.rng.shuffle(actions)
        return dice, {lowest + at: (self.brackets(), each) for at, each in enumerate(actions)}

    @property
    def text(self):
        def written(brackets):
            return " ".join(map(_bracket, brackets))

        ((name, (start, most, end)),) = self.sheet.counters.items()
        ending = f" ({end} at {most if end == 'win' else 0})" if end else ""
        lines = [
            self.sheet.name,
            f"Lives: {self.sheet.lives}",
            f"{name}: {start} of {most}{ending}",
        ]
        lines += [f"{moment}: {written(brackets)}" for moment, brackets in self.sheet.rules]
        # So that a bracket names the counter, whatever else was drawn.
        lines += [f"At the end of your turn: [if {name} is 3: gain 1 {name}]"]
        for title, (dice, rows) in self.sheet.sets.items():
            lines += ["", f"SET {title} ({dice.text})"]
            for roll, (brackets, last) in rows.items():
                words = "[other turn]" if last is PASS else last.text
                lines.append(f"{roll}  Move  {written(brackets)} {words}")
        return "\n".join(lines) + "\n"


def _bracket(each):
    guard = ["otherwise"] * each.otherwise
    guard += [f"if {each.condition.text}"] if each.condition else []
    guard += ["may"] * each.may
    steps = ", ".join(step.text for step in each.steps)
    return f"[{', '.join(guard)}: {steps}]" if guard else f"[{steps}]"
