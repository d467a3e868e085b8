"""What a tournament pays for each place, and what a lottery game pays on average."""

import unicodedata
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from tracker import amounts
from tracker.errors import UsageError
from tracker.settings import Settings
from tracker.store.snapshot import Snapshot

Tournament = Mapping[str, Any]  # a row of queries/tournaments.sql, in its own currency

# The shape of the rooms' ladders, not any one room's. The two lowest share the rest, so that the mean is right.
_HIGH_MULTIPLIERS = {4: 0.07, 5: 0.04, 10: 0.008, 25: 0.001, 100: 0.0001, 1000: 0.00001}


def average_pool(played: Tournament, settings: Settings) -> float | None:
    """Of a lottery game. It is unknown where the room prints the price as one amount, until the fee is set."""
    if not (played["entrants"] and played["buy_in"]):
        return None
    fee = "0" if played["fee"] else settings.lottery_fees.get(played["site"])
    if fee is None:
        return None
    return float(played["entrants"] * played["buy_in"] * (1 - amounts.percentage(fee) / 100))


def of(played: Tournament, settings: Settings) -> list[float] | None:
    """From first place down: those given for this tournament, else printed, else given for its format."""
    if played["format"] == "lottery":
        return [pool] if (pool := average_pool(played, settings)) else None
    pool = float(played["prize_pool"] or (played["entrants"] or 0) * (played["buy_in"] or 0))
    own = settings.prizes.get(played["tournament_id"])
    if own and _is_above_pool(own, played):  # given before the pool was known
        own = None
    if not own and played["prizes"]:
        return [float(prize) for prize in played["prizes"].split(",")]
    if not own and played["entrants"] == 2 and played["format"] == "sit_and_go":
        return [pool] if pool else None
    if not (text := own or settings.prizes.get(played["format"])):
        return None
    given = amounts.prizes(text)
    if own and not _are_percentages(text):
        return given
    whole = 100 if _are_percentages(text) else sum(given)
    return [prize * pool / whole for prize in given] if pool else None


def _are_percentages(text: str) -> bool:
    """By their sign, or by being bare numbers that make 100."""
    has_unit = any(letter.isalpha() or unicodedata.category(letter) == "Sc" for letter in text)
    return "%" in text or (not has_unit and abs(sum(amounts.prizes(text)) - 100) < 0.5)


def _known_pool(played: Tournament) -> float:
    """0 where it is not printed, and rebuys or a guarantee may have added to it."""
    paid_in = played["format"] == "sit_and_go" and (played["entrants"] or 0) * (played["buy_in"] or 0)
    return float(played["prize_pool"] or paid_in)


def _is_above_pool(text: str, played: Tournament) -> bool:
    rounding = len(given := amounts.prizes(text)) / 100
    return not _are_percentages(text) and 0 < _known_pool(played) < sum(given) - rounding


def check(folder: Path, settings: Settings, tournament_id: str) -> None:
    """Refuse the prizes given for a tournament if they come to more than its pool."""
    columns = ("format", "entrants", "buy_in", "prize_pool")
    query = f"SELECT {', '.join(columns)} FROM tournaments WHERE tournament_id = ?"
    rows = Snapshot(folder, settings).cursor().execute(query, [tournament_id]).fetchall()
    text = settings.prizes[tournament_id]
    found = [dict(zip(columns, row, strict=True)) for row in rows]
    if found and all(_is_above_pool(text, played) for played in found):  # two rooms may use one number
        raise UsageError(
            f"The prizes come to {sum(amounts.prizes(text)):,.2f}, which is more than the prize pool of "
            f"{_known_pool(found[0]):,.2f}. Give amounts that fit in it, or percentages."
        )


def multipliers(site: str, mean: float, settings: Settings) -> tuple[dict[float, float], bool]:
    """Each one's chance, and whether they are the user's own."""
    if text := settings.multipliers.get(site):
        return amounts.multipliers(text), True
    rest = 1 - sum(_HIGH_MULTIPLIERS.values())
    low = (mean - sum(size * chance for size, chance in _HIGH_MULTIPLIERS.items())) / rest
    share = low - np.floor(low)
    found: dict[float, float] = {float(size): chance for size, chance in _HIGH_MULTIPLIERS.items()}
    for size, chance in ((np.floor(low), 1 - share), (np.floor(low) + 1, share)):
        found[float(size)] = found.get(size, 0) + float(rest * chance)
    return found, False
