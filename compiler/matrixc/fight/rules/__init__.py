"""The rules of Fight Dice, as a state machine.

`step` takes a `state` and one of the `choices` to the next state, and reports `events`. It follows
the rules in `phases`, `movement`, `combat`, `aims`, `rerolls`, `cards`, `moments`, `uses` and
`bonuses`; and for composed lines in `lines`, `ready`, `amounts`, `throws`, `notes` and `pauses`.
Players see only a `view`.
"""
