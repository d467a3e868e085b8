"""Poker Hand History (PHH), the TOML format of research data sets; a `.phhs` file holds many."""

import re
from collections.abc import Iterator
from datetime import datetime, time
from itertools import pairwise
from typing import Any

from parsers.game import limits
from parsers.game.errors import CutOffError, HandError, UnsupportedGameError, quoted
from parsers.game.events import TABLE, Conventions, Event, Fees, RawHand, Uncalled, Verb
from parsers.game.hand import Entry, Seat
from parsers.game.keys import digest
from parsers.sites.phh_results import add_results
from parsers.text import money, times
from parsers.text.cards import cards
from parsers.text.documents import load_toml
from parsers.text.formats import Block, Context, Format

CONVENTIONS = Conventions(Uncalled.EITHER, fees=Fees.INFERRED_IF_ABSENT, seats_listed_clockwise=True)

_GAMES = {"T": "holdem", "S": "shortdeck", "O": "omaha", "O/8": "omaha_hilo"}
_BETTING = {"N": "nl", "P": "pl", "F": "fl"}
_UNTRACKED = {"7S": "stud", "7S/8": "stud", "R": "razz", "2L1D": "draw", "2L3D": "draw", "B": "badugi"}
_STREETS = {6: Verb.FLOP, 8: Verb.TURN, 10: Verb.RIVER}
_START = r"""variant[ \t]*=[ \t]*['"][A-Z][A-Z\d/]{1,5}['"]"""
_KEY = re.compile(r"^[ \t]{0,16}(\w+)[ \t]*=", re.M)
_HAND_TABLE = re.compile(r"\[\d*(?:\]|$)")
_CUT = "# cut off"

Fields = dict[str, Any]


def _split(text: str) -> Iterator[Block]:
    """A table at a time, so that one unsound hand does not spoil the document."""
    edges = [*(table.start() for table in re.finditer(r"^\[", text, re.M)), len(text)]
    if untitled := _KEY.search(text, 0, edges[0]):
        edges.insert(0, untitled.start())
    line, before = 1 + text.count("\n", 0, edges[0]), list[str]()
    for start, end in pairwise(edges):
        part = text[start:end].rstrip()
        keys = _KEY.findall(part)
        if "variant" in keys or _HAND_TABLE.match(part):
            # TOML cut between two fields is still sound, but then the last hand stops short of the others.
            lacks = set(before[len(keys) :]) if end == len(text) and before[: len(keys)] == keys else set()
            yield Block(part, line, _CUT if lacks & {"players", "winnings"} else "")
            before = keys
        line += text.count("\n", start, end)


def _read(block: Block, context: Context) -> RawHand:
    try:
        hand = load_toml(block.text.partition("\n")[2] if block.text.startswith("[") else block.text)
    except CutOffError:
        raise CutOffError from None
    if block.preamble == _CUT or not {"variant", "starting_stacks", "actions"} <= hand.keys():
        raise CutOffError
    variant = str(hand["variant"])
    if variant[:1] not in _BETTING or variant[1:] not in _GAMES:
        raise UnsupportedGameError(_UNTRACKED.get(variant[1:], f"variant {variant[:20]}"))
    actions = [words for action in hand["actions"] if (words := action.partition("#")[0].split())]
    seats = _seats(hand)
    currency = str(hand.get("currency", ""))[:10].upper() or money.currency(hand.get("currency_symbol", ""))
    raw = RawHand(
        "phh",
        _hand_id(hand, actions, seats),
        _GAMES[variant[1:]],
        _BETTING[variant[0]],
        CONVENTIONS,
        currency=currency,
        time=_time(hand),
        table_name=str(hand.get("table", "")) or None,
        max_seats=max(0, int(hand.get("seat_count", 0))) or None,
        button=seats[-1].number,
        anonymous="players" not in hand,
        seats=seats,
    )
    if "level" in hand:  # only tournaments have levels
        event = str(hand.get("event", ""))[: limits.FIELD_CHARACTERS]
        raw.entry = Entry(event or "unnamed", event or None)
    _post(raw, hand)
    mucked = _act(raw, actions)
    finishing, winnings = (
        _amounts(hand, key) if key in hand else None for key in ("finishing_stacks", "winnings")
    )
    add_results(raw, finishing, winnings, mucked)
    return raw


def _by_player(hand: Fields, key: str, default: list[Any]) -> list[Any]:
    values = hand.get(key, default)
    if not isinstance(values, list) or len(values) != len(hand["starting_stacks"]):
        raise HandError(f"{key} does not give one value for each player")
    return values


def _amounts(hand: Fields, key: str) -> list[int]:
    return [money.exact(value) for value in _by_player(hand, key, [0] * len(hand["starting_stacks"]))]


def _seats(hand: Fields) -> list[Seat]:
    order = list(range(1, len(hand["starting_stacks"]) + 1))
    if not 2 <= len(order) <= limits.SEATS:
        raise HandError(f"a hand needs from 2 to {limits.SEATS} players")
    if any(str(stack) == "Infinity" for stack in hand["starting_stacks"]):
        raise HandError("the players' stacks are not known")
    numbers = [int(number) for number in _by_player(hand, "seats", order)]
    if not all(0 <= number < 1000 for number in numbers):
        raise HandError("a seat number is out of range")
    names = _by_player(hand, "players", [f"p{n}" for n in order])
    return list(map(Seat, numbers, map(str, names), _amounts(hand, "starting_stacks")))


def _hand_id(hand: Fields, actions: list[list[str]], seats: list[Seat]) -> str:
    """Data sets reuse hand numbers, with the same players and stacks, so the play is part of the id."""
    told = [str(hand.get(key, "")) for key in ("variant", "year", "month", "day", "time")]
    told += [*(str(seat.stack) for seat in seats), *map(" ".join, actions)]
    mark = f"{digest('|'.join(told).encode('ascii', 'ignore')):016x}"[-12:]
    return f"{hand['hand']}-{mark}" if "hand" in hand else mark


def _time(hand: Fields) -> datetime | None:
    if not {"year", "month", "day"} <= hand.keys():
        return None
    clock = hand.get("time", time())
    label = str(hand.get("time_zone") or hand.get("time_zone_abbreviation") or "")[:60]
    try:
        day = datetime(hand["year"], hand["month"], hand["day"])
        clock = time.fromisoformat(clock) if isinstance(clock, str) else clock
        return datetime.combine(day, clock, times.zone(label))
    except (ValueError, TypeError):
        raise HandError("the date or time is not a real one") from None


def _post(raw: RawHand, hand: Fields) -> None:
    antes = _amounts(hand, "antes")
    signed = _by_player(hand, "blinds_or_straddles", [0] * len(antes))
    blinds = [money.exact(abs(blind)) for blind in signed]
    order = [1, 0] if len(antes) == 2 else list(range(len(antes)))  # heads-up, the button posts first
    behind = [seat.stack for seat in raw.seats]

    def post(player: int, verb: Verb, chips: int) -> None:
        if chips := min(chips, behind[player]):
            behind[player] -= chips
            raw.events.append((player, Event(verb, chips)))

    for player, ante in zip(order, antes, strict=True):
        post(player, Verb.ANTE, ante)
    # A negative blind is a newcomer's post, which has no bearing on the order of play.
    due = [at for at, blind in enumerate(signed) if blind > 0]
    verbs = {0: Verb.SMALL_BLIND, 1: Verb.BIG_BLIND}
    if len(due) == 1:
        verbs = {due[0]: Verb.BUTTON_BLIND if order[due[0]] == len(order) - 1 else Verb.BIG_BLIND}
    raw.ante = max(antes)
    raw.small_blind = blinds[0] if len(due) > 1 else 0
    raw.big_blind = blinds[max(verbs)] or money.exact(hand.get("min_bet") or hand.get("small_bet") or 0)
    for at, player in enumerate(order):
        straddles = at in due and blinds[at] > raw.big_blind
        post(player, verbs.get(at, Verb.STRADDLE if straddles else Verb.POST), blinds[at])


def _act(raw: RawHand, actions: list[list[str]]) -> set[int]:
    """Add the actions to the raw hand, and give those who muck."""
    players = {f"p{index + 1}": index for index in range(len(raw.seats))}
    events, board, dealt, mucked = raw.events, "", dict[str, str](), set()
    for words in actions:
        match words:
            case ["d", "dh", name, faces] if name in players:
                dealt[name] = dealt.get(name, "") + cards(faces)
                events.append((players[name], Event(Verb.DEALT, cards=dealt[name])))
            case ["d", "db", faces]:
                seen, board = len(board), board + cards(faces)
                if len(board) > 10:
                    raise HandError("more than five board cards are dealt")
                reached = [size for size in _STREETS if seen < size <= len(board)]
                events += [(TABLE, Event(_STREETS[size], cards=board[:size])) for size in reached]
            case [name, "f" | "cc" as verb] if name in players:
                events.append((players[name], Event(Verb.FOLD if verb == "f" else Verb.MATCH)))
            case [name, "cbr", total] if name in players:
                events.append((players[name], Event(Verb.TOTAL, money.exact(total))))
            case [name, "sm"] if name in players:
                mucked.add(players[name])
            case [name, "sm", faces] if name in players:
                shown = dealt.get(name, "") if faces == "-" else cards(faces)
                events.append((players[name], Event(Verb.SHOW, cards=shown)))
            case _:
                raise HandError(f"the action {quoted(' '.join(words))} is not understood")
    return mucked


FORMATS = (Format("phh", "phh", _START, _read, hand_id=r"""(?m)^hand *= *['"]?([\w-]+)""", split=_split),)
