import re
from datetime import timedelta

import numpy as np
import pytest

from reports import wording
from tests.generator import tables
from tests.helpers import CASH, SAMPLES, hands_text, run, write
from tracker.answers import villain
from tracker.risk import ruin, simulation


@pytest.mark.slow
def test_one_total_is_the_same_everywhere(demo, few_decisions):
    total = demo.sql("SELECT sum(net) FROM player_hands WHERE is_hero AND kind = 'cash'").item()
    frames = [demo.stats(kind="cash"), demo.sessions(kind="cash"), demo.hands(kind="cash")]
    frames += [
        demo.stats(kind="cash", by=by)
        for by in (
            "position",
            "stakes",
            "site",
            "starting_hand",
            "stack_depth",
            "players",
            "month",
            "weekday",
            "hour",
        )
    ]
    assert {frame["net"].sum() for frame in frames} == {total}
    report = demo.report(kind="cash")
    assert wording.money(total, "USD", signed=True) in report
    joined = demo.report(kind="cash", scope="all")
    assert float(re.search(r'"name":"Net".*?"y":\[[^]]*,([-\d.]+)\]', joined)[1]) == float(total)


def test_bankroll_figures_follow_from_the_hands(demo):
    results = demo.hands(kind="cash", site="pokerstars")["net_bb"].to_numpy()
    rate, spread = 100 * results.mean(), 10 * results.std(ddof=1)
    got = run(demo, "bankroll", "--bankroll", "3000bb", "--format", "json").json
    assert [got[key] for key in ("hands", "win_rate", "std_dev")] == pytest.approx(
        [len(results), rate, spread]
    )
    assert got["risk_of_ruin"] == pytest.approx(100 * np.exp(-2 * rate * 3000 / spread**2))
    assert got["risk_of_ruin_uncertain"] == pytest.approx(
        100 * ruin.uncertain_risk(rate, spread, 3000, len(results))
    )
    assert demo.bankroll("1500USD")["risk_of_ruin"].item() == pytest.approx(got["risk_of_ruin"])


@pytest.mark.parametrize(
    ("hands", "words"),
    [(0, "nothing to measure"), (1, "Too few hands"), (30, "Too few"), (60, "Too early to tell")],
)
def test_a_tiny_sample_gets_an_honest_answer(db, tmp_path, hands, words):
    db.import_paths(write(tmp_path / "a.txt", hands_text(hands)))
    done = run(db, "bankroll", "--bankroll", "3000bb", "-o", tmp_path / "page.html")
    assert (done.status, words in done.out, words in (tmp_path / "page.html").read_text("utf-8")) == (
        0,
        True,
        True,
    )


@pytest.mark.slow
def test_money_is_counted_at_the_stake_played_lately(db, tmp_path):
    later = tables.START + timedelta(days=30)
    text = hands_text(1200, big_blind=10) + hands_text(600, 1, big_blind=100, start=later)
    db.import_paths(write(tmp_path / "a.txt", text))
    mixed, low = (
        db.bankroll("500USD", stakes=stake, scope="all").row(0, named=True) for stake in (None, "0.10")
    )
    assert (mixed["bankroll"], low["bankroll"]) == (500, 5000)
    assert ("33% of these" in mixed["advice"][2], "mixes stakes" in low["advice"][2]) == (True, False)
    assert db.stats(by="stakes")["group"].to_list() == ["0.05/0.10", "0.50/1"]


def test_a_handful_of_hands_gets_no_interval_and_no_risk_in_words(scenarios):
    advice, _ = scenarios.bankroll(kind="cash")["advice"].item()
    assert advice.startswith("Too few hands to tell")
    assert "±" not in run(scenarios, "stats").out
    assert "Chance of being a winner" not in scenarios.bankroll_page(kind="cash")


def test_a_bankroll_in_another_currency_is_converted_to_the_one_played(scenarios):
    found = scenarios.bankroll("500GBP", kind="cash").row(0, named=True)
    assert f"500.00 GBP is taken as {found['bankroll']:,.2f} USD" in found["conversion"]  # the blind is $1
    assert 550 < found["bankroll"] < 800


def test_a_loser_is_told_that_no_bankroll_is_enough(demo):
    found = run(demo, "bankroll", "--player", "RiverOtter", "--kind", "cash", "--format", "json").json
    assert (found["risk_of_ruin"], found["bankroll_needed"]) == (100, "inf")


def test_tournament_ruin_is_simulated_in_buy_ins(demo):
    found = demo.bankroll("55USD", kind="tournament").row(0, named=True)
    assert (found["unit"], found["bankroll"], found["tournaments"]) == ("buy-ins", 5, 5)
    # An even-money bet won 60% of the time ruins five stakes with chance (0.4 / 0.6) ** 5.
    totals = simulation.tournament_totals(
        20, 0, simulation.Prizes(np.array([2]), np.ones(1)), np.ones(1), 1000
    )
    assert simulation.ruined(totals.min(axis=1), 5) == pytest.approx((2 / 3) ** 5, abs=0.025)


def test_downswings():
    assert simulation.downswing(np.array([5, -2, -4, 1, 6, -3])) == (6, 3, 3)
    # Without drift, the mean deepest fall is the deviation times √(π/2), and the median about 1.15 times.
    assert simulation.cash_futures(0, 100, 10**12, 10_000).depth[0] == pytest.approx(1150, rel=0.05)


def test_small_samples_are_pulled_toward_the_pool(demo):
    found = demo.stats(everyone=True, kind="cash", detail=True).drop_nulls("vpip_estimate")
    pull = (found["vpip_estimate"] - found["vpip_pool"]) / (found["vpip"] - found["vpip_pool"])
    assert pull.is_between(0, 1, closed="none").all()
    assert pull[found["hands"].arg_min()] < pull[found["hands"].arg_max()]
    assert ((found["vpip_low"] <= found["vpip"]) & (found["vpip"] <= found["vpip_high"])).all()


def test_the_weakest_opponents_are_the_generated_fish(demo):
    assert set(demo.opponents(kind="cash", site="pokerstars", limit=2)["player"]) == {"RiverOtter", "Sardina"}


@pytest.mark.parametrize(("name", "won", "lost"), [("Cobalt", 0.95, 59.5 * 20 / 61.5), ("Ember", 39.5, 0)])
def test_money_moves_only_within_the_pots_that_each_could_win(db, tmp_path, name, won, lost):
    db.import_paths(write(tmp_path / "a.txt", CASH))
    (moved,) = villain.money_moved(db.select({"player": name, "game": "holdem"}))
    assert (moved["hero_won"], moved["hero_lost"]) == pytest.approx((won, lost), abs=0.3)


def test_a_split_pot_moves_no_money(db, tmp_path):
    db.import_paths(write(tmp_path / "a.txt", CASH))
    (moved,) = villain.money_moved(db.select({"player": "Cobalt", "game": "omaha_hilo"}))
    assert (moved["hero_won"], moved["hero_lost"]) == pytest.approx((0, 0))


def test_a_tournament_player_is_not_judged_on_a_few_cash_hands(db, tmp_path):
    summary = (SAMPLES / "pokerstars/summary.txt").read_text("utf-8")
    dear = summary.replace("$10.00/$1.00", "$1000.00/$100.00").replace("$60.00", "$6000.00")
    won = summary.replace("Hero (Canada),", "Hero (Canada), $30.00")
    texts = [text.replace("8800001", str(n)) for n, text in enumerate([dear, *[won] * 11], 1)]
    db.import_paths(write(tmp_path / "a.txt", CASH), write(tmp_path / "b.txt", "\n\n".join(texts)))
    found = db.bankroll("5000USD").row(0, named=True)
    assert (found["tournaments"], found["risk_of_ruin"]) == (12, 100)
    roi = 100 * (11 * 19 - 1100) / (11 * 11 + 1100)  # the one dear game outweighs the eleven wins
    assert (found["roi"], found["win_rate"]) == pytest.approx((roi, roi))
    assert "up to $1,100" in found["advice"][2]
