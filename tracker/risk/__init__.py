"""How sure a result is, and what a bankroll can bear. Numbers in, numbers out."""
