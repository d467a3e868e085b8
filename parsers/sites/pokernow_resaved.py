"""A PokerNow log that a spreadsheet has saved again, put back as it was downloaded."""

import csv
import io
import re
from datetime import UTC, datetime

from parsers.game.errors import HandError, quoted

_GAP = r'"? *[,;\t] *"?'
_OTHER = rf"(?:[\w ]{{0,40}}{_GAP}){{0,4}}"
# The columns `entry` and `at`, in either order and among others.
HEADER = rf'(?im)^ *"?{_OTHER}(?:entry{_GAP}{_OTHER}at|at{_GAP}{_OTHER}entry)\b'
_UNTOUCHED = re.compile(
    r'"?entry"?,"?at"?(?:,"?order"?)? *\n(?:.*\n){0,20}?.*,"?[\d-]{10}T[\d:.]{8,15}Z"?(?:,"?\d*"?)?\n'
)


def as_downloaded(text: str) -> str:
    header = re.search(HEADER, text)
    if not header or _UNTOUCHED.match(text, header.start()):
        return text
    separator = max(",;\t", key=header[0].count)
    written = io.StringIO()
    writer = csv.writer(written, lineterminator="\n")
    try:
        table = csv.reader(io.StringIO(text[header.start() :]), delimiter=separator, skipinitialspace=True)
        names = [name.strip().lower() for name in next(table)]
        for cells in table:
            row = dict(zip(names, map(str.strip, cells), strict=False))
            if row.get("entry") and row["entry"].lower() != "entry":
                writer.writerow([row["entry"], _in_utc(row["at"]), 0] if row.get("at") else [row["entry"]])
    except csv.Error as error:
        raise HandError(f"the text is not sound CSV ({error})") from None
    return "\n" * text.count("\n", 0, header.start()) + "entry,at,order\n" + written.getvalue()


def _in_utc(text: str) -> str:
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        raise HandError(f"the time {quoted(text)} has been reformatted; download the log again") from None
    moment = moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(UTC)
    return f"{moment:%Y-%m-%dT%H:%M:%S}.{moment.microsecond // 1000:03}Z"
