"""PokerStars hands in a client language that the word table lacks: recognised, and refused by name."""

import re
from typing import NoReturn

from parsers.game.errors import HandError
from parsers.text.formats import Block, Context, Format

# A language is told by the word that opens its seat lines.
SEAT_WORDS = {
    "Portuguese": "Lugar|Assento",
    "German": "Platz|Sitz|Sitzplatz",
    "Ukrainian": "Місце",
    "Bulgarian": "Място",
    "Italian": "Posto",
    "Dutch": "Stoel|Plaats|Zitplaats",
    "Polish": "Miejsce",
    "Czech": "Místo|Sedadlo",
    "Romanian": "Locul|Loc",
    "Hungarian": "Szék|Hely|Ülés",
    "Greek": "Θέση",
    "Swedish": "Plats",
    "Danish": "Plads|Sæde",
    "Norwegian": "Plass|Sete",
    "Finnish": "Paikka",
    "Japanese": "シート|座席",
    "Chinese": "座位",
}
# The room's name and a hand number, a table line, then a seat line in no language that we read.
_SEAT = r"(?!Seat |Asiento )(?:[^\W\d]{2,16} ?\d\d?|\d\d?\.? ?[^\W\d]{2,16}) ?[:：]"
_START = rf"(?m)^(?=.{{0,60}}PokerStars)(?=.{{0,80}}\d{{8}}).*+\n.*+\n{_SEAT}"
_FOREIGN = re.compile(_START)


def is_foreign(text: str) -> bool:
    return bool(_FOREIGN.match(text))


def refuse(block: Block, context: Context) -> NoReturn:
    seat = block.text.split("\n", 3)[:3][-1]
    named = (
        name for name, words in SEAT_WORDS.items() if re.match(rf"[\d. ]*(?:{words}) ?[\d:：]", seat, re.I)
    )
    raise HandError(
        f"the hand is written in {next(named, 'a language')}, which cannot be read; "
        "set PokerStars to save hand histories in English"
    )


FORMATS = (Format("pokerstars.other_language", "pokerstars", _START, refuse, hand_id=r"(\d{8,})"),)
