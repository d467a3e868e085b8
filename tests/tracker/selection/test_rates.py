from datetime import date
from decimal import Decimal

import pytest

from tracker.selection.rates import Rates
from tracker.settings import Settings

ON_THE_DAY = "Converted to EUR at the European Central Bank's rate on the day (UTC)."


@pytest.mark.parametrize(
    ("currency", "day", "per_euro", "said"),
    [
        ("USD", date(2014, 3, 28), 1.3759, ""),
        ("USD", date(2014, 3, 30), 1.3759, ""),  # a Sunday
        ("RUB", date(2025, 6, 2), 117.201, "The last known rate for RUB, of 2022-03-01, stands in"),
        ("ISK", date(2014, 3, 28), 290, "ISK of 2008-12-09 stands in until the next, of 2018-02-01"),
        ("BRL", date(2005, 1, 3), 2.601, "The first rate for BRL, of 2008-01-02, stands in"),
    ],
)
def test_a_rate_of_another_time_is_named(currency, day, per_euro, said):
    rates = Rates(Settings(), "EUR")
    assert float(1 / rates.of(currency, None, day)) == pytest.approx(per_euro)
    assert said in rates.note if said else rates.note == ON_THE_DAY


def test_the_note_names_the_currency_that_lacks_the_rate():
    roubles, tether = Rates(Settings(), "RUB"), Rates(Settings(), "USDT")
    roubles.of("USD", None, date(2025, 6, 2))
    assert ("rate for RUB, of 2022-03-01" in roubles.note, "USD" in roubles.note) == (True, False)
    assert tether.of("USD", None, date(2025, 6, 2)) is None
    assert tether.note.startswith("There is no rate for USDT, so money in USD is listed apart.")


def test_own_rates_are_followed_through_each_other():
    club = {"pppoker": "0.5 USDT"}
    rates = Rates(Settings(rates=club), "USD")
    assert (rates.of("USD", "pppoker", None), "no rate for USDT" in rates.note) == (None, True)
    rates = Rates(Settings(rates=club | {"USDT": "0.98 USD"}), "USD")
    assert rates.of("USD", "pppoker", None) == Decimal("0.49")
