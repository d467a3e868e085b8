"""Exchange rates on the day of play: the ECB's, which ship with CurrencyConverter, and the user's own."""

from collections.abc import Container
from datetime import date
from decimal import Decimal
from functools import cache
from typing import Any

from tracker.amounts import currency_code, read_rate
from tracker.errors import UsageError
from tracker.settings import Settings


@cache
def _ecb() -> Any:
    from currency_converter import CurrencyConverter

    return CurrencyConverter(fallback_on_missing_rate=True, fallback_on_missing_rate_method="last_known")


class Rates:
    """Into one currency. It remembers what it relied on, so that the output can say so."""

    def __init__(self, settings: Settings, target: str, with_chips: Container[str] = ()) -> None:
        """A club prints its chips as money, but a room `with_chips` has real money beside them."""
        self.target, self._with_chips = currency_code(target), with_chips
        self._own = {name.upper(): read_rate(text) for name, text in settings.rates.items()}
        if (
            self.target not in self._own
            and self.target not in ("EUR", "USD", "USDT")
            and self.target not in _ecb().currencies
        ):
            raise UsageError(f"There is no rate for {self.target}. Try EUR or USD, or set one under rates.")
        self._sources: dict[str, None] = {}
        self._without: set[str] = set()

    def counts_as_money(self, site: str | None) -> bool:
        """A club's chips have a worth only if the user has given one."""
        return (site or "").upper() in self._own

    def of(self, currency: str | None, site: str | None, day: date | None) -> Decimal | None:
        """What one unit is worth; None for chips, for play money, and for a currency without a rate."""
        if currency in (None, "chips") or (currency == "play" and not self.counts_as_money(site)):
            return None
        is_chips = self.counts_as_money(site) and (currency == "play" or site not in self._with_chips)
        name = str(site if is_chips else currency)
        if name == self.target:
            return Decimal(1)
        (worth, source), (target_worth, target) = self._pegged(name), self._pegged(self.target)
        rate = Decimal(1) if source == target else self._published(source, target, day)
        if rate is None:
            self._without.add(name)
        return rate and rate * worth / target_worth

    def _pegged(self, name: str) -> tuple[Decimal, str]:
        if found := self._own.get(name.upper()):
            self._sources[f"your rate of {found[0]:f} {found[1]} for {name}"] = None
        return found or (Decimal(1), name)

    def _published(self, source: str, target: str, day: date | None) -> Decimal | None:
        ecb = _ecb()
        if not {source, target} <= ecb.currencies:
            return None
        first = max(ecb.bounds[name].first_date for name in (source, target))
        last = min(ecb.bounds[name].last_date for name in (source, target))
        if first > last:
            return None
        self._sources["the European Central Bank's rate on the day (UTC)"] = None
        if day is None or day > last:
            self._sources[f"its last known rate, of {last}, for {source} that is later or undated"] = None
        elif day < first:
            self._sources[f"its first rate, of {first}, for earlier {source}"] = None
        return Decimal(f"{ecb.convert(1, source, target, min(max(day or last, first), last)):.10g}")

    @property
    def note(self) -> str:
        converted = f"Converted to {self.target} at {'; '.join(self._sources)}." * bool(self._sources)
        without = " and ".join(sorted(self._without))
        apart = (
            f" There is no rate for {without}, so that is listed apart; the settings can give one."
            * bool(without)
        )
        return (converted + apart).strip()
