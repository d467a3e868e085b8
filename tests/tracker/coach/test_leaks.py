"""Both ways: a planted leak is found, and a player without one is not accused."""

import math
import shlex
from dataclasses import replace

import polars as pl
import pytest

from tests.generator import players, tables
from tests.generator.players import SOLID
from tests.helpers import hands_text, run, write
from tracker.risk import uncertainty

SOUND = replace(SOLID, overfolds=0)


def filled(db, tmp_path, hero, hands=3000):
    opponents = [(name, SOUND) for name, _ in tables.population(2)]
    db.import_paths(
        write(tmp_path / "a.txt", hands_text(hands, hero=hero, opponents=opponents, size=3)), workers=1
    )
    return db


def test_overfolding_is_a_leak_only_where_calling_would_have_paid(db, tmp_path):
    found = (
        filled(db, tmp_path, replace(SOLID, overfolds=0.35))
        .leaks()
        .filter(category="folding", supported=True)
    )
    leaks, others = (found.filter(verdict=verdict) for verdict in ("leak", "differs"))
    assert {spot.split()[0] for spot in leaks["spot"]} == {"River"}
    assert (len(others) > 1, others["cost"].count()) == (True, 0)
    worst = leaks.row(0, named=True)
    assert (
        worst["low"] < worst["benchmark"] + 35 < worst["high"],
        "would have won" in worst["sentence"],
    ) == (True, True)
    hands = run(db, "hands", *shlex.split(worst["filter"]), "--format", "json").json
    assert len(hands) == worst["sample"]


@pytest.mark.slow
def test_one_who_plays_like_the_pool_and_defends_enough_is_not_accused_of_either(db, tmp_path):
    tested = (
        filled(db, tmp_path, SOUND, hands=2500)
        .leaks(everything=True)
        .filter(pl.col("category") != "decision")
    )
    assert len(tested) > 50
    assert tested.filter(supported=True)["spot"].to_list() == []


def test_a_difference_from_the_pool_is_found_for_an_opponent_too(demo):
    found = demo.leaks(player="RiverOtter", kind="cash").filter(verdict="differs")
    assert any(spot.startswith("Open limp") for spot in found["spot"])


def test_a_gap_that_is_there_but_may_be_small_is_not_said_to_be_unsupported(demo):
    found = demo.leaks(player="RiverOtter", kind="cash").filter(verdict="unclear", category="pool")
    apart = found.filter(~pl.col("benchmark").is_between("low", "high"))["sentence"]
    assert len(apart)
    assert apart.str.ends_with("that the gap is large enough to matter.").all()


@pytest.mark.slow
def test_a_hand_that_loses_more_than_folding_is_found(db, tmp_path, monkeypatch):
    before, after, hero = players.before_flop, players.worth, replace(SOLID, plays=0.2501)

    def spews(style, hole, *more):
        return "raise" if style is hero and sorted(hole[::2]) == ["2", "7"] else before(style, hole, *more)

    monkeypatch.setattr(players, "before_flop", spews)
    monkeypatch.setattr(
        players,
        "worth",
        lambda game, hole, board: 1 if sorted(hole[::2]) == ["2", "7"] else after(game, hole, board),
    )
    opponents = [(name, replace(SOLID, plays=3, raises=1)) for name, _ in tables.population(2)]
    db.import_paths(
        write(tmp_path / "a.txt", hands_text(6_000, hero=hero, opponents=opponents, size=3)), workers=1
    )
    assert "72o" in db.leaks(cards="72o").filter(category="losing", verdict="leak")["spot"]


def test_a_small_sample_proves_nothing(db, tmp_path):
    found = filled(db, tmp_path, replace(SOLID, overfolds=0.2), hands=250).leaks(everything=True)
    assert (len(found) > 0, found["supported"].any()) == (True, False)


@pytest.mark.parametrize("taken", [0, 3, 12, 20])
def test_the_binomial_tail_is_exact(taken):
    assert uncertainty.at_least(taken, 20, 0.3) == pytest.approx(
        sum(math.comb(20, k) * 0.3**k * 0.7 ** (20 - k) for k in range(taken, 21))
    )


def test_holm_allows_for_the_number_of_tests():
    assert uncertainty.holm([0.04, 0.001, 0.016, 0.03]) == [False, True, True, False]
