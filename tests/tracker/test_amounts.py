"""What is typed is read as it was meant, or refused with the cause."""

import contextlib
from decimal import Decimal

import pytest
from babel.numbers import format_decimal
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.helpers import run
from tracker import amounts
from tracker.errors import UsageError

SEEDED = settings(derandomize=True, database=None, deadline=None)


@pytest.mark.parametrize(
    ("typed", "size", "currency"),
    [
        ("MX$500", "500", "MXN"),
        ("HK$500", "500", "HKD"),
        ("nz$50", "50", "NZD"),
        ("$50 CAD", "50", "CAD"),
        ("500mxn", "500", "MXN"),
        ("500 KRW", "500", "KRW"),
        ("Rs. 1,00,000", "100000", "INR"),
        ("Rs.500", "500", "INR"),
        ("1m USD", "1000000", "USD"),
        ("2,5kEUR", "2500", "EUR"),
        ("5mBTC", "5", "MBTC"),
        ("1.250 BTC", "1.25", "BTC"),
        ("10.1250USDT", "10.125", "USDT"),
        ("1,500 USDT", "1500", "USDT"),
        ("1.500 €", "1500", "EUR"),
        ("1.234,50 euros", "1234.5", "EUR"),
        ("$1,000.00", "1000", "USD"),
        ("1\u202f234,50 €", "1234.5", "EUR"),
        ("CHF 1’234.50", "1234.5", "CHF"),
        ("−$.50", "-0.5", "USD"),
        ("2,50", "2.5", "GBP"),
        ("7 xyz", "7", "XYZ"),
        (10.125, "10.125", "GBP"),
        (0.1 + 0.2, "0.3", "GBP"),
    ],
)
def test_money_is_read_as_meant(typed, size, currency):
    assert amounts.read_money(typed, "GBP", own=["xyz"]) == (Decimal(size), currency)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("10.125USDT", "Write 10125 or 10.1250"),
        ("1.500 USDT", "Write 1500 or 1.5"),
        ("1,250 BTC", "comma .* two things"),
        ("0.00123456 BTC", "four decimals"),
        ("100EUT", "'EUT' is not a currency"),
        ("100 USS", "not a currency"),
        ("500 pesos", "not a currency"),
        ("¥500", "CNY or JPY"),
        ("€50 USD", "two units"),
        ("50", "with its currency"),
        ("1,2,3 EUR", "not an amount"),
        ("12 50 EUR", "not an amount"),
        ("1e3 EUR", "not an amount"),
        ("9" * 20 + "EUR", "not an amount"),
    ],
)
def test_money_that_could_be_misread_is_refused(typed, cause):
    with pytest.raises(UsageError, match=cause):
        amounts.read_money(typed)


@SEEDED
@given(st.integers(0, 10**11), st.sampled_from(["en", "de", "fr", "en_IN", "pt_BR", "sv"]))
def test_money_with_cents_is_read_in_every_countrys_format(cents, locale):
    size = Decimal(cents) / 100
    swiss = f"{size:,.2f}".replace(",", "’")  # Babel drops some of its marks
    for text in (format_decimal(size, "#,##0.00", locale), swiss):
        assert amounts.read_money(f"{text} EUR") == (size, "EUR")


@SEEDED
@given(st.text("0123456789.,;:/ '-kmb$€%x", max_size=14))
def test_nothing_typed_gives_another_error(text):
    for read in (amounts.read_money, amounts.number, amounts.prizes, amounts.multipliers, amounts.read_rate):
        with contextlib.suppress(UsageError):
            assert read(text) is not None


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("5000,3000,800", [5000, 3000, 800]),
        ("500,300,200", [500, 300, 200]),
        ("10,100", [10, 100]),
        ("50, 100, 150", [50, 100, 150]),
        ("12,500 8,200 900", [12500, 8200, 900]),
        ("12,500, 8,200", [12500, 8200]),
        ("12 500, 8 200", [12500, 8200]),
        ("7,5 12,5", [7.5, 12.5]),
        ("10 bb 12.5 bb", [10, 12.5]),
        ("€ 1.500 € 900", [1500, 900]),
        ("50/30/20", [50, 30, 20]),
        ("1.2m 800k", [1_200_000, 800_000]),
    ],
)
def test_lists_are_read_as_meant(typed, meant):
    assert amounts.numbers(typed, "stacks") == meant


@pytest.mark.parametrize(
    "typed", ["5.000 3.000 800", "12,500,8,200", "12 500 8 200", "5,000,3,000", "500,300, 200", "10,8 12"]
)
def test_lists_that_could_be_misread_are_refused(typed):
    with pytest.raises(UsageError, match="two things"):
        amounts.numbers(typed, "stacks")


def test_units_must_suit_what_is_counted():
    assert amounts.number("3.125 bb/100", "win rate", amounts.FEW_BIG_BLINDS) == 3.125
    assert amounts.numbers("20,100,15", "stacks", amounts.FEW_BIG_BLINDS) == [20, 100, 15]
    with pytest.raises(UsageError, match="number of big blinds, not '500USD'"):
        amounts.number("500USD", "bankroll", amounts.BIG_BLINDS)
    with pytest.raises(UsageError, match="mix EUR and USD"):
        amounts.prizes("$50 €30")
    with pytest.raises(UsageError, match="110%"):
        amounts.prizes("65%,45%")


@pytest.mark.parametrize(
    "line",
    [
        "calc pot-odds --pot $10 --bet 5bb",
        "defend AA --board Kd7s2c --pot 10EUR --bet $5",
        "solve --board Qs7h2c9d4s --oop AA --ip KK --pot $10 --stack 100bb",
    ],
)
def test_a_pot_in_one_unit_and_a_bet_in_another_are_refused(db, line):
    done = run(db, *line.split())
    assert (done.status, "Give all in one unit" in " ".join(done.err.split())) == (2, True)
