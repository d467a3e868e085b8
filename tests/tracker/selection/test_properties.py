"""What holds for every filter, feature and format. New ones are taken from their tables."""

import csv
import io
import json
import random
import shlex
import shutil
import warnings
from datetime import timedelta

import polars as pl
import pytest

import tracker
from tests.generator import tables
from tests.helpers import SAMPLES, hands_text, run, write
from tracker import definitions
from tracker.answers import FEATURES, stats
from tracker.cli.output import plain
from tracker.database import reading
from tracker.selection.filters import grouped
from tracker.selection.options import OPTIONS, Trait

COMMANDS = [name for name, feature in FEATURES.items() if feature.panel and feature.is_filtered]
ARGUMENTS = {"outliers": ["vpip"]}
NEEDED = {"progress": {"facing": "raise", "action": "fold"}}
# They rest on the pool, which another hero's opponents rightly join.
POOLED = {"opponents", "outliers", *(name for name in COMMANDS if FEATURES[name].panel == "Coach")}
# Spellings of one value, for the filters whose choices do not give them.
SPELLINGS = {
    "player": ["Hero", "hero"],
    "opponent": ["Amber", "AMBER"],
    "scope": ["all", " All"],
    "site": ["pokerstars", "PokerStars", "pokerstars,POKERSTARS"],
    "currency": ["USD", "usd", "$"],
    "stakes": ["0.25/0.50", "$0.25/$0.5", "0,25/0,50"],
    "table_size": ["2,6", "2-max, 6max", [2, 6]],
    "dealt_in": ["2,5-6", "2, 5 - 6"],
    "tournament": ["8800001", "#8800001", 8800001],
    "buy_in": ["0.5, 5-20", "$0,50, $5-$20"],
    "since": ["2025-09-01", " 2025-09-01"],
    "until": ["2025-09", "2025-09 "],
    "session": ["1", "#1", 1],
    "hand": ["7", "#7", 7, "PokerStars Hand #7:"],
    "cards": ["Ah", "ah", "AH"],
    "stack": ["80+", "80bb+"],
    "did": ["three_bet", "3Bet", "three-bet"],
    "passed": ["cbet", "C-bet"],
    "chance": ["vpip", "VPIP"],
    "tag": ["bluff", ["bluff", "bluff"]],
    "size": ["0.5-0.75", "50-75%", "50-75", "0,5-0,75"],
    "faced_size": ["half,pot", "Half, POT"],
    "raise_to": ["2.5, 3", "2.5bb,3bb", [2.5, 3]],
    "spr": ["3+", "3.0+"],
    "nth": ["1,2", [1, 2]],
    "line": ["r/b", "R / B"],
    "path": ["preflop.raise.call.BTN", "Preflop.raise.call:versus=btn"],
    "saved": ["late", "Late"],
    "in_currency": ["EUR", "eur"],
    "where": ["net > 0", ["net > 0", "net > 0"]],
}


def spellings(name):
    if name in SPELLINGS:
        return SPELLINGS[name]
    if not OPTIONS[name].metavar:
        return [True, "true", "Yes", 1]
    first, *_, last = OPTIONS[name].choices
    return [f"{first},{last}", f"{last.upper()}, {first.title()}", [last, first, last]]


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    """One hero's cash hands, a tournament with its hands, and one known only from its summary."""
    folder, summary = tmp_path_factory.mktemp("own"), (SAMPLES / "pokerstars/summary.txt").read_text("utf-8")
    with tracker.open(folder / "db") as db:
        db.configure({"time_zone": "UTC"})
        db.import_paths(
            write(folder / "cash.txt", hands_text(60)),
            write(folder / "summaries.txt", f"{summary}\n\n{summary.replace('8800001', '8800002')}"),
            SAMPLES / "pokerstars/scenarios_tournament.txt",
        )
        db.save_filters("late", position="LP")
        yield db


def with_more(db, folder, text):
    copy = tracker.open(shutil.copytree(db.path, folder / "db", ignore=shutil.ignore_patterns("*.lock")))
    copy.import_paths(write(folder / "more.txt", text))
    return copy


@pytest.fixture(scope="module")
def with_euros(own, tmp_path_factory):
    text = hands_text(30, 2, start=tables.START + timedelta(5)).replace("$", "€").replace("USD", "EUR")
    with with_more(own, tmp_path_factory.mktemp("euros"), text) as db:
        yield db


@pytest.fixture(scope="module")
def with_sister(with_euros, tmp_path_factory):
    text = hands_text(30, 1, start=tables.START + timedelta(3)).replace("Hero", "Sister")
    with with_more(with_euros, tmp_path_factory.mktemp("sister"), text) as db:
        yield db


def rounded(text):
    """Sums differ by their order."""
    return json.loads(text, parse_float=lambda number: float(f"{float(number):.6g}"))


def answer(db, name, **filters):
    """The rows, as JSON would have them, and the notes."""
    with warnings.catch_warnings(record=True) as notes:
        warnings.simplefilter("always")
        rows = getattr(db, name)(*ARGUMENTS.get(name, ()), **filters).to_dicts()
    return rounded(json.dumps(plain(rows), default=str)), [str(note.message) for note in notes]


@pytest.mark.parametrize("name", OPTIONS)
def test_spellings_of_a_filter_agree_and_it_holds_at_every_grain(own, name):
    """A feature sees nothing but the typed filters, so it cannot tell apart spellings that give equal ones."""
    first, *others = (own.select({name: text}) for text in spellings(name))
    linked = own.select(grouped(first.filters.pairs()))
    assert [each.filters for each in (*others, linked)] == [first.filters] * (len(others) + 1) != [{}]
    # Whatever is selected at a finer grain is part of something that is selected at the next.
    finer, coarser, key = (
        ("(FROM selected WHERE tournament_id NOTNULL)", "selected_tournaments", "tournament_id")
        if OPTIONS[name].traits & (Trait.SUMMARY | Trait.GAMES)
        else ("selected_decisions", "selected", "hand_key, seat")
    )
    assert first.look_up(f"SELECT count(*) FROM {finer} ANTI JOIN {coarser} USING ({key})") == 0


@pytest.mark.parametrize(
    "kind", ["tournament", "Tournament", "cash,tournament", ["TOURNAMENT", "play"]], ids=str
)
def test_a_tournament_known_only_from_its_summary_is_of_its_kind(own, kind):
    assert sorted(own.tournaments(kind=kind)["tournament_id"]) == ["8800001", "8800002"]


def test_a_saved_filter_gives_the_same_rows_and_notes(with_sister):
    with_sister.save_filters("six", table_size="2-9")
    rows, notes = answer(with_sister, "tournaments", saved="six")
    assert (rows, notes) == answer(with_sister, "tournaments", table_size="2-9")
    assert (len(rows), "Left out" in notes[0]) == (1, True)


@pytest.mark.parametrize("name", COMMANDS)
@pytest.mark.slow
def test_every_format_holds_the_same_rows_and_notes(with_sister, name, monkeypatch):
    snapshot = with_sister.select().snapshot
    monkeypatch.setattr(reading, "Snapshot", lambda *_, **__: snapshot)  # opening one is most of a command
    names = random.Random(name).sample(
        ["site", "kind", "until", "position", "stack", "table_size", "betting"], 2
    )
    filters = {each: spellings(each)[0] for each in names} | NEEDED.get(name, {})
    options = shlex.split(with_sister.select(filters).filters.as_options())
    rows, notes = answer(with_sister, name, **filters)
    as_json, as_csv, as_table = (
        run(with_sister, name, *ARGUMENTS.get(name, ()), *options, "-n", 0, "--format", each)
        for each in ("json", "csv", "table")
    )
    found = rounded(as_json.out)
    assert (found if isinstance(found, list) else [found]) == rows
    lines = list(csv.DictReader(io.StringIO(as_csv.out)))
    assert [list(line) for line in lines] == [list(row) for row in rows]
    for line, row in zip(lines, rows, strict=True):
        counts = {key: str(value) for key, value in row.items() if type(value) is int}
        assert {key: line[key].partition(".")[0] for key in counts} == counts
    for done in (as_json, as_csv, as_table):
        said = " ".join(done.err.split())
        assert (done.status, [note for note in notes if " ".join(note.split()) not in said]) == (0, [])


@pytest.mark.parametrize("name", COMMANDS)
@pytest.mark.slow
def test_another_persons_or_currencys_hands_change_nothing(own, with_euros, with_sister, name):
    filters = {"player": "Hero", "currency": "USD"} | NEEDED.get(name, {})
    crowded = with_euros if name in POOLED else with_sister
    assert answer(crowded, name, **filters)[0] == answer(own, name, **filters)[0]


@pytest.mark.parametrize("name", ["stats", "rake", "spots", "scopes"])
def test_two_heroes_get_the_rows_that_each_would_alone(with_sister, name):
    together = answer(with_sister, name)[0]
    apart = [row for each in ("Hero", "Sister") for row in answer(with_sister, name, player=each)[0]]
    assert sorted(together, key=str) == sorted(apart, key=str)


@pytest.mark.parametrize(
    "question", [q for q, query in definitions.examples().items() if "NOT is_hero" not in query]
)
def test_the_cookbook_keeps_heroes_apart(with_euros, with_sister, question):
    query = definitions.examples()[question].removesuffix(" LIMIT 10")
    alone, among = (
        db.sql(f"FROM ({query}) WHERE player = 'Hero' ORDER BY ALL") for db in (with_euros, with_sister)
    )
    assert rounded(among.write_json()) == rounded(alone.write_json())


def test_a_conversion_covers_all_the_play_whatever_was_converted_before(with_euros):
    population = with_euros.select({"in_currency": "GBP", "kind": "cash"})
    for part in (population.within(currency="EUR"), population):
        assert part.query("SELECT DISTINCT currency FROM selected").rows() == [("GBP",)]


PARTS = {
    "position": ["EP", "MP", "LP", "blinds"],
    "heads_up": [True, "no"],
    "in_position": [True, "no"],
    **{name: OPTIONS[name].choices for name in ("kind", "pot_type", "street", "facing", "action")},
}


@pytest.mark.parametrize("name", PARTS)
def test_parts_add_up_to_their_whole(own, name):
    others = [each for each in ("where", "nth", "stack", "in_position", "cards") if each != name]
    beside = random.Random(name).choice(others)
    whole = own.select({"everyone": True, beside: spellings(beside)[0]})
    grain = "selected_decisions" if OPTIONS[name].traits & Trait.DECISION else "selected"
    size, *parts = (
        each.look_up(f"SELECT count(*) FROM {grain}")
        for each in (whole, *(whole.within(**{name: value}) for value in PARTS[name]))
    )
    assert sum(parts) == size > max(parts)


@pytest.mark.parametrize("by", stats.groupings())
def test_groups_add_up_to_their_whole(with_euros, by):
    sums = with_euros.stats(by=by).group_by("currency").agg(pl.col("hands", "net", "vpip_chances").sum())
    query = "SELECT currency, count(*), sum(net), count(vpip) FROM player_hands WHERE is_hero GROUP BY ALL"
    assert sorted(sums.rows()) == sorted(with_euros.sql(query).rows())
