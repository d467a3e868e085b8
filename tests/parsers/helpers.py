"""Shared by the parser tests."""

from pathlib import Path
from textwrap import dedent

from parsers.game.chips import UNIT
from parsers.game.hand import Hand, Rejection
from parsers.reading import read_bytes
from parsers.text.formats import Context

SAMPLES = Path(__file__).parents[2] / "sample_histories"
SCENARIO_FILES = sorted(SAMPLES.glob("*/*scenarios*"))


def read(text, file_name="", **settings):
    """Every result in a text, which may be indented."""
    return [result for _, result in read_bytes(dedent(text).encode(), Context(file_name, **settings))]


def read_file(path, data=None):
    return [
        result for _, result in read_bytes(path.read_bytes() if data is None else data, Context(path.name))
    ]


def only_hand(text, file_name="", **settings):
    (hand,) = read(text, file_name, **settings)
    assert isinstance(hand, Hand), hand
    return hand


def only_rejection(text, file_name=""):
    (rejection,) = read(text, file_name)
    assert isinstance(rejection, Rejection), rejection
    return rejection


def nets(hand):
    """Each player's net by name, leaving out those who broke even."""
    return {player.name: player.net / UNIT for player in hand.players if player.net}


def sample_id(path):
    return f"{path.parent.name}/{path.name}"
