"""Settle a raw hand into a `Hand`: replay its bets, pay its pots, and check it. Nothing here knows the room."""

from collections.abc import Collection, Sequence
from functools import lru_cache

from parsers.game import limits
from parsers.game.betting import Betting
from parsers.game.cross_checks import cross_check
from parsers.game.dealing import CARD_VERBS, Cards
from parsers.game.errors import CutOffError, HandError, quoted
from parsers.game.events import TABLE, Event, RawHand, Verb
from parsers.game.finishes import outcome_of
from parsers.game.hand import BOARD_CARDS, Hand, Player, Seat
from parsers.game.keys import hand_key
from parsers.game.payout import Sums, pay_out
from parsers.game.seating import arrange

_DEALS_IN = frozenset({Verb.FOLD, Verb.FORFEIT, Verb.CHECK, Verb.MATCH, Verb.DEALT, Verb.HOLDS})
_DEALS_IN_WITH_CHIPS = frozenset(
    {
        Verb.ANTE,
        Verb.SMALL_BLIND,
        Verb.BIG_BLIND,
        Verb.BUTTON_BLIND,
        Verb.POST,
        Verb.DEAD,
        Verb.BOTH_BLINDS,
        Verb.TOP_UP,
        Verb.STRADDLE,
        Verb.CALL,
        Verb.ADD,
        Verb.TOTAL,
        Verb.RAISE_BY,
    }
)
_LAST_ONE_COUNTS = frozenset(
    {
        Verb.POT,
        Verb.BUTTON,
        Verb.PLACE,
        Verb.FINAL_STACK,
        Verb.OWN_BOUNTY,
        Verb.SUMMARY_PUT_IN,
        Verb.SUMMARY_GAIN,
        Verb.SUMMARY_LOSS,
        Verb.SUMMARY_DEAL_LOSS,
    }
)
_CANCELLED = Verb.CANCELLED
_new = tuple.__new__  # twice as fast as a NamedTuple's constructor
_check_entry = lru_cache(maxsize=256)(limits.check_fields)  # a tournament's hands share one


def settle(raw: RawHand, played_at: int | None = None, hero_names: Collection[str] = ()) -> Hand:
    """Raises `HandError` unless the hand is sound. `hero_names` count where the file marks no hero."""
    dealt_in = _dealt_in(raw)
    betting = Betting(raw, dealt_in)
    betting.replay()
    sums = _sums(betting.rest)
    payout = pay_out(betting, sums)
    ring, positions = arrange(
        betting, dealt_in, sums[Verb.BUTTON][TABLE] if Verb.BUTTON in sums else raw.button
    )
    cross_check(betting, sums, payout, ring, positions)
    small_blind, big_blind, ante = _blinds(betting)

    # Cards turned up for fun after the last fold are no part of the hand.
    folds = betting.fold_street
    street = 3 if len(betting.live) > 1 else max(folds.values(), default=0)
    cards = Cards(betting.rest)
    game = cards.checked_game(raw.game, raw.conventions.game_from_cards)
    printed = min(street, betting.street) if raw.conventions.run_outs_omitted else street
    if len(cards.board) < 2 * BOARD_CARDS[printed] and not raw.board_hidden:
        raise CutOffError("board cards are missing")

    hero = _hero(raw, cards, hero_names)
    outcome = None
    if raw.entry and hero is not None:
        outcome = outcome_of(sums, hero, raw.seats[hero].stack + payout.nets[hero] == 0)
    if outcome:
        limits.check_fields(outcome)
    seats = [raw.seats[player] for player in dealt_in]
    _check_labels(raw, seats)
    hole, showed, left = cards.hole, cards.showed_whole(game), sums.get(Verb.LEAVE, ())
    put_in, won, nets, side_deals = payout.put_in, payout.won, payout.nets, payout.side_deals
    players = []
    for player, (number, name, stack) in zip(dealt_in, seats, strict=True):
        order = ring.index(player)
        row = (
            number,
            name,
            stack,
            player == hero,
            hole.get(player),
            player in showed,
            positions[order],
            order,
            put_in[player],
            won.get(player, 0),
            nets[player],
            folds.get(player, street),
            player in folds,
            player in left,
            player in side_deals,
            raw.bounties.get(number),
        )
        players.append(_new(Player, row))

    # Players are renumbered, since seats that were not dealt in get no row.
    actions, pots = betting.actions, payout.pots
    wins = [pair for pair in betting.rest if pair[1][0] is Verb.WIN and pair[1][1]] if pots else ()
    if len(dealt_in) < len(raw.seats):
        index = {old: new for new, old in enumerate(dealt_in)}
        actions = [_new(type(action), (index[action[0]], *action[1:])) for action in actions]
        pots = tuple(pot._replace(contenders=tuple(index[old] for old in pot.contenders)) for pot in pots)
    return Hand(
        hand_key(raw.site, raw.hand_id, seats, not raw.anonymous),
        raw.site,
        raw.hand_id,
        played_at,
        raw.kind,
        game,
        raw.betting or _betting_structure(betting, big_blind, game),
        raw.counted_in,
        small_blind,
        big_blind,
        ante,
        ante and ante * len(set(betting.posters[Verb.ANTE])),
        raw.table_name,
        raw.table_size,
        cards.board[: 2 * BOARD_CARDS[street]],
        cards.reruns() if cards.other_boards else (),
        payout.pot,
        payout.fees,
        payout.house,
        raw.anonymous,
        len(cards.dealt_to) == len(seats),
        players,
        actions,
        pots,
        raw.entry,
        outcome,
        payout.jackpot,
        raw.cap,
        tuple([betting.dead[player] for player in dealt_in]) if any(betting.dead) else (),
        betting.has_dead_antes,
        tuple([(dealt_in.index(player), event[1]) for player, event in wins]) if wins else (),
    )


def _dealt_in(raw: RawHand) -> list[int]:
    found = set()
    for player, event in raw.events:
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
    numbers = {raw.seats[player][0] for player in found}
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
    raw, full = betting.raw, betting.full_posts
    ante = full.get(Verb.ANTE) or (max(raw.ante, *betting.antes) if Verb.ANTE in betting.posters else 0)
    small = full.get(Verb.SMALL_BLIND) or raw.small_blind
    big = betting.big_blind or 2 * small
    if not big:
        raise HandError("the big blind is neither posted nor stated")
    return (0 if Verb.BUTTON_BLIND in betting.posters else small or big // 2), big, ante


def _check_labels(raw: RawHand, seats: Sequence[Seat]) -> None:
    if raw.entry:
        _check_entry(raw.entry)
    names = {seat[1] for seat in seats}
    if len(names) < len(seats):
        raise HandError("two players have the same name")
    if len(longest := max(*names, raw.hand_id, raw.table_name or "", key=len)) > limits.FIELD_CHARACTERS:
        raise HandError(f"{quoted(longest)} is longer than {limits.FIELD_CHARACTERS} characters")


def _hero(raw: RawHand, cards: Cards, names: Collection[str]) -> int | None:
    if raw.hero is not None:
        return raw.hero
    if len(cards.dealt_to) == 1:
        return cards.dealt_to[0]
    return next((player for player, seat in enumerate(raw.seats) if seat.name in names), None)


def _betting_structure(betting: Betting, big_blind: int, game: str) -> str:
    """For rooms that do not say: fixed if every wager was the fixed size, else the game's usual."""
    wagers = [
        (action.amount - action.to_call, action.street)
        for action in betting.actions
        if action.action in ("bet", "raise") and not action.all_in
    ]
    if len(wagers) > 1 and all(size == big_blind * (1 + (street > 1)) for size, street in wagers):
        return "fl"
    return "pl" if game.startswith("omaha") else "nl"
