"""Hands to time on."""

import re
from datetime import date, timedelta
from functools import cache

from tests.generator import tables

_PLAYERS = 40_000
_DAY = re.compile(rb"(20\d\d)/(\d\d)/(\d\d) ")
_DAYS_APART = 70


@cache
def _population():
    return tables.population(_PLAYERS)


def table(number, offset=0, **options):
    """Generated fast-fold play: the opponents change from hand to hand."""
    return tables.cash_table(
        number + offset,
        opponents=_population(),
        start=tables.START + timedelta(hours=16 * number),
        first_id=250 * 10**9 + 10**5 * number + 1000 * offset,
        turnover=0.5,
        **options,
    )


def moved(paths, copy, days, folder):
    """A folder of the same hands under new ids, so many days later."""

    def later(day):
        return f"{date(*map(int, day.groups())) + timedelta(days):%Y/%m/%d} ".encode()

    folder.mkdir(parents=True)
    for path in paths:
        text = path.read_bytes().replace(b"Hand #", b"Hand #%d" % (copy + 10))
        (folder / path.name).write_bytes(_DAY.sub(later, text))
    return folder


def repeated(paths, copies, folder):
    """Folders of the same hands again and again, in order of play. The last has their own dates."""
    return [moved(paths, n, -_DAYS_APART * n, folder / str(n)) for n in reversed(range(copies))]
