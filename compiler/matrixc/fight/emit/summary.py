"""The rules on one page."""

from dataclasses import dataclass

from matrixc.fight.rules.setup import MAX_TURNS
from matrixc.fight.tables import DECK_SIZE, HAND_SIZE


@dataclass(frozen=True, slots=True)
class Point:
    icon: str
    lead: str
    words: str


@dataclass(frozen=True, slots=True)
class Section:
    title: str
    points: tuple[Point, ...]


_BASIC = (
    Point(
        "warrior",
        "Begin.",
        "Take as many six-sided dice as your warrior's energy: this is your pool. Stand on any hex "
        "of your start zone. An arena's special rules always apply.",
    ),
    Point(
        "energy",
        "Ready.",
        "In secret, share your pool between Move, Attack and Block. You may hold dice back. "
        "Then both of you show.",
    ),
    Point("set", "Set.", "Flip a coin, every turn. Its winner moves first and attacks first."),
    Point(
        "move",
        "Go: move.",
        "Each Move die is one hex, and is not rolled. Stepping next to your opponent is contact, "
        "and ends all movement for the turn. Leaving contact is up to the Set winner; the "
        "other may then give chase.",
    ),
    Point(
        "attack",
        "Go: fight.",
        "In contact, roll your Attack dice against the other's Block dice. Each Block die cancels "
        "one Attack die that is no higher, paired to cancel the most. The rest are hits: "
        "2,\xa04,\xa06 against 4,\xa05 is one hit.",
    ),
    Point(
        "damage",
        "Hits.",
        "Each hit knocks a die out of the victim's Attack box before they can strike back. "
        "Block dice are never lost.",
    ),
    Point(
        "heal",
        "End Game.",
        "Take one die from your pool for every hit that you took. With none left, you are knocked "
        f"out and have lost. A duel that lasts {MAX_TURNS} turns is a draw.",
    ),
    Point(
        "warrior",
        "More than two.",
        "Our rulings: draw the order of play at each Set. Attack one enemy a turn. A Block die "
        "that stops a die is spent. The last side standing wins.",
    ),
)

_ADVANCED = (
    Point(
        "save",
        "Build.",
        "Spend weapon points on weapons, and equipment points on equipment. Shuffle a deck of "
        f"{DECK_SIZE} Action and Companion cards, and draw {HAND_SIZE}. "
        "Win two duels of three.",
    ),
    Point(
        "deck",
        "Cards.",
        f"At Ready, draw one and discard down to {HAND_SIZE}. Lay up to one Action face down on "
        "each of Move, Attack and Block, then share out your dice. Turn each over when its moment "
        "comes; used or not, discard it at End Game.",
    ),
    Point(
        "companion",
        "From the hand.",
        "A Set card takes the place of the coin; two of them cancel. Play any Go cards and "
        "Companions before moving, Set winner first. Companions shoot from anywhere, unless they "
        "give a range. Healing stops at your starting pool.",
    ),
    Point(
        "energy",
        "Bonus dice.",
        "They count only while their box holds a die from your pool, and cannot be given up for a "
        "hit. Attack with one weapon or with fists. Move and Block dice count from all gear. "
        "Tick a use each turn a card helps.",
    ),
    Point(
        "shoot",
        "Shooting.",
        "Out of contact, within range and with a die in Attack, roll only the weapon's dice. "
        "Weapons add no Block dice against it, and its hits wait for End Game. A Block die that "
        "stops a shot is spent for the turn. Saves are rolled after any block.",
    ),
    Point(
        "poison",
        "Poison and burn.",
        "After End Game, roll a die for each: odd ends it, even costs a die from your pool. "
        "If they knock out both fighters, fight the duel again.",
    ),
    Point(
        "paralysis",
        "Paralysis.",
        "At once and through the next turn, you cannot move, attack, block, or use gear or Action "
        "cards; Companions still help. At the end of that turn and each later one, roll a die: "
        "2 to 6 frees you. If cured, share out your dice at once.",
    ),
)

RULES = (Section("The basic game", _BASIC), Section("The advanced game adds", _ADVANCED))
