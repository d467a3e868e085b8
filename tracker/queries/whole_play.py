"""Ruin and ROI come from all that was played. A filter within the play picks hands or games by how they went."""

from collections.abc import Iterable

from tracker.queries import user_sql
from tracker.queries.filters import Filter
from tracker.queries.options import Trait
from tracker.queries.selection import Selection

# Columns that say which games were played, and nothing of how they went; and the tables to look them up in.
_OF_THE_GAME = {
    *("site", "played_at", "kind", "game", "betting", "currency", "max_seats", "scope", "source_file"),
    *("is_hero", "has_hero", "hero", "player", "hand_key", "hands", "player_hands", "tournaments"),
    *("tournament_id", "tournament_name", "name", "started_at"),
    *("buy_in", "fee", "entrants", "format", "speed"),
}
# In a tournament, these tell how far the player got.
_OF_A_CASH_GAME = {"hand_id", "table_name", "small_blind", "big_blind", "ante", "players"}


def whole_play(
    selection: Selection, *, of_tournaments: bool = False, also: Iterable[str] = ()
) -> tuple[Selection, str]:
    """Without the filters within the play, and those in words. A `where` may `also` read these columns."""
    filter = selection.narrowed().filter
    whole = filter.without(Trait.SPOT | Trait.PRIVATE | Trait.ONE_PLAYER)
    if of_tournaments:
        whole = whole.but(stakes=None, dealt_in=None)
    harmless = _OF_THE_GAME.union(also, () if of_tournaments else _OF_A_CASH_GAME)
    if filter.where and user_sql.names_in(selection.snapshot.cursor(), filter.where) <= harmless:
        whole = whole.but(where=filter.where)
    aside = Filter(
        **{name: value for name, value in filter.as_keywords().items() if not getattr(whole, name)}
    )
    return selection.refiltered(whole), aside.in_words()
