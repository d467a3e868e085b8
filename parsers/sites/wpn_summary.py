"""The Winning Poker Network's `.ots` summaries: JSON, written as each of the hero's entries ends.

They list every entrant and never say which is the hero, and the price is only in the file's name.
"""

import re
from datetime import datetime
from typing import Any

from parsers.game.errors import HandError
from parsers.game.hand import PLAY_MONEY, TournamentSummary
from parsers.sites.summary_blocks import whole_prizes
from parsers.text import money
from parsers.text.documents import load_json
from parsers.text.formats import Block, Context, Format

_START = r'\{(?=[^{}]{0,2000}"WinningPokerNetwork")(?=[^{}]{0,2000}"tournament_finishes_and_winnings")'
_PART = r"\$?\d[\d,]{0,12}(?:\.\d+)?"
_PRICE = re.compile(rf"(?<![\w.,$]){_PART}(?: ?\+ ?{_PART}){{1,2}}(?=(?: \(\d+\))?\.ots$)", re.I)


def _split(text: str) -> list[Block]:
    found = re.search(_START, text)
    at = found.start() if found else 0
    return [Block(text[at:].rstrip(), 1 + text.count("\n", 0, at))]


def _price(file_name: str) -> tuple[int | None, int | None]:
    found = _PRICE.search(file_name.replace("{FULLSTOP}", "."))
    if not found:
        return None, None
    *parts, fee = map(money.amount, found[0].split("+"))
    return sum(parts), fee


def _count(value: Any) -> int | None:
    return value if type(value) is int and value > 0 else None


def _total(rows: list[Any], key: str) -> int | None:
    values = [row.get(key) for row in rows]
    return None if None in values else sum(map(money.exact, values))


def _read(block: Block, context: Context) -> TournamentSummary:
    data = load_json(block.text)
    number = re.fullmatch(r"(?:T#)?(\d+)", str(data.get("tournament_number")))
    if not number:
        raise HandError("the summary has no tournament number")
    started, code = data.get("start_date_utc"), str(data.get("currency") or "").upper()
    time = datetime.fromisoformat(started.removesuffix("Z").removesuffix("+00:00") + "Z") if started else None
    buy_in, fee = _price(context.file_name)
    summary = TournamentSummary(
        "wpn",
        number[1],
        started_at=context.timestamp(time, "wpn"),
        currency=PLAY_MONEY if code.startswith(("PLAY", "PM")) else money.currency(code),
        buy_in=buy_in,
        fee=fee,
        entrants=_count(data.get("player_count")),
        bounties=0,
        of_one_entry=True,
    )
    finishers = data["tournament_finishes_and_winnings"]
    if len(finishers) == summary.entrants and all(_count(row.get("finish_position")) for row in finishers):
        listed = [(_total([row], "prize") or 0) + (_total([row], "ticket_value") or 0) for row in finishers]
        pool = _total([data], "prize_pool")
        summary = summary._replace(prize_pool=pool, prizes=whole_prizes(listed, pool))
    heroes = context.heroes.get("wpn", ())
    rows = [row for row in finishers if row["player_name"] in heroes]
    if len({row["player_name"] for row in rows}) != 1:
        return summary
    summary = summary._replace(player=rows[0]["player_name"], re_entries=len(rows) - 1)
    places = [_count(row.get("finish_position")) for row in rows]
    if None in places:
        return summary
    place, prize, ticket = min(filter(None, places)), _total(rows, "prize"), _total(rows, "ticket_value")
    if place == 1 and not prize and not ticket:  # leading the list, not yet paid
        return summary
    return summary._replace(place=place, prize=prize, ticket=ticket)


FORMATS = (Format("wpn.summary", "wpn", _START, _read, r'"T#(\d+)"', _split, is_summary=True),)
