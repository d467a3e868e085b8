"""A solved game as blocks: the line so far, what is done next with each hand, and the ways onward."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from reports import wording
from reports.blocks import (
    Blocks,
    Cards,
    Grid,
    Link,
    Links,
    Para,
    Part,
    Section,
    Square,
    Table,
    Tabs,
    Text,
    Tile,
    Tiles,
    pair,
    quiet,
    rate,
)
from tracker.answers.answer import Row
from tracker.odds import cards, holdings
from tracker.odds.matchups import HANDS
from tracker.solver import lines, tree
from tracker.solver.game import Game
from tracker.solver.spot import PLAYERS

if TYPE_CHECKING:
    from tracker.coach.for_solver import Played

_SELDOM = 1e-4  # of the likeliest hand's weight: a hand that hardly comes here is left blank


def _label(node: tree.Node, stack: float) -> str:
    if node.action not in ("bet", "raise"):
        return node.action
    amount = wording.cell(round(node.to, 2))
    return (
        f"all-in {amount}"
        if node.level + node.to >= stack
        else f"{node.action}{' to' * (node.action == 'raise')} {amount}"
    )


class Page:
    def __init__(
        self, games: Sequence[Game], line: str, played: "Played | None", query: list[tuple[str, Any]]
    ) -> None:
        self.games, self.played, self.query, self.spot = games, played, query, games[0].spot
        self.place = lines.Place(games[0].layout, lines.steps_of(line))
        self.real = played.line(games[0].layout.nodes[0]) if played else []
        self.names = (
            [f"{row['position']}{' (you)' * row['is_hero']}" for row in played.players]
            if played
            else list(PLAYERS)
        )
        self.digits = 2 if self.spot.pot < 100 else 1 if self.spot.pot < 1_000 else 0
        # Each action's label, with its colour: a larger bet is darker.
        children = self.place.node.children if self.place.node.actor >= 0 else []
        wagers = [child for child in children if child.action in ("bet", "raise")]
        self.colours = [
            child.action
            if child not in wagers
            else ("bet", "raise", "huge")[
                0 if not wagers[1:] else round(2 * wagers.index(child) / (len(wagers) - 1))
            ]
            for child in children
        ]
        self.labels = [_label(child, self.spot.stack) for child in children]

    def to(self, steps: Sequence[str]) -> Link:
        return Link("/solve", [*self.query, ("line", ",".join(steps))])

    def trail(self) -> Blocks:
        """Along the line that was played for as long as this one follows it."""
        steps, node = self.place.steps, self.games[0].layout.nodes[0]
        whole, parts = self.real if steps == self.real[: len(steps)] else steps, list[Part]()
        for at, step in enumerate([*whole, ""]):
            if step and node.actor == tree.DEAL:
                words, node = step[0] + wording.SUITS[step[1]], node.children[0]
            elif step:
                words = (
                    f"{self.names[node.actor]} {_label(child := lines.child_of(node, step), self.spot.stack)}"
                )
                node = child
            elif at == len(steps):
                words = (
                    f"{self.names[node.actor]} to act"
                    if node.actor >= 0
                    else "next card"
                    if node.actor == tree.DEAL
                    else "the end"
                )
            else:
                break
            parts += [*["›"] * bool(at), Text(words, "chosen" * (at == len(steps)), self.to(whole[:at]))]
        yield Links([*["As played:"] * (whole is self.real and bool(whole)), *parts])

    def _grid(self, found: lines.Decision, title: str, marked: int | None) -> Grid:
        squares, by_hand = [], holdings.by_starting_hand(found.reach)
        for at, hand in enumerate(HANDS):
            among, is_marked = (
                np.equal(holdings.HAND_OF, at),
                marked is not None and holdings.HAND_OF[marked] == at,
            )
            if by_hand[at] <= _SELDOM * by_hand.max() or not found.weights @ among:
                squares.append(Square(hand, is_marked=is_marked))
                continue
            shares, evs, mix = (
                100 * found.mean(found.shares, among),
                found.mean(found.evs, among),
                dict.fromkeys(self.colours, 0.0),
            )
            for colour, share in zip(self.colours, shares, strict=True):
                mix[colour] += share
            each = (
                f"{label} {share:.0f}%, EV {ev:.{self.digits}f}"
                for label, share, ev in zip(self.labels, shares, evs, strict=True)
            )
            worth = found.mean((found.shares * found.evs).sum(axis=0), among)
            is_thin = by_hand[at] < 0.1 * by_hand.max()
            squares.append(
                Square(
                    hand,
                    f"{worth:.{max(0, self.digits - 1)}f}",
                    0,
                    f"{hand}: {'; '.join(each)}",
                    is_thin,
                    None,
                    mix,
                    is_marked,
                )
            )
        return Grid(squares, "range", title)

    def _values(self, found: lines.Decision, action: int) -> Grid:
        """Each hand's EV for one action, shaded by what it loses against that hand's best."""
        squares = []
        for at, hand in enumerate(HANDS):
            among = np.equal(holdings.HAND_OF, at)
            ev, best = (float(found.mean(each, among)) for each in (found.evs[action], found.evs.max(axis=0)))
            loss = (best - ev) / self.spot.pot
            shade = 0.6 if loss < 0.005 else -(min(1.0, 2 * loss) ** 0.5)
            squares.append(
                Square(hand, f"{ev:.{max(0, self.digits - 1)}f}", shade)
                if found.weights @ among
                else Square(hand, is_thin=True)
            )
        return Grid(squares, "hands")

    def _actions(self, found: lines.Decision, held: int | None) -> Table:
        steps, rows = self.place.steps, []
        for at, child in enumerate(self.place.node.children):
            is_played = [*steps, child.name] == self.real[: len(steps) + 1]
            name = Text(
                self.labels[at].capitalize(), f"swatch {self.colours[at]}", self.to([*steps, child.name])
            )
            own = (
                []
                if held is None
                else [f"{100 * found.shares[at, held]:.0f}", rate(found.evs[at, held], self.digits)]
            )
            rows.append(
                [
                    [name, Text(" played" * is_played, "bold")],
                    f"{100 * found.mean(found.shares)[at]:.1f}",
                    rate(found.mean(found.evs)[at], self.digits),
                    *own,
                ]
            )
        mine = [] if held is None else [f">{holdings.HOLDINGS[held]} %", ">Its EV"]
        return Table(["Action", ">Range %", ">EV", *mine], rows)

    def _decision(self, game: Game, title: str) -> Blocks:
        found, actor = self.place.decision(game), self.place.node.actor
        held = self.played.holding(actor) if self.played and actor == self.played.hero else None
        if not found.weights.sum() > 0:
            yield Section(title, [Para("Play never comes here, so there is no strategy to show.")], "plain")
            return
        panels: dict[str, Blocks] = {"Strategy": [self._grid(found, "", held)]}
        panels |= {
            f"EV of {label}": [self._values(found, at)]
            for at, label in enumerate(self.labels)
            if label != "fold"
        }
        table = self._actions(found, held if held is not None and found.weights[held] > 0 else None)
        if self.games[1:]:
            yield Section(title, [table, Section("", [Tabs(panels)], "plain", is_for_pages=True)], "plain")
        else:
            key = quiet(
                "Colours are the actions, and each number is that hand's EV. A faint hand seldom comes here."
            )
            yield Section("", [table, Section("", [key], "plain", is_for_pages=True)], "plain")
            yield Section("", [Tabs(panels)], "plain", is_for_pages=True)

    def node(self) -> Blocks:
        node, steps = self.place.node, self.place.steps
        yield Para(
            [Cards(self.place.board), f"  Pot {wording.cell(round(self.spot.pot + sum(node.put_in), 2))}"],
            "answer",
        )
        onward = " or ".join(child.name for child in node.children) if node.actor >= 0 else "a card"
        way = f"To go on, add --line {','.join([*steps, 'STEP'])}, where STEP is {onward}."
        yield from self.trail()
        if node.actor == tree.DEAL:
            unseen = cards.unseen("holdem", self.place.board)
            for suit in cards.SUITS:
                yield Links(
                    [
                        Text(card[0] + wording.SUITS[suit], f"card {suit}", self.to([*steps, card]))
                        for card in unseen[::-1]
                        if card[1] == suit
                    ]
                )
        elif node.actor >= 0:
            titles = (
                "The equilibrium",
                "The best reply"
                if self.played and node.actor == self.played.hero
                else "How they really play",
            )
            yield Section(
                f"{self.names[node.actor]} to act",
                [
                    pair(
                        *(
                            block
                            for game, title in zip(self.games, titles, strict=False)
                            for block in self._decision(game, title)
                        )
                    )
                ],
                "plain",
            )
        yield Section("", [quiet(way * bool(node.children))], "terminal")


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


def shown(
    games: Sequence[Game], figures: Row, played: "Played | None", query: list[tuple[str, Any]]
) -> Blocks:
    page = Page(games, figures["line"], played, query)
    pot, digits, here = figures["pot"], page.digits, ("line", figures["line"])
    worth = [
        Tile(
            f"EV, {name[0].lower() + name[1:] if not played else name}",
            f"{ev:,.{digits}f}",
            f"{100 * ev / pot:.1f}% of the pot",
        )
        for name, ev in zip(page.names, figures["ev"], strict=True)
    ]
    yield Tiles(
        [
            *worth,
            Tile(
                "Exploitability",
                f"{figures['exploitability']:.2f}%",
                f"of the pot, in {figures['seconds']:.1f} s",
            ),
        ]
    )
    if played:
        rest, now = [pair for pair in query if pair[0] != "against"], dict(query).get("against", "")
        ways = {"": "The equilibrium", "pool": "Against the pool", "player": "Against this player"}
        back = Text("‹ The replay", link=Link(f"/replay/{played.key}"))
        yield Links(
            [
                back,
                *(
                    Text(
                        label,
                        "button" + " chosen" * (way == now),
                        Link("/solve", [*rest, ("against", way), here]),
                    )
                    for way, label in ways.items()
                ),
            ]
        )
    yield from _exploit(figures["exploit"]) if "exploit" in figures else ()
    yield Section("", page.node())
