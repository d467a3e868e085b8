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


def repeated(paths, copies, folder):
    """Folders of the same hands again and again, each under new ids and some weeks earlier."""
    made = []
    for copy in range(copies):

        def earlier(day, shift=timedelta(_DAYS_APART * copy)):
            return f"{date(*map(int, day.groups())) - shift:%Y/%m/%d} ".encode()

        made.append(folder / str(copy))
        made[-1].mkdir(parents=True)
        for path in paths:
            text = path.read_bytes().replace(b"Hand #", b"Hand #%d" % (copy + 10))
            (made[-1] / path.name).write_bytes(_DAY.sub(earlier, text))
    return made
