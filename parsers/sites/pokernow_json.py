"""PokerNow's JSON download. Ids and names are those of its CSV log, so a hand has one key in both."""

import json
import re
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from itertools import pairwise
from typing import Any

from parsers.game import limits
from parsers.game.errors import CutOffError, HandError
from parsers.game.events import RawHand, Verb
from parsers.game.hand import Seat
from parsers.sites.pokernow_table import CONVENTIONS, SITE, Table, find_hero
from parsers.text import games, money
from parsers.text.cards import cards
from parsers.text.documents import load_json
from parsers.text.formats import Block, Context, Format

# The type of each event. Real files have shown all but 1, 4, 5 and 6.
_WAGERS = {
    1: Verb.ANTE,
    2: Verb.BIG_BLIND,
    3: Verb.SMALL_BLIND,
    4: Verb.TOP_UP,
    5: Verb.DEAD,
    6: Verb.STRADDLE,
    7: Verb.CALL,
    8: Verb.TOTAL,
}
_OTHERS = {0: Verb.CHECK, 10: Verb.WIN, 11: Verb.FOLD, 12: Verb.SHOW, 16: Verb.RETURNED}
_BOARD = 9
_STREETS = {1: Verb.FLOP, 2: Verb.TURN, 3: Verb.RIVER}
_MONEY_KEY = re.compile("value|amount|prize|paid|bount|pot", re.I)

# A brace, any plain fields, and then a field that only a hand has.
_HAND = re.compile(
    r'\{(?:\s*+"\w++"\s*+:\s*+(?:"(?:[^"\\]|\\.){0,200}+"|[\w.-]++)\s*+,){0,20}?'
    r'\s*+"(?:handVersion|gameType|dealerSeat|startedAt|players|events)"\s*:'
)
_HERO = re.compile(r'"playerId"\s*:\s*"([\w-]{1,40})"')

Fields = dict[str, Any]


def _split(text: str) -> Iterator[Block]:
    """Cut as text, so that one unsound hand spoils no other. The preamble is the downloader's id."""
    hero = found[1] if (found := _HERO.search(text)) else ""
    line = 1
    for start, end in pairwise([0, *(hand.start() for hand in _HAND.finditer(text)), len(text)]):
        part = text[start:end]
        size = _hand_length(part) if _HAND.match(part) else 0
        if size:
            yield Block(part[:size], line, hero)
        if '"payload"' in part[size:]:  # a hand whose opening is damaged
            rest = part[size:].lstrip(", \t\n")
            yield Block(rest.rstrip(), line + part.count("\n") - rest.count("\n"), hero)
        line += part.count("\n")


def _hand_length(part: str) -> int:
    try:
        return json.JSONDecoder(strict=False).raw_decode(part[: limits.HAND_CHARACTERS])[1]
    except (ValueError, RecursionError):
        return len(part.rstrip(", \t\n"))


def _join(blocks: Sequence[Block]) -> str:
    hero = next((block.preamble for block in blocks), "")
    hands = ",\n".join(block.text for block in blocks)
    return f'{{"playerId": {json.dumps(hero or None)}, "hands": [\n{hands}\n]}}\n'


def _read(block: Block, context: Context) -> RawHand:
    if not _HAND.match(block.text):
        raise HandError("the hand's opening is missing or damaged")
    try:
        hand = load_json(block.text)
    except CutOffError:
        raise CutOffError from None
    words = "No Limit Hold'em" if hand["gameType"] == "th" else str(hand["gameType"])[:60]
    raw = RawHand(
        SITE,
        str(hand["id"]),
        games.game(words),
        games.betting(words),
        CONVENTIONS,
        time=datetime.fromtimestamp(int(hand["startedAt"]) // 1000, UTC),
        small_blind=_chips(hand, hand.get("smallBlind")),
        big_blind=_chips(hand, hand.get("bigBlind")),
        ante=_chips(hand, hand.get("ante")),
        blinds_due=not hand.get("bombPot"),
    )
    for player in hand["players"]:
        name = f"{player['name']} @ {player['id']}"
        raw.seats.append(Seat(int(player["seat"]), name, _chips(hand, player["stack"])))
    raw.button = next((seat.number for seat in raw.seats if seat.number == hand.get("dealerSeat")), None)
    raw.hero = find_hero(raw, [block.preamble], context)
    table = Table(raw)
    for at, player in enumerate(hand["players"]):
        if held := _cards(player.get("hand")):
            table.add(at, Verb.DEALT if at == raw.hero else Verb.HOLDS, cards=held)
        if player["id"] == block.preamble and hand.get("playerNet") is not None:
            table.add(at, Verb.FINAL_STACK, _chips(hand, player["stack"] + hand["playerNet"]))
    _read_events(table, hand)
    return raw


def _chips(hand: Fields, value: Any) -> int:
    return money.exact(value or 0) // (100 if hand["cents"] else 1)


def _cards(faces: list[str | None] | None) -> str:
    return cards(" ".join(filter(None, faces or ())))


def _read_events(table: Table, hand: Fields) -> None:
    seats = {seat.number: at for at, seat in enumerate(table.raw.seats)}
    bombing = not table.raw.blinds_due
    for event in [each["payload"] for each in hand["events"]]:
        kind, chips = event["type"], _chips(hand, event.get("value"))
        # All that goes into a bomb pot before the flop is forced, whatever its type.
        verb = _OTHERS.get(kind) or (Verb.ANTE if bombing and chips else _WAGERS.get(kind))
        if kind == _BOARD and int(event.get("run") or 1) > 1:
            table.second_board += _cards(event["cards"])
        elif kind == _BOARD:
            table.deal(_STREETS[event["turn"]], _cards(event["cards"]))
            bombing = False
        elif verb is None:
            if any(value and _MONEY_KEY.search(key) for key, value in event.items()):
                raise HandError(f"an event of type {str(kind)[:10]} is not understood, and may move chips")
        elif (player := seats.get(event["seat"])) is None:
            raise HandError("someone who is not seated takes part")
        elif kind in _OTHERS:
            table.add(player, verb, chips)
            if shown := _cards(event.get("cards")):
                table.add(player, Verb.SHOW, cards=shown)
        else:
            table.wager(player, verb, chips)
    table.finish()


FORMATS = (
    Format(
        "pokernow_json",
        SITE,
        r'"(?:handVersion|straddleSeat|sevenDeuceBounty)"\s*:',
        _read,
        hand_id=r'"id"\s*:\s*"(\w+)"\s*,\s*"(?:handVersion|number)"',
        split=_split,
        join=_join,
        opens_mid_line=lambda _: True,
    ),
)
