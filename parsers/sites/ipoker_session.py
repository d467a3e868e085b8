"""The header of an iPoker session: its game and stakes, and its tournament's cost and result."""

import re
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from parsers.game.errors import HandError
from parsers.game.events import Conventions, Fees, MostRake, Uncalled
from parsers.game.hand import PLAY_MONEY, Entry, TournamentSummary
from parsers.sites.xml_games import load_fragment
from parsers.text import games, money, times
from parsers.text.formats import Context

SITE = "ipoker"
TIME_ZONE = "UTC"

_STAKES = re.compile(rf"(?:[A-Z]{{3}})?({money.AMOUNT})[^\d/]{{0,5}}/\D{{0,5}}({money.AMOUNT})")
_BETTING = {"SL": "nl", "LZ": "nl", "БЛ": "nl", "LP": "pl", "ПЛ": "pl", "L": "fl", "Л": "fl"}
_MOST_RAKE = MostRake(0.07, 0.02, cap=6)  # the French skins pass on a tax, with or without a flop
_PLAY = re.compile("fun|play|free|demo", re.I)
_TABLE_NUMBER = re.compile(r"(?:, |\(#)(\d{5,})")
_POINTS = re.compile(r"pts|point|punt|punkt|[FS]PP|PB", re.I)
_MONTHS = (
    "jan|ene|gen|янв",
    "f[eé][bv]|фев",
    "m[aä]r|mrz|mrt|мар",
    "a[pbv]r|апр",
    "ma[yijg]|mei|ма[йя]",
    "jun|juin|giu|июн",
    "jul|juil|lug|июл",
    "aug|ago|ao[uû]|авг",
    "se[pt]|сен",
    "o[cktu]t|окт",
    "nov|ноя",
    "d[eéi][cz]|дек",
)


class Session(NamedTuple):
    fields: dict[str, str]
    game_words: str
    betting: str | None
    currency: str | None
    small_blind: int
    big_blind: int
    conventions: Conventions
    entry: Entry | None


@lru_cache(maxsize=64)
def read_session(header: str) -> Session:
    if not header:
        raise HandError("the session header above the hand is missing")
    root = load_fragment(header.partition("</session>")[0] + "</session>")
    fields = {child.tag: "".join(child.itertext()).strip() for child in root.iterfind("general/*")}
    title = fields.get("gametype", "")[:200]
    stakes = list(_STAKES.finditer(title))
    words = title[: stakes[0].start()] if stakes else title
    codes = [_BETTING[word] for word in words.split() if word in _BETTING]
    betting = codes[0] if codes else games.betting(title)
    small, big = map(money.amount, stakes[-1].groups()) if stakes else (0, 0)
    if betting == "fl":  # the title gives the bet sizes
        small, big = 0, small
    # `currency` is that of the player's account, which need not be the table's.
    currency = fields.get("tablecurrency") or money.currency(title) or fields.get("currency")
    if _PLAY.match(fields.get("mode", "")) or _PLAY.match(currency or ""):
        currency = None
    named = any(fields.get(tag) for tag in ("tournamentcode", "tournamentname", "buyin"))
    is_tournament = named or not (stakes or fields.get("tablecurrency"))
    entry = _entry(fields, root.get("sessioncode", "")) if is_tournament else None
    uncalled = Uncalled.EITHER if entry or _returns_bets(fields) else Uncalled.IN_WINNINGS
    conventions = Conventions(
        uncalled, fees=Fees.INFERRED_IF_ABSENT, most_rake=_MOST_RAKE, time_zone=TIME_ZONE
    )
    return Session(fields, words, betting, currency, small, big, conventions, entry)


def _returns_bets(fields: dict[str, str]) -> bool:
    """Older clients count an uncalled bet as won. Amounts alone cannot tell, if it is less than the rake."""
    if "uncalled_bet_enabled" in fields:
        return fields["uncalled_bet_enabled"].lower() in ("true", "1")
    major = fields.get("client_version", "").partition(".")[0]
    return major.isdecimal() and int(major) >= 20


def _sums(text: str) -> list[int]:
    """The parts of a price such as `$5+$0.50`; none if it is in words or loyalty points."""
    found = [re.search(money.AMOUNT, part) for part in text[:200].split("+")]
    if _POINTS.search(text) and not money.currency(text):
        return []
    return [money.amount(part[0]) for part in found if part]


def _plain_sum(text: str) -> int | None:
    """None for anything but one amount: a ticket's name may hold a number that is not its worth."""
    found = re.fullmatch(rf"(?:[A-Z]{{3}} ?)?({money.AMOUNT})(?: ?[A-Z]{{3}})?", text)
    return money.amount(found[1]) if found and not _POINTS.search(text) else None


def _entry(fields: dict[str, str], session_code: str) -> Entry:
    number = _TABLE_NUMBER.search(fields.get("tablename", ""))
    tournament_id = fields.get("tournamentcode") or (number[1] if number else session_code)
    if not tournament_id:
        raise HandError("the session is a tournament, but does not say which")
    price, total = fields.get("buyin", ""), fields.get("totalbuyin", "")
    if "+" in total and "+" not in price:
        price = total
    elif _plain_sum(price) is None and not ("+" in price and _sums(price)):
        price = total if _plain_sum(total) is not None else ""
    currency = fields.get("tournamentcurrency") or money.currency(price) or fields.get("currency")
    if _PLAY.match(fields.get("mode", "")):
        currency = PLAY_MONEY
    entry = Entry(tournament_id, fields.get("tournamentname") or None, currency or None)
    parts = _sums(price)
    if not parts:
        return entry
    # With a bounty or a jackpot there are three parts in no fixed order, of which the fee is the least.
    paid = [part for part in parts if part]
    fee = parts[1] if len(parts) == 2 else min(paid) if len(paid) > 1 else 0
    return entry._replace(buy_in=sum(parts) - fee, fee=fee)


def place(session: Session) -> int | None:
    text = session.fields.get("place", "")
    return (int(text) or None) if session.entry and text.isdecimal() and len(text) < 9 else None


def read_result(session: Session, context: Context) -> TournamentSummary:
    entry, fields = session.entry, session.fields
    if entry is None:
        raise HandError("the session holds no hands")
    won = fields.get("win", "")
    prize = _plain_sum(won) if money.currency(won) in (None, entry.currency) else None
    if not prize and fields.get("gamecount") == "0":
        prize = None  # converters leave every total at zero
    total, rebuys = _plain_sum(fields.get("totalbuyin", "")), None
    if total is not None and entry.buy_in is not None and total >= entry.buy_in + (entry.fee or 0):
        rebuys = total - entry.buy_in - (entry.fee or 0)
    return TournamentSummary(
        SITE,
        entry.tournament_id,
        entry.name,
        player=fields.get("nickname") or None,
        started_at=context.timestamp(moment(fields.get("startdate", "")), SITE, TIME_ZONE),
        currency=entry.currency,
        buy_in=entry.buy_in,
        fee=entry.fee,
        rebuy_cost=rebuys,
        place=place(session),
        prize=prize,
        bounties=0,  # `win` leaves them out, and the hands in the same file give them
    )


def moment(text: str) -> datetime | None:
    """Read a date in the style of the client's locale."""
    text = text.strip()[:60]
    if not re.search(r"\d", text):
        return None
    if name := re.match(r"\d\d?[-. ]+([^\W\d]+)", text):
        months = [n for n, month in enumerate(_MONTHS, 1) if re.match(month, name[1], re.I)]
        text = text.replace(name[1], str(months[0]), 1) if months else name[1]
    half = re.search(r"([AP])M$", text, re.I)
    if half and not name:  # a twelve-hour clock goes with the month first
        text = re.sub(r"^(\d\d?)/(\d\d?)/", r"\2/\1/", text)
    time = times.moment(text)
    return time.replace(hour=time.hour % 12 + 12 * (half[1] in "Pp")) if half else time
