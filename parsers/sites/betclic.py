"""Betclic's exports, which head each hand with a list of fields and stamp each action with its time."""

import re
from dataclasses import replace

from parsers.game.errors import HandError, quoted
from parsers.game.events import TABLE, Conventions, Event, PrintedPot, RawHand, Uncalled, Verb
from parsers.game.hand import Entry
from parsers.sites.table_notices import LEAVES, TABLE_NOTICES
from parsers.text import games, money, times
from parsers.text.formats import Block, Context
from parsers.text.lines import Layout

# No line returns a bet. It is inside the total and the winnings, unless its owner wins nothing else.
CONVENTIONS = Conventions(Uncalled.EITHER, PrintedPot.EITHER)

_AMOUNT = money.AMOUNT
_SEAT = rf"Seat (\d\d?): (.+) \(({_AMOUNT})(?:, ({_AMOUNT}) bounty)?\)(?: \[([\w +]*)\])?"
_SEATS = re.compile(rf"^ *{_SEAT} *$", re.M)
_STAMP = re.compile(r"^ *\d\d:\d\d:\d\d - ", re.M)
_TIME = re.compile(rf"({times.DATE_TIME})(?: \((\S+)\))?")
_BLINDS = re.compile(rf"({_AMOUNT}) ?/ ?({_AMOUNT})")
_NEEDED = ("Game Mode", "Game Type", "Hand ID", "Date & Time", "Blinds", "Total Pot")


def _entry(fields: dict[str, str]) -> Entry:
    price, mode = fields.get("Buy In", ""), fields["Game Mode"]
    if "Game ID" not in fields or not (price or mode in ("Tournament", "Spin")):
        raise HandError(f"this is neither a cash game nor a numbered tournament: {quoted(mode)}")
    entry = Entry(
        fields["Game ID"],
        fields.get("Game Name"),
        knockout="KO" in fields.get("Tournament Type", ""),
        format="lottery" if mode.startswith("Spin") else None,
    )
    if currency := money.currency(price):
        parts = [money.amount(part) for part in price.split("+")]
        fee = parts.pop() if len(parts) > 1 else 0
        return entry._replace(currency=currency, buy_in=sum(parts), fee=fee)
    return entry._replace(buy_in=0, fee=0) if price == "0" or price.startswith("Free") else entry


def _header(lines: list[str], context: Context) -> RawHand:
    fields = {name: value for name, _, value in (line.partition(": ") for line in lines) if value}
    if missing := next((name for name in _NEEDED if name not in fields), None):
        raise HandError(f'the header has no "{missing}" line')
    time, blinds = _TIME.fullmatch(fields["Date & Time"]), _BLINDS.fullmatch(fields["Blinds"])
    if not time or not blinds:
        raise HandError(
            f"the header is not understood: {quoted(fields['Blinds' if time else 'Date & Time'])}"
        )
    currency = money.currency(fields["Blinds"]) or ("EUR" if "cash" in fields["Game Mode"].lower() else None)
    totals = {Verb.POT: fields["Total Pot"], Verb.FEE: fields.get("Rake", "0")}
    return RawHand(
        "betclic",
        fields["Hand ID"],
        games.game(fields["Game Type"]),
        games.betting(fields["Game Type"]),
        CONVENTIONS,
        currency=currency,
        time=times.moment(time[1], time[2] or ""),
        small_blind=money.amount(blinds[1]),
        big_blind=money.amount(blinds[2]),
        ante=money.amount(fields.get("Ante", "0")),
        table_name=fields.get("Table ID"),
        entry=None if currency else _entry(fields),
        events=[(TABLE, Event(verb, money.amount(text))) for verb, text in totals.items()],
    )


def _read(block: Block, context: Context) -> RawHand:
    raw = LAYOUT.read(block, context)
    for player, (seat, found) in enumerate(zip(raw.seats, _SEATS.finditer(block.text), strict=False)):
        marks = (found[5] or "").split()
        if "BTN" in marks:
            raw.button = seat.number
        if "Hero" in marks:
            raw.hero = player
        if found[4]:
            raw.bounties[seat.number] = money.amount(found[4])
    return raw


_PRIZE = r"(?:,? and (?:wins|won) (?:{prize}(?:(?<=€)|(?<=\.\d\d)| ?EUR)|.*ticket.*{unpriced_prize}))?"
LAYOUT = Layout(
    header=_header,
    seat=_SEAT,
    player=(
        ": Folds{fold}",
        ": Checks{check}",
        ": Calls {call}{all_in}",
        ": Bets {add}{all_in}",
        ": Raises to {total}{all_in}",
        ": Posts Ante {ante}{all_in}",
        ": Posts SB {small_blind}{all_in}",
        ": Posts BB {big_blind}{all_in}",
        r"(?::| mucks) \[{holds}\]",  # the hero's, and those that are shown later
        r" shows \[{show}\](?: \(.*)?",
        r" wins (?:(?:main|\w+ side|side) )?pot of {win}",
        " wins {bounty} for eliminating (?:.* own bounty increases from {amount} to {own_bounty}|.*)",
        " finished 1st{champion}" + _PRIZE,
        " finished {place}(?:st|nd|rd|th)" + _PRIZE,
        ":?" + LEAVES,
    ),
    table=(
        r"\*\*\* FLOP \*\*\* \[{flop}\]",
        r"\*\*\* TURN \*\*\* \[{turn}\]",
        r"\*\*\* RIVER \*\*\* \[{river}\]",
        r"\*\*\* SUMMARY \*\*\*{end}",
        r"\*\*\* .*",
        r".{1,40}: Sits (?:in|out)",
        *TABLE_NOTICES,
    ),
    tidy=lambda text: _STAMP.sub("", text),
)
FORMATS = (
    replace(
        LAYOUT.format("betclic", "betclic", r"\*\*\* HEADER \*\*\*", r"Hand ID: (\w+)"),
        read=_read,
        opens_mid_line=lambda text: "\nSite: " in text[:30],
    ),
)
