"""Drop, double and cut each kind of line in a file, and say what that does to its hands.

`python -m tests.parsers.damage FILE...` runs it on any files.
"""

import random
import re
import sys
from collections import Counter
from functools import cache
from pathlib import Path

from parsers.game.hand import Hand
from parsers.reading import read_blocks
from parsers.splitting import HEAD_CHARACTERS, detect, split
from parsers.text import decoding
from parsers.text.formats import Context
from parsers.text.unknown_rooms import why_unread

# Optional fields. Without one, or with its name misspelt, the document is valid and means something else.
OPTIONAL = {
    # No `currency` is play money, no `level` a cash game, and no stated result a pot without rake.
    "phh": re.compile(r"(?:currency|level|finishing_stacks|winnings) = "),
    "ohh": re.compile(r'"currency": '),  # play money
}
_VARYING = re.compile(r"[\d.,]+|\[.*?\]")


def damaged(text, seed=0, most=None):
    """Each way of damaging one line: its number, the way, and the text.

    Of lines that differ only in their numbers and cards, one stands for all.
    """
    chance, lines = random.Random(seed), text.split("\n")
    shuffled = chance.sample(list(enumerate(lines)), len(lines))
    written = list({_VARYING.sub("", line): at for at, line in shuffled if line.strip()}.values())
    for at in written[:most]:
        line = lines[at]
        ways = {
            "dropped": [],
            "doubled": [line, line],
            "cut": [line[: chance.randrange(1, max(2, len(line)))]],
            "without its first letter": [line.lstrip()[1:]],
        }
        for way, instead in ways.items():
            yield at + 1, way, "\n".join([*lines[:at], *instead, *lines[at + 1 :]])


def money(hand):
    return hand.kind, hand.currency, tuple(sorted(player.net for player in hand.players if player.net))


def reader(file_name):
    """Reads texts that differ little, so each block is read only the first time that it is seen."""
    seen, detect_head = {}, cache(detect)

    def read(text):
        format, results = detect_head(text[:HEAD_CHARACTERS]) or detect(text), []
        for found, block in split(text, format) if format else ():
            key = found.read, block.text, block.preamble
            if key not in seen:
                seen[key] = [each.result for each in read_blocks([(found, block)], Context(file_name))]
            results += seen[key]
        return results

    return read


def shared_lines(text, format):
    """The numbers of the lines that hands have in common, such as an XML session header."""
    blocks = [block for _, block in split(text, format)]
    preambles = {line.strip() for block in blocks for line in block.preamble.split("\n")}
    own = {block.line + n for block in blocks if block.preamble for n in range(block.text.count("\n") + 1)}
    return {n for n, line in enumerate(text.split("\n"), 1) if line.strip() in preambles} - own


def faults(path, seed=0, most=None):
    """Damage that changes a hand's money, costs another hand, or leaves a hand uncounted."""
    data, read = path.read_bytes(), reader(path.name)
    intact = decoding.detect(data).decode(data)
    format, whole, lines = detect(intact), read(intact), intact.split("\n")
    shared, optional = shared_lines(intact, format), OPTIONAL.get(format.name)
    true = Counter(money(hand) for hand in whole if isinstance(hand, Hand))
    for number, way, text in damaged(intact, seed, most):
        line, results = lines[number - 1].strip(), read(text)
        what = f"line {number} {way}: {line[:60]}"
        found = Counter(money(hand) for hand in results if isinstance(hand, Hand))
        field_lost = optional and optional.match(line) and way in ("dropped", "without its first letter")
        # A file in no known format is counted once, if it is seen to hold hands.
        counted = len(results) or bool(why_unread(text))
        if found - true and not field_lost:
            yield "false money", what
        elif (true - found).total() > 1 and number not in shared:
            yield "another hand lost", what
        elif counted < len(whole):
            yield "uncounted", what


if __name__ == "__main__":
    for name in sys.argv[1:]:
        for kind, what in faults(Path(name), most=150):
            print(f"{Path(name).name}: {kind}: {what}")
