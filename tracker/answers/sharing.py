"""A hand as plain text for a forum or a coach."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from parsers.game.awards import Award, awards
from parsers.game.cards import each
from parsers.game.chips import UNIT, UNKNOWN_STACK
from parsers.game.hand import STREETS, Hand, Player
from parsers.game.strength import describe, strength
from parsers.game.table import Table, tables
from reports import wording

VERBS = {
    "ante": "antes",
    "small_blind": "posts the small blind",
    "big_blind": "posts the big blind",
    "button_blind": "posts the button blind",
    "post": "posts",
    "dead_blind": "posts a dead blind",
    "straddle": "straddles",
    "fold": "folds",
    "forfeit": "is away, and folds",
    "check": "checks",
    "call": "calls",
    "bet": "bets",
    "raise": "raises to",
    "return": "takes back",
}
_ROUTINE = ("ante", "small_blind", "big_blind", "button_blind", "post", "dead_blind", "fold", "forfeit")


def shown_name(hand: Hand, player: Player) -> str:
    """Without the hand's id, which keeps anonymous players apart in the database."""
    return player.name.rpartition(" #")[0] or player.name if hand.anonymous else player.name


def stand_in(player: Player) -> str:
    return "Hero" if player.is_hero else player.position


def title(hand: Hand) -> str:
    stakes = wording.stakes(hand.small_blind / UNIT, hand.big_blind / UNIT)
    return f"{hand.betting.upper()} {wording.game(hand.game)} {stakes}, {wording.money_kind(hand.kind, hand.currency)}"


def chips_of(table: Table) -> int:
    """The amount that the action just taken is told with."""
    assert table.action
    return table.bets[table.action.player] if table.action.action == "raise" else abs(table.action.amount)


def pot_name(table: Table, pot: int | None) -> str:
    if pot is None or len(table.pots) < 2:
        return "Pot"
    if not pot:
        return "Main pot"
    return "Side pot" if len(table.pots) == 2 else f"Side pot {pot}"


def won_with(hand: Hand, award: Award) -> str:
    board = (hand.board, *hand.other_boards)[award.run or 0]
    cards = hand.players[award.player].cards
    if award.low:
        return "the best low"
    is_shown = hand.pots and len(board) == 10 and cards and len(cards) >= (8 if "omaha" in hand.game else 4)
    return describe(hand.game, strength(hand.game, cards, board)) if is_shown and cards else ""


def _spaced(cards: str) -> str:
    return " ".join(each(cards))


def _amounts(hand: Hand, in_bb: bool) -> Callable[[int], str]:
    if in_bb:
        return lambda chips: f"{wording.number(chips / hand.big_blind, 1).removesuffix('.0')} bb"
    return lambda chips: wording.money(chips / UNIT, hand.currency)


def _action(table: Table, names: Sequence[str], amount: Callable[[int], str], you: int | None) -> str:
    assert table.action
    action = table.action
    words = f"{names[action.player]} {VERBS[action.action]}"
    if action.player == you:
        words = re.sub(r"s\b", "", words, count=1)
    if action.amount:
        words += f" {amount(chips_of(table))}"
    return f"{words} and is all-in" if action.all_in else words


def _betting(
    hand: Hand,
    states: Sequence[Table],
    names: Sequence[str],
    amount: Callable[[int], str],
    you: int | None = None,
) -> Iterator[str]:
    yield from ("", "Preflop")
    if hand.house_money:
        yield f"The house adds {amount(hand.house_money)}"
    for before, table in pairwise(states):
        if table.street != before.street:
            yield ""
            yield f"{STREETS[table.street].capitalize()} ({amount(table.pot)}): {_spaced(table.board)}"
        elif table.action:
            yield _action(table, names, amount, you)


def _up_to(states: list[Table], step: int) -> list[Table]:
    """Those before the action of that number, from 1."""
    return [table for table in states if table.step < step]


def _is_routine(table: Table) -> bool:
    return bool(table.action and not table.street and table.action.action in _ROUTINE)


def so_far(hand: Hand, seat: int, step: int) -> str:
    """For a drill: the betting before one decision, without the posts and the folds before the flop."""
    you = next(at for at, player in enumerate(hand.players) if player.seat == seat)
    names = ["You" if at == you else player.position for at, player in enumerate(hand.players)]
    amount = _amounts(hand, in_bb=True)
    states = _up_to(tables(hand), step)
    told = _betting(hand, [table for table in states if not _is_routine(table)], names, amount, you)
    stacks = ", ".join(f"{names[at]} {amount(states[-1].stacks[at])}" for at in states[-1].live)
    return "\n".join([*filter(None, told), "", f"Pot {amount(states[-1].pot)}. Behind: {stacks}."])


def _seats(hand: Hand, names: Sequence[str], amount: Callable[[int], str]) -> Iterator[str]:
    named = list(zip(hand.players, names, strict=True))
    yield f"{title(hand)}, {wording.count(len(named), 'player')}"
    for player, name in sorted(named, key=lambda each: each[0].order):
        who = name if name == player.position else f"{player.position}: {name}"
        yield f"{who} ({amount(player.stack) if player.stack != UNKNOWN_STACK else 'unknown'})"
    yield from (
        f"{name} has {_spaced(player.cards)}" for player, name in named if player.is_hero and player.cards
    )


def _result(hand: Hand, last: Table, names: Sequence[str], amount: Callable[[int], str]) -> Iterator[str]:
    yield from (f"Board: {_spaced(board)}" for board in (hand.board, *hand.other_boards) if board)
    for player, name in zip(hand.players, names, strict=True):
        if player.cards and hand.pots and not player.folded:
            yield f"{name} had {_spaced(player.cards)}"
    for award in awards(hand):
        wins = f"{pot_name(last, award.pot)}: {names[award.player]} wins {amount(award.amount)}"
        made = won_with(hand, award)
        yield f"{wins} with {made}" if made else wins
    if hand.rake:
        yield f"Rake: {amount(hand.rake)}"


def as_text(hand: Hand, *, in_bb: bool, hide_names: bool, hide_result: bool) -> str:
    """With the result hidden it stops just before the hero's last decision, and shows only their cards."""
    names = [stand_in(player) if hide_names else shown_name(hand, player) for player in hand.players]
    amount = _amounts(hand, in_bb)
    states = tables(hand)
    if hide_result:
        own = [
            each for each in states if each.turn and (not hand.hero or hand.players[each.turn.player].is_hero)
        ]
        last = (own or states)[-1]
        states = _up_to(states, last.step + 1)
        ending = [f"{names[last.turn.player]}?"] if last.turn else []
    else:
        ending = ["", *_result(hand, states[-1], names, amount)]
    return "\n".join([*_seats(hand, names, amount), *_betting(hand, states, names, amount), *ending])
