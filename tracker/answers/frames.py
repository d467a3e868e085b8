"""A hand as frames for the replayer, which only draws them."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from parsers.game.awards import awards
from parsers.game.cards import whole_length
from parsers.game.chips import UNIT, UNKNOWN_STACK
from parsers.game.hand import BOARD_CARDS, STREETS, Hand
from parsers.game.hand_classes import classify
from parsers.game.table import Table, tables
from tracker.answers import sharing
from tracker.odds import calculators, showdown
from tracker.store import cache

Frame = dict[str, Any]


class Odds:
    """Equities and outs are kept for each hand, since loading the odds engine is a fifth of a report's time."""

    def __init__(self, folder: Path, keys: Sequence[int]) -> None:
        self._folder = folder
        self._known: dict[int, dict[str, Any]] = cache.read(folder, keys)
        self._new: set[int] = set()

    def of(self, hand: Hand, function: Callable[..., Any], *arguments: Any) -> Any:
        known = self._known.setdefault(hand.key, {})
        if (asked := repr((function.__name__, hand.game, arguments))) not in known:
            known[asked] = function(hand.game, *arguments)
            self._new.add(hand.key)
        return known[asked]

    def keep(self) -> None:
        if self._new:
            cache.write(self._folder, {key: self._known[key] for key in self._new})


def _hand_class(game: str, cards: str, board: str) -> str:
    found = classify(game, cards, board)
    straight = {"open": "open-ended", "gutshot": "gutshot"}.get(found.straight_draw or "")
    flush = "flush draw" if found.flush_draw else None
    return ", ".join(filter(None, (found.made.replace("_", " "), flush, straight)))


def _frame(hand: Hand, odds: Odds, table: Table, **what: Any) -> Frame:
    # A card or two flashed from a larger hand do not count.
    whole = max(whole_length(hand.game), *(len(player.cards or "") for player in hand.players))
    held = {at: cards for at in table.live if len(cards := hand.players[at].cards or "") == whole}
    named = {str(at): cards for at, cards in held.items()}  # as JSON has keys
    equities = odds.of(hand, showdown.win_odds, named, len(table.live), table.board)
    seats = []
    for at, player in enumerate(hand.players):
        seat = {
            "stack": table.stacks[at] / UNIT if player.stack != UNKNOWN_STACK else None,
            "bet": table.bets[at] / UNIT,
        }
        seat |= {
            "folded": at not in table.live,
            "equity": round(equities[str(at)], 1) if str(at) in equities else None,
        }
        if at in held and table.board:
            made = odds.of(hand, showdown.holding, held[at], table.board)
            seat |= {key: made[key] for key in ("made_hand", "outs", "nuts")}
            seat |= {"hand_class": _hand_class(hand.game, held[at], table.board)}  # type: ignore[dict-item]
        seats.append(seat)
    pots = [
        (sharing.pot_name(table, at), pot.size / UNIT) for at, pot in enumerate(table.pots) if table.pots[1:]
    ]
    return {"board": table.board, "pot": table.pot / UNIT, "side_pots": pots, "seats": seats, **what}


def _price(before: Table, wager: Table) -> Frame | None:
    """Of the bet or raise that left the table as `wager`. Chips beyond what a short stack can match do not count."""
    if not before.turn or not wager.action or not (call := before.turn.to_call):
        return None
    beyond = [max(0, bet - before.bets[before.turn.player] - call) for bet in before.bets]
    pot = before.pot - sum(beyond)
    risked = max(wager.action.amount - beyond[wager.action.player], call)
    defence = calculators.mdf(wager.pot - wager.action.amount or risked, risked)["mdf"]
    odds = {"equity_needed": 100 * call / (pot + call), "ratio": pot / call}
    return {"to_call": call / UNIT, **odds, "mdf": defence}


def of(hand: Hand, odds: Odds) -> Iterator[Frame]:
    states = tables(hand)
    dealt = next((at for at, table in enumerate(states) if table.turn or table.street), len(states) - 1)
    yield _frame(hand, odds, states[dealt], verb="Cards are dealt")
    wager = states[0]
    for before, table in zip(states[dealt:], states[dealt + 1 : -1], strict=False):
        if action := table.action:
            told = {
                "actor": action.player,
                "verb": sharing.VERBS[action.action],
                "amount": sharing.chips_of(table) / UNIT,
            }
            price = _price(before, wager) if action.raises_before else None
            wager = table if action.action in ("bet", "raise") else wager
            yield _frame(hand, odds, table, **told, all_in=action.all_in, price=price, step=table.step)
        else:
            yield _frame(hand, odds, table, verb=f"The {STREETS[table.street]}", street=STREETS[table.street])
    last, boards = states[-1], (hand.board, *hand.other_boards)
    for run, board in enumerate(hand.other_boards, 1):
        for street, size in zip(STREETS[1:], BOARD_CARDS[1:], strict=True):
            if board[: 2 * size] != hand.board[: 2 * size]:
                again = last._replace(board=board[: 2 * size])
                verb = f"Board {run + 1}: the {street}"
                yield _frame(hand, odds, again, verb=verb, other_boards=" ".join(boards[:run]), is_rerun=True)
    paid = [
        {"pot": sharing.pot_name(last, each.pot), "board": each.run or 0, "player": each.player}
        | {"amount": each.amount / UNIT, "hand": sharing.won_with(hand, each)}
        for each in awards(hand)
    ]
    yield _frame(
        hand,
        odds,
        last._replace(stacks=tuple(player.stack + player.net for player in hand.players)),
        verb="Hand over; rake" if hand.rake else "Hand over",
        amount=hand.rake / UNIT,
        result=True,
        other_boards=" ".join(hand.other_boards) or None,
        awards=paid,
        side_deals=[at for at, player in enumerate(hand.players) if player.net != player.won - player.put_in],
    )
