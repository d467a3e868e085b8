"""Errors as a page says them: beside their field, and with no commands or flags."""

import re
from collections.abc import Callable, Mapping

from tracker.errors import TrackerError

_ABOUT_THE_TERMINAL = re.compile(r"(?:^|(?<=[.?] )|(?<=\n))[^.?\n`]*`tracker[^`]*`[^.\n]*\.? ?")


def plainly(error: Exception | str) -> str:
    """
    >>> plainly("There is no session 9. `tracker sessions` lists them. Drop --pot-type.")
    'There is no session 9. Drop pot type.'
    """
    words = _ABOUT_THE_TERMINAL.sub("", str(error))
    return re.sub(r"(?<!\S)--([a-z][a-z-]+)", lambda flag: flag[1].replace("-", " "), words).strip()


def by_field(checks: Mapping[str, Callable[[], object]]) -> dict[str, str]:
    """What is wrong with each field whose check fails."""
    found = {}
    for name, check in checks.items():
        try:
            check()
        except TrackerError as error:
            found[name] = plainly(error)
    return found
