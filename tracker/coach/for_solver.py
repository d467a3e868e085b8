"""A stored hand as a spot for the solver, and the policy as a lock on one of its players."""

from functools import partial
from typing import Any

import numpy as np

from parsers.game.hand import STREETS
from tracker.coach import betting as b
from tracker.coach import policy, reviews
from tracker.coach.card_tables import card_tables
from tracker.coach.valuing import open_choices
from tracker.compiling import kernel
from tracker.errors import UsageError, one_of
from tracker.odds import cards, holdings
from tracker.odds.tables import Array
from tracker.selection import one_hand
from tracker.selection.population import Population
from tracker.solver import tree
from tracker.solver.game import Game

# A range's weights are rounded to these, so that it can be read and edited as text.
_WEIGHTS = np.array([0, 0.03, 0.1, 0.2, 0.35, 0.5, 0.75, 1])


@kernel
def _after(table: Array, seat: int, move: int, chips: float, ends_street: bool) -> Array:
    found = table.copy()
    b.act(found, seat, move, chips)
    if ends_street:
        b.next_street(found)
    return found


def _start(tables: Array, street: str | None) -> tuple[int, int, list[int]]:
    """The street, else the last that two began; the place of its first action; and their seats."""
    starts = {
        int(table[b.STREET]): nth for nth, table in reversed(list(enumerate(tables))) if table[b.STREET]
    }
    live = {at: np.flatnonzero(tables[nth, b.LIVE :][: b.SEATS]).tolist() for at, nth in starts.items()}
    heads_up = [at for at in live if len(live[at]) == 2]
    at = STREETS.index(one_of(street, STREETS[1:], "street")) if street else max(heads_up or live, default=1)
    if at not in starts:
        raise UsageError(f"That hand has no betting on the {STREETS[at]}, so there is nothing to solve.")
    if at not in heads_up:
        later = f" Try the {STREETS[min(heads_up)]}." if heads_up else ""
        raise UsageError(f"{len(live[at])} players began the {STREETS[at]}, and the solver takes two.{later}")
    return at, starts[at], live[at]


class Played:
    """One street of a hand and all after it, in big blinds. Players are 0, out of position, and 1."""

    def __init__(self, population: Population, hand_id: str, street: str | None) -> None:
        self.key = one_hand.find(population, hand_id)
        (stored,) = one_hand.fetch(population, [self.key])
        whose = population.all_play(everyone=True).within(
            hand=stored.hand["hand_id"], site=stored.hand["site"]
        )
        games, self._hand = reviews.Decisions(whose).in_play(self.key)
        tables, self.board = self._hand.replayed[0], stored.hand["board"]
        number, self._nth, self._seats = _start(tables, street)
        self._table, self._shown = tables[self._nth], 2 * number + 4
        rows = games.players(self.key).to_dicts()
        by_seat = {row["seat"]: row for row in stored.players}
        self.players = [by_seat[rows[seat]["seat"]] for seat in self._seats]
        self.hero = int(self.players[1]["is_hero"])
        seen = games.evidence.hands_seen(games.number_of(self.key), self._seats[1 - self.hero])
        self.hands = dict(zip(("pool", "player"), seen, strict=True))
        self.version = reviews.version()
        self.in_chips = self._hand.stakes.counts != "cash"

    def holding(self, player: int) -> int | None:
        return holdings.NUMBER.get(self.players[player]["cards"] or "")

    def _range(self, player: int) -> str:
        weights = self._hand.range_of(self._seats[player], self._nth)
        rounded = _WEIGHTS[np.abs(weights[:, None] / weights.max() - _WEIGHTS).argmin(axis=1)]
        if player == self.hero and (held := self.holding(player)) is not None:  # so that it has a strategy
            rounded[held] = max(rounded[held], _WEIGHTS[1])
        return holdings.written(rounded, self.board[: self._shown])

    def typed(self) -> dict[str, Any]:
        rate, cap = self._hand.rake
        stack = min(float(self._table[b.STACK + seat]) for seat in self._seats)
        found = {"board": self.board[: self._shown], "oop": self._range(0), "ip": self._range(1)}
        sizes = {
            "pot": round(float(self._table[b.POT]), 2),
            "stack": round(stack, 2),
            "rake": round(100 * float(rate), 1),
        }
        return found | sizes | ({"rake_cap": round(float(cap), 2)} if rate and cap < 1e6 else {})

    def actions(self) -> tuple[tuple[str, float], ...]:
        """From the street's start, each with its total for the street."""
        found, hand = [], self._hand
        every = list(zip(hand.replayed[0], hand.seats, hand.moves, hand.chips, strict=True))
        for table, seat, move, chips in every[self._nth :]:
            names = ("fold", "call", "raise") if table[b.LEVEL] else ("fold", "check", "bet")
            found.append((names[move], round(float(table[b.BET + seat] + chips), 2)))
        return tuple(found)

    def line(self, root: tree.Node) -> list[str]:
        """The line that was played, as far as this tree has it."""
        steps = []
        node = root
        coming = [self.board[at : at + 2] for at in range(self._shown, len(self.board), 2)]
        while following := [child for child in node.children if child.follows is not None]:
            if node.actor == tree.DEAL and not coming:
                break
            steps.append(coming.pop(0) if node.actor == tree.DEAL else following[0].name)
            node = following[0]
        return steps

    def lock_opponent(self, game: Game, against: str) -> None:
        """To the policy, as the pool's earlier hands have moved it; or that player's own too."""
        layout = game.layout
        villain = 1 - self.hero
        hand = self._hand
        shifts = hand.shifts if against == "player" else hand.pool_shifts
        strategy = partial(policy.strategy, hand.net, card_tables(), policy.POOL)
        boards: list[list[Any]] = [[] for _ in range(layout.streets)]
        for board in layout.boards:
            numbers = cards.board_numbers(board.cards)
            boards[layout.street_of(board)].append((board, np.array(numbers)))
        tables = {0: self._table}
        for node in (each for each in layout.nodes if each.number in tables and each.actor >= 0):
            table, seat = tables[node.number], self._seats[node.actor]
            added = [child.put_in[node.actor] - node.put_in[node.actor] for child in node.children]
            for child, chips in zip(node.children, added, strict=True):
                move = {"fold": b.FOLD, "bet": b.RAISE, "raise": b.RAISE}.get(child.action, b.CALL)
                is_last = child.actor == tree.DEAL
                reached = child.children[0] if is_last else child
                tables[reached.number] = _after(table, seat, move, float(chips), is_last)
            if node.actor == villain:
                nearest = _nearest(node, added, open_choices(table, seat))
                for board, numbers in boards[node.street]:
                    played = strategy(table, seat, numbers, shifts, layout.held[villain])
                    game.lock(node, board, (played @ nearest).T)


def _nearest(node: tree.Node, added: list[float], choices: Array) -> Array:
    """[the policy's choice, the tree's action]. Where the tree has no raise, a raise is a call."""
    actions = [child.action for child in node.children]
    passive = actions.index("call" if "call" in actions else "check")
    found = np.zeros((b.CHOICES, len(actions)))
    found[b.FOLD, 0] = found[b.CALL, passive] = 1
    for choice in range(b.SMALLEST, b.CHOICES):
        gaps = [abs(np.log(chips / max(choices[choice], 1e-9))) for chips in added[passive + 1 :]]
        found[choice, passive + 1 + int(np.argmin(gaps)) if gaps else passive] = 1
    return found
