"""Reports: the home page, a session, a player, and the file that is sent to a coach."""

from collections.abc import Sequence
from typing import Annotated

from reports import wording
from reports.blocks import (
    Blocks,
    Button,
    Cell,
    Field,
    Form,
    Link,
    Links,
    Para,
    Replayer,
    Section,
    Table,
    Text,
    net,
    quiet,
    rate,
)
from tracker.answers import (
    bankroll,
    hands,
    leaks,
    opponents,
    pools,
    results,
    review,
    spots,
    stats,
    tournament_results,
    tournaments,
    villain,
)
from tracker.answers import tournament as one_tournament
from tracker.answers.answer import Answer, Row, link, page_of
from tracker.answers.feature import Ask
from tracker.errors import LongJob, NoHandsError, UsageError
from tracker.risk.uncertainty import margin_per_100
from tracker.selection import caveats, scopes
from tracker.selection.filters import grouped
from tracker.selection.population import Population
from tracker.selection.values import words
from tracker.store.annotations import COLOURS

_MOST_SCOPES, _FEW_HANDS = 4, 20


def _coaching(population: Population, replayed: list[int]) -> Blocks:
    """One session is too little to show a habit, and one tournament has its own story."""
    found = None
    try:
        if not population.session:
            found = leaks.leading(leaks.found_in(leaks.fair_sample(population)[0], review.MOST_IN_A_REPORT))
    except LongJob:
        way = Links([Text("Find my leaks", "chosen", link("/leaks", population))])
        later = Section("", [quiet("Once `tracker leaks` has run, a new report holds them.")], "file")
        return [Section("Leaks", [Para("These decisions have not all been valued yet."), way, later])]
    return [
        None if found is None else Section("Leaks", list(leaks.summary(found))),
        None if "tournament" in population.filters else review.costliest(population, 3, replayed),
    ]


def _ruin(population: Population, amount: str | None, knows_money: bool) -> Section | None:
    try:
        blocks = list(bankroll.shown(bankroll.outlook(population, amount, knows_money=knows_money)[0]))
    except UsageError as error:  # a bankroll that suits only the other games of this report
        blocks = [quiet(str(error))]
    return Section("Is the bankroll enough?", blocks)


def _may_hold_tournaments(population: Population) -> bool:
    """Their results rest on all the hands that there are, so a session of cash games is spared them."""
    if population.is_crowd or not (session := population.session):
        return not population.is_crowd
    begun = "FROM stored.summaries WHERE started_at BETWEEN $1 AND $2 LIMIT 1"
    if population.source.rows(begun, session.start, session.end):
        return True
    whole = population.around([session.start, session.end])
    return bool(whole.look_up("SELECT count(tournament_id) FROM selected_hands"))


class Report:
    """The hands that its parts tell of gather in `replayed`, for a file to hold."""

    def __init__(
        self,
        population: Population,
        amount: str | None = None,
        trend: Sequence[str] = (),
        is_private: bool = True,
    ) -> None:
        self.population, self._amount, self._is_private = population.one_person(), amount, is_private
        lookups = population.source.lookups
        self._trend = [
            lookups.stat_name(word) for text in trend for word in words(text)
        ] or results.TREND_STATS
        self.played = [(each, *part) for each in scopes.apart(population) for part in results.by_money(each)]
        self.tournaments = (
            tournament_results.played(population) if _may_hold_tournaments(population) else None
        )
        self.is_hero = not population.is_opponents()
        self.replayed: list[int] = []
        if amount:
            bankroll.read_bankroll(amount)
        if not self.played and (self.tournaments is None or self.tournaments.is_empty()):
            raise NoHandsError(caveats.why_empty(population) or "No hands match.")

    @property
    def title(self) -> str:
        named = [person.name for person in self.population.people] or [
            s.player or "" for each, *_ in self.played for s in each.scopes
        ]
        return wording.names(list(dict.fromkeys(filter(None, named))), 4) or "Report"

    def _detailed(self) -> list[tuple[Population, Population, Row]]:
        """The latest, but the largest is always among them. A few stray hands are only listed."""
        enough = [each for each in self.played if each[2]["hands"] >= _FEW_HANDS] or self.played
        largest = sorted(enough, key=lambda each: -each[2]["hands"])[:2]
        rest = [each for each in enough if not any(each is big for big in largest)]
        chosen = (largest + rest)[:_MOST_SCOPES]
        return [each for each in enough if any(each is one for one in chosen)]

    def _overview(self) -> Section | None:
        if len(self.played) < 2:
            return None

        def line(label: Text, row: Row) -> list[Cell]:
            unit = " chips" if row["kind"] == "tournament" else ""
            per_100 = rate(row["bb_per_100"], 1, margin_per_100(row["std_dev"], row["hands"]))
            return [label, f"{row['hands']:,}", [net(row["net"], row["currency"]), unit], per_100]

        lines = [line(Text(scopes.label(games), link=link("/", own)), row) for games, own, row in self.played]
        if len({each.player for games, *_ in self.played for each in games.scopes}) == 1:
            lines += [
                line(Text(f"All {wording.money_kind(row['kind'], row['currency'])}", "bold"), row)
                for _, row in results.by_money(self.population)
                if row["scopes"][1:] and row["kind"] != "tournament"
            ]
        return Section("", [Table(["Games", ">Hands", ">Net", ">bb/100"], lines)])

    def _scope(self, own: Population, played: Row, pool: pools.Pools, is_first: bool) -> Blocks:
        is_whole = not (own.session or own.situation)
        yield results.headline(own, played)
        if self.is_hero:
            yield from _coaching(own, self.replayed)
        yield results.winnings(own, played)
        pots, keys = results.biggest_pots(own)
        self.replayed += keys
        if is_first or played["hands"] >= 100:
            yield from (stats.card(row, own, pool) for row in stats.of(own).head(1).to_dicts())
            if played["kind"] == "tournament" and "tournament" not in own.filters:
                yield results.m_zones(own)
            if self.is_hero:
                yield results.by_session(own, played)
            if is_first and is_whole and played["hands"] >= 500:
                yield spots.common(own)
            yield results.positions(own, played)
            yield results.trends(own, self._trend)
            yield results.starting_hands(own)
        yield from (pots, results.luck(own, played))
        # One session says nothing of ruin.
        if self.is_hero and played["kind"] != "tournament" and (self._amount or not own.session):
            games = self.population.within(scope=played["scopes"], player=own.people)
            yield _ruin(games, self._amount, self._is_private)

    def _tournaments(self) -> Blocks:
        if self.tournaments is None or self.tournaments.is_empty() or not self.is_hero:
            return
        if len(self.tournaments) == 1 and "tournament" in self.population.filters:
            yield from one_tournament.story(
                self.population, self.tournaments.row(0, named=True), self.replayed
            )
            return
        yield from tournaments.summary(self.population, self.tournaments)
        yield Section(
            "The latest", [tournaments.listing(self.tournaments.head(10).to_dicts(), self.population)]
        )
        if self.tournaments["profit"].count() and (self._amount or not self.population.session):
            yield _ruin(self.population.within(kind="tournament"), self._amount, self._is_private)

    def _opponents(self, pool: pools.Pools) -> Blocks:
        met = opponents.ranked(self.population, pool)
        weak = met.filter(met["weakness"] > 0, met["hands"] >= _FEW_HANDS)
        tables = {
            "The weakest": opponents.top(weak, "weakest", 8),
            f"The most played, of {len(met):,}": opponents.top(met, "hands", 8),
        }
        yield from (
            Section(title, [opponents.table(rows.to_dicts(), self.population)])
            for title, rows in tables.items()
            if len(rows)
        )
        if len(met):
            yield quiet(opponents.WEAKNESS)

    def _notes(self) -> Blocks:
        if not (self.population.people and self._is_private):
            return
        written = {row[:2]: row[2:] for row in self.population.source.rows("FROM notes")}
        for site, name, _ in self.population.run("players").head(3).rows():
            text, colour = written.get((site, name), ("", ""))
            fields = [
                Field("note", f"Note on {name} ({site})", text, kind="lines"),
                Field("colour", "Colour", colour, choices={c: c or "none" for c in ("", *COLOURS)}),
            ]
            hidden = [("site", site), ("player", name), ("was_note", text), ("was_colour", colour)]
            yield Form("/note", hidden, fields, [Button("Save note")], changes=True, style="saves-itself")
            if text:
                yield Section("", [Para([Text("● ", colour or "quiet"), text], "note")], "file")

    def blocks(self) -> Blocks:
        """Each part is worked out at once, so that `replayed` is whole at the end."""
        population = self.population
        pool = pools.of(self.population)
        ways = {"All these hands": "/hands", "Download as a file": "/report"}
        yield Links([Text(label, link=link(page, population)) for label, page in ways.items()])
        if not self.is_hero:
            yield from self._notes()
        yield self._overview()
        if population.people and not self.is_hero:
            yield from villain.against(population)
        events = Section("Tournament results", list(self._tournaments()), "chapter")
        is_tournament = not self.played or self.played[0][2]["kind"] == "tournament"
        yield events if is_tournament else None
        for at, (games, own, played) in enumerate(self._detailed()):
            yield Section(scopes.label(games), list(self._scope(own, played, pool, not at)), "chapter")
        yield None if is_tournament else events
        if self.is_hero:
            yield Section("Opponents", list(self._opponents(pool)), "chapter")
        else:
            yield villain.showdowns(population)
        if mucked := population.run("mucked", own=not self.is_hero, limit=12).to_dicts():
            yield Section("The latest mucked hands", [hands.mucked_table(mucked, population)])
        if self.is_hero:
            yield from self._notes()


def report(population: Population) -> Answer:
    found = Report(population)
    return page_of(population, found.blocks, found.title, caveats.tournaments_left_out(population))


def as_file(
    population: Population, amount: str | None, trend: Sequence[str], is_private: bool
) -> tuple[str, Blocks]:
    """Without `is_private` it holds no balance and no notes, since people send it on."""
    from tracker.answers import replay

    found = Report(population, amount, trend, is_private)
    filters = population.in_any("player").filters.in_words()
    blocks = [quiet(f"Filtered by {filters}") if filters else None, *found.blocks()]
    notes = page_of(population, list, notes=caveats.tournaments_left_out(population)).every_note()
    blocks += map(quiet, [*notes, f"Times are in {population.settings.zone}."])
    if keys := list(dict.fromkeys(found.replayed)):
        blocks.append(Replayer(replay.replays(population, keys), is_dialog=True))
    return found.title, blocks


def session(population: Population, *, session: Annotated[str, Ask("Its number, or last.")]) -> Answer:
    from tracker.upkeep import deleting

    shown = Population.resolve(
        population.source, grouped(population.filters.pairs()) | {"session": [session]}
    )
    found = Report(shown)
    deletion = deleting.deletion(shown.whole_hands())
    what = "these hands" if population.narrowing else "this session"
    confirm = f"Delete {deletion.description}? You can undo this until you empty the bin."
    hidden = [*shown.filters.pairs(), ("only_if", deletion.fingerprint)]
    back = Link("/database", [("deleted", 1)])
    delete = Form(
        "/delete-session", hidden, (), [Button(f"Delete {what}")], changes=True, back=back, confirm=confirm
    )
    return page_of(shown, lambda: [*found.blocks(), delete], f"Session {shown.session}")
