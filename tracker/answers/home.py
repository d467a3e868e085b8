"""The first page: how am I doing, was it luck, what should I mend, and is my bankroll safe?"""

from reports import wording
from reports.blocks import Blocks, Link, Links, Para, Section, Text, quiet
from tracker.answers import bankroll, leaks, progress, results, tournament_results, tournaments
from tracker.answers.answer import Answer, Row, link, page_of
from tracker.errors import LongJob, NoHandsError
from tracker.risk.uncertainty import VERDICT_HANDS, margin_per_100
from tracker.selection import caveats
from tracker.selection.population import Population

_BY_FORMAT = (
    "Results and the bankroll are of whole tournaments, by format. Luck and what to mend are of the games "
    "chosen at the top."
)


def _of_tournaments(games: Population) -> Population:
    """Summaries tell no table size, so the results beside a scope of hands are the person's in that room."""
    first = games.scopes[0]
    return games.in_any("scope").within(site=first.site, player=games.people or first.player)


def _verdict(played: Row) -> str:
    margin = margin_per_100(played["adjusted_std_dev"], played["hands"])
    won = played["adjusted_bb_per_100"]
    if not margin or abs(won) <= margin or played["hands"] < VERDICT_HANDS:
        hands = wording.count(played["hands"], "hand")
        return f"It may be: {hands} cannot yet tell your result from breaking even."
    return f"Not only: you are {'winning' if won > 0 else 'losing'} by more than luck explains."


def _luck(population: Population, played: Row) -> Blocks:
    if played["kind"] == "tournament" or population.whole_play()[1]:
        return [Para(results.luck_in_words(played), "answer")]
    return [Para(_verdict(played), "answer"), quiet(results.luck_in_words(played))]


def _to_mend(population: Population) -> Blocks:
    """The costliest leak. The Leaks page has the rest."""
    try:
        proven = [row for row in leaks.found_in(leaks.fair_sample(population)[0]) if row["supported"]]
    except LongJob:
        yield Para("Your decisions have not all been valued yet.", "answer")
        yield Links([Text("Find my leaks", "chosen", link("/leaks", population))])
        return
    ways = [Text("All leaks" if proven else "The habits looked at", link=link("/leaks", population))]
    if proven:
        worst = proven[0]
        yield Para(f"{worst['spot']} costs you {worst['cost']:.1f} bb/100.", "answer")
        if len(proven) > 1:
            yield quiet(f"Then: {proven[1]['spot']}.")
        if worst["category"] == "decision":
            ways.insert(0, Text("Drill it", "chosen", Link("/drill", worst["filters"].pairs())))
    else:
        yield Para("No leak is proven by this sample.", "answer")
    yield Links(ways)
    if pins := progress.pinned(population):
        yield Links(
            ["Pinned", *(Text(leaks.named(pin.situation), link=link("/progress", pin)) for pin in pins)]
        )


def _safety(population: Population) -> Blocks:
    first, stop, rest = bankroll.outlook(population, None)[0].figures["advice"][0].partition(". ")
    return [
        Para(first + stop.strip(), "answer"),
        quiet(rest),
        Links([Text("The bankroll", link=link("/bankroll", population))]),
    ]


def home(population: Population) -> Answer:
    parts = results.by_money(population)
    is_cash = bool(parts) and parts[0][1]["kind"] != "tournament"
    events = _of_tournaments(population) if parts and not is_cash else population
    played = None if is_cash else tournament_results.played(events)
    if not parts and (played is None or played.is_empty()):
        raise NoHandsError(caveats.why_empty(population) or "No hands match.")

    def show() -> Blocks:
        if played is not None and len(played):
            verdict, *in_depth = tournaments.summary(events, played)
            doing = [verdict, quiet(_BY_FORMAT) if parts else None]
        else:
            doing = [results.headline(own, row) for own, row in parts]
            in_depth = [results.winnings(own, row) for own, row in parts]
        questions = []
        if parts:
            own, row = parts[0]
            questions = [
                Section("Was it luck?", _luck(own, row)),
                Section("What should I mend?", _to_mend(own)),
            ]
        at_risk = population if is_cash else events.within(kind="tournament")
        questions.append(Section("Is my bankroll safe?", _safety(at_risk)))
        yield from (*doing, Section("", questions, "thirds"), *in_depth)
        if parts:
            ways = {
                "The last session": "/sessions/last",
                "The full report": "/player",
                "Download it": "/report",
            }
            yield Links(
                [Text(label, link=link(page, population.in_any("session"))) for label, page in ways.items()]
            )

    return page_of(population, show, "How am I doing?")
