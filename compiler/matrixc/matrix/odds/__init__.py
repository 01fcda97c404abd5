"""Who wins a match, how long it takes, and which edits would make it fair."""
