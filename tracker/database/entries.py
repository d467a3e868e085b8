"""The money that hands do not show: deposits, withdrawals and the like."""

from datetime import date, datetime, timedelta
from decimal import Decimal
from typing import Any

import polars as pl

from reports import wording
from tracker.amounts import read_money
from tracker.answers.ledger import ENTRY_KINDS
from tracker.database.notes import checked_note
from tracker.database.reading import ReadableDatabase
from tracker.errors import TrackerError, UsageError, one_of
from tracker.selection import dates
from tracker.selection.choices import offered
from tracker.store import annotations

_COLUMNS: dict[str, Any] = {"entry": int, "on": pl.Date, "kind": str, "amount": pl.Decimal(18, 4)}
_COLUMNS |= dict.fromkeys(("currency", "site", "player", "note"), str)
_PARTS = ("kind", "amount", "site", "player", "on", "note")
_FIRST_YEAR = 1990


class Entries(ReadableDatabase):
    def entries(self) -> pl.DataFrame:
        return pl.DataFrame(self.select().entries(), _COLUMNS)

    def add_entry(
        self,
        kind: str,
        amount: str,
        *,
        site: str | None = None,
        player: str | None = None,
        on: str | date | None = None,
        note: str = "",
    ) -> int:
        """`amount` is such as `50EUR`, and the day is today unless told. Gives the entry's number."""
        typed = {"kind": kind, "amount": amount, "site": site or "", "player": player or ""}
        typed |= {"on": str(on or "today"), "note": note}
        return annotations.add_record(self.path, "money", self._checked({}, typed))

    def correct_entry(self, entry: int, **changes: Any) -> None:
        """Takes what `add_entry` does. None leaves that part as it is."""
        typed = {one_of(part, _PARTS, "part"): value for part, value in changes.items() if value is not None}
        annotations.set_record(self.path, "money", str(entry), self._checked(self._entry(entry), typed))

    def remove_entry(self, entry: int) -> int:
        """Gives the deletion's number, which `undelete` takes."""
        row = self._entry(entry)
        amount = wording.money(Decimal(row["amount"]), row["currency"])
        what = f"entry {entry}, {row['kind']} of {amount} on {row['on']}"
        return annotations.delete_record(self.path, "money", str(entry), what)

    def _entry(self, entry: int) -> dict[str, Any]:
        found: dict[str, Any] | None = self._snapshot().records("money").get(str(entry))
        if not found:
            raise TrackerError(f"There is no entry {entry}. `tracker money list` numbers them.")
        return found

    def _day(self, typed: str) -> date:
        settings = self.settings
        start = dates.span(typed, settings)[0].astimezone(settings.zone)
        day = (start - timedelta(hours=settings.day_starts_at)).date()
        today = datetime.now(settings.zone).date()
        if day.year < _FIRST_YEAR or day > today + timedelta(days=1):
            raise UsageError(
                f"{typed} is {'in the future' if day > today else f'before {_FIRST_YEAR}'}. Check the year."
            )
        return day

    def _checked(self, old: dict[str, Any], typed: dict[str, Any]) -> dict[str, Any]:
        row = old | typed
        settings = self.settings
        lookups = self.select().source.lookups
        row["kind"] = one_of(row["kind"], ENTRY_KINDS, "kind of entry")
        if "amount" in typed:
            usual = old.get("currency") or settings.currency.upper()
            size, row["currency"] = read_money(typed["amount"], usual, settings.rates)
            row["amount"] = f"{size:f}"
        if row["amount"].startswith("-") and row["kind"] != "live":
            raise UsageError(f"Give a {row['kind']} without a minus sign; only a live result can be a loss.")
        if "on" in typed:
            row["on"] = str(self._day(str(typed["on"])))
        if "site" in typed:
            sites = lookups.sites(typed["site"]) if typed["site"].strip() else [None]
            if sites[1:]:
                raise UsageError("An entry is for one room. Add one for each.")
            row["site"] = sites[0]
        if "player" in typed:
            name = typed["player"]
            row["player"] = one_of(name, offered(self.select())["player"], "hero") if name.strip() else None
        return row | {"note": checked_note(str(row["note"]))}
