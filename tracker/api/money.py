"""The money: balances, rake, and the entries that the user keeps."""

from datetime import date, timedelta
from typing import Any

import polars as pl

from tracker.amounts import read_money
from tracker.analysis import money, stats
from tracker.api.reading import ReadableDatabase
from tracker.errors import TrackerError, UsageError, one_of
from tracker.queries import caveats, dates
from tracker.store import annotations

_AMOUNT = pl.Decimal(18, 4)
_ENTRY: dict[str, Any] = {
    "entry": int,
    "on": pl.Date,
    "kind": str,
    "amount": _AMOUNT,
    "currency": str,
    "site": str,
    "note": str,
}
_RAKE = (
    "site",
    "player",
    "currency",
    "group",
    "hands",
    "rake_paid",
    "rake_bb_per_100",
    "bb_per_100_before_rake",
    "bb_per_100",
    "std_dev",
)


class Accounts(ReadableDatabase):
    def money(self, *, by: str | None = None, **filters: Any) -> pl.DataFrame:
        """One row; or with `by`, a row per room, year, month or day. `in_currency` converts."""
        caveats.require_one_person(selection := self.select(filters))
        found = money.money(selection)
        return pl.DataFrame(found.by(by) if by else [found.figures()], infer_schema_length=None)

    def rake(self, *, by: str = "stakes", **filters: Any) -> pl.DataFrame:
        """In cash games: rake, and the win rate before and after it."""
        selection = self.select(filters)
        return stats.player_stats(selection.narrowed(kind=selection.filter.kind or "cash"), by).select(
            *_RAKE, "game"
        )

    def entries(self) -> pl.DataFrame:
        """Deposits, withdrawals and the like, as they were recorded."""
        return pl.DataFrame(money.entries(self.select({})), _ENTRY)

    def add_entry(
        self, kind: str, amount: str, *, site: str | None = None, on: str | date | None = None, note: str = ""
    ) -> int:
        """`amount` is such as `50EUR`, and the day is today unless told. Gives the entry's number."""
        row = self._checked({}, kind=kind, amount=amount, site=site or "", on=on or "today", note=note)
        return annotations.add_record(self.path, "money", row)

    def correct_entry(self, entry: int, **changes: Any) -> None:
        """Takes what `add_entry` does. None leaves that part as it is."""
        given = {
            one_of(key, ("kind", "amount", "site", "on", "note"), "part"): v
            for key, v in changes.items()
            if v is not None
        }
        annotations.set_record(self.path, "money", str(entry), self._checked(self._entry(entry), **given))

    def remove_entry(self, entry: int) -> None:
        self._entry(entry)
        annotations.set_record(self.path, "money", str(entry), None)

    def _entry(self, entry: int) -> dict[str, Any]:
        found: dict[str, Any] | None = self._snapshot().records("money").get(str(entry))
        if not found:
            raise TrackerError(f"There is no entry {entry}. `tracker money list` numbers them.")
        return found

    def _checked(self, old: dict[str, Any], **typed: Any) -> dict[str, Any]:
        row, settings = old | typed, self.settings
        row["kind"] = one_of(row["kind"], money.ENTRY_KINDS, "kind of entry")
        if "amount" in typed:
            size, row["currency"] = read_money(
                str(typed["amount"]), old.get("currency") or settings.currency.upper()
            )
            row["amount"] = f"{size:f}"
        if row["amount"].startswith("-") and row["kind"] != "live":
            raise UsageError(f"Give a {row['kind']} without a minus sign; only a live result can be a loss.")
        if "on" in typed:
            start = dates.span(str(typed["on"]), settings)[0].astimezone(settings.zone)
            row["on"] = str((start - timedelta(hours=settings.day_starts_at)).date())
        if "site" in typed:
            row["site"] = (
                self.select({}).lookups.known(typed["site"], "site")[0] if typed["site"].strip() else None
            )
        row["note"] = str(row["note"])[: annotations.LONGEST_NOTE]
        return row
