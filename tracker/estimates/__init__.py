"""Estimated ranges in no-limit hold'em: a weight for each two cards, narrowed by each action."""

from functools import cache
from importlib.resources import files

from parsers.game.keys import digest


@cache
def version() -> int:
    """Of the code and the tables, so that no cached estimate outlives them."""
    found = (
        file for package in (__name__, "tracker.odds") for file in files(package).iterdir() if file.is_file()
    )
    return digest(b"".join(file.read_bytes() for file in sorted(found, key=str)))
