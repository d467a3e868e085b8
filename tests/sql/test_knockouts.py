"""What the hands and the summary of a knockout say together."""

import re
from decimal import Decimal

import pytest

from tests.helpers import SAMPLES, run, write

MONEY = "format, buy_in, fee, bounty_cost, prize, bounties, profit, in_the_money"


def sample(name):
    return (SAMPLES / name).read_text("utf-8")


def result(db, columns=MONEY):
    (row,) = db.sql(f"SELECT {columns} FROM tournaments").rows()
    return tuple(float(each) if isinstance(each, Decimal) else each for each in row)


def with_seat_bounties(text, bounty):
    return re.sub(r"(?m)^(Seat \d: \w+ \(\d+(?: in chips)?)\)", rf"\1, {bounty} bounty)", text)


def winamax_hands(price, bounty=None):
    text = sample("winamax/scenarios_tournament.txt").replace("10€ + 1€", price)
    return with_seat_bounties(text, bounty) if bounty else text


def winamax_summary(price, won="11.85€", pool="60€"):
    text = sample("winamax/summary.txt").replace("10€ + 1€", price).replace("60€", pool)
    return text.replace("sng\nType : sitngo", "ttType : knockout") + f"You won {won}\n"


def gg_summary(place, entrants, total, price="$10+$1.6+$10", name="Larch Cup"):
    text = sample("ggpoker/summary.txt").replace("$10+$1\n", f"{price}\n").replace("Larch Cup", name)
    return text.replace("4th", f"{place}th").replace("6 Players", f"{entrants} Players").replace("$0", total)


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize(
    ("hands", "summary", "bounty_cost"),
    [
        (winamax_hands("4.50€ + 0.50€"), "2.25€ + 0.50€", None),
        (winamax_hands("2,25€ + 2,25€ + 0,50€"), "2.25€ + 0.50€", 2.25),
        (winamax_hands("4.50€ + 0.50€"), "4.50€ + 0.50€", None),
        (winamax_hands("2.25€ + 0.50€", "2.25€"), "2.25€ + 0.50€", 2.25),
    ],
    ids=["whole in the hands", "three parts in the hands", "whole in both", "only on the seats"],
)
@pytest.mark.slow
def test_winamax_prints_the_price_in_many_ways(db, tmp_path, hands, summary, bounty_cost, step):
    for n, text in enumerate([hands, winamax_summary(summary)][::step]):
        db.import_paths(write(tmp_path / f"{n}.txt", text))
    assert result(db) == ("knockout", 4.5, 0.5, bounty_cost, 11.85, None, None, True)


@pytest.mark.parametrize(
    ("summary", "want"),
    [
        (winamax_summary("2.25€ + 0.50€"), (None, 0.5, None, 11.85, None, None)),
        (winamax_summary("2.25€ + 0.50€", pool="27€"), (4.5, 0.5, 2.25, 11.85, None, None)),
        (winamax_summary("2.25€ + 2.25€ + 0.50€"), (4.5, 0.5, 2.25, 11.85, 0, 6.85)),
        (winamax_summary("2.25€ + 2.25€ + 0.50€", "9€ + Bounty 3€"), (4.5, 0.5, 2.25, 9, 3, 7)),
    ],
    ids=["no bounty part", "the pool holds it", "none won", "some won"],
)
def test_a_winamax_summary_alone(db, tmp_path, summary, want):
    db.import_paths(write(tmp_path / "a.txt", summary))
    assert result(db) == ("knockout", *want, True)


def test_hands_that_never_print_bounties_won_leave_them_unknown(db, tmp_path):
    db.import_paths(write(tmp_path / "a.txt", winamax_hands("4.50€ + 0.50€", "1.80€")))
    assert result(db) == ("knockout", 4.5, 0.5, None, None, None, None, None)


@pytest.mark.parametrize(
    ("place", "total", "want"),
    [
        (742, "$12.5", (0, 12.5, -9.1, False)),
        (250, "$12.5", (None, None, -9.1, None)),
        (250, "$0", (0, 0, -21.6, False)),
        (90, "$80", (None, None, 58.4, True)),
    ],
)
def test_ggpoker_prints_one_sum_for_prize_and_bounties(db, tmp_path, place, total, want):
    db.import_paths(write(tmp_path / "a.txt", gg_summary(place, 1340, total)))
    assert result(db) == ("knockout", 20, 1.6, 10, *want)


def test_totals_give_a_range_where_one_sum_cannot_be_parted(db, tmp_path):
    def totals(number, place, total):
        text = re.sub(r"#\d+", f"#{number}", gg_summary(place, 1340, total))
        db.import_paths(write(tmp_path / f"{number}.txt", text))
        names = [f"{name}{end}" for name in ("itm", "bounty_roi") for end in ("", "_low", "_high")]
        return db.tournaments(totals=True).select(names).row(0)

    assert totals(1, 742, "$10.8") == pytest.approx((0, 0, 0, 50, 50, 50))
    assert totals(2, 250, "$21.6") == pytest.approx((None, 0, 50, None, 25, 75))
    shown = run(db, "tournaments", "--totals").out
    assert ("ITM 0% to 50%" in shown, "repay 25% to 75%" in shown) == (True, True)


@pytest.mark.parametrize(("price", "cost"), [("$3-$0.30", 6.3), ("$0-$0", None)])
def test_a_bovada_rebuy_costs_the_buy_in_and_is_never_free(db, tmp_path, price, cost):
    rebuy = "Dealer [ME] : Hand Result 600\nDealer [ME] : Rebuyin 1500"
    text = sample("bovada/scenarios_tournament.txt").replace("Dealer [ME] : Hand Result 600", rebuy)
    db.import_paths(write(tmp_path / f"HH1 - MTT - Rebuy - {price} - NL.txt", text))
    assert result(db, "cost") == (cost,)


@pytest.mark.parametrize(
    ("name", "want"), [("Bounty Cup", (None, 0, 12.5, False)), ("Larch Cup", (0, 12.5, 0, True))]
)
def test_a_price_in_one_part_needs_the_name(db, tmp_path, name, want):
    db.import_paths(write(tmp_path / "a.txt", gg_summary(742, 1340, "$12.5", "$21.6", name)))
    assert result(db, "bounty_cost, prize, bounties, in_the_money") == want


STARS = with_seat_bounties(sample("pokerstars/scenarios_tournament.txt"), "$2.05")
FINISH = "Hero finished the tournament in 4th place"


def test_bounties_on_the_seats_make_a_knockout(db, tmp_path):
    db.import_paths(write(tmp_path / "a.txt", STARS.replace("$10+$1 USD", "")))
    assert result(db, "format, currency, cost") == ("knockout", "USD", None)


def test_a_guarantee_that_hides_a_knockout_does_not_make_its_bounties_nothing(db, tmp_path):
    db.import_paths(SAMPLES / "pokerstars/summary.txt")
    assert result(db, "format, bounties") == ("sit_and_go", 0)
    db.import_paths(write(tmp_path / "a.txt", STARS.replace(FINISH, "")))
    assert result(db, "format, bounties") == ("knockout", None)
    db.import_paths(write(tmp_path / "b.txt", STARS))
    assert result(db, "format, bounties") == ("knockout", 0)


def test_an_entry_ends_with_the_bounty_paid_for_it(db, tmp_path):
    knocked_out = "Amber wins $1 for eliminating Hero and their own bounty increases by $1 to $3.05"
    db.import_paths(write(tmp_path / "a.txt", STARS.replace(FINISH, knocked_out)))
    db.import_paths(SAMPLES / "pokerstars/summary.txt")
    assert result(db, "place, bounties, profit") == (4, 0, -11)


def test_chips_won_in_missing_hands_may_have_brought_a_bounty(db, tmp_path):
    earlier = (
        STARS.partition("\n\n")[0].replace("#7000000007", "#7000000006").replace("Hero (4000", "Hero (1000")
    )
    db.import_paths(write(tmp_path / "a.txt", f"{earlier}\n\n{STARS}"))
    assert result(db, "prize, bounties") == (0, None)
