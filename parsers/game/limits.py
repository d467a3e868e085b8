"""Bounds on input, each far above real use, so that a bad file is refused quickly."""

from typing import NamedTuple

from parsers.game.errors import HandError, quoted

MEGABYTE = 1 << 20

LINE_CHARACTERS = 2_000  # in line-by-line formats; it also bounds what any pattern can cost
HAND_CHARACTERS = 256_000
SUMMARY_CHARACTERS = 16 * MEGABYTE  # a summary may list every entrant
FIELD_CHARACTERS = 200  # a name, a table or an id
SEATS = 12
CHIPS = 10**12  # leaves room for sums in DECIMAL(18,4)
COUNT = 10**9  # a seat number, a place or a number of entrants
DOCUMENT_BYTES = 64 * MEGABYTE  # formats that are read whole: XML, CSV, TOML
NESTING = 32  # XML and JSON
ZIP_NESTING = 3
ZIP_EXPANSION = 200  # hand histories pack about 10 to 1
NESTED_ZIP_BYTES = 256 * MEGABYTE

_COUNTS = ("entrants", "place", "re_entries")
_LARGEST = 10**17  # of any other number, in 1/10,000


def check_fields(record: NamedTuple) -> None:
    """For what is said of a tournament, which no ledger checks."""
    for name, value in zip(record._fields, record, strict=True):
        too_long = isinstance(value, str) and len(value) > FIELD_CHARACTERS
        if too_long or (
            isinstance(value, int) and not 0 <= value <= (COUNT if name in _COUNTS else _LARGEST)
        ):
            raise HandError(f"the {name.replace('_', ' ')} is out of bounds: {quoted(str(value))}")
