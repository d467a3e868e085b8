"""Ruin and ROI come from all that was played. A filter within the play picks hands or games by how they went."""

import re

from tracker.queries.filters import Filter
from tracker.queries.options import Trait
from tracker.queries.selection import Selection

# Columns that say which games were played, and nothing of how they went.
_OF_THE_GAME = {
    "site",
    "played_at",
    "kind",
    "game",
    "betting",
    "currency",
    "max_seats",
    "tournament_id",
    "scope",
    "is_hero",
    "has_hero",
    "player",
}
# In a tournament, these tell how far the player got.
_OF_A_CASH_GAME = {"hand_id", "small_blind", "big_blind", "players"}


def whole_play(selection: Selection, *, of_tournaments: bool = False) -> tuple[Selection, str]:
    """Without the filters within the play, and those in words."""
    filter = selection.narrowed().filter
    whole = filter.without(Trait.SPOT | Trait.PRIVATE | Trait.ONE_PLAYER)
    if of_tournaments:
        whole = whole.but(stakes=None, dealt_in=None)
    if filter.where:
        harmless = _OF_THE_GAME if of_tournaments else _OF_THE_GAME | _OF_A_CASH_GAME
        columns = {name for name, *_ in selection.rows("DESCRIBE player_hands")} - harmless
        if columns.isdisjoint(re.findall(r"\w+", filter.where.lower())):
            whole = whole.but(where=filter.where)
    aside = Filter(
        **{name: value for name, value in filter.as_keywords().items() if not getattr(whole, name)}
    )
    return selection.refiltered(whole), aside.in_words()
