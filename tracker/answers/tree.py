"""The Study page: what is done at a node of the tree, with what, what it loses, and where each choice leads."""

from collections.abc import Collection
from dataclasses import replace

from parsers.game.hand import STREETS
from reports import wording
from reports.blocks import (
    Blocks,
    Button,
    Cell,
    Field,
    Form,
    Grid,
    Link,
    Links,
    Mix,
    Para,
    Part,
    Section,
    Square,
    Table,
    Text,
    choice,
    count,
    pair,
    quiet,
    rate,
)
from tracker.answers import node as nodes
from tracker.answers import spots
from tracker.answers.answer import Answer, Row, link, page_of
from tracker.answers.node import Counts, Node, Situation, shares, total
from tracker.errors import NoHandsError
from tracker.odds.ranges import GRID
from tracker.risk import uncertainty
from tracker.selection import caveats, scopes
from tracker.selection.options import OPTIONS, Trait
from tracker.selection.population import Population

_SPLITS = {"made": "Hand class", "draw": "Draw", "board": "Flop", "faced_size": "Size faced"}
_SPLITS |= {"position": "Position", "versus": "Against", "caller": "Who called before the flop"}
_RESULTS = [">bb a hand?", ">EV lost"]


def _in_order(labels: Collection[str]) -> list[str]:
    if all(label.endswith(" bb") for label in labels):
        return sorted(labels, key=lambda label: float(label.removesuffix(" bb")))
    are_draws = set(labels) <= set(spots.SPLIT_DRAWS)
    return sorted(labels, key=(spots.SPLIT_DRAWS if are_draws else spots.ORDER).index)


def _results(rows: list[Row]) -> list[Cell]:
    """What these hands won, and the EV that mistakes here lost."""
    (won, margin), lost = nodes.bb_a_hand(rows), total(rows, "lost")
    return [rate(won, 1, margin), Text(f"{lost:,.1f}" if lost else "", "down")]


def _mixes(heading: str, rows: list[tuple[Text, Counts, Population]]) -> Table:
    return Table(
        [heading, ">Times", "What is done (%)", *_RESULTS],
        (
            [
                label,
                count(int(total(counts.values())), link("/hands", there)),
                Mix(shares(counts), {action: link("/hands", there, action=action) for action in counts}),
                *_results(list(counts.values())),
            ]
            for label, counts, there in rows
        ),
    )


def _trail(node: Node) -> Links:
    parts: list[Part] = [Text("The deal", link=link("/study", node.start()))]
    for at, step in enumerate(node.steps):
        there = dict(step.filters.but(action=()).pairs())
        back = link("/study", node.start(node.steps[:at]), **there, nth=None if at else 1)
        chosen = f" ({step.chosen.in_words().replace('_', ' ')})" if step.chosen else ""
        parts += ["›", Text(f"{spots.situation(step.street, step.facing)}: {step.action}{chosen}", link=back)]
    jumps = (Text(street, link=link("/study", node.start(), street=street)) for street in STREETS[1:])
    return Links([*parts, "Jump to", *jumps])


def _situations(node: Node, chosen: Situation | None) -> Blocks:
    rows = []
    for each in node.situations():
        way = link("/study", each.of(node.asked))
        label = choice(spots.situation(*each), each == chosen, way)
        rows.append((label, node.counts(each), each.of(node.every_action)))
    yield _trail(node)
    if rows:
        yield _mixes("What comes next" if node.steps else "Situation", rows)
        yield spots.key_to_colours()
    else:
        yield Para("No decision comes here: the hand is over, or the filters leave none.", "answer")


def _actions(node: Node, situation: Situation) -> Blocks:
    here = situation.of(node.every_action)
    counts = node.counts(situation)
    by_size = node.splits[situation]["size"]
    others = here.pool_in_spot()
    times = int(total(counts.values()))
    pool = [] if "pool" in here.filters else nodes.frequencies(others)

    def line(row: Row, size: str = "") -> list[Cell]:
        action, share = row["action"], row["decisions"] / times
        sized = {"raise_to" if size.endswith(" bb") else "size": size}
        after = node.after(situation, action, **sized)
        onward = Text("Next ›", "button", link("/study", after)) if after else ""
        alike = total(each for each in pool if each["action"] == action and size in ("", each["size"]))
        theirs = link("/hands", others, action=action, **sized)
        low, high = uncertainty.wilson(share, times)
        return [
            [Text(size, "quiet indented") if size else Text(action.capitalize(), "bold"), " ", onward],
            count(row["decisions"], link("/hands", here, action=action, **sized)),
            Text(f"{100 * share:.1f}", "" if size else "bold"),
            Text("" if size else f"{100 * low:.0f}-{100 * high:.0f}", "quiet"),
            Text(f"{100 * alike / total(pool):.1f}", link=theirs) if pool else None,
            *_results([row]),
        ]

    lines = []
    for action in shares(counts):
        lines.append(line(counts[action]))
        lines += [line(by_size[size][action], size) for size in _in_order(by_size) if action in by_size[size]]
    yield Table(["Action", ">Times", ">%", ">95%?", ">Pool %", *_RESULTS], lines)
    lately = f", in your latest hands: since {node.valued_since}" if node.valued_since else ""
    notes = [
        f"EV lost is what clear mistakes here cost, in bb{lately}." if node.is_valued else "",
        "Results reflect the cards that each action is taken with, so they do not say which is best.",
        "The pool is the other players in this spot, whatever they held." if pool else "",
    ]
    yield quiet(" ".join(filter(None, notes)))
    if not node.is_valued and not here.is_crowd:
        review = Text("Value them", link=link("/review", node.start(), since=node.valued_since))
        yield Para(["EV lost is left out, since these decisions are not valued yet. ", review], "quiet")
    yield Para(wording.CALLED_BETS, "warning") if here.is_fair else None


def _square(label: str, counts: Counts, way: Link, *, with_count: bool = False) -> Square:
    if not counts:
        return Square(label)
    times = f"{total(counts.values()):,}" if with_count else ""
    tip = ", ".join(f"{action} {counts[action]['decisions']:,}" for action in shares(counts))
    return Square(label.replace("_", " "), times, tip=tip, link=way, mix=shares(counts))


def _holdings(node: Node, situation: Situation) -> Blocks:
    here = situation.of(node.every_action)
    splits = node.splits[situation]
    if by_hand := splits["cards"]:
        query = here.in_any("cards").filters.pairs()
        squares = [
            _square(hand, by_hand.get(hand, {}), Link("/hands", [*query, ("cards", hand)]))
            for hand in sum(GRID, ())
        ]
        yield Grid(squares, "range")
        yield Links(
            [Text("Compare with strong play or your own chart", link=link("/ranges", here.in_any("nth")))]
        )
    elif by_class := splits["made"]:
        asked = situation.of(node.asked)
        squares = [
            _square(made, by_class[made], link("/study", asked, made=made), with_count=True)
            for made in _in_order(by_class)
        ]
        yield Section("", [Grid(squares, "range")], "classes")
    if total(node.counts(situation).values(), "shown") and not here.is_fair:
        yield Para(caveats.BIASED, "warning")


def _is_whole(name: str, value: object) -> bool:
    """Whether this value of a filter holds each label of its split wholly or not at all."""
    return name not in ("draw", "caller") and str(value) in (*spots.ORDER, "LP", "blinds")


def _split(node: Node, situation: Situation, name: str) -> Section | None:
    """A row's link sets the filter to its label, so each label must lie wholly within what is set now."""
    now, by_label = node.asked.filters[name], node.splits[situation][name]
    if not by_label or (name != "board" and not all(_is_whole(name, value) for value in now)):
        return None
    rows = []
    for label in _in_order(by_label):
        narrower = {name: [*now, label] if name == "board" else label}
        way = link("/study", situation.of(node.asked), **narrower)
        there = situation.of(node.every_action).within(**narrower)
        rows.append((Text(label.replace("_", " "), link=way), by_label[label], there))
    return Section("", [_mixes(_SPLITS[name], rows)])


def _blocks(node: Node) -> Blocks:
    chosen = node.chosen()
    yield Section("", _situations(node, chosen))
    if chosen:
        yield Section(spots.situation(*chosen), _actions(node, chosen))
        splits = (_split(node, chosen, name) for name in _SPLITS)
        yield pair(Section("With which hands", _holdings(node, chosen)), *splits)


def _whose_play(population: Population) -> Blocks:
    nobody = population.in_any(Trait.PEOPLE).filters.pairs()
    named = population.filters
    mine = choice("Mine", not named.only(Trait.PEOPLE), Link("/study", nobody))
    pool = choice("The pool", "pool" in named, Link("/study", [*nobody, ("pool", "true")]))
    yield Links(["Whose play", mine, pool])
    profiles = {name: name for name in ("", *OPTIONS["profile"].choices)}
    fields = [
        Field("player", "One opponent", "".join(map(str, named["player"][:1]))),
        Field("profile", "Or a profile", "".join(named["profile"][:1]), choices=profiles),
    ]
    form = Form("/study", nobody, fields, [Button("Show")])
    yield Section("An opponent, or a kind of them", [form], "folded")


def study(population: Population) -> Answer:
    games = scopes.lead(population.in_any(Trait.SITUATION))
    if not games.scopes:
        raise NoHandsError(caveats.why_empty(games) or "No hands match.")
    asked = population if games.joins_scopes else games.scopes[0].of(population)
    page = page_of(asked, lambda: [*_whose_play(population), *_blocks(Node(asked))])
    return replace(page, others=scopes.others(population.in_any(Trait.SITUATION), asked))
