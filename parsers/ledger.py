"""Settle a draft into a `Hand`. Nothing here knows which room wrote it."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from hashlib import blake2b

from parsers import limits
from parsers.dealing import Cards
from parsers.errors import CutOffError, HandError, quoted
from parsers.events import Draft, Verb
from parsers.formats import Context
from parsers.model import BOARD_CARDS, Hand, Outcome, Seat
from parsers.payout import Sums
from parsers.play import Play, play_of

_new = tuple.__new__  # twice as fast as a NamedTuple's constructor
_check_entry = lru_cache(maxsize=256)(limits.check_fields)  # a tournament's hands share one


def settle(draft: Draft, context: Context) -> Hand:
    """Replay the draft and check it; raise `HandError` if it is not a sound hand."""
    play, conventions, entry, seats = play_of(draft), draft.conventions, draft.entry, draft.seats
    cards = Cards(draft.events)
    game = cards.checked_game(draft.game, conventions.game_from_cards)
    if len(cards.board) < 2 * BOARD_CARDS[play.printed_street]:
        raise CutOffError("board cards are missing")
    hero, hole, showed = _hero(draft, cards, context), cards.hole, cards.showed_whole(game)
    outcome = _outcome(play.sums, hero) if entry and hero is not None else None
    check_header(draft)
    if outcome:
        limits.check_fields(outcome)
    if len(play.dealt_in) < len(seats):
        index = {old: new for new, old in enumerate(play.dealt_in)}
        seats, hero = [seats[old] for old in index], None if hero is None else index.get(hero)
        hole = {index[old]: held for old, held in hole.items() if old in index}
        showed = [index[old] for old in showed if old in index]
    _check_names(seats)
    payout = play.payout
    fields = (
        key(draft, seats),
        draft.site,
        draft.hand_id,
        time(draft, context),
        draft.kind,
        game,
        draft.betting or _betting_structure(play, game),
        draft.counted_in,
        play.small_blind,
        play.big_blind,
        play.ante,
        play.antes,
        draft.table_name,
        draft.table_size,
        cards.board[: 2 * BOARD_CARDS[play.last_street]],
        cards.reruns() if cards.other_boards else (),
        payout.pot,
        payout.fees,
        payout.house,
        payout.side_deal,
        draft.anonymous,
        len(cards.dealt_to) == len(seats),
        seats,
        hero,
        hole,
        showed,
        play.parts,
        play.actions,
        play.pots,
        entry,
        outcome,
    )
    return _new(Hand, fields)


def check_header(draft: Draft) -> None:
    if draft.entry:
        _check_entry(draft.entry)
    _check_lengths((draft.hand_id, draft.table_name or ""))


def _check_names(seats: Sequence[Seat]) -> None:
    names = {seat[1] for seat in seats}
    if len(names) < len(seats):
        raise HandError("two players have the same name")
    _check_lengths(names)


def _check_lengths(fields: Iterable[str]) -> None:
    if len(longest := max(fields, key=len)) > limits.FIELD_CHARACTERS:
        raise HandError(f"{quoted(longest)} is longer than {limits.FIELD_CHARACTERS} characters")


def time(draft: Draft, context: Context) -> int | None:
    return context.timestamp(draft.time, draft.site, draft.conventions.time_zone)


def _hero(draft: Draft, cards: Cards, context: Context) -> int | None:
    if draft.hero is not None:
        return draft.hero
    if len(cards.dealt_to) == 1:
        return cards.dealt_to[0]
    names = context.heroes.get(draft.site, ())
    return next((player for player, seat in enumerate(draft.seats) if seat.name in names), None)


def _betting_structure(play: Play, game: str) -> str:
    """For rooms that do not say: fixed if every wager was the fixed size, else the game's usual."""
    wagers = [
        (action.amount - action.to_call, action.street)
        for action in play.actions
        if action.action in ("bet", "raise") and not action.all_in
    ]
    if len(wagers) > 1 and all(size == play.big_blind * (1 + (street > 1)) for size, street in wagers):
        return "fl"
    return "pl" if game.startswith("omaha") else "nl"


def key(draft: Draft, seats: Iterable[tuple[int, str, int]]) -> int:
    """Site, id, seats and stacks. Only ASCII counts, so that the file's encoding cannot matter."""
    named = not draft.anonymous
    parts = sorted([f"{number}:{stack}:{name if named else ''}" for number, name, stack in seats])
    text = f"{draft.site}|{draft.hand_id}|{'|'.join(parts)}"
    return digest(text.encode("ascii", "ignore").replace(b"?", b""))


def digest(data: bytes) -> int:
    """A stable 63-bit hash. Stored keys depend on it, so it can never change."""
    return int.from_bytes(blake2b(data, digest_size=8).digest()) >> 1


def _outcome(sums: Sums, hero: int) -> Outcome | None:
    own = {verb: amounts[hero] for verb, amounts in sums.items() if hero in amounts}
    finished = not own.keys().isdisjoint(
        (Verb.FINISHED, Verb.PLACE, Verb.CHAMPION, Verb.PRIZE, Verb.TICKET, Verb.UNPRICED_PRIZE)
    )
    if not finished and Verb.BOUNTY not in own and Verb.REBUY not in own:
        return None
    unpriced = Verb.UNPRICED_PRIZE in own or (Verb.CHAMPION in own and Verb.TICKET not in own)
    # Without a prize the game is a step of a series, and the bounty goes on to the next.
    kept = own.get(Verb.OWN_BOUNTY, 0) if Verb.CHAMPION in own and Verb.PRIZE in own else 0
    return Outcome(
        finished=finished,
        place=1 if Verb.CHAMPION in own else own.get(Verb.PLACE),
        prize=own.get(Verb.PRIZE, 0 if finished and not unpriced else None),
        ticket=own.get(Verb.TICKET, 0),
        bounties=own.get(Verb.BOUNTY, 0) + kept,
        rebuy_cost=own.get(Verb.REBUY, 0),
    )
