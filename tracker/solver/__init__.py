"""Equilibrium play for two, in no-limit hold'em, from the flop, turn or river."""
