"""Dates as people type them, in their own zone and with their own start of the day."""

import re
from datetime import UTC, date, datetime, time, timedelta

from tracker.errors import UsageError
from tracker.settings import Settings


def span(text: str, settings: Settings, now: datetime | None = None) -> tuple[datetime, datetime]:
    """The start of what was typed, and the moment just after its end. `7d` is seven days with today."""
    zone, opening = settings.zone, time(settings.day_starts_at)
    now = (now or datetime.now(UTC)).astimezone(zone)
    today = (now - timedelta(hours=settings.day_starts_at)).date()
    word = {"today": "1d", "yesterday": "2d"}.get(text.strip().lower(), text.strip().lower())

    def between(first: date, after: date) -> tuple[datetime, datetime]:
        start, end = (datetime.combine(day, opening, zone).astimezone(UTC) for day in (first, after))
        return start, end

    try:
        if recent := re.fullmatch(r"([1-9]\d*)([hdw])", word):
            if recent[2] == "h":
                moment = now.astimezone(UTC) - timedelta(hours=int(recent[1]))
                return moment, moment
            first = today - timedelta(int(recent[1]) * (7 if recent[2] == "w" else 1) - 1)
            return between(first, first + timedelta(1))
        if found := re.fullmatch(r"(\d{4})(?:[-/](\d\d?)(?:[-/](\d\d?))?)?", word):
            year, month = int(found[1]), int(found[2] or 1)
            first = date(year, month, int(found[3] or 1))
            if found[3]:
                return between(first, first + timedelta(1))
            return between(
                first, date(year + month // 12, month % 12 + 1, 1) if found[2] else date(year + 1, 1, 1)
            )
        moment = datetime.fromisoformat(word.upper())
        moment = moment.replace(tzinfo=moment.tzinfo or zone).astimezone(UTC)
        return moment, moment + timedelta(seconds=1)
    except (ValueError, OverflowError):
        raise UsageError(
            f"{text!r} is not a date. Try 2025-09-01, 2025-09, '2025-09-01 20:00', today, yesterday or 7d."
        ) from None
