from datetime import date
from decimal import Decimal

import numpy as np
import pytest
from currency_converter import CurrencyConverter

from tests.helpers import CASH, hands_text, run, write
from tracker.risk import ruin


def test_rake_paid_sums_to_each_hands_rake(demo):
    shares = "SELECT hand_key, sum(rake_paid) AS paid FROM player_hands GROUP BY ALL"
    assert demo.sql(
        f"SELECT bool_and(paid = rake), sum(rake) > 0 FROM hands JOIN ({shares}) USING (hand_key)"
    ).row(0) == (True, True)
    off = "SELECT max(abs(rake_paid - rake * put_in / (p.pot - house_money))) FROM player_hands p JOIN hands USING (hand_key) WHERE rake > 0"
    assert demo.sql(off).item() <= 0.00011


def test_the_balance_is_the_sum_of_its_parts(demo_copy):
    db = demo_copy
    for words in (
        "deposit $500 --site pokerstars",
        "withdrawal 40USD",
        "live -25USD",
        "bonus 5USD",
        "expense 3USD",
        "rakeback 1USD",
    ):
        assert run(db, "money", "add", *words.split(), "--on", "2025-09-10").status == 0
    db.configure({"rakeback.ggpoker": "20%"})
    net, rake = db.sql(
        "SELECT sum(net), sum(rake_paid) FILTER (site = 'ggpoker') FROM player_hands WHERE is_hero AND kind = 'cash'"
    ).row(0)
    won = net + db.sql("SELECT sum(profit) FROM tournaments").item()
    found = run(db, "money", "--format", "json").json
    assert (found["currency"], found["winnings"], found["deposits"]) == ("USD", float(won), 500)
    assert found["balance"] == pytest.approx(float(won + rake / 5) + 500 - 40 - 25 + 5 - 3 + 1, abs=0.002)
    for by in ("room", "month", "year"):
        assert float(db.money(by=by)["balance"].sum()) == pytest.approx(found["balance"])
    planned = db.bankroll(kind="cash", scope="all").row(0, named=True)
    assert (planned["bankroll_source"], planned["rakeback_bb_per_100"] > 0) == ("balance", True)
    assert planned["planning_rate"] < planned["adjusted_win_rate"] + planned["rakeback_bb_per_100"]


def test_entries_are_corrected_and_removed(db):
    number = db.add_entry("deposit", "20 euros", on="2025-01-02")
    db.correct_entry(number, amount="2,5", site="Winamax")
    assert db.entries().row(0)[:6] == (1, date(2025, 1, 2), "deposit", Decimal("2.5"), "EUR", "winamax")
    assert [
        run(db, "money", "add", *words).status
        for words in (["gift", "5EUR"], ["deposit", "5"], ["deposit", "-5EUR"])
    ] == [2] * 3
    db.remove_entry(number)
    assert db.entries().is_empty()


def test_conversion_uses_the_day_of_play_and_drops_nothing(db, tmp_path):
    db.import_paths(write(tmp_path / "a.txt", CASH))
    db.add_entry("deposit", "10USDT")
    net, day = db.sql("SELECT sum(net), min(played_at)::DATE FROM player_hands WHERE is_hero").row(0)
    wanted = CurrencyConverter().convert(float(net), "USD", "EUR", day)
    found = db.money(in_currency="EUR").row(0, named=True)
    assert (float(found["balance"]), found["other_currencies"][0]["currency"]) == (
        pytest.approx(wanted, abs=0.001),
        "USDT",
    )
    assert "no rate for USDT" in found["notes"][-1]
    done = run(db, "sessions", "--in", "EUR", "--format", "json")
    assert (sum(row["net"] for row in done.json), "European Central Bank" in done.err) == (
        pytest.approx(wanted, abs=0.001),
        True,
    )
    db.configure({"rates.USDT": "2 EUR", "currency": "EUR"})
    assert float(db.money()["balance"].item()) == pytest.approx(wanted + 20, abs=0.001)


def test_a_day_past_the_rates_takes_the_last_and_says_so(db):
    db.add_entry("deposit", "10USD", on="2150-01-01")
    assert "last known rate" in db.money(in_currency="EUR")["notes"][0][-1]


@pytest.mark.parametrize("start", [60, 200])
def test_the_formula_for_moving_down_agrees_with_a_simulation(start):
    rate, spread, low, high, level = 10, 80, 0.1, 0.25, 100
    random, money = np.random.default_rng(0), np.full(6_000, float(start))
    for _ in range(12_000):  # ten hands a step
        blind = np.where(money >= level, high, low) * (money > 0)
        money += blind * random.normal(rate / 10, spread / 10**0.5, len(money))
    assert (money <= 0).mean() == pytest.approx(
        ruin.risk_moving_down(rate, spread, low, high, level, start), abs=0.025
    )


def test_moving_down_has_the_plain_formula_at_its_ends():
    assert ruin.risk_moving_down(5, 90, 1, 2, 0, 3000) == pytest.approx(ruin.risk(5, 90, 1500))
    assert ruin.risk_moving_down(5, 90, 1, 2, 1e6, 3000) == pytest.approx(ruin.risk(5, 90, 3000))
    level = ruin.move_down_level(5, 90, 1, 2, 0.05)
    assert ruin.risk_moving_down(5, 90, 1, 2, level, level) == pytest.approx(0.05)


def test_the_bankroll_says_what_money_it_takes_and_leaves(demo_copy):
    db = demo_copy
    (scope,) = db.bankroll(site="ggpoker")["scope"]

    def planned(**more):
        return db.bankroll(scope=scope, **more).row(0, named=True)

    db.add_entry("deposit", "900USD", site="pokerstars", on="2025-08-01")
    db.add_entry("withdrawal", "90USD", site="pokerstars", on="2025-09-01")
    assert (planned()["bankroll_source"], planned()["monthly_withdrawal"]) == ("no entry here", 0)
    db.add_entry("deposit", "1000EUR", on="2025-08-01")
    dollars = CurrencyConverter().convert(1000, "EUR", "USD", date(2025, 8, 1))
    net = float(db.money(site="ggpoker")["balance"].item())
    assert planned()["bankroll"] * planned()["big_blind"] == pytest.approx(dollars + net, abs=0.01)
    db.add_entry("deposit", "500USD", site="ggpoker", on="2025-08-01")
    assert planned()["bankroll"] * planned()["big_blind"] == pytest.approx(500 + net)
    assert "leaves out 1,000.00 EUR" in planned()["conversion"]
    assert db.bankroll("20buyins", scope=scope)["bankroll"].item() == 2000


def test_a_tournament_plan_counts_rakeback_and_withdrawals_and_the_older_keys_do_not(demo_copy):
    db = demo_copy
    scope, games, fees, cost, site = db.sql(
        "SELECT scope, count(*), sum(fee * (1 + re_entries))::DOUBLE, avg(buy_in + fee), any_value(site) "
        "FROM tournaments WHERE profit NOTNULL GROUP BY scope ORDER BY 2 DESC LIMIT 1"
    ).row(0)

    def planned(**more):
        return db.bankroll("3000buyins", scope=scope, **more).row(0, named=True)

    plain, drained = planned(), planned(withdraw="100000USD")
    assert plain["planning_risk"] == plain["risk_of_ruin"] == drained["risk_of_ruin"] < 100
    assert drained["planning_risk"] == 100
    room = db.money(site=site).row(0, named=True)
    db.add_entry("rakeback", f"{(room['rake_paid'] + room['tournament_fees']) / 2:.2f}USD", site=site)
    gain = planned()["planning_rate"] - plain["planning_rate"]
    assert gain == pytest.approx(100 * fees / 2 / games / cost, rel=0.01)


def test_an_opponents_money_holds_none_of_the_users_entries(demo_copy):
    demo_copy.add_entry("deposit", "900USD")
    name = demo_copy.sql("SELECT min(player) FROM player_hands WHERE NOT is_hero AND kind = 'cash'").item()
    assert [demo_copy.money(player=each)["deposits"].sum() for each in (name, "Hero")] == [0, 900]


def test_a_home_currency_without_a_rate_is_refused_when_set(db):
    assert (run(db, "config", "currency", "XYZ").status, db.settings.currency) == (2, "")


def test_periods_are_the_users_own_days(demo_copy):
    demo_copy.configure({"time_zone": "Asia/Tokyo"})
    days = demo_copy.money(by="day", kind="cash")
    for day, won in days.select("day", "cash_winnings").rows()[:4]:
        assert demo_copy.money(kind="cash", since=day, until=day)["cash_winnings"].item() == won


def test_a_rate_for_a_rooms_chips_leaves_its_real_money_alone(db, tmp_path):
    db.import_paths(write(tmp_path / "a.txt", CASH))
    net = db.money()["balance"].item()
    db.configure({"rates.pokerstars": "0.5 USD"})
    assert db.money(in_currency="USD")["balance"].item() == net / 2  # a club, which prints chips as dollars
    chips = CASH.replace("$", "").replace(" USD", "").replace("Hand #", "Hand #9")
    db.import_paths(write(tmp_path / "b.txt", chips))
    assert db.money(in_currency="USD")["balance"].item() == net + net / 2


def test_a_players_money_and_plan_take_no_entry_or_hand_of_another_room(db, tmp_path):
    db.import_paths(write(tmp_path / "a.txt", hands_text(300)))
    day = db.sql("SELECT min(played_at)::DATE FROM hands").item()
    db.add_entry("withdrawal", "30USD", site="pokerstars", on=day)
    db.add_entry("withdrawal", "500USD", site="winamax", on=day)

    def monthly():
        return db.bankroll("900USD", player="Hero", kind="cash")["monthly_withdrawal"].item()

    assert [db.money(player="Hero")["withdrawals"].item(), monthly()] == [30, 30]
    assert db.money(scope="all")["withdrawals"].item() == 530
    db.import_paths(write(tmp_path / "b.txt", CASH.replace("2025/", "2019/").replace("Hero", "Mica")))
    assert monthly() == 30


def test_withdrawals_are_spread_over_all_the_hands_of_a_scope(demo):
    scope = demo.bankroll(kind="cash", site="pokerstars")["scope"].item()

    def drain(**more):
        found = demo.bankroll("900USD", withdraw="50USD", scope=scope, **more).row(0, named=True)
        return (found["adjusted_win_rate"] - found["planning_rate"]) * found["big_blind"], found["hands"]

    (whole, hands), (part, fewer) = drain(), drain(where="hand_id LIKE '%7'")
    assert (part, fewer < hands / 2) == (pytest.approx(whole), True)
    since = demo.sessions(scope=scope)["started_at"][2].isoformat()
    assert [drain(session="last")[0], drain(since=since)[0]] == pytest.approx([whole, whole])


def test_the_next_stakes_are_the_rooms_in_any_currency(demo):
    plain, converted = (
        [row["bankroll"] for row in demo.bankroll("3000bb", kind="cash", **more).row(0, named=True)["stakes"]]
        for more in ({}, {"in_currency": "GBP"})
    )
    assert converted == pytest.approx(plain)


def test_a_report_has_the_bankroll_that_the_command_has(demo_copy):
    demo_copy.add_entry("deposit", "700USD", site="ggpoker")
    for amount in (None, "70buyins"):
        figures = demo_copy.bankroll(amount, kind="cash").row(0, named=True)
        assert figures["advice"][0] in demo_copy.report(bankroll=amount, kind="cash")
