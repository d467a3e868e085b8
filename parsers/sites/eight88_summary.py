"""888poker's tournament summaries: a price, the hero's rebuys and the finish, with no date or name."""

import re

from parsers.game.errors import CutOffError, HandError
from parsers.game.hand import TournamentSummary
from parsers.sites.eight88 import entry, in_currency_of
from parsers.text import money
from parsers.text.formats import Block, Context, Format

_FIELD = re.compile(r"^(Tournament ID|Buy-In|Rebuy|Add-On): *(.*)", re.I | re.M)
_BOUGHT = re.compile(r" performed (\d{1,4}) (rebuy|add-on)s? *$", re.I | re.M)
_FINISH = re.compile(r"^(.{1,200}) finished (\d[\d,.]{0,9})/(\d[\d,.]{0,9})(.{0,200})$", re.M)
_WON = re.compile(rf"and won ({money.AMOUNT})")


def _read(block: Block, context: Context) -> TournamentSummary:
    fields = {name.lower(): value.strip() for name, value in _FIELD.findall(block.text)}
    if not fields.get("tournament id", "").isdigit():
        raise HandError("the summary gives no tournament number")
    finish = _FINISH.search(block.text)
    place, entrants = map(_count, finish.group(2, 3)) if finish else (None, None)
    if not finish or (place and entrants and place > entrants):
        raise CutOffError("the summary is cut off before the result")
    price = entry(fields["tournament id"], fields.get("buy-in", ""))
    currency = price.currency

    # Anything but plain cash in the buy-in's currency, such as a ticket, is of unknown worth.
    award = finish[4].strip()
    prize = None if award else 0
    if won := _WON.fullmatch(award):
        currency = currency or money.currency(won[1])
        if money.currency(won[1]) in (currency, None):
            prize = money.amount(won[1])

    bought = [(int(count), fields.get(kind.lower())) for count, kind in _BOUGHT.findall(block.text)]
    costs = [count * money.amount(cost) for count, cost in bought if cost]
    return TournamentSummary(
        "888",
        price.tournament_id,
        player=finish[1].strip(),
        currency=in_currency_of(block.text.partition("\n")[0], currency),
        buy_in=price.buy_in,
        fee=price.fee,
        rebuy_cost=sum(costs) if len(costs) == len(bought) else None,
        entrants=entrants,
        place=place,
        prize=prize,
        bounties=0,
    )


def _count(text: str) -> int | None:
    return int(text.replace(",", "").replace(".", "")) or None


FORMATS = (
    Format(
        "888_summary",
        "888",
        r"\*\*\*\*\* [^*\n]{1,40} Tournament Summary \*{5}",
        _read,
        hand_id=r"Tournament ID: *(\d+)",
        is_summary=True,
    ),
)
