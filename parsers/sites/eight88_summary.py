"""888poker's tournament summaries: a price, the hero's rebuys and the finish, with no date or name."""

import re
from collections.abc import Iterable

from parsers.game.errors import CutOffError, HandError
from parsers.game.hand import PLAY_MONEY, TournamentSummary
from parsers.sites.eight88 import entry, in_currency_of
from parsers.sites.summary_blocks import UNENDED, blocks, cut_off, maybe_cut_off
from parsers.text import money
from parsers.text.formats import Block, Context, Format

_START = r"\*\*\*\*\* [^*\n]{1,40} Tournament Summary \*{5}"
_TITLE = re.compile(_START)
_FIELD = re.compile(r"^(Tournament ID|Buy-In|Rebuy|Add-On): *(.*)", re.I | re.M)
_BOUGHT = re.compile(r" performed (\d{1,4}) (rebuy|add-on)s? *$", re.I | re.M)
_FINISH = re.compile(r"^(.{1,200}) finished (\d[\d,.]{0,9})/(\d[\d,.]{0,9})(.{0,200})$", re.M)
_WON = re.compile(rf"and won ({money.AMOUNT})")
_HALF_WRITTEN = re.compile(r"and won [^\d\s]{0,4}(?: ?[\d., ]*[.,]\d?)?")
_OPEN_AMOUNT = re.compile(r"\d(?<!\.\d\d)$")  # more digits could follow


def _split(text: str) -> Iterable[Block]:
    return (block for _, block in blocks(text, _TITLE))


def _check_end(award: str, currency: str | None, may_be_paid: bool, is_ended: bool) -> None:
    """Nothing follows the prize, so only its form and the line break after it show that it is whole."""
    is_unsigned = currency != PLAY_MONEY and _WON.fullmatch(award) and not money.currency(award)
    if award and ("and won".startswith(award) or _HALF_WRITTEN.fullmatch(award) or is_unsigned):
        raise cut_off()
    if not is_ended and (_OPEN_AMOUNT.search(award) if award else may_be_paid):
        raise maybe_cut_off()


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
    is_ended = block.preamble != UNENDED or finish.end() < len(block.text)
    _check_end(award, currency, not place or not entrants or 2 * place <= entrants, is_ended)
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
        bounties=None if price.knockout else 0,
        format="knockout" if price.knockout else None,
        bounty_buy_in=price.bounty_buy_in,
    )


def _count(text: str) -> int | None:
    return int(text.replace(",", "").replace(".", "")) or None


FORMATS = (
    Format(
        "888_summary",
        "888",
        _START,
        _read,
        hand_id=r"Tournament ID: *(\d+)",
        split=_split,
        is_summary=True,
    ),
)
