"""All that a card can do, with one record for each verb.

`verb` says what a record holds, and `table` lists the records. Those of `standing` and `modifiers`
stand, and those of `instants`, `counters` and `pieces` happen once.
A verb's wordings are the rule of its name in `grammar/fight.lark`.
"""
