"""Generated hands against the ledger: sound ones come back with the same money, and damage never passes."""

import random
from unittest import mock

from hypothesis import given, settings
from hypothesis import strategies as st

from parsers.game.chips import CENT, UNIT
from parsers.game.hand import Hand
from parsers.reading import read_bytes
from parsers.text.lines import Layout
from parsers.text.memory import Memory
from tests.generator import layouts, tables
from tests.generator.dealer import Deal, Seat
from tests.generator.players import STYLES
from tests.parsers.helpers import SCENARIO_FILES, read

SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=300)
GAMES = (("holdem", 2), ("shortdeck", 2), ("omaha", 4), ("omaha", 6), ("omaha_hilo", 5))

TRICKY_NAMES = [
    "a",
    "1",
    "Ah",
    "pot",
    "Seat",
    "Seat 1",
    "Dealt",
    "folds",
    "Bob",
    "Bob2",
    "Bob: calls",
    "Bob (x)",
    "[Ks]",
    "Total pot",
    "Board",
    "to",
    "$0.50",
    "***",
    "B ob",
    "collected",
]


@st.composite
def deals(draw):
    game, size = draw(st.sampled_from(GAMES))
    stacks = draw(st.lists(st.integers(1, 300) | st.integers(300, 30_000), min_size=2, max_size=7))
    seats = [
        Seat(n, f"P{n}", stack, draw(st.sampled_from(list(STYLES.values()))))
        for n, stack in enumerate(stacks, 1)
    ]
    options = {
        "hero": "P1",
        "ante": draw(st.sampled_from((0, 10))),
        "game": game,
        "hole_cards": size,
        "max_seats": 9,
    }
    deal = Deal(
        1, tables.START, "Larch", seats, 50, 100, tournament=draw(st.sampled_from((None, 5))), **options
    )
    return deal.play(random.Random(draw(st.integers(0, 10**6))))


def assert_balanced(hand):
    assert (
        sum(p.put_in for p in hand.players) + hand.house_money
        == hand.pot
        == sum(p.won for p in hand.players) + hand.rake
    )
    assert sum(action.amount for action in hand.actions) == sum(p.put_in for p in hand.players)
    assert all(0 <= p.put_in <= p.stack for p in hand.players)


@SEEDED
@given(deals())
def test_legal_hands_come_back_with_the_same_money(deal):
    for layout in (layouts.pokerstars, layouts.ggpoker)[: 1 if deal.tournament else 2]:
        (hand,) = read(layout(deal))
        assert isinstance(hand, Hand), hand
        unit = UNIT if deal.tournament else CENT
        assert {p.name: p.net for p in hand.players} == {seat.name: seat.net * unit for seat in deal.seats}
        assert (hand.rake, hand.board) == (deal.rake * unit, deal.board)


@settings(SEEDED, max_examples=500)
@given(st.sampled_from(SCENARIO_FILES), st.randoms(use_true_random=False))
def test_damaged_hands_are_rejected_or_still_balance(path, chance):
    lines = path.read_bytes().split(b"\n")
    at, other = chance.randrange(len(lines)), chance.choice(lines)
    cut = chance.randrange(len(lines[at]) + 1)
    lines[at : at + 1] = chance.choice(
        [
            [],
            [lines[at]] * 2,
            [other],
            [lines[at][:cut]],
            [lines[at][:cut] + chance.choice([b"9", b"-", b"\xff", b"(", b" "]) + lines[at][cut:]],
        ]
    )
    for _, result in read_bytes(b"\n".join(lines)):
        if isinstance(result, Hand):
            assert_balanced(result)


@settings(SEEDED, max_examples=150)
@given(st.lists(st.sampled_from(TRICKY_NAMES), min_size=6, max_size=6, unique=True), st.integers(0, 99))
def test_remembered_lines_change_nothing(names, seed):
    opponents = [(name, STYLES["fish"]) for name in names[1:]]
    text = tables.text(tables.cash_table(seed, opponents=opponents), 5).replace("Hero", names[0])
    remembered = read(text)
    with mock.patch.object(Layout, "_memory", property(lambda layout: Memory(layout.read_cards))):
        assert [hand for part in text.split("\n\n\n\n") for hand in read(part)] == remembered
