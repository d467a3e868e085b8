"""A solved game as blocks: its values, the line so far, and the ways onward."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from reports import wording
from reports.blocks import (
    Blocks,
    Cards,
    Link,
    Links,
    Pairs,
    Para,
    Part,
    Section,
    Text,
    Tile,
    Tiles,
    choice,
    pair,
    quiet,
)
from tracker.answers import strategy
from tracker.answers.answer import Row
from tracker.odds import cards
from tracker.solver import lines, tree
from tracker.solver.layout import Layout
from tracker.solver.spot import PLAYERS

if TYPE_CHECKING:
    from tracker.coach.for_solver import Played

_AGAINST = {"": "The equilibrium", "pool": "Against the pool", "player": "Against this player"}
_KEY = "Colours are the actions, and each number is that hand's EV. A faint hand seldom comes here."


def _card(card: str) -> str:
    return card[0] + wording.SUITS[card[1]]


def _exploit(exploit: Row) -> Blocks:
    whom = "this pool" if exploit["against"] == "pool" else "this player"
    yield Para(
        f"If {whom} plays as estimated, the best reply gains {exploit['gain']:.2f} bb over equilibrium play: "
        f"{exploit['ev']:.2f} against {exploit['equilibrium_ev']:.2f}.",
        "answer",
    )
    yield quiet(
        "The estimate is a model of small stakes, moved by "
        f"{wording.count(exploit['hands'], 'earlier hand')} of {whom}. "
        "A best reply makes the most of the model's errors too, so take the gain as a ceiling."
    )


class Solution:
    def __init__(self, layout: Layout, place: lines.Place, played: "Played | None", query: Pairs) -> None:
        self._spot, self._root = layout.spot, layout.nodes[0]
        self._place, self._played, self._query = place, played, query
        self._real = played.line(self._root) if played else []
        self._is_as_played = place.steps == self._real[: len(place.steps)]
        self._names = list(PLAYERS)
        if played:
            self._names = [row["position"] + (" (you)" if row["is_hero"] else "") for row in played.players]

    def _to(self, *steps: str) -> Link:
        return Link("/solve", [*self._query, ("line", ",".join(steps))])

    def _next(self, node: tree.Node) -> str:
        if node.actor >= 0:
            return f"{self._names[node.actor]} to act"
        return "next card" if node.actor == tree.DEAL else "the end"

    def _trail(self) -> Links:
        """Along the line that was played for as long as this one follows it."""
        here = len(self._place.steps)
        steps = self._real if self._is_as_played else self._place.steps
        node, told = self._root, []
        for step in steps:
            if node.actor == tree.DEAL:
                told.append(_card(step))
                node = node.children[0]
            else:
                child = lines.child_of(node, step)
                told.append(f"{self._names[node.actor]} {strategy.label(child, self._spot)}")
                node = child
        if here == len(steps):
            told.append(self._next(node))
        parts: list[Part] = ["As played:"] if self._is_as_played and steps else []
        for at, words in enumerate(told):
            if at:
                parts.append("›")
            parts.append(choice(words, at == here, self._to(*steps[:at])))
        return Links(parts)

    def _next_cards(self) -> Blocks:
        unseen = cards.unseen("holdem", self._place.board)[::-1]
        for suit in cards.SUITS:
            of_suit = (card for card in unseen if card[1] == suit)
            yield Links(
                [Text(_card(card), f"card {suit}", self._to(*self._place.steps, card)) for card in of_suit]
            )

    def _strategies(self, decisions: Sequence[lines.Decision]) -> Blocks:
        node, steps = self._place.node, self._place.steps
        is_hero = self._played is not None and node.actor == self._played.hero
        held = self._played.holding(node.actor) if self._played and is_hero else None
        links = [self._to(*steps, child.name) for child in node.children]
        taken = next(iter(self._real[len(steps) :]), "") if self._is_as_played else ""
        titles = ("The equilibrium", "The best reply" if is_hero else "How they really play")
        for decision, title in zip(decisions, titles, strict=False):
            found = strategy.Strategy(self._spot, node, decision, held)
            if not decision.weights.sum() > 0:
                yield Section(
                    title, [Para("Play never comes here, so there is no strategy to show.")], "plain"
                )
            elif len(decisions) > 1:
                yield Section(title, [found.actions(links, taken), found.grids()], "plain")
            else:
                key = Section("", [quiet(_KEY)], "plain", is_for_pages=True)
                yield Section("", [found.actions(links, taken), key], "plain")
                yield found.grids()

    def _node(self, decisions: Sequence[lines.Decision]) -> Blocks:
        node = self._place.node
        pot = wording.cell(round(self._spot.pot + sum(node.put_in), 2))
        yield Para([Cards(self._place.board), f"  Pot {pot}"], "answer")
        yield self._trail()
        if node.actor == tree.DEAL:
            yield from self._next_cards()
        elif decisions:
            yield Section(self._next(node), [pair(*self._strategies(decisions))], "plain")
        if node.children:
            onward = " or ".join(child.name for child in node.children) if decisions else "a card"
            line = ",".join([*self._place.steps, "STEP"])
            yield Section("", [quiet(f"To go on, add --line {line}, where STEP is {onward}.")], "terminal")

    def _tiles(self, figures: Row) -> Tiles:
        names = self._names if self._played else map(str.lower, self._names)
        tiles = []
        for name, ev in zip(names, figures["ev"], strict=True):
            share = f"{100 * ev / self._spot.pot:.1f}% of the pot"
            tiles.append(Tile(f"EV, {name}", f"{ev:,.{strategy.digits(self._spot)}f}", share))
        took = f"of the pot, in {figures['seconds']:.1f} s"
        return Tiles([*tiles, Tile("Exploitability", f"{figures['exploitability']:.2f}%", took)])

    def _opponents(self, hand_key: int) -> Links:
        rest = [(name, value) for name, value in self._query if name != "against"]
        now = dict(self._query).get("against", "")
        ways = [Text("‹ The replay", link=Link(f"/replay/{hand_key}"))]
        for against, label in _AGAINST.items():
            there = Link("/solve", [*rest, ("against", against), ("line", ",".join(self._place.steps))])
            ways.append(Text(label, "button chosen" if against == now else "button", there))
        return Links(ways)

    def blocks(self, figures: Row, decisions: Sequence[lines.Decision]) -> Blocks:
        """`decisions` are the equilibrium's, and then any against the opponent's real play."""
        yield self._tiles(figures)
        if self._played:
            yield self._opponents(self._played.key)
        if "exploit" in figures:
            yield from _exploit(figures["exploit"])
        yield Section("", self._node(decisions))
