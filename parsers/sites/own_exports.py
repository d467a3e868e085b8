"""What our exports add to a hand where their format has no way to say it, and how it is read back.

Other programs pass over it. With it, an export is the same hand as its original, and is not counted twice.
"""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Annotated, Any, TypeVar

import msgspec

from parsers.game import limits
from parsers.game.chips import UNKNOWN_STACK
from parsers.game.errors import HandError
from parsers.game.events import TABLE, Event, RawHand, Verb
from parsers.game.hand import Entry, Outcome
from parsers.text.cards import cards
from parsers.text.documents import load_json

KEY = "hand_history_tracker"
CHAT = f"{KEY} [observer] said, "
_CHAT_LINE = re.compile(rf'\n{re.escape(CHAT)}"(.*)"\s+\*\*\* SUMMARY')
_BLINDS = (Verb.SMALL_BLIND, Verb.BIG_BLIND, Verb.BUTTON_BLIND)
_BETS = (*_BLINDS, Verb.ANTE, Verb.POST, Verb.STRADDLE, Verb.CHECK, Verb.CALL, Verb.ADD, Verb.TOTAL)
_OUTCOMES = (Verb.FINISHED, Verb.PLACE, Verb.CHAMPION, Verb.PRIZE, Verb.UNPRICED_PRIZE, Verb.BOUNTY)
_PAYMENTS = (Verb.RETURNED, Verb.WIN, Verb.SUMMARY_WIN, Verb.POT)

_T = TypeVar("_T")
Chips = Annotated[int, msgspec.Meta(ge=0)]
Player = Annotated[int, msgspec.Meta(ge=0, lt=limits.SEATS)]  # from 0, in the order that they are listed


class Extras(msgspec.Struct, omit_defaults=True):
    """Amounts are in 1/10,000. Files hold these names, so they can never change."""

    site: Annotated[str, msgspec.Meta(pattern=r"^\w{1,40}\Z")] | None = None
    hand_id: str | None = None
    currency: str | None = None
    undated: bool = False
    short_deck: bool = False
    anonymous: bool = False
    table_name: str | None = None  # empty for none
    no_table_size: bool = False
    board_hidden: bool = False
    no_blinds: bool = False
    dead_antes: bool = False
    hero: Player | None = None
    seats: list[int] = []  # as the room printed them
    names: list[str] = []
    unknown_stacks: list[Player] = []
    dealt: dict[Player, str] = {}
    held: dict[Player, str] = {}
    unshown: list[Player] = []  # winners, whom the export has show their cards
    more_boards: list[str] = []
    both_blinds: list[Player] = []  # the room printed the dead and the live part as one post
    live_posts: list[Player] = []  # written as a big blind
    dead_posts: list[Player] = []  # written as a small blind
    forfeits: list[Player] = []
    silent_folds: list[Player] = []
    protected: list[Player] = []  # stayed in after a disconnection, with chips behind
    left: list[Player] = []
    jackpot: Chips = 0  # written as part of the rake
    walk: tuple[Chips, Chips] | None = None  # returned and won, where the room returned the whole blind
    entry: dict[str, Any] | None = None
    outcome: dict[str, Any] | None = None
    stand_ins: dict[str, Any] = {}  # fields that the format requires, and whose true values are not known


def read(fields: object) -> Extras:
    return _checked(fields, Extras)


def restore_from_chat(raw: RawHand, text: str) -> None:
    if KEY in text and (found := _CHAT_LINE.search(text)):
        restore(raw, read(load_json(found[1])))


def restore(raw: RawHand, extras: Extras) -> None:
    raw.site, raw.hand_id = extras.site or raw.site, extras.hand_id or raw.hand_id
    raw.game = "shortdeck" if extras.short_deck else raw.game
    raw.currency = extras.currency or raw.currency
    raw.time = None if extras.undated else raw.time
    raw.table_name = raw.table_name if extras.table_name is None else extras.table_name or None
    raw.max_seats = None if extras.no_table_size else raw.max_seats
    raw.anonymous |= extras.anonymous
    raw.blinds_due &= not extras.no_blinds
    raw.board_hidden |= extras.board_hidden
    raw.conventions = replace(
        raw.conventions, dead_antes=extras.dead_antes, silent_folds=bool(extras.silent_folds)
    )
    _restore_players(raw, extras)
    _restore_play(raw, extras)
    if raw.entry and extras.entry:
        stated: dict[str, Any] = {"format": raw.entry.format, "speed": raw.entry.speed}
        raw.entry = _checked(list(Entry(**stated | extras.entry)), Entry)
    if extras.outcome and raw.hero is not None:
        _restore_outcome(raw, raw.hero, _checked(list(Outcome(**extras.outcome)), Outcome))


def restore_seats(raw: RawHand, printed: Sequence[int]) -> None:
    """An export may number the seats afresh, and the room's numbers are part of what identifies a hand."""
    numbers = {seat.number: number for seat, number in zip(raw.seats, printed, strict=True)}
    if any(seat != number for seat, number in numbers.items()):
        raw.seats = [seat._replace(number=numbers[seat.number]) for seat in raw.seats]
        raw.bounties = {numbers[seat]: bounty for seat, bounty in raw.bounties.items()}
        raw.button = numbers.get(raw.button or 0)
        raw.conventions = replace(raw.conventions, seats_listed_clockwise=True)


def _checked(value: object, kind: type[_T]) -> _T:
    try:
        return msgspec.convert(value, kind, str_keys=True)
    except msgspec.ValidationError as error:
        raise HandError(f"what the export added to the hand is damaged: {error}"[:200]) from None


def _restore_players(raw: RawHand, extras: Extras) -> None:
    named = (extras.hero or 0, *extras.dealt, *extras.held, *extras.left, *extras.unknown_stacks)
    if max(named) >= len(raw.seats):
        raise HandError("someone who is not seated takes part")
    if extras.seats:
        restore_seats(raw, extras.seats)
    if extras.names:
        raw.seats = [seat._replace(name=name) for seat, name in zip(raw.seats, extras.names, strict=True)]
    for player in extras.unknown_stacks:
        raw.seats[player] = raw.seats[player]._replace(stack=UNKNOWN_STACK)
    raw.hero = raw.hero if extras.hero is None else extras.hero
    raw.events += [(player, Event(Verb.DEALT, cards=cards(held))) for player, held in extras.dealt.items()]
    raw.events += [(player, Event(Verb.HOLDS, cards=cards(held))) for player, held in extras.held.items()]
    raw.events += [(player, Event(Verb.LEAVE)) for player in extras.left]


def _restore_play(raw: RawHand, extras: Extras) -> None:
    events = raw.events

    def last(verbs: Collection[Verb], player: int | None = None) -> int:
        return max(
            at for at, (who, event) in enumerate(events) if event.verb in verbs and player in (who, None)
        )

    events += [(TABLE, Event(Verb.OTHER_BOARD, cards=cards(board))) for board in extras.more_boards]
    for player in extras.both_blinds:
        dead = events.pop(at := last([Verb.DEAD], player))[1]
        events[at] = player, Event(Verb.BOTH_BLINDS, dead.amount + events[at][1].amount)
    for players, written, meant in (
        (extras.live_posts, Verb.BIG_BLIND, Verb.POST),
        (extras.dead_posts, Verb.SMALL_BLIND, Verb.DEAD),
        (extras.forfeits, Verb.FOLD, Verb.FORFEIT),
    ):
        for player in players:
            at = last([written], player)
            events[at] = player, events[at][1]._replace(verb=meant)
    for at, (player, event) in enumerate(events):
        if event.verb is Verb.SHOW and player in extras.unshown:
            events[at] = player, event._replace(verb=Verb.HOLDS)
    for player in extras.silent_folds:
        del events[last([Verb.FOLD], player)]
    for player in extras.protected:
        events.insert(last(_BETS, player) + 1, (player, Event(Verb.CAPPED)))
    if extras.jackpot:
        events += [(TABLE, Event(Verb.FEE, -extras.jackpot)), (TABLE, Event(Verb.JACKPOT, extras.jackpot))]
    if extras.walk:
        winner, (returned, won) = events[last([Verb.WIN])][0], extras.walk
        raw.events = [pair for pair in events if pair[1].verb not in _PAYMENTS]
        raw.events += [(winner, Event(Verb.RETURNED, returned)), (winner, Event(Verb.WIN, won))]


def _restore_outcome(raw: RawHand, hero: int, outcome: Outcome) -> None:
    told = [
        (Verb.FINISHED, 0 if outcome.finished else None),
        (Verb.PLACE, outcome.place),
        (Verb.PRIZE, outcome.prize),
        (Verb.UNPRICED_PRIZE, 0 if outcome.finished and outcome.prize is None else None),
        (Verb.TICKET, outcome.ticket or None),
        (Verb.BOUNTY, outcome.bounties),
        (Verb.REBUY, outcome.rebuy_cost or None),
    ]
    raw.events = [pair for pair in raw.events if pair[1].verb not in _OUTCOMES]
    raw.events += [(hero, Event(verb, amount)) for verb, amount in told if amount is not None]
