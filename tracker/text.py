"""Users' text must stay text, wherever it is written."""

import csv
import io
import re
from collections.abc import Iterable

_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
FORMULA_START = r"^[=+\-@\t\r]"


def for_terminal(text: str) -> str:
    """Without escape sequences or marks that reverse the line."""
    return _CONTROL.sub("\ufffd", text)


def for_spreadsheet(text: str) -> str:
    """A leading apostrophe stops a spreadsheet from running a name as a formula."""
    return f"'{text}" if re.match(FORMULA_START, text) else text


def as_csv(columns: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    out = io.StringIO()
    cells = (
        [for_spreadsheet(cell) if isinstance(cell, str) else cell for cell in row] for row in (columns, *rows)
    )
    csv.writer(out).writerows(cells)
    return out.getvalue()


def quoted(text: str) -> str:
    """As SQL, where nothing can be bound: in a view, or in a condition that users see and may edit."""
    return "'" + text.replace("'", "''") + "'"
