"""From a planted leak to its hands, its drill and its trend."""

import shlex

import polars as pl
import pytest

import tracker
from tests.generator import strong, tables
from tests.helpers import hands_text, run, write
from tracker.coach import reviews

pytestmark = pytest.mark.slow

CALLS = {"street": "preflop", "facing": "raise", "action": "call"}


def database(folder, *players):
    """Each plays 400 hands, a week after the last."""
    db = tracker.open(folder / "db")
    for week, leak in enumerate(players):
        start = tables.START.replace(day=1 + 7 * week)
        db.import_paths(
            write(folder / f"{week}.txt", hands_text(400, week, hero=strong.player(leak), start=start))
        )
    return db


@pytest.fixture(scope="module")
def mending(tmp_path_factory):
    with database(tmp_path_factory.mktemp("mending"), "calls raises", None) as db:
        yield db


def test_a_planted_leak_leads_and_opens_exactly_its_hands(mending):
    leaks = mending.leaks(until="2025-09-05")
    worst = leaks.row(0, named=True)
    assert len(leaks) <= 3
    assert {name: worst[name] for name in (*CALLS, "better", "verdict")} == CALLS | {
        "better": "fold",
        "verdict": "leak",
    }
    assert 0 < worst["low"] < worst["cost"] < worst["high"]
    for leak in mending.leaks(everything=True).to_dicts():
        words = [word.strip('"') for word in shlex.split(leak["filter"])]
        assert len(run(mending, "hands", *words, "--format", "json").json) == leak["hands"]


def test_strong_play_has_no_leak(mending):
    assert "leak" not in mending.leaks(since="2025-09-06")["verdict"]


@pytest.mark.parametrize("picked", [{"where": "net_bb < 0"}, {"did": "vpip"}, {"action": "fold"}])
def test_hands_picked_by_how_they_went_make_no_leak(mending, picked):
    with pytest.warns(tracker.Note, match="ignores"):
        found = mending.leaks(since="2025-09-06", everything=True, **picked)
    assert found.equals(mending.leaks(since="2025-09-06", everything=True))


def test_a_pinned_leak_is_seen_to_mend(mending):
    mending.progress(pin=True, **CALLS)
    weeks = mending.progress()
    assert weeks["times"].sum() == len(mending.review(everything=True, **CALLS))
    assert weeks["low"][0] > weeks["high"][1]
    assert weeks["cost"][0] > weeks["cost"][1]
    assert "It is mending" in run(mending, "progress").out
    mending.progress(unpin=True, **CALLS)
    assert mending.progress().is_empty()


def test_the_drill_hides_the_answer_and_brings_back_a_miss(mending):
    dealt, wrong = [], None
    while wrong is None or len(dealt) < wrong + 5:
        question = mending.drill(**CALLS)
        assert "ev_bb" not in question.columns
        dealt.append(spot := question["spot"][0])
        scored = mending.drill(spot=spot, answer="raise", **CALLS).filter(action="raise").row(0, named=True)
        if wrong is None and not scored["is_right"]:
            assert scored["cost_bb"] > 0 or scored["strong"] < 15
            wrong = len(dealt) - 1
        assert len(dealt) < 20
    assert (dealt[wrong + 4], len(set(dealt[wrong : wrong + 4]))) == (dealt[wrong], 4)


def test_a_chart_counts_the_decisions_that_go_against_it(mending):
    spot = {"position": "BB", "facing": "limp"}
    found = mending.ranges(chart="raise: any", **spot)
    assert found["departures"].sum() == len(mending.hands(action="check", street="preflop", **spot)) > 0


def test_a_chart_shows_strong_play_and_what_departing_from_it_costs(mending):
    found = {
        row["starting_hand"]: row
        for row in mending.ranges(facing="raise", position="BB", until="2025-09-05").to_dicts()
    }
    rags = [
        row for hand, row in found.items() if hand in ("72o", "82o", "83o", "92o", "93o", "62o", "32o", "42o")
    ]
    assert min(row["strong_fold"] for row in rags) > 60
    any_seat = mending.ranges(facing="raise", until="2025-09-05")
    assert (any_seat["cost_bb"].sum() > 10, any_seat["strong_fold"].count()) == (True, 0)


def test_a_small_sample_proves_nothing(db, tmp_path):
    db.import_paths(write(tmp_path / "a.txt", hands_text(25, hero=strong.player("limps"))))
    assert db.leaks().is_empty()


def test_a_long_history_is_judged_by_its_latest_hands(mending, monkeypatch):
    monkeypatch.setattr("tracker.answers.leaks.LATEST", 300)
    with pytest.warns(tracker.Note, match="latest hands, since 2025-09-08"):
        found = mending.leaks(everything=True)
    assert found["cost"].to_list() == mending.leaks(everything=True, since="2025-09-06")["cost"].to_list()


def test_a_hand_that_could_not_be_valued_is_counted_where_the_leak_opens_it(mending, monkeypatch):
    def some_unvalued(*arguments, whole=reviews.of):
        return whole(*arguments).with_columns(ev_bb=pl.when(pl.col("hand_key") % 5 != 0).then("ev_bb"))

    before = mending.leaks(until="2025-09-05").row(0, named=True)
    monkeypatch.setattr(reviews, "of", some_unvalued)
    leak = mending.leaks(until="2025-09-05").row(0, named=True)
    words = [word.strip('"') for word in shlex.split(leak["filter"])]
    assert leak["sample"] < before["sample"]
    assert leak["hands"] == len(run(mending, "hands", *words, "--format", "json").json) > leak["sample"]
