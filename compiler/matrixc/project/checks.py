"""Every check of both games, under the headings that `explain` and the manual use."""

from matrixc.core import checks as shared
from matrixc.fight import checks as fight
from matrixc.matrix import checks as matrix
from matrixc.project.pictures import BAD_PICTURE, SMALL_PICTURE
from matrixc.project.settings import BAD_SETTING, UNUSED_TARGET

CHECKS_BY_TOPIC = {
    "Any file": shared.CHECKS,
    "Matrix sheets": matrix.CHECKS,
    "Fight Dice cards": fight.CHECKS,
    "Settings and pictures": (BAD_SETTING, UNUSED_TARGET, BAD_PICTURE, SMALL_PICTURE),
}
