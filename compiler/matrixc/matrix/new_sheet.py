"""Writes the text of a new sheet: a starter, a renamed copy, or an imported character."""

from dataclasses import replace

from matrixc.matrix.format import format_character, name_line
from matrixc.matrix.syntax import CharacterSyntax, Comments

_STARTER = """\
> Say what your fighter looks like. | Then say what they fight with.

// The coin starts on set A. Roll two dice, find the row, and do what it says.
SET A – BASIC MOVES (2 dice)
#      Maneuver               Go To
2-3    Leap into the air      Go to B
4      Elbow to the ribs      [other turn]
5      Quick feint            Go again
6-8    Your swing misses      [other turn]
9      Duck and step in       Go again
10     Shove the other away   [other turn]
11-12  Reveal your chain      Go to C

// The coin stays where it is between turns.
SET B – SPECIALTY MOVES (2 dice)
#      Maneuver               Go To
2-3    Run along the wall     Go to BX
4-5    Spinning kick          Go again
6-9    The other rolls clear  [other turn]
10     Drop to the floor      Go to A
11-12  Reveal your chain      Go to C

// A finish has one column for matches between friends, and one for enemies.
SET BX – FINISH (2 dice)
#      If Friend                      If Enemy
2-8    Friend taps out – YOU WIN      Enemy is out cold – YOU WIN
9-12   Friend slips away – Back to B  Enemy runs for it – YOU WIN

SET C – CHAIN (2 dice)
#      Maneuver               Go To
2-3    Chain: catch an ankle  Go to CX
4-5    Chain: whirl overhead  Go again
6-9    Chain: swing wide      [other turn]
10-12  Chain: lose your grip  Go to A, [other turn]

SET CX – FINISH (2 dice)
#      If Friend                      If Enemy
2-8    Friend is tied up – YOU WIN    Enemy falls – YOU KILL/WIN
9-12   Friend gets loose – Back to C  Enemy gives up – YOU WIN

// A sheet can say more. Each of these takes a line of its own under the name:
//   By: Your Name
//   Portrait: art/picture.png
//   Lives: 2
//   Ammo: 3
//   Health: 6 (lose at 0)
//   After you roll: [if doubles: gain 1 Ammo]
// Effects go before a row's action, as in `[other loses a turn] Go again`:
//   [other back to A]  [use 1 Ammo]  [other loses 1d3 Health]  [+1 to next roll]
//   [if Health is 2 or less: Go again]  [may: use 2 Ammo, YOU WIN]
// A heading can borrow another character's set:
//   SET D – GUNS: same as Jayman
"""


def starter(name: str) -> str:
    """Return a sound character that shows most of the language."""
    return f"{name_line(name)}\n{_STARTER}"


def renamed(character: CharacterSyntax, name: str) -> str:
    """Return another character's sheet, with its comments, under a new name."""
    author = f", by {character.byline.text}" if character.byline else ""
    origin = Comments((f"// Started from {character.name.text}{author}.",))
    comments = character.name.comments.then(origin)
    new_name = character.name._replace(text=name, comments=comments)
    return format_character(
        replace(character, name=new_name, has_name_line=True, byline=None, portrait=None)
    )


def standalone(character: CharacterSyntax, closing_comments: tuple[str, ...] = ()) -> str:
    """Return one character of a file as its own sheet, with a name line even if it had none."""
    warned = {found.span for found in character.guesses}
    opening = [
        comment
        for text in character.preface
        for comment in (*text.comments.all, *[f"// {text.text}"] * (text.span not in warned))
    ]
    name = character.name._replace(comments=Comments(tuple(opening)).then(character.name.comments))
    text = format_character(replace(character, name=name, has_name_line=True))
    # A field above the name keeps its warning.
    text = "".join(f"{each.text}\n" for each in character.preface if each.span in warned) + text
    return "\n".join([text, *closing_comments, ""]) if closing_comments else text
