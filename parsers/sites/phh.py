"""Poker Hand History (PHH), the TOML format of research data sets; a `.phhs` file holds many."""

from dataclasses import replace
from datetime import datetime, time
from typing import Any

from parsers.game import limits
from parsers.game.chips import UNKNOWN_STACK
from parsers.game.errors import CutOffError, HandError, UnsupportedGameError
from parsers.game.events import Conventions, Fees, RawHand, Uncalled
from parsers.game.hand import Entry, Seat
from parsers.game.keys import digest
from parsers.sites import phh_tables
from parsers.sites.phh_play import add_actions, add_posts
from parsers.sites.phh_results import add_results
from parsers.text import clocks, money, times
from parsers.text.documents import load_toml
from parsers.text.formats import Block, Context, Format

CONVENTIONS = Conventions(
    Uncalled.EITHER, fees=Fees.INFERRED_IF_ABSENT, seats_listed_clockwise=True, time_zone=clocks.OWN
)

_GAMES = {"T": "holdem", "S": "shortdeck", "O": "omaha", "O/8": "omaha_hilo"}
_BETTING = {"N": "nl", "P": "pl", "F": "fl"}
_UNTRACKED = {"7S": "stud", "7S/8": "stud", "R": "razz", "2L1D": "draw", "2L3D": "draw", "B": "badugi"}

Fields = dict[str, Any]


def _read(block: Block, context: Context) -> RawHand:
    try:
        hand = load_toml(block.text.partition("\n")[2] if block.text.startswith("[") else block.text)
    except CutOffError:
        raise CutOffError from None
    if not {"variant", "starting_stacks", "actions"} <= hand.keys():
        raise CutOffError
    variant = str(hand["variant"])
    if variant[:1] not in _BETTING or variant[1:] not in _GAMES:
        raise UnsupportedGameError(_UNTRACKED.get(variant[1:], f"variant {variant[:20]}"))
    if "finishing_stacks" not in hand and not {"antes", "blinds_or_straddles"} <= hand.keys():
        raise HandError("the antes or the blinds are not given")
    actions = [words for action in hand["actions"] if (words := action.partition("#")[0].split())]
    seats = _seats(hand)
    currency = str(hand.get("currency", ""))[:10].upper() or money.currency(hand.get("currency_symbol", ""))
    raw = RawHand(
        "phh",
        _hand_id(hand, actions, seats),
        _GAMES[variant[1:]],
        _BETTING[variant[0]],
        replace(CONVENTIONS, dead_antes=not hand.get("ante_trimming_status")),
        currency=currency,
        time=_time(hand),
        table_name=str(hand.get("table", "")) or None,
        max_seats=max(0, int(hand.get("seat_count", 0))) or None,
        button=seats[-1].number,
        anonymous=not any(seat.name for seat in seats),
        seats=seats,
        blinds_due=False,  # a call matches what was posted, be that less than a big blind or nothing
    )
    _name_the_nameless(raw)
    if "level" in hand:  # only tournaments have levels
        event = str(hand.get("event", ""))[: limits.FIELD_CHARACTERS]
        raw.entry = Entry(event or "unnamed", event or None)
    add_posts(raw, _amounts(hand, "antes"), _by_player(hand, "blinds_or_straddles", [0] * len(seats)))
    raw.big_blind = raw.big_blind or money.exact(hand.get("min_bet") or hand.get("small_bet") or 0)
    mucked = add_actions(raw, actions)
    finishing = _stacks(hand, "finishing_stacks") if "finishing_stacks" in hand else None
    add_results(raw, finishing, _amounts(hand, "winnings") if "winnings" in hand else None, mucked)
    return raw


def _by_player(hand: Fields, key: str, default: list[Any]) -> list[Any]:
    values = hand.get(key, default)
    if not isinstance(values, list) or len(values) != len(hand["starting_stacks"]):
        raise HandError(f"{key} does not give one value for each player")
    return values


def _amounts(hand: Fields, key: str) -> list[int]:
    return [money.exact(value) for value in _by_player(hand, key, [0] * len(hand["starting_stacks"]))]


def _stacks(hand: Fields, key: str) -> list[int]:
    stacks = _by_player(hand, key, [])
    return [UNKNOWN_STACK if str(stack) == "Infinity" else money.exact(stack) for stack in stacks]


def _seats(hand: Fields) -> list[Seat]:
    order = list(range(1, len(hand["starting_stacks"]) + 1))
    if not 2 <= len(order) <= limits.SEATS:
        raise HandError(f"a hand needs from 2 to {limits.SEATS} players")
    numbers = [int(number) for number in _by_player(hand, "seats", order)]
    if not all(0 <= number < 1000 for number in numbers):
        raise HandError("a seat number is out of range")
    names = _by_player(hand, "players", [""] * len(order))
    return list(map(Seat, numbers, map(str, names), _stacks(hand, "starting_stacks")))


def _name_the_nameless(raw: RawHand) -> None:
    """Among named players they carry the hand's id, so that no two hands pool them into a false player."""
    nameless = [at for at, seat in enumerate(raw.seats) if not seat.name]
    if len(nameless) > 1:  # a lone one stays as it is, since stored keys hold the empty name
        mark = "" if raw.anonymous else f" {raw.hand_id}"
        for at in nameless:
            raw.seats[at] = raw.seats[at]._replace(name=f"p{at + 1}{mark}")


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


FORMATS = (
    Format(
        "phh",
        "phh",
        phh_tables.START,
        _read,
        hand_id=r"""(?m)^hand *= *['"]?([\w-]+)""",
        split=phh_tables.split,
    ),
)
