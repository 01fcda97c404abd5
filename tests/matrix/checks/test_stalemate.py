import random
from itertools import product

from matrixc.matrix.odds.chain import Chain
from matrixc.matrix.odds.solver import Solver
from matrixc.matrix.tables import Mode
from tests.matrix.sheets import codes, compiled

SHOVE = "[other back to A]"


def is_endless(one, other):
    # Unless both can send the other back, one of them is left alone to end it.
    shoves = all(any(m.sends_back for ms in c.moves.values() for m in ms) for c in (one, other))
    return shoves and any(map(Solver(one, other).is_endless, (0, 1)))


def random_shover(chance):
    """Return a sheet that mostly moves on one set a turn, and often sends the other back."""
    names, often = "ABCDE"[: chance.randint(2, 5)], chance.choice([0.4, 0.9])
    lines = ["NOVA", f"Lives: {chance.randint(1, 2)}", "Ammo: 1"]
    for at, name in enumerate(names):
        lines.append(f"SET {name} (d2)")
        shove = SHOVE if chance.random() < often else ""
        for roll in 1, 2:
            other = ["", "[other loses a turn]", "[use 1 Ammo]", "[gain 1 Ammo]"]
            (effect,) = chance.choices(other, [12, 1, 1, 2])
            if roll == 1 and name == names[-1]:
                action = chance.choice(["YOU WIN", "YOU WIN", "YOU LOSE"])
            else:
                onward = names[min(at + 1, len(names) - 1)]
                target = onward if roll == 1 or chance.random() < 0.7 else chance.choice(names)
                action = f"Go to {target}" + (", [other turn]" if chance.random() < 0.9 else "")
            lines.append(f"{roll} Jab {shove} {effect} {action}")
    return "\n".join(lines)


def test_both_fighters_of_a_match_that_never_ends_were_warned():
    chance = random.Random(12)
    entries = [compiled(random_shover(chance)).entries[0] for _ in range(60)]
    chains = {each: Chain(each.character, Mode.ENEMY) for each in entries if each.character}
    warned = {each for each in chains if "always-sends-back" in [d.code for d in each.diagnostics]}
    pairs = product(chains, repeat=2)
    stuck = {each for pair in pairs if is_endless(*map(chains.get, pair)) for each in pair}
    assert 10 < len(stuck) <= len(warned) < len(chains) - 10
    assert stuck <= warned


def test_a_send_back_need_not_come_on_every_turn():
    steps = [("A", "Go to B"), ("B", f"{SHOVE} Go to C"), ("C", "Go to D"), ("D", "Go to E")]
    rows = [f"SET {name} 2-12: Step {cell}, [other turn]" for name, cell in steps]
    text = "\n".join([*rows, "SET E 2-12: Hit YOU WIN"])
    chain = Chain(compiled(text).entries[0].character, Mode.ENEMY)
    assert is_endless(chain, chain)
    assert codes(text) == ["always-sends-back"]
    assert codes(text.replace("A 2-12", "A 2-3: Wait [other turn]\nSET A 4-12")) == []


def test_a_fighter_who_never_wins_is_warned_of_both():
    text = f"Ammo: 1\nSET A 2-12: Run {SHOVE} Go to B, [other turn]\nSET B 2-11: Trip YOU LOSE\n"
    found = codes(f"NOVA\n{text}SET B 12: Fire [use 1 Ammo] [other turn]")
    assert sorted(found) == ["always-sends-back", "never-wins"]
