"""Every public name. Adding one is a promise to keep it."""

from matrixc.api.fight import (
    FightResult,
    fight_hits,
    fight_odds,
    fight_play,
    fight_simulate,
    fight_solve,
    load_cards,
)
from matrixc.api.matrix import (
    balance,
    balance_roster,
    lint,
    load,
    load_all,
    loads,
    odds,
    play,
    report,
    roster_odds,
    simulate,
)
from matrixc.core.diagnostics import Diagnostic, Severity
from matrixc.core.dice import Dice
from matrixc.core.errors import MatrixcError, SourceError, UsageError
from matrixc.fight.arena import Arena
from matrixc.fight.odds.results import ContactSolution, FightOdds, FightTally
from matrixc.fight.stored import load_card_tables
from matrixc.fight.tables import Catalogue, Duelist
from matrixc.matrix.odds.results import Balance, Matchup, Report, RosterBalance, Simulation
from matrixc.matrix.play import Event, Match
from matrixc.matrix.stored import load_tables
from matrixc.matrix.tables import (
    Action,
    Character,
    Counter,
    Gain,
    Mode,
    MoveSet,
    Outcome,
    Row,
    SendBack,
    Stun,
    Use,
)

__all__ = [
    "Action",
    "Arena",
    "Balance",
    "Catalogue",
    "Character",
    "ContactSolution",
    "Counter",
    "Diagnostic",
    "Dice",
    "Duelist",
    "Event",
    "FightOdds",
    "FightResult",
    "FightTally",
    "Gain",
    "Match",
    "Matchup",
    "MatrixcError",
    "Mode",
    "MoveSet",
    "Outcome",
    "Report",
    "RosterBalance",
    "Row",
    "SendBack",
    "Severity",
    "Simulation",
    "SourceError",
    "Stun",
    "UsageError",
    "Use",
    "balance",
    "balance_roster",
    "fight_hits",
    "fight_odds",
    "fight_play",
    "fight_simulate",
    "fight_solve",
    "lint",
    "load",
    "load_all",
    "load_card_tables",
    "load_cards",
    "load_tables",
    "loads",
    "odds",
    "play",
    "report",
    "roster_odds",
    "simulate",
]
