"""Bytes to checked hands: decode, detect, split, read into events, settle.

`parsers.reading` is the way in; `parsers.sites` holds what is particular to each room.
"""
