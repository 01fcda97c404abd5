"""Stage 1: the grammar reads each line alone, so that a fault cannot spoil the next line."""
