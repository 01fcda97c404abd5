"""All that a card can do, with one record for each verb.

`verb` says what a record holds, `standing` and `instants` have the records, and `table` lists them.
A verb's wordings are the rule of its name in `grammar/fight.lark`.
"""
