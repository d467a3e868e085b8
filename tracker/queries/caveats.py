"""What a user must be told about a selection: why it is empty, what it leaves out, what it double-counts."""

from collections.abc import Sequence

import polars as pl

from tracker.errors import UsageError
from tracker.queries.conditions import words
from tracker.queries.filters import Filter
from tracker.queries.lookups import is_of_results
from tracker.queries.options import Trait
from tracker.queries.selection import Selection

_NO_HERO = (
    "No hero was found in these hands. Name a player with --player, or give your screen name in the settings. "
    "Here that is `tracker config heroes.SITE NAME` and then `tracker rebuild`."
)


def why_empty(selection: Selection) -> str | None:
    """Which filter left nothing; None if there are hands."""
    if not selection.is_empty():
        return None
    filter = selection.filter
    ((before,),) = selection.rows("SELECT count(*) FROM hands")
    if not before and selection.rows("FROM tournaments LIMIT 1"):
        return (
            "This database has tournament summaries, but no hands. See the tournaments, money and bankroll."
        )
    if not before:
        return "There are no hands in this database yet. Add some with `tracker import FOLDER`."
    if not filter.player and not selection.refiltered(filter.of_whole_hands()).is_empty():
        return _NO_HERO
    for name, left in selection.counts_by_filter():
        if not left:
            return _NO_HERO if name == "hero" else _emptied_by(selection, name, before)
        before = left
    return None


def _emptied_by(selection: Selection, name: str, before: int) -> str:
    own = (
        selection.filter.only(Trait.DECISION)
        if name == "decision"
        else Filter.of({name: getattr(selection.filter, name)})
    )
    option, hint = own.as_options(), " Loosen or drop it."
    sites = [site for (site,) in selection.rows("SELECT DISTINCT site FROM hands ORDER BY site")]
    if name == "site" and selection.filter.site not in sites:
        hint = f" Sites here: {', '.join(sites)}."
    if name == "position" and "UTG" in (selection.filter.position or "").upper():
        hint = " UTG needs seven players; with six, the first to act is LJ."
    return f"No hands match: {option} leaves none of the {before:,} before it.{hint}"


def tournaments_left_out(selection: Selection, scopes: Sequence[str] = ()) -> str | None:
    """Filters on what only hands tell drop the tournaments that are known from a summary alone.

    `scopes` are those of the results that are shown, if not all are.
    """
    filter = selection.filter
    names = [name for name in filter.names(Trait.NEEDS_HANDS) if name in filter.narrowing]
    names = [name for name in names if not (name == "scope" and is_of_results(filter.scope))]
    if not names:
        return None
    wider = selection.narrowed(**dict.fromkeys(names)).run("tournaments").filter(hands=0)
    if scopes:
        wider = wider.filter(pl.col("scope").is_in(list(scopes)))
    elif "scope" in names:  # which also names the room
        rooms = {word.lower().split("/")[0] for word in words(filter.scope or "")}
        wider = wider.filter(pl.col("site").is_in(rooms))
    return (
        f"Left out, since only their summaries are here: {len(wider):,} more. This can bias ROI; "
        f"drop the filter on {' and '.join(names).replace('_', ' ')} to count them."
        if len(wider)
        else None
    )


def require_one_person(selection: Selection) -> None:
    """Several names may be summed as one person's, but not if they sat in the same hand."""
    repeats = "SELECT count(*) - count(DISTINCT hand_key) FROM selected"
    if len(selection.filter.player) > 1 and selection.query(repeats).item():
        raise UsageError(
            f"{' and '.join(selection.filter.player)} played against each other, so their results cannot be "
            "added up. Name one, or compare them with `tracker stats`."
        )
