"""A compiled short cut through the plain hands of a large import.

A hand is plain if its blinds are posted in full, every amount is printed and agrees exactly, and there is
no side pot or all-in before the river. This package rejects nothing and knows no room: what a line means
is learnt from the room's own patterns, and any hand in doubt is left to `parsers`, which has the last
word. Tests require the same rows from both.
"""
