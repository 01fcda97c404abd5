"""Every verb, by its name."""

import copyreg

from matrixc.fight.verbs.counters import COUNTERS
from matrixc.fight.verbs.instants import INSTANTS
from matrixc.fight.verbs.modifiers import MODIFIERS
from matrixc.fight.verbs.pieces import PIECES
from matrixc.fight.verbs.standing import STANDING
from matrixc.fight.verbs.verb import Verb

VERBS = {verb.name: verb for verb in (*STANDING, *INSTANTS, *MODIFIERS, *COUNTERS, *PIECES)}


def _named(name: str) -> Verb:
    return VERBS[name]


# Cards are sent to worker processes, where each verb must again be the one record of its name.
copyreg.pickle(Verb, lambda verb: (_named, (verb.name,)))
