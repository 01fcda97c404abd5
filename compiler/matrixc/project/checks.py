"""Every check of both games, under the headings that `explain` and the manual use."""

from matrixc.core import checks as shared
from matrixc.fight import checks as fight
from matrixc.matrix import checks as matrix

CHECKS_BY_TOPIC = {
    "Any file": shared.CHECKS,
    "Matrix sheets": matrix.CHECKS,
    "Fight Dice cards": fight.CHECKS,
}
