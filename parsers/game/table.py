"""The state of the table at each moment of a checked hand. It is worked out on demand, not at import."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from parsers.game.hand import BOARD_CARDS, Action, Hand, Pot
from parsers.game.payout import side_pots

_FIXED_LIMIT_BETS = 4  # on one street, unless only two are left


class Turn(NamedTuple):
    """Who is to act, and what is legal. The sizes are totals for the street, and None bars a raise."""

    player: int
    to_call: int  # 0 allows a check
    min_raise_to: int | None  # or to bet
    max_raise_to: int | None


class Table(NamedTuple):
    """Tuples go by index into `Hand.players`."""

    street: int
    board: str
    stacks: tuple[int, ...]  # behind
    bets: tuple[int, ...]  # on this street
    pot: int  # with the bets, before fees
    pots: tuple[Pot, ...]  # what has been pulled in, without the bets: the main pot, then the side pots
    live: tuple[int, ...]  # who has not folded
    all_in: tuple[int, ...] = ()
    step: int = 0  # how many of `Hand.actions` have been taken
    action: Action | None = None  # the one just taken; None at the start, after a deal, and at the end
    turn: Turn | None = None  # None when no decision comes next


def tables(hand: Hand) -> list[Table]:
    """Before the posts, after each action, after each street is dealt, and with the last bets pulled in."""
    found = list(_moments(hand))
    raises: list[int] = []  # by how much each of the street's bets and raises went up
    for at, table in enumerate(found[:-1]):
        if table.action is None:
            raises = []
        elif table.action.action in ("bet", "raise"):
            raises.append(max(table.bets) - _price(hand, found[at - 1]))
        elif table.action.action == "straddle":
            raises = [max(table.bets)]
        if (coming := found[at + 1].action) and coming.decision:
            found[at] = table._replace(turn=_turn(hand, table, coming, raises))
    return found


def _moments(hand: Hand) -> Iterator[Table]:
    everyone = tuple(range(len(hand.players)))
    stacks = tuple(player.stack for player in hand.players)
    table = _pulled_in(hand, Table(0, "", stacks, (0,) * len(stacks), hand.house_money, (), everyone))
    yield table
    last_street = max(player.last_street for player in hand.players)
    for action in (*hand.actions, None):
        for street in range(table.street + 1, (action.street if action else last_street) + 1):
            board = hand.board[: 2 * BOARD_CARDS[street]]
            if action or board != table.board:  # some rooms leave out the cards after an all-in
                yield (table := _pulled_in(hand, table)._replace(street=street, board=board))
        yield (table := _after(hand, table, action) if action else _pulled_in(hand, table))


def _after(hand: Hand, table: Table, action: Action) -> Table:
    player, step = action.player, table.step + 1
    bets, stacks = list(table.bets), list(table.stacks)
    stacks[player] -= action.amount
    if action.street:
        bets[player] = max(0, bets[player] + action.amount)
    else:
        own = [each for each in hand.actions[:step] if each.player == player and each.action != "ante"]
        bets[player] = max(0, sum(each.amount for each in own) - _dead_blind(hand, player))
    is_out = action.action in ("fold", "forfeit")
    all_in = [each for each in table.all_in if each != player] + [player] * action.all_in
    after = table._replace(
        stacks=tuple(stacks),
        bets=tuple(bets),
        pot=table.pot + action.amount,
        live=tuple(each for each in table.live if each != player or not is_out),
        all_in=tuple(sorted(all_in)),
        step=step,
        action=action,
    )
    return after._replace(pots=_pots(hand, after))


def _pulled_in(hand: Hand, table: Table) -> Table:
    """A street's bets are closed. Whoever left the hand on it without a word is gone too."""
    gone = [at for at, p in enumerate(hand.players) if p.folded and p.last_street <= table.street]
    live = tuple(each for each in table.live if each not in gone or not table.step)
    table = table._replace(bets=(0,) * len(table.bets), live=live, action=None)
    return table._replace(pots=_pots(hand, table))


def _dead_blind(hand: Hand, player: int) -> int:
    return hand.dead_blinds[player] if hand.dead_blinds else 0


def _pots(hand: Hand, table: Table) -> tuple[Pot, ...]:
    pulled_in = table.pot - sum(table.bets)
    # Antes make no side pot until the first bets join them.
    if not table.street and (table.action or not table.step):
        return (Pot(pulled_in, table.live),)
    stakes = [-bet - _dead_blind(hand, player) for player, bet in enumerate(table.bets)]
    for action in hand.actions[: table.step]:
        if action.action != "ante" or not hand.dead_antes:
            stakes[action.player] += action.amount
    return side_pots(table.live, stakes, pulled_in)


def _price(hand: Hand, table: Table) -> int:
    """The bet to match. A big blind who is all-in for less still sets the full price."""
    has_blinds = not table.street and any(table.bets)
    return max(*table.bets, hand.big_blind * has_blinds)


def _turn(hand: Hand, table: Table, coming: Action, raises: Sequence[int]) -> Turn:
    player, to_call, price = coming.player, coming.to_call, _price(hand, table)
    is_fixed = hand.betting == "fl"
    full = hand.big_blind * (1 + (table.street > 1)) if is_fixed else max([hand.big_blind, *raises])
    # An all-in for less than a full raise, or half of a fixed one, does not reopen the betting.
    has_acted = any(
        each.decision and (each.player, each.street) == (player, table.street)
        for each in hand.actions[: table.step]
    )
    is_closed = (
        has_acted and bool(table.bets[player]) and (price - table.bets[player]) * (1 + is_fixed) < full
    )
    is_capped = is_fixed and price >= _FIXED_LIMIT_BETS * full and len(table.live) > 2
    if not coming.can_raise or is_closed or is_capped:
        return Turn(player, to_call, None, None)
    stack = hand.players[player].stack
    most = table.bets[player] + table.stacks[player] - (max(0, stack - hand.cap) if hand.cap else 0)
    least, limit = price + full, price + table.pot + to_call if hand.betting == "pl" else most
    if is_fixed:  # over a short all-in, some rooms round to a whole number of bets
        least, limit = sorted((least, ((price + full // 2) // full + 1) * full))
    return Turn(player, to_call, min(least, most), min(limit, most))
