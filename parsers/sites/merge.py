"""The Merge network (Carbon Poker and its skins), which writes XML fragments with no root."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from itertools import groupby
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from parsers.game.errors import HandError, UnsupportedGameError, quoted
from parsers.game.events import Conventions, Fees, MostRake, RawHand, Uncalled
from parsers.game.hand import PLAY_MONEY, Entry, Seat
from parsers.sites.merge_rounds import read_rounds
from parsers.sites.unclear_blinds import find_big_blind
from parsers.sites.xml_games import has_gap, is_game, load_fragment, load_game, marked_by, split_games, tag
from parsers.text import games, money, times
from parsers.text.formats import Block, Context, Format

# The server's clock is five hours behind UTC in summer too.
CONVENTIONS = Conventions(
    Uncalled.IN_WINNINGS, fees=Fees.INFERRED_IF_ABSENT, most_rake=MostRake(0.05, 0, cap=5), time_zone="EST"
)
_TOURNAMENT_CONVENTIONS = replace(CONVENTIONS, uncalled=Uncalled.EITHER)

# A mixed game's description does not say which game a hand is; these codes do.
_GAMES = {
    "2": "holdem",
    "4": "holdem",
    "23": "holdem",
    "9": "omaha",
    "25": "omaha",
    "34": "omaha_hilo",
    "35": "omaha_hilo",
    "37": "omaha_hilo",
}
_STAKES = re.compile(rf"({money.AMOUNT})/({money.AMOUNT})")
_ANTE = re.compile(rf"Ante ({money.AMOUNT})")
# What a player types need not be sound XML.
_CHAT = re.compile(r'^[ \t]*<event sequence="\d+" type="CHAT".*/> *$', re.M)
_HEADER = r"""<description(?![\w-])(?:[^<>"']++|"[^"\n]*+"|'[^'\n]*+')*+>?"""
_SEQUENCE = re.compile(r'<event\b[^<>]*? sequence="(\d{1,9})"')
_COMPACT_TIME = re.compile(r"(\d{4})(\d\d)(\d\d)(\d\d)(\d\d)(\d\d)")


def _split(text: str) -> Iterator[Block]:
    blocks = list(split_games(text, _HEADER))
    # A description that no game follows is that of the games before it.
    last = blocks[-1].text if blocks and not is_game(blocks[-1]) else ""
    return (block._replace(preamble=block.preamble or last) for block in blocks if is_game(block))


def _join(blocks: Sequence[Block]) -> str:
    parts = []
    for description, group in groupby(blocks, lambda block: block.preamble):
        parts += [description, *(block.text for block in group)]
    return "".join(f"{part}\n" for part in parts if part)


def _read(block: Block, context: Context) -> RawHand:
    game = load_game(_CHAT.sub("", block.text))
    opening = re.match(_HEADER, block.preamble)
    description = load_fragment(re.sub("/?>$", "/>", opening[0]) if opening else "<description/>")
    title = description.get("type", "")[:200]
    stakes = (game.get("stakes") or description.get("stakes", ""))[:200]
    hand_id, data = game.attrib["id"], game.get("data", "")
    # The date, the table or tournament's name, and its number; a colon parts them in old files.
    _, name, number, *_ = [*data.split("|" if "|" in data else ":"), "", ""]
    name = re.sub(r" \([\d-]+\)$", "", unquote(name[:200]))
    currency = (money.currency(stakes) or "USD") if game.get("realmoney") != "false" else None
    raw = RawHand(
        "merge",
        hand_id,
        _game(title, game),
        games.betting(stakes),
        CONVENTIONS,
        currency=currency,
        time=_time(game),
        table_name=name or None,
        max_seats=int(game.get("seats") or 0) or None,
    )
    if "Tournament" in title or "buyIn" in game.attrib or "-" in number:
        raw.entry = _entry(game, (number or hand_id).partition("-")[0], name, currency)
        raw.table_name, raw.conventions = hand_id.partition("-")[0], _TOURNAMENT_CONVENTIONS
    if level := _STAKES.search(stakes):
        raw.small_blind, raw.big_blind = map(money.amount, level.groups())
        if raw.betting == "fl" and "Blinds" not in stakes:  # these are the bet sizes
            raw.small_blind, raw.big_blind = 0, raw.small_blind
    if ante := _ANTE.search(stakes):
        raw.ante = money.amount(ante[1])
    for table in game.iterfind("players"):
        raw.button = int(table.attrib["dealer"]) if table.get("dealer") else None
        for player in table.iterfind("player"):
            fields = player.attrib
            raw.seats.append(Seat(int(fields["seat"]), fields["nickname"], money.amount(fields["balance"])))
    if not raw.entry and has_gap(_SEQUENCE.findall(block.text)):
        raise HandError("the events' numbers skip one; a line is missing")
    posted = read_rounds(raw, game)
    if raw.entry and not (game.get("version") or description.get("version")):
        _restore_posts(raw, posted)
    raw.big_blind = raw.big_blind or find_big_blind(raw)
    return raw


def _game(title: str, game: Element) -> str:
    code = game.get("multigametype") or game.get("gametype", "")
    if code in _GAMES:
        return _GAMES[code]
    if "multigametype" in game.attrib and game.get("numholecards") == "7":
        raise UnsupportedGameError("stud")
    return games.game(title.removesuffix(" Tournament"))


def _time(game: Element) -> datetime | None:
    """A printed zone wins; then an event's timestamp, which needs none; then the server's clock."""
    text = game.get("starttime", "").strip()
    if zoned := re.fullmatch(rf"({times.DATE_TIME}) (\S+)", text):
        return times.moment(zoned[1], zoned[2])
    stamp = next((event.attrib["timestamp"] for event in game.iterfind("round/event[@timestamp]")), "")
    if re.fullmatch(r"1\d{12}", stamp):
        return datetime.fromtimestamp(int(stamp) // 1000, UTC)
    if compact := _COMPACT_TIME.fullmatch(text):
        return times.moment(" ".join(compact.groups()))
    if text and not re.fullmatch(times.DATE_TIME, text):
        raise HandError(f"{quoted(text)} is not a date and time")
    return times.moment(text) if text else None


def _entry(game: Element, number: str, name: str, currency: str | None) -> Entry:
    entry = Entry(number, name or None, currency or PLAY_MONEY)
    # The fee is never printed, and it is not known whether `buyIn` includes a bounty.
    if game.get("buyIn") and not money.amount(game.get("bounty") or "0"):
        buy_in = money.amount(game.attrib["buyIn"])
        return entry._replace(buy_in=buy_in, fee=None if buy_in else 0)
    return entry._replace(buy_in=0, fee=0) if "freeroll" in name.lower() else entry


def _restore_posts(raw: RawHand, posted: Counter[int]) -> None:
    """Until files carried a version, a tournament's balances were printed after the antes and blinds."""
    raw.seats = [seat._replace(stack=seat.stack + posted[at]) for at, seat in enumerate(raw.seats)]


FORMATS = (
    Format(
        "merge",
        "merge",
        marked_by(tag("description", "type=", "stakes="), tag("game", r"id=.\d+-\d", "starttime=")),
        _read,
        hand_id=r'<game\b[^<>]*? id="([\w-]+)',
        split=_split,
        join=_join,
        opens_mid_line=lambda _: True,
    ),
)
