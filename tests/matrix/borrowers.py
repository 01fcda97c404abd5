"""A character that lends a set, and two that borrow."""

SMITH = """\
THE SMITH
Ammo: 2
SET A
2-6    Draw    Go to C
7-12   Reload  [gain 1 Ammo] [other turn]
SET C – GUNS
2-4    Aim     Go to CX
5-6    Wait    [other turn]
7-10   Fire    [use 1 Ammo] Go to C
11-12  Drop    Go to A
SET CX
2-8    Bang    YOU WIN
9-12   Slip    Back to C
"""
NOVA = """\
NOVA
Ammo: 3
SET A
2-4    Draw     Go to D
5-8    Rest     [other turn]
9-12   Wait     [other turn]
SET D: same as Smith's C
11-12  Holster  Go to A
"""
GUNSLINGER = """\
THE GUNSLINGER
Lives: 2
Ammo: 3
Rage: 0 of 2
> Slow to anger, quick on the draw.

SET A – BASIC MOVES (2 dice)
2-3   Sand in the eyes   [other loses a turn] Go again
4     Shoulder charge    [other back to A] [other turn]
5-6   Take a punch       [gain 1 Rage] [other turn]
7-9   Miss               [other turn]
10    Reload             [gain 3 Ammo] [other turn]
11    Fire               [use 1 Ammo] Go to D
12    See red            [use 2 Rage] YOU WIN

SET D – GUNS: same as Jayman
11-12 Holster the gun    Go to A
"""
BROKEN_SMITH = SMITH.replace("7-10", "8-10")
