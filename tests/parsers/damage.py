"""Drop, double and cut each line of a file, and say what that does to its hands.

`python -m tests.parsers.damage FILE...` runs it on any files.
"""

import random
import sys
from collections import Counter
from pathlib import Path

from parsers.game.hand import Hand
from parsers.text import decoding
from tests.parsers.helpers import read_file


def damaged(text, seed=0, most=None):
    """Each way of damaging one line: a description, and the text."""
    chance, lines = random.Random(seed), text.split("\n")
    written = [at for at, line in enumerate(lines) if line.strip()]
    for at in written if most is None else chance.sample(written, min(most, len(written))):
        line = lines[at]
        ways = {
            "dropped": [],
            "doubled": [line, line],
            "cut": [line[: chance.randrange(1, max(2, len(line)))]],
            "without its first letter": [line.lstrip()[1:]],
        }
        for way, instead in ways.items():
            yield (
                f"line {at + 1} {way}: {line.strip()[:60]}",
                "\n".join([*lines[:at], *instead, *lines[at + 1 :]]),
            )


def money(hand):
    return hand.kind, hand.currency, tuple(sorted(player.net for player in hand.players if player.net))


def faults(path, seed=0, most=None):
    """Damage that changes a hand's money, costs another hand, or leaves a hand uncounted."""
    data = path.read_bytes()
    whole = read_file(path)
    true = Counter(money(hand) for hand in whole if isinstance(hand, Hand))
    for what, text in damaged(decoding.detect(data).decode(data), seed, most):
        results = read_file(path, text.encode())
        found = Counter(money(hand) for hand in results if isinstance(hand, Hand))
        if found - true:
            yield "false money", what
        elif not found and (len(true) > 1 or not results):
            continue  # the damage is to what the whole document shares, and the file is refused
        elif (true - found).total() > 1:
            yield "another hand lost", what
        elif len(results) < len(whole):
            yield "uncounted", what


if __name__ == "__main__":
    for name in sys.argv[1:]:
        for kind, what in faults(Path(name), most=150):
            print(f"{Path(name).name}: {kind}: {what}")
