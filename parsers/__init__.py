"""Bytes to checked hands. `reading` is the way in.

`text` decodes files and reads their lines, `sites` holds what is particular to each room, and `game` holds
the rules of poker, which know nothing of either.
"""
