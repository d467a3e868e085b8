"""The odds of the hands in a finished deal, as a replayer or a HUD shows them."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

_SAMPLES = 20_000  # within a point, and quick enough for every step of a hand


def win_odds(game: str, known: Mapping[Any, str], players: int, board: str) -> dict[Any, float]:
    """The equity of each known holding. The other players' are dealt at random."""
    if (
        not known
        or not 2 <= players <= 10
        or players * len(max(known.values())) > 2 * (31 if game == "shortdeck" else 47)
    ):
        return {}
    return dict(zip(known, _equities(game, tuple(known.values()), players, board), strict=False))


@lru_cache(maxsize=4096)
def _equities(game: str, holdings: tuple[str, ...], players: int, board: str) -> list[float]:
    from tracker.odds.equity import equity

    samples = _SAMPLES if len(holdings) < players else None
    return [
        p.equity
        for p in equity(holdings, board, players=players, game=game, samples=samples, threads=1).players
    ]


@lru_cache(maxsize=4096)
def holding(game: str, cards: str, board: str) -> dict[str, Any]:
    from tracker.odds import advice

    return advice.holding(game, cards, board)
