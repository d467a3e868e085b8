import csv
import re
from datetime import date
from decimal import Decimal
from operator import itemgetter

import pytest
from currency_converter import CurrencyConverter
from starlette.testclient import TestClient

from tests.helpers import CASH, SAMPLES, hands_text, run, write
from tracker.errors import UsageError
from tracker.web import app

ANNS = (SAMPLES / "winamax/scenarios_cash.txt").read_text("utf-8").replace("Hero", "Ann")  # in euros


def bankroll_in_money(db, **filters):
    found = db.bankroll(kind="cash", horizon=100, **filters).row(0, named=True)
    is_own = found["bankroll_source"] == "balance"
    return round(found["bankroll"] * found["big_blind"], 2) if is_own else None


def won(db, **filters):
    return float(db.money(**filters)["winnings"].item())


def test_rake_paid_sums_to_each_hands_rake(demo):
    shares = "SELECT hand_key, sum(rake_paid) AS paid FROM player_hands GROUP BY ALL"
    assert demo.sql(
        f"SELECT bool_and(paid = rake), sum(rake) > 0 FROM hands JOIN ({shares}) USING (hand_key)"
    ).row(0) == (True, True)
    off = "SELECT max(abs(rake_paid - rake * put_in / (p.pot - house_money))) FROM player_hands p JOIN hands USING (hand_key) WHERE rake > 0"
    assert demo.sql(off).item() <= 0.00011


def test_the_balance_is_the_sum_of_its_parts_and_so_is_each_row_of_the_statement(demo_copy):
    db = demo_copy
    amounts = {"deposit": 500, "withdrawal": 40, "live": -25, "bonus": 5, "expense": 3, "rakeback": 1}
    for kind, amount in amounts.items():
        db.add_entry(kind, f"{amount}USD", site="pokerstars", on="2025-09-10")
    db.configure({"rakeback.ggpoker": "20%"})
    net, rake = db.sql(
        "SELECT sum(net), sum(rake_paid) FILTER (site = 'ggpoker') FROM player_hands WHERE is_hero AND kind = 'cash'"
    ).row(0)
    winnings = net + db.sql("SELECT sum(profit) FROM tournaments").item()
    found = db.money().row(0, named=True)
    assert (found["currency"], found["winnings"], found["deposits"]) == ("USD", winnings, 500)
    assert float(found["balance"]) == pytest.approx(
        float(winnings + rake / 5) + 500 - 40 - 25 + 5 - 3 + 1, abs=0.01
    )
    for by in ("room", "month", "year"):
        assert db.money(by=by)["balance"].sum() == found["balance"]
    browser = TestClient(app.create(db.path), base_url="http://127.0.0.1")
    _, *rows = csv.reader(browser.get("/money.csv?by=month&in_currency=EUR").text.splitlines())
    assert [sum(map(Decimal, row[2:-1])) for row in rows] == [Decimal(row[-1]) for row in rows] != []
    planned = db.bankroll(kind="cash", scope="all", horizon=100).row(0, named=True)
    assert (planned["bankroll_source"], planned["rakeback_bb_per_100"] > 0) == ("balance", True)
    assert planned["planning_rate"] < planned["adjusted_win_rate"] + planned["rakeback_bb_per_100"]


def test_entries_are_corrected_removed_and_brought_back(db):
    number = db.add_entry("deposit", "20 euros", on="2025-01-02")
    db.correct_entry(number, amount="2,5", site="Winamax")
    before = db.entries()
    assert before.row(0)[:6] == (1, date(2025, 1, 2), "deposit", Decimal("2.5"), "EUR", "winamax")
    undo = run(db, "money", "remove", number).err.split("`")[1]
    assert db.entries().is_empty()
    assert db.add_entry("bonus", "1EUR") == 2
    run(db, *undo.split()[1:])
    assert db.entries().head(1).equals(before)


def test_an_entry_that_could_be_misread_is_refused(db):
    for cause, kind, amount, more in [
        ("kind of entry", "gift", "5EUR", {}),
        ("with its currency", "deposit", "5", {}),
        ("minus sign", "deposit", "-5EUR", {}),
        ("two things", "deposit", "10.125USDT", {}),
        ("not a currency", "deposit", "100EUT", {}),
        ("future", "deposit", "5EUR", {"on": "2962-01-01"}),
        ("0025", "deposit", "5EUR", {"on": "0025-01-01"}),
        ("hero", "deposit", "5EUR", {"player": "Nobody"}),
    ]:
        with pytest.raises(UsageError, match=cause):
            db.add_entry(kind, amount, **more)
    assert run(db, "money", "--since", "2025", "add", "deposit", "5EUR").status == 2
    assert db.entries().is_empty()


def test_a_room_named_before_add_is_the_entrys(db):
    (row,) = run(db, "money", "--site", "winamax", "add", "deposit", "HK$500", "--format", "json").json
    assert (row["site"], row["amount"], row["currency"]) == ("winamax", 500, "HKD")


def test_the_main_play_decides_the_currency_and_the_hero(db, tmp_path):
    db.import_paths(write(tmp_path / "a.txt", hands_text(60)), write(tmp_path / "b.txt", ANNS))
    db.add_entry("deposit", "5000EUR")
    assert (db.money()["currency"].item(), won(db)) == ("USD", won(db, player="Hero"))
    assert db.bankroll("100EUR", horizon=100)["scope"].item() == db.bankroll(horizon=100)["scope"].item()


def test_a_bonus_alone_is_no_bankroll(db, tmp_path):
    db.import_paths(write(tmp_path / "a.txt", CASH))
    db.add_entry("bonus", "2000USD")
    assert bankroll_in_money(db) is None
    db.configure({"rates.XYZ": "2 USD"})
    db.add_entry("deposit", "500XYZ")
    assert bankroll_in_money(db) == pytest.approx(3000 + won(db))


def test_a_deposit_without_a_room_counts_once_and_in_no_room(db, tmp_path):
    db.import_paths(write(tmp_path / "a.txt", CASH), SAMPLES / "ggpoker/scenarios_cash.txt")
    db.add_entry("deposit", "1000USD")
    assert dict(db.money(by="room").select("room", "deposits").rows()) == {
        "elsewhere": 1000,
        "ggpoker": 0,
        "pokerstars": 0,
    }
    assert bankroll_in_money(db) == pytest.approx(1000 + won(db))
    assert bankroll_in_money(db, site="ggpoker") is None
    assert "name no room" in run(db, "bankroll", "--site", "ggpoker", "--horizon", 100).out


def test_each_of_two_heroes_has_their_own_money(db, tmp_path):
    db.import_paths(
        write(tmp_path / "a.txt", hands_text(60)), write(tmp_path / "b.txt", CASH.replace("Hero", "Mica"))
    )
    db.add_entry("deposit", "1000USD", site="pokerstars")
    db.add_entry("deposit", "400USD", site="pokerstars", player="Mica")
    nets = dict(db.sql("SELECT player, sum(net)::DOUBLE FROM player_hands WHERE is_hero GROUP BY ALL").rows())
    assert bankroll_in_money(db, player="Mica") == pytest.approx(400 + nets["Mica"])
    assert bankroll_in_money(db, player="Hero") == pytest.approx(1000 + nets["Hero"])
    found = db.money().row(0, named=True)
    assert (float(found["balance"]), found["notes"][0][:30]) == (
        pytest.approx(1000 + nets["Hero"]),
        "Kept apart: Mica on pokerstars",
    )


def test_a_rakeback_rate_stops_at_the_last_payment_and_skips_jackpot_fees(db, tmp_path):
    text = (SAMPLES / "ggpoker/scenarios_cash.txt").read_text("utf-8")
    db.import_paths(
        write(tmp_path / "a.txt", re.sub(r"Rake (\S+) \| Jackpot \S+", r"Rake $0 | Jackpot \1", text))
    )
    db.import_paths(write(tmp_path / "b.txt", CASH))
    db.configure({"rakeback.ggpoker": "100", "rakeback.pokerstars": "100"})
    jackpot, rake = db.money(by="room").select("rake_paid", "rakeback").rows()
    assert (jackpot[0] > 0, jackpot[1]) == (True, 0)
    assert rake[1] == round(rake[0], 2) > 0
    db.add_entry("rakeback", "7USD", site="pokerstars")
    assert db.money()["rakeback"].item() == 7


def test_the_money_of_tournaments_shows_no_cash_rake(demo):
    found = demo.money(kind="tournament").row(0, named=True)
    fees = demo.sql("SELECT sum(fee * (1 + re_entries)) FROM tournaments WHERE profit NOTNULL").item()
    assert (found["rake_paid"], found["tournament_fees"]) == (0, fees)
    assert demo.rake(kind="tournament").is_empty()


def test_conversion_uses_the_day_of_play_and_drops_nothing(db, tmp_path):
    db.import_paths(write(tmp_path / "a.txt", CASH))
    db.add_entry("deposit", "10USDT")
    net, day = db.sql("SELECT sum(net), min(played_at)::DATE FROM player_hands WHERE is_hero").row(0)
    wanted = CurrencyConverter().convert(float(net), "USD", "EUR", day)
    found = db.money(in_currency="EUR").row(0, named=True)
    assert (float(found["balance"]), found["other_currencies"][0]["currency"]) == (
        pytest.approx(wanted, abs=0.005),
        "USDT",
    )
    assert "no rate for USDT" in found["notes"][-1]
    done = run(db, "sessions", "--in", "EUR", "--format", "json")
    assert (sum(row["net"] for row in done.json), "European Central Bank" in done.err) == (
        pytest.approx(wanted, abs=0.005),
        True,
    )
    db.configure({"rates.USDT": "2 EUR", "currency": "EUR"})
    assert float(db.money()["balance"].item()) == pytest.approx(wanted + 20, abs=0.005)


@pytest.mark.slow
def test_the_bankroll_says_what_money_it_takes_and_leaves(demo_copy):
    db = demo_copy
    (scope,) = db.bankroll(site="ggpoker")["scope"]

    def planned(**more):
        return db.bankroll(scope=scope, horizon=100, **more).row(0, named=True)

    db.add_entry("deposit", "900USD", site="pokerstars", on="2025-08-01")
    db.add_entry("withdrawal", "90USD", site="pokerstars", on="2025-09-01")
    assert itemgetter("bankroll_source", "monthly_withdrawal")(planned()) == ("default", 0)
    db.add_entry("deposit", "1000EUR", site="ggpoker", on="2025-08-01")
    dollars = CurrencyConverter().convert(1000, "EUR", "USD", date(2025, 8, 1))
    net = won(db, site="ggpoker")
    assert bankroll_in_money(db, scope=scope) == pytest.approx(dollars + net, abs=0.01)
    db.add_entry("deposit", "500USD", site="ggpoker", on="2025-08-01")
    assert bankroll_in_money(db, scope=scope) == pytest.approx(500 + net)
    assert "leaves out 1,000.00 EUR" in planned()["conversion"]
    assert db.bankroll("20buyins", scope=scope)["bankroll"].item() == 2000


def test_a_tournament_plan_counts_rakeback_and_withdrawals_and_the_older_keys_do_not(demo_copy):
    db = demo_copy
    scope, games, fees, cost, site = db.sql(
        "SELECT scope, count(*), sum(fee * (1 + re_entries))::DOUBLE, avg(buy_in + fee), any_value(site) "
        "FROM tournaments WHERE profit NOTNULL GROUP BY scope ORDER BY 2 DESC LIMIT 1"
    ).row(0)

    def planned(**more):
        return db.bankroll("300buyins", scope=scope, horizon=100, **more).row(0, named=True)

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


@pytest.mark.slow
def test_periods_are_the_users_own_days(demo_copy):
    demo_copy.configure({"time_zone": "Asia/Tokyo"})
    days = demo_copy.money(by="day", kind="cash")
    for day, net in days.select("day", "cash_winnings").rows()[:2]:
        assert demo_copy.money(kind="cash", since=day, until=day)["cash_winnings"].item() == net


def test_a_rate_for_a_rooms_chips_leaves_its_real_money_alone(db, tmp_path):
    db.import_paths(write(tmp_path / "a.txt", CASH))
    net = db.money()["balance"].item()
    db.configure({"rates.pokerstars": "0.5 USD"})
    assert db.money(in_currency="USD")["balance"].item() == round(
        net / 2, 2
    )  # a club, which prints chips as dollars
    chips = CASH.replace("$", "").replace(" USD", "").replace("Hand #", "Hand #9")
    db.import_paths(write(tmp_path / "b.txt", chips))
    assert db.money(in_currency="USD")["balance"].item() == net + round(net / 2, 2)


def test_a_players_money_and_plan_take_no_entry_or_hand_of_another_room(db, tmp_path):
    db.import_paths(write(tmp_path / "a.txt", hands_text(60)), write(tmp_path / "c.txt", ANNS))
    day = db.sql("SELECT min(played_at)::DATE FROM hands WHERE site = 'pokerstars'").item()
    db.add_entry("withdrawal", "30USD", site="pokerstars", on=day)
    db.add_entry("withdrawal", "500EUR", site="winamax", on=day)

    def monthly():
        return db.bankroll("900USD", player="Hero", horizon=100)["monthly_withdrawal"].item()

    assert [db.money(player="Hero")["withdrawals"].item(), monthly()] == [30, 30]
    assert db.money(player="Ann")["withdrawals"].item() == 500
    db.import_paths(write(tmp_path / "b.txt", CASH.replace("2025/", "2019/").replace("Hero", "Mica")))
    assert monthly() == 30


def test_withdrawals_are_spread_over_all_the_hands_of_a_scope(demo):
    scope = demo.bankroll(kind="cash", site="pokerstars")["scope"].item()

    def drain(**more):
        found = demo.bankroll("900USD", withdraw="50USD", horizon=100, scope=scope, **more).row(0, named=True)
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


@pytest.mark.slow
def test_a_report_has_the_bankroll_that_the_command_has(db, tmp_path):
    db.import_paths(write(tmp_path / "a.txt", hands_text(60)))
    db.add_entry("deposit", "700USD")
    assert db.bankroll()["advice"][0][0] in db.report(private=True)
