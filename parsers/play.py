"""The money and positions of a hand, apart from who sat there and which cards fell.

Unless someone is short of chips, the same lines always come to the same result. Most cash hands repeat
an earlier one in this way, so results are remembered.
"""

from typing import NamedTuple

from parsers import limits
from parsers.betting import Betting
from parsers.dealing import CARD_VERBS
from parsers.errors import CutOffError, HandError
from parsers.events import TABLE, Conventions, Draft, Event, Verb
from parsers.model import Action, Part, Pot
from parsers.payout import Payout, Sums, pay_out
from parsers.seating import arrange

_DEALS_IN = frozenset({Verb.FOLD, Verb.FORFEIT, Verb.CHECK, Verb.MATCH, Verb.DEALT, Verb.HOLDS})
_DEALS_IN_WITH_CHIPS = frozenset({
    Verb.ANTE, Verb.SMALL_BLIND, Verb.BIG_BLIND, Verb.BUTTON_BLIND, Verb.POST, Verb.DEAD,
    Verb.BOTH_BLINDS, Verb.STRADDLE, Verb.CALL, Verb.ADD, Verb.TOTAL, Verb.RAISE_BY,
})  # fmt: skip
_LAST_ONE_COUNTS = frozenset({Verb.POT, Verb.BUTTON, Verb.PLACE, Verb.FINAL_STACK, Verb.OWN_BOUNTY})
_TIED_TO_SEATS = frozenset({Verb.FINAL_STACK, Verb.BUTTON})
_CANCELLED = Verb.CANCELLED
_REMEMBERED = 12_000
_REPEATS_UP_TO = 14  # actions; longer hands seldom recur


class Play(NamedTuple):
    dealt_in: list[int]  # indexes into the draft's seats
    parts: list[Part]
    actions: tuple[Action, ...]
    pots: tuple[Pot, ...]
    payout: Payout
    small_blind: int
    big_blind: int
    ante: int
    antes: int
    last_street: int
    printed_street: int  # the last that the file had to give cards for
    sums: Sums
    deep_from: int  # with stacks above this, their sizes change nothing


_plays: dict[object, tuple[Play, Conventions]] = {}


def play_of(draft: Draft) -> Play:
    """Raises `HandError` unless the betting is legal and the money balances."""
    numbers, _, stacks = zip(*draft.seats, strict=True) if draft.seats else ((), (), (0,))
    # Counted from the button, only the number of seats matters, and whether the button is among them.
    in_turn = draft.from_button and len(set(numbers)) == len(numbers)
    seating = (len(numbers), numbers[-1] == draft.button) if in_turn else (draft.button, numbers)
    key = (
        id(draft.conventions), draft.entry is None, draft.small_blind, draft.big_blind, draft.ante, draft.cap,
        seating, *[(pair[0], pair[1][0]) if pair[1][2] else pair for pair in draft.events],
    )  # fmt: skip
    shortest, known = min(stacks), _plays.get(key)
    if known and shortest > known[0].deep_from and known[1] is draft.conventions:
        return known[0]
    play = _work_out(draft)
    if (
        shortest > play.deep_from
        and len(play.actions) <= _REPEATS_UP_TO
        and _TIED_TO_SEATS.isdisjoint(play.sums)
    ):
        if len(_plays) >= _REMEMBERED:
            _plays.clear()
        _plays[key] = play, draft.conventions
    return play


def _work_out(draft: Draft) -> Play:
    dealt_in = _dealt_in(draft)
    betting = Betting(draft, dealt_in)
    betting.replay()
    sums = _sums(betting.rest)
    payout = pay_out(betting, sums)
    ring, positions = arrange(
        betting, dealt_in, sums[Verb.BUTTON][TABLE] if Verb.BUTTON in sums else draft.button
    )
    small_blind, big_blind, ante = _blinds(betting)
    # Cards turned up for fun after the last fold are no part of the hand.
    folds, left = betting.fold_street, sums.get(Verb.LEAVE, ())
    street = 3 if len(betting.live) > 1 else max(folds.values(), default=0)
    put_in, won, nets = payout[:3]
    parts = []
    for player in dealt_in:
        order = ring.index(player)
        row = (
            positions[order], order, put_in[player], won.get(player, 0), nets[player],
            folds.get(player, street), player in folds, player in left,
        )  # fmt: skip
        parts.append(tuple.__new__(Part, row))

    # Players are renumbered, since seats that were not dealt in get no row.
    actions, pots = betting.actions, payout.pots
    if len(dealt_in) < len(draft.seats):
        index = {old: new for new, old in enumerate(dealt_in)}
        actions = [action._replace(player=index[action.player]) for action in actions]
        pots = tuple(pot._replace(contenders=tuple(index[old] for old in pot.contenders)) for pot in pots)
    return Play(
        dealt_in, parts, tuple(actions), pots, payout, small_blind, big_blind, ante,
        ante and ante * len(set(betting.posters[Verb.ANTE])), street,
        min(street, betting.street) if draft.conventions.run_outs_omitted else street, sums,
        # Nobody can have been all-in, or unable to raise, with more than they and the top bettor put in.
        2 * max(betting.put_in) + big_blind,
    )  # fmt: skip


def _dealt_in(draft: Draft) -> list[int]:
    found = set()
    for player, event in draft.events:
        verb = event[0]
        if verb in _DEALS_IN or (verb in _DEALS_IN_WITH_CHIPS and event[1]):
            found.add(player)
        elif verb is _CANCELLED:
            raise HandError("the room cancelled this hand")
    if TABLE in found:
        raise HandError("someone who is not seated acts")
    if len(found) < 2:
        raise CutOffError("fewer than two players take part; the hand may be cut off")
    if len(found) > limits.SEATS:
        raise HandError(f"more than {limits.SEATS} players take part")
    numbers = {draft.seats[player][0] for player in found}
    if len(numbers) < len(found):
        raise HandError("two players sit in one seat")
    if not 0 <= min(numbers) <= max(numbers) <= limits.COUNT:
        raise HandError("a seat's number is out of bounds")
    return sorted(found)


def _sums(events: list[tuple[int, Event]]) -> Sums:
    sums: Sums = {}
    for player, event in events:
        verb = event[0]
        if verb in CARD_VERBS:
            continue
        if verb not in sums:
            sums[verb] = {player: event[1]}
        else:
            sums[verb][player] = event[1] + (0 if verb in _LAST_ONE_COUNTS else sums[verb].get(player, 0))
    return sums


def _blinds(betting: Betting) -> tuple[int, int, int]:
    """The level's small blind, big blind and ante, even where a short stack posted less."""
    draft, full = betting.draft, betting.full_posts
    ante = full.get(Verb.ANTE) or (max(draft.ante, *betting.antes) if Verb.ANTE in betting.posters else 0)
    small = full.get(Verb.SMALL_BLIND) or draft.small_blind
    big = betting.big_blind or 2 * small
    if not big:
        raise HandError("the big blind is neither posted nor stated")
    return (0 if Verb.BUTTON_BLIND in betting.posters else small or big // 2), big, ante
