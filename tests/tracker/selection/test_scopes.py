from functools import partial

import pytest

from tests.generator import tables
from tests.generator.players import STYLES
from tests.helpers import hands_text, run, write


@pytest.mark.slow
def test_the_latest_scope_leads_and_the_others_are_one_flag_away(db, tmp_path, few_decisions):
    played = partial(hands_text, hero=STYLES["fish"])  # who has habits in any sample
    later = tables.START.replace(year=2026)
    db.import_paths(write(tmp_path / "a.txt", played(120, big_blind=2) + played(80, 1, big_blind=10)))
    db.import_paths(write(tmp_path / "b.txt", played(60, 2, big_blind=100, start=later)))
    first = db.bankroll().row(0, named=True)
    (other,) = first["other_scopes"]
    assert (first["hands"], "low stakes" in first["scope_label"], other["hands"]) == (60, True, 200)
    assert [db.bankroll(scope=scope)["hands"].item() for scope in (other["scope"], "all")] == [200, 260]
    assert db.leaks(everything=True)["scope"].n_unique() == 2
    assert f"--scope {other['scope']}" in run(db, "leaks").out


def test_two_heroes_in_one_scope_are_not_merged(db, tmp_path):
    db.import_paths(write(tmp_path / "a.txt", hands_text(60) + hands_text(70, 1).replace("Hero", "Sister")))
    assert sorted(db.scopes().select("player", "hands").rows()) == [("Hero", 60), ("Sister", 70)]
    assert db.bankroll()["hands"].item() in (60, 70)
    totals = db.select().run("hand_totals", by_person=True)
    assert totals.select("person", "hands").rows() == [("Sister", 70), ("Hero", 60)]


def test_ruin_ignores_filters_within_the_play_and_says_so(demo):
    whole, clicked = (
        demo.bankroll("3000bb", **more).row(0, named=True)
        for more in ({}, {"did": "vpip", "where": "net > 0"})
    )
    assert (clicked["hands"], clicked["win_rate"]) == (whole["hands"], whole["win_rate"])
    assert "ignores: did vpip, where net > 0" in clicked["advice"][1]


def test_chips_as_a_currency_hide_no_tournament(demo):
    assert demo.tournaments(currency="chips").equals(demo.tournaments())


def test_a_bankroll_names_the_largest_scope_that_it_sets_aside(demo):
    events = demo.bankroll("100buyins").row(0, named=True)
    largest = max(events["other_scopes"], key=lambda each: each["hands"])
    assert f"--scope {largest['scope']}" in run(demo, "bankroll", "--bankroll", "100buyins").out
