"""Reading in bulk must change nothing: every table is compared with what the parsers alone give."""

import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tracker
from parsers.reading import detect
from tests.generator import layouts, tables
from tests.helpers import DEMO_FILES, SAMPLES
from tests.parsers.test_properties import SEEDED, TRICKY_NAMES, deals
from tracker.importing import pool
from tracker.importing.bulk import reader
from tracker.importing.parsing import Parser, Plain
from tracker.importing.pieces import Task, Text
from tracker.store.schema import SCHEMAS

ORDER = {"hands": ["hand_key"], "player_hands": ["hand_key", "seat"], "actions": ["hand_key", "step"]}
HAND = """\
PokerStars Hand #{number}: Hold'em No Limit ($0.50/$1.00 USD) - 2025/03/01 20:00:00 ET
Table 'Fir' 6-max Seat #2 is the button
Seat 1: Ida ($9 in chips) is sitting out
Seat 2: Hero ($1,200.50 in chips)
Seat 4: Uma ($80 in chips)
Seat 5: Cy ($20 in chips)
Uma: posts small blind $0.50
Cy: posts big blind $1
*** HOLE CARDS ***
Dealt to Hero [Ah Kd]
Hero: raises $2 to $3
Uma: folds
Cy: calls $2
*** FLOP *** [2c 7d Kh]
Cy: checks
Hero: bets $4.05
Cy: calls $4.05
*** TURN *** [2c 7d Kh] [9s]
Cy: checks
Hero: checks
*** RIVER *** [2c 7d Kh 9s] [3h]
Cy: checks
Hero: bets $30
Cy: calls $12.95 and is all-in
Uncalled bet ($17.05) returned to Hero
*** SHOW DOWN ***
Hero: shows [Ah Kd] (a pair of Kings)
Cy: mucks hand
Hero collected $38.50 from pot
*** SUMMARY ***
Total pot $40.50 | Rake $2
Board [2c 7d Kh 9s 3h]
Seat 2: Hero (button) showed [Ah Kd] and won ($38.50) with a pair of Kings
Seat 4: Uma (small blind) folded before Flop
Seat 5: Cy (big blind) mucked [Ks Qs]


"""


@pytest.fixture(autouse=True, scope="module")
def _kernels():
    """A parser reads in Python while another process compiles, so wait for that first."""
    reader.load_kernels(detect(numbered([HAND])).layout)


def parsed(text, bulk, heroes):
    parser, plain, others = Parser(Task(None, {}, heroes, bulk=bulk)), 0, []
    for _, _, results in parser.parse([Text("a.txt", detect(text).name, 1, text)]):
        for result in results:
            plain += isinstance(result, Plain)
            if hasattr(result, "key"):
                parser.keep(result, "a.txt")
            others.append(getattr(result, "key", result))
    found = {
        name: table.select(SCHEMAS[name].names).sort_by([(column, "ascending") for column in ORDER[name]])
        for name, table in parser.derive().items()
    }
    return plain, others, found


def plain_hands(text, **heroes):
    """How many were read in bulk, once the results are known to be the same without."""
    (plain, results, found), (none, due_results, due) = (parsed(text, bulk, heroes) for bulk in (True, False))
    assert (none, results, found.keys()) == (0, due_results, due.keys())
    for name, table in found.items():
        assert [c for c in table.column_names if not table[c].equals(due[name][c])] == [], name
    return plain


def numbered(hands):
    return "".join(hand.replace("{number}", str(number)) for number, hand in enumerate(hands))


@pytest.mark.parametrize("layout", [layouts.pokerstars, layouts.ggpoker])
def test_most_cash_hands_are_plain(layout):
    text = "".join(
        tables.text(tables.cash_table(size, size=size, first_id=1000 * size, **game), 150, layout)
        for size, game in ((2, {}), (6, {}), (9, {"ante": 5}), (4, {"game": "omaha", "hole_cards": 4}))
    )
    assert plain_hands(text) > 0.85 * 600


def test_tournaments():
    games = (tables.sit_and_go(seed, seed, tables.START, tables.population(9))[0] for seed in range(1, 5))
    assert plain_hands("".join(games)) > 50


@pytest.mark.parametrize("site", ["pokerstars", "ggpoker"])
def test_samples(site):
    texts = [
        path.read_text("utf-8-sig")
        for path in sorted((SAMPLES / site).glob("*.txt"))
        if path not in DEMO_FILES
    ]
    assert sum(plain_hands(text) for text in texts) > 0


@settings(SEEDED, max_examples=8)
@given(st.lists(deals(), min_size=30, max_size=30))
def test_short_stacks_and_every_game(some):
    texts = (re.sub(r"#1\b(?=:)", "#{number}", layouts.pokerstars(deal), count=1) for deal in some)
    plain_hands(numbered(texts))


def test_names_that_look_like_anything_else():
    names = [*TRICKY_NAMES, "F", "S", "H", "Kd", "Bo", "Cy2", "Uma ", "Hero [Ah Kd]", "x (9 in chips)", "李"]
    hands = [re.sub(rf"\b{old}\b", name, HAND) for name in names for old in ("Ida", "Uma", "Hero")]
    assert 20 < plain_hands(numbered(hands)) < len(hands)


def test_any_one_line_lost_repeated_or_moved():
    lines = HAND.split("\n")
    places = range(1, len(lines) - 3)
    damaged = [lines[:at] + lines[at + 1 :] for at in places]
    damaged += [[*lines[:to], lines[at], *lines[to:]] for at in places for to in places]
    damaged += [
        [*rest[:to], lines[at], *rest[to:]]
        for at, rest in zip(places, damaged, strict=False)
        for to in places
    ]
    assert 100 < plain_hands(numbered(map("\n".join, damaged))) < len(damaged) / 2


def test_any_one_character_lost_or_changed():
    chance, start = random.Random(1), HAND.index("Table")
    damaged = [
        HAND[:at] + new + HAND[at + skip :]
        for at in range(start, len(HAND))
        for new, skip in (
            ("", 1),
            (chance.choice("0123456789"), 1),
            ("李", 1),
            (chance.choice("0., K]h\t\1"), 0),
        )
    ]
    assert 100 < plain_hands(numbered(damaged)) < len(damaged) / 2


def test_a_hero_named_in_the_settings():
    watched = numbered([HAND.replace("Dealt to Hero [Ah Kd]\n", "")])
    assert (plain_hands(watched), plain_hands(watched, pokerstars=["Uma"])) == (1, 0)


def test_an_import_and_a_rebuild_store_the_same(demo, tmp_path, monkeypatch):
    assert plain_hands(numbered([HAND])) == 1
    monkeypatch.setattr(pool, "WORTH_COMPILING", 0)
    kept = []
    monkeypatch.setattr(
        Parser, "keep", lambda *call, keep=Parser.keep: kept.append(type(call[1])) or keep(*call)
    )
    with tracker.open(tmp_path / "db") as db:
        db.configure({"time_zone": "UTC"})
        for job in (lambda: db.import_paths(*DEMO_FILES, workers=1), lambda: db.rebuild(workers=1)):
            kept.clear()
            job()
            assert kept.count(Plain) > len(kept) / 2
            for table in ORDER:
                assert db.sql(f"FROM {table} ORDER BY ALL").equals(demo.sql(f"FROM {table} ORDER BY ALL"))
