"""A hand as plain text for a forum or a coach."""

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
    return "Main pot" if not pot else "Side pot" if len(table.pots) == 2 else f"Side pot {pot}"


def won_with(hand: Hand, award: Award) -> str:
    board, cards = (hand.board, *hand.other_boards)[award.run or 0], hand.players[award.player].cards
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


def _betting(
    hand: Hand, states: Sequence[Table], names: Sequence[str], amount: Callable[[int], str]
) -> Iterator[str]:
    yield from ("", "Preflop", *[f"The house adds {amount(hand.house_money)}"] * bool(hand.house_money))
    for before, table in pairwise(states):
        if table.street != before.street:
            yield from (
                "",
                f"{STREETS[table.street].capitalize()} ({amount(table.pot)}): {_spaced(table.board)}",
            )
        elif action := table.action:
            chips = f" {amount(chips_of(table))}" * bool(action.amount)
            yield f"{names[action.player]} {VERBS[action.action]}{chips}{' and is all-in' * action.all_in}"


def _up_to(states: list[Table], step: int) -> list[Table]:
    """Those before the action of that number, from 1."""
    return [table for table in states if table.step < step]


def so_far(hand: Hand, seat: int, step: int) -> str:
    """For a drill: the betting before one decision, without the posts and the folds before the flop."""
    names, amount = ["You" if p.seat == seat else p.position for p in hand.players], _amounts(hand, True)
    states = _up_to(tables(hand), step)
    told = [
        line
        for line in _betting(hand, states, names, amount)
        if line and not any(w in line for w in (" posts ", " antes "))
    ]
    stacks = ", ".join(f"{names[at]} {amount(states[-1].stacks[at])}" for at in states[-1].live)
    told = [
        line.replace("You raises", "You raise")
        .replace("You calls", "You call")
        .replace("You bets", "You bet")
        .replace("You checks", "You check")
        for line in told
        if not line.endswith(" folds")
    ]
    return "\n".join([*told, "", f"Pot {amount(states[-1].pot)}. Behind: {stacks}."])


def as_text(hand: Hand, *, in_bb: bool, hide_names: bool, hide_result: bool) -> str:
    """With the result hidden it stops just before the hero's last decision, and shows only their cards."""
    names, amount = (
        [stand_in(p) if hide_names else shown_name(hand, p) for p in hand.players],
        _amounts(hand, in_bb),
    )
    states, lines = tables(hand), [f"{title(hand)}, {wording.count(len(hand.players), 'player')}"]
    for player, name in sorted(zip(hand.players, names, strict=True), key=lambda each: each[0].order):
        stack = amount(player.stack) if player.stack != UNKNOWN_STACK else "unknown"
        lines.append(f"{player.position}{f': {name}' * (name != player.position)} ({stack})")
    lines += [
        f"{name} has {_spaced(p.cards)}"
        for p, name in zip(hand.players, names, strict=True)
        if p.is_hero and p.cards
    ]
    if hide_result:
        own = [
            t for t in states if t.turn and (not hand.hero or hand.players[t.turn.player].is_hero)
        ] or states[-1:]
        asked = [f"{names[turn.player]}?"] if (turn := own[-1].turn) else []
        return "\n".join([*lines, *_betting(hand, _up_to(states, own[-1].step + 1), names, amount), *asked])
    lines += [*_betting(hand, states, names, amount), ""]
    lines += [f"Board: {_spaced(board)}" for board in (hand.board, *hand.other_boards) if board]
    lines += [
        f"{name} had {_spaced(p.cards)}"
        for p, name in zip(hand.players, names, strict=True)
        if p.cards and hand.pots and not p.folded
    ]
    for award in awards(hand):
        made = won_with(hand, award)
        lines.append(
            f"{pot_name(states[-1], award.pot)}: {names[award.player]} wins "
            f"{amount(award.amount)}{f' with {made}' * bool(made)}"
        )
    return "\n".join([*lines, *[f"Rake: {amount(hand.rake)}"] * bool(hand.rake)])
