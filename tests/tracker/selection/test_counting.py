"""Skipping batches by their dates, and keeping counts over them, changes no answer."""

import re
import shutil
from datetime import timedelta

import pytest
from polars.testing import assert_frame_equal

import tracker
from tests.generator import tables
from tests.helpers import hands_text, write
from tracker.answers import node, pools, replay
from tracker.selection.choices import offered
from tracker.store import catalog, counts
from tracker.store.snapshot import Snapshot

pytestmark = pytest.mark.slow

DAYS = [(tables.START + timedelta(3 * n)).date() for n in range(7)]
MIDDLE = {"since": DAYS[1], "until": DAYS[5] + timedelta(1)}
QUESTIONS = {
    "stats": lambda db: db.stats(everyone=True),
    "stats between dates": lambda db: db.stats(by="position", **MIDDLE),
    "stats after the end": lambda db: db.stats(since="2030-01-01"),
    "stats by a subquery": lambda db: db.stats(since=DAYS[5], where="(SELECT count(*) FROM hands) > 100"),
    "spots": lambda db: db.spots(by="street,facing", pool=True, line="c"),
    "scopes": lambda db: db.scopes(until=DAYS[4]),
    "opponents of a session": lambda db: db.opponents(session="last", min_hands=1),
    "mucked": lambda db: db.mucked(**MIDDLE),
}


def day(n):
    return hands_text(25, n, start=tables.START + timedelta(3 * n))


@pytest.fixture(autouse=True)
def _small_batches_are_full(monkeypatch):
    monkeypatch.setattr(catalog, "FULL_BATCH", 20)


@pytest.fixture(scope="module")
def both(tmp_path_factory):
    """The same hands in a batch a day, and in one batch."""
    folder = tmp_path_factory.mktemp("counting")
    paths = [write(folder / f"{n}.txt", day(n)) for n in range(len(DAYS))]
    with tracker.open(folder / "apart") as apart, tracker.open(folder / "together") as together:
        for path in paths:
            apart.import_paths(path)
        together.import_paths(*paths)
        yield apart, together


@pytest.fixture
def apart(both, tmp_path):
    copy = shutil.copytree(
        both[0].path, tmp_path / "db", ignore=shutil.ignore_patterns("*.lock", counts.FOLDER)
    )
    with tracker.open(copy) as db:
        yield db


@pytest.fixture
def read(monkeypatch):
    """How many batches each query that skipped some was left with."""
    sizes = []

    def narrowed(snapshot, batches, whole=Snapshot.narrowed):
        sizes.append(len(batches))
        return whole(snapshot, batches)

    monkeypatch.setattr(Snapshot, "narrowed", narrowed)
    return sizes


@pytest.mark.parametrize("name", QUESTIONS)
def test_answers_are_those_of_one_batch(both, name):
    apart, together = both
    expected = QUESTIONS[name](together)
    assert expected.is_empty() == (name == "stats after the end")
    for _ in ("counted", "kept"):
        apart.close()
        assert_frame_equal(QUESTIONS[name](apart), expected)


def at_node(db, **filters):
    """Every count of its page."""
    population = db.select(filters)
    population.source.most_decisions = 0
    here = node.Node(population)
    pool = node.frequencies(here.every_action.pool_in_spot())
    rows = [row for splits in here.splits.values() for labels in splits.values() for row in labels.values()]
    counted = [*pool, *(row for actions in rows for row in actions.values())]
    return sorted(repr({**row, "won": round(row.get("won", 0), 6), "squares": 0}) for row in counted)


@pytest.mark.parametrize(
    "filters",
    [
        {},
        {"street": "preflop"},
        {"street": "flop", "facing": "bet"},
        {"position": "BB,SB", "versus": "CO,BTN", "facing": "raise"},
        {"path": "preflop.unopened.raise"},
        {"path": "preflop.unopened.raise,flop.none.bet", **MIDDLE},
        {"path": "preflop.raise.call.BTN", "position": "BB", "pool": True},
        {"path": "preflop.unopened.raise:raise_to=2.5", "pool": True},
        {"position": "EP"},
        {"position": "late", "street": "flop"},
    ],
    ids=str,
)
def test_a_node_is_that_of_one_batch(both, filters):
    apart, together = (at_node(db, **filters) for db in both)
    assert apart == together != []


def test_a_path_without_a_place_on_it_holds_its_own_steps(both):
    apart, together = (node.frequencies(db.select({"path": "preflop.unopened.raise"})) for db in both)
    assert sorted(map(repr, apart)) == sorted(map(repr, together)) != []


def test_another_node_reads_no_counted_batch(apart, read):
    at_node(apart)
    assert 4 in read
    read.clear()
    at_node(apart, path="preflop.unopened.raise", position="BTN")
    assert set(read) == {3}


def test_pools_and_replays_are_those_of_one_batch(both):
    def parts(db):
        population = db.select()
        population.source.most_decisions = 0
        keys = db.hands(since=DAYS[5], did="vpip")["hand_key"][::4].to_list()
        return pools.of(population), replay.replays(population, keys), offered(population)

    found = parts(both[0])
    assert found == parts(both[1])
    assert "The pool here" in str(found[1])
    assert re.search(r"\(1\d\d\)", str(found[1]))  # a seat's hands so far, from several batches


@pytest.mark.parametrize("form", ["text", "pokerstars", "csv"])
def test_an_export_between_dates_is_that_of_one_batch(both, tmp_path, form):
    apart, together = (db.export(tmp_path / db.path.name, form, **MIDDLE) for db in both)
    lines = [
        sorted(line for path in paths for line in path.read_text("utf-8").splitlines())
        for paths in (apart, together)
    ]
    assert lines[0] == lines[1] != []


def test_only_new_batches_are_read_again(apart, tmp_path, read):
    assert (apart.stats()["hands"].item(), read) == (175, [4, 3])
    apart.import_paths(write(tmp_path / "later.txt", hands_text(10, 9, start=tables.START + timedelta(40))))
    assert (apart.stats()["hands"].item(), read[2:]) == (185, [4])
    assert (apart.stats(session="last")["hands"].item(), read[3:]) == (10, [1])


def test_counts_follow_deletions_tags_and_own_stats(apart):
    def hands(**filters):
        return apart.stats(**filters)["hands"].sum()

    first = apart.hands(until=DAYS[0] + timedelta(1))["hand_id"]
    apart.tag(first[0], "odd")
    assert (hands(), hands(tag="odd")) == (175, 1)
    apart.tag(first[1], "odd")
    assert hands(tag="odd") == 2
    apart.delete(hand=first[2])
    assert hands() == 174
    for taken, rate in (("true", 100), ("false", 0)):
        apart.define("mine", chance="true", taken=taken)
        assert apart.stats()["mine"].item() == rate


def test_a_damaged_file_of_counts_is_made_again(apart):
    before = apart.stats()
    (path,) = (apart.path / counts.FOLDER).iterdir()
    path.write_bytes(bytes(reversed(path.read_bytes())))
    assert_frame_equal(apart.stats(), before)


def test_a_folder_that_cannot_be_written_is_counted_all_the_same(apart, both):
    (apart.path / counts.FOLDER).write_text("in the way")
    assert_frame_equal(apart.stats(), both[1].stats())


def test_the_counts_used_least_lately_make_room(apart, monkeypatch):
    monkeypatch.setattr(counts, "_MOST_FILES", 1)
    for position in ("BTN", "CO", "SB"):
        apart.stats(position=position)
    assert len(list((apart.path / counts.FOLDER).iterdir())) == 2
