"""Cards and effects in full sentences, as they are printed and explained."""

from matrixc.core.prose import counted
from matrixc.fight import effects as fx
from matrixc.fight.effects import Effect, Place, Target

WHEN_PLAYED = {
    Place.SET: "Play it instead of the coin flip.",
    Place.GO: "Play it at the start of Go.",
    Place.COMPANION: "Play it at the start of Go.",
    Place.MOVE: "Lay it face down on Move.",
    Place.ATTACK: "Lay it face down on Attack.",
    Place.BLOCK: "Lay it face down on Block.",
}


def sentence(effect: Effect, place: Place) -> str:
    """What `effect` does where it stands, told to the card's owner."""
    match effect:
        case fx.Bonus():
            return _bonus(effect, place)
        case fx.Range(hexes):
            return f"Shoots up to {counted(hexes, 'hex', 'hexes')}."
        case fx.Save(hits, lowest):
            faces = {1: "any roll", 5: "a 5 or 6", 6: "a 6"}.get(lowest, f"{lowest} or more")
            if hits == 1:
                return f"After blocking, roll a die for one hit: {faces} cancels it."
            return f"After blocking, roll a die each for up to {hits} hits: {faces} cancels one."
        case fx.Shoot(dice):
            return f"Shoots at your opponent with {counted(dice, 'die', 'dice')}."
        case fx.WinSet():
            return "You win the Set."
        case fx.Blocked():
            return "Nobody can enter."
        case fx.Triggered(trigger, instant):
            return f"{_moment(trigger, place)}, {_clause(instant)}."
        case _:
            clause = _clause(effect)
            return f"{clause[0].upper()}{clause[1:]}."


def _bonus(bonus: fx.Bonus, place: Place) -> str:
    box, size = bonus.box.title(), abs(bonus.dice)
    dice = counted(size, f"{box} die", f"{box} dice")
    when = "" if place in (Place.WEAPON, Place.EQUIPMENT, Place.HEX, Place.ARENA) else " this turn"
    if place is Place.WEAPON and bonus.box is fx.Box.ATTACK:
        when = " when you use it"
    if bonus.target is Target.OTHER:
        return f"Your opponent {'gains' if bonus.dice > 0 else 'loses'} {dice}{when}."
    return f"{'+' if bonus.dice > 0 else '−'}{dice}{when}."


def _moment(trigger: fx.Trigger, place: Place) -> str:
    if trigger is fx.Trigger.HIT:
        return "If it hits" if place in (Place.WEAPON, Place.COMPANION) else "If you hit"
    if trigger is fx.Trigger.BLOCK:
        return "If you block every die of a close attack"
    return "At the end of each turn"


def _clause(instant: fx.Instant) -> str:
    match instant:
        case fx.Heal(dice):
            return f"regain {dice} energy"
        case fx.Cure(condition):
            return f"you are no longer {condition.adjective}"
        case fx.Inflict(condition, target):
            who = "you are" if target is Target.SELF else "your opponent is"
            return f"{who} {condition.adjective}"
        case fx.Damage(dice, target):
            if target is Target.SELF:
                return f"you take {counted(dice, 'hit')}"
            return f"your opponent takes {counted(dice, 'hit')} that nothing can stop"
