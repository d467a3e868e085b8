"""What a user must be told about a population: why it is empty, and what it leaves out."""

from tracker.selection.choices import offered
from tracker.selection.filters import Filters
from tracker.selection.grains import needing_hands
from tracker.selection.options import OPTIONS, Trait
from tracker.selection.population import Population

_NO_HERO = (
    "No hero was found in these hands. Name a player with --player, or give your screen name in the settings. "
    "Here that is `tracker config heroes.SITE NAME`."
)
BIASED = (
    "These cards were seen mostly at showdown, so they are a biased sample: folds and bluffs that worked "
    "are missing."
)


def showdown_bias(population: Population, *, by_cards: bool = False) -> list[str]:
    """For hands that are picked by their cards, or grouped by them."""
    if population.is_fair or not (by_cards or population.picks_by_cards):
        return []
    shown = "SELECT count(*) FROM (FROM selected WHERE cards NOTNULL AND NOT cards_always_known LIMIT 1)"
    return [BIASED] if population.look_up(shown) else []


def why_empty(population: Population) -> str | None:
    """Which filter left nothing; None if there are hands."""
    if not population.is_empty():
        return None
    filters, rows = population.unconverted().filters, population.source.rows
    ((before,),) = rows("SELECT count(*) FROM hands")
    if not before and rows("FROM tournaments LIMIT 1"):
        return (
            "This database has tournament summaries, but no hands. See the tournaments, money and bankroll."
        )
    if not before:
        return "There are no hands in this database yet. Add some with `tracker import FOLDER`."
    if not filters.only(Trait.PEOPLE) and (
        not population.whole_hands().is_empty() or population.all_play().is_empty()
    ):
        return _NO_HERO
    parts = [Filters(**{name: filters[name]}) for name in filters.without(Trait.DECISION)]
    so_far = filters.only(Trait.PEOPLE)
    for part in filter(None, [*parts, filters.only(Trait.DECISION)]):
        so_far = so_far.but(**part)
        left = Population(population.source, so_far).look_up("SELECT count(DISTINCT hand_key) FROM selected")
        if not left:
            hint = _hint(population, part)
            return f"No hands match: {part.as_options()} leaves none of the {before:,} before it.{hint}"
        before = left
    return None


def _hint(population: Population, part: Filters) -> str:
    if "site" in part:
        return f" Sites here: {', '.join(sorted(offered(population)['site']))}."
    if "UTG" in part["position"]:
        return " UTG needs seven players; with six, the first to act is LJ."
    return " Loosen or drop it."


def _dropping_summaries(population: Population) -> list[str]:
    return [
        name
        for name in needing_hands(population.filters)
        if name == "where" or OPTIONS[name].traits & Trait.GAMES
    ]


def summaries_left_out(population: Population) -> dict[str, int]:
    """Filters on what only hands tell drop the tournaments that are known from a summary alone. By scope."""
    if not (names := _dropping_summaries(population)):
        return {}
    wider = population.in_any(*names).unconverted()
    if "scope" in names:  # which also names the room
        chosen = [scope.split("/") for scope in population.filters["scope"]]
        if not (rooms := [site for site, kind, *_ in chosen if kind != "cash"]):
            return {}
        wider = wider.within(site=rooms)
    return dict(wider.remembered("without_hands").rows())


def tournaments_left_out(population: Population) -> list[str]:
    if not (left_out := sum(summaries_left_out(population).values())):
        return []
    names = " and ".join(_dropping_summaries(population)).replace("_", " ")
    return [
        f"Left out, since only their summaries are here: {left_out:,} more. Drop the filter on {names} to count them."
    ]
