"""Solves Pig as a stochastic game with Storm and PAYNT, and prints the first player's chance."""

import tempfile
from pathlib import Path

import payntbind
import stormpy

_GOAL = 100


def _commands(me: int) -> list[str]:
    turn, score, passes = f"winner=0 & turn={me}", f"score{me}", f"(pot'=0) & (turn'={1 - me})"
    banks = f"({score}'=min({score}+pot,{_GOAL}))"
    safe = (
        f"1/6 : (pot'=min(pot+{roll},{_GOAL})) & (asked'=1)"
        f" & (winner'=({score}+pot+{roll}>={_GOAL}) ? {me + 1} : 0)"
        for roll in range(2, 7)
    )
    return [
        f"[roll{me}] {turn} & asked=0 -> 1/6 : {passes} + {' + '.join(safe)};",
        f"[hold{me}] {turn} & asked=1 -> {banks} & (asked'=0) & {passes};",
        f"[dare{me}] {turn} & asked=1 -> (asked'=0);",
    ]


_MODEL = [
    "smg",
    "player first [roll0], [hold0], [dare0], [over] endplayer",
    "player second [roll1], [hold1], [dare1] endplayer",
    "module pig",
    *(f"{name} : [0..{_GOAL}];" for name in ("score0", "score1", "pot")),
    "turn : [0..1]; asked : [0..1]; winner : [0..2];",
    *_commands(0),
    *_commands(1),
    "[over] winner>0 -> true;",
    "endmodule",
]

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "pig.prism")
        file.write_text("\n".join(_MODEL), encoding="ascii")
        program = stormpy.parse_prism_program(file)
    (question,) = stormpy.parse_properties("<<first>> Pmax=? [F winner=1]", program)
    model = stormpy.build_model(program, [question])
    result = payntbind.synthesis.model_check_smg(
        model, question.get_raw_formula(), env=stormpy.developer.Environment()
    )
    print(result.get_value(model.initial_states[0]))
