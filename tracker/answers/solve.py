"""Solve a spot that is typed, or a street of a stored hand; and the best reply to how an opponent really plays."""

import math
from typing import TYPE_CHECKING, Annotated, Any

import polars as pl

from reports import wording
from reports.blocks import Blocks, Button, Field, Form, Link, Links, Progress, Section, Text
from tracker import amounts, notices
from tracker.answers.answer import Answer, Row, page_of
from tracker.answers.feature import Ask
from tracker.errors import UsageError, one_of
from tracker.selection.population import Population

if TYPE_CHECKING:
    from tracker.coach.for_solver import Played
    from tracker.solver.game import Game
    from tracker.solver.jobs import Job

_WAITS = 2.5  # seconds, before a page shows progress
_FIELDS = {
    "board": "Board",
    "pot": "Pot",
    "stack": "Stack behind",
    "bets": "Bets",
    "raises": "Raises",
    "rake": "Rake (%)",
}
_EXAMPLE = {"board": "Qs7h2c9d", "oop": "22+,AJs+,KQs", "ip": "TT+,AK,A5s", "pot": "10", "stack": "25"}
_RANGE = "A range, whose terms may have weights: 22+,AJs+,KQs:0.5."


def _form(shown: Row, given: Row) -> Form:
    fields = [
        Field(name, label, wording.cell(shown.get(name) or ""), _EXAMPLE.get(name, ""))
        for name, label in _FIELDS.items()
    ]
    fields += [
        Field(name, label, shown.get(name, ""), _EXAMPLE[name], "lines")
        for name, label in (("oop", "Out of position's range"), ("ip", "In position's range"))
    ]
    fields.append(
        Field(
            "lock",
            "Locks, one a line",
            "\n".join(given.get("lock", ())),
            "check: bet=QQ+,AKs; check",
            "lines",
        )
    )
    kept = [
        (name, given[name])
        for name in ("hand_id", "street", "against", "rake_cap", "accuracy")
        if name in given
    ]
    return Form("/solve", kept, fields, [Button("Solve")], style="spot")


def _share_done(solving: "Game", accuracy: float) -> float:
    """Exploitability falls about as the rounds to the power of -1.6."""
    return min(0.99, (accuracy / max(solving.exploitability, 1e-9)) ** 0.6)


def _finished(job: "Job", accuracy: float, can_wait: bool) -> bool:
    """In a terminal, Ctrl-C stops it with the result so far."""
    if not can_wait:
        return job.wait(_WAITS)
    try:
        with notices.progress_bar("Solving") as progress:
            while not job.wait(0.2):
                progress(round(100 * _share_done(job.game, accuracy)), 100)
    except KeyboardInterrupt:
        job.game.stop.set()
    return job.wait(None)


def _working(solving: "Game", accuracy: float, query: list[tuple[str, Any]]) -> Blocks:
    so_far = f", exploitable by {solving.exploitability:.1f}% of the pot so far" * math.isfinite(
        solving.exploitability
    )
    yield Progress(f"Solving{so_far}", _share_done(solving, accuracy))
    yield Form("/solve", query, (), [Button("Stop, and show the result so far", "stop", "1")], changes=True)


def _stored(population: Population, given: Row) -> tuple["Played | None", Row]:
    """The hand, and its spot as if typed. What is given just as the hand has it is dropped from `given`."""
    if "hand_id" not in given:
        if "against" in given or "street" in given:
            raise UsageError("--street and --against need a stored hand: tracker solve HAND_ID.")
        return None, {}
    from tracker.coach.for_solver import Played

    played = Played(population, given["hand_id"], given.get("street"))
    own = played.typed()
    for name in [name for name in own if given.get(name) == wording.cell(own[name])]:
        del given[name]
    if "board" in given:
        raise UsageError(
            "A stored hand has its own board. To try another, walk to that card, or type the whole spot."
        )
    return played, own


def solve(
    population: Population,
    hand_id: Annotated[str | None, Ask("A stored hand; or else type the spot.", "HAND_ID", "-")] = None,
    street: Annotated[
        str | None, Ask("Where its spot begins: flop, turn or river; else the last.", "STREET")
    ] = None,
    *,
    board: Annotated[str | None, Ask("Three to five cards.", "CARDS")] = None,
    oop: Annotated[str | None, Ask(f"Out of position. {_RANGE}", "RANGE")] = None,
    ip: Annotated[str | None, Ask("In position, likewise.", "RANGE")] = None,
    pot: Annotated[str | None, Ask("As the street begins.", "CHIPS")] = None,
    stack: Annotated[str | None, Ask("What each has behind.", "CHIPS")] = None,
    bets: Annotated[str | None, Ask("Shares of the pot: 33%,100%, or allin.", "SIZES")] = None,
    raises: Annotated[str | None, Ask("Shares of the pot after calling; or none.", "SIZES")] = None,
    rake: Annotated[str | None, Ask("Of the pot.", "PERCENT")] = None,
    rake_cap: Annotated[str | None, Ask("The most that is raked.", "CHIPS")] = None,
    accuracy: Annotated[
        float,
        Ask("The exploitability to stop at.", "PERCENT", read=lambda text: float(amounts.percentage(text))),
    ] = 0.5,
    line: Annotated[str | None, Ask("The decision to show, such as check,bet330,call,9d.", "STEPS")] = None,
    lock: Annotated[list[str] | None, Ask("Fix a decision: 'check: bet=QQ+,AKs; check'.", "LOCK")] = None,
    against: Annotated[
        str | None, Ask("pool or player: the best reply to how they really play.", "WHOM")
    ] = None,
    stop: Annotated[bool | None, Ask("", changes=True)] = None,
) -> Answer:
    given = {
        name: value
        for name, value in locals().items()
        if value not in (None, "") and name not in ("population", "stop", "line")
    }
    from tracker.answers import solution
    from tracker.solver import jobs, lines, solving

    can_wait, folder = population.source.can_wait, population.snapshot.folder
    typed_locks = given["lock"] = [
        each
        for text in ([lock] if isinstance(lock, str) else lock or ())
        for each in text.splitlines()
        if each.strip()
    ]
    if not can_wait and not (hand_id or board or oop or ip):
        example = Links(
            [
                Text("Try an example", link=Link("/solve", list(_EXAMPLE.items()))),
                "or press Solve in any hand's replay.",
            ]
        )
        return page_of(population, lambda: [Section("", [_form({}, given), example])])
    against = against and one_of(against, ("pool", "player"), "opponent")
    played, own = _stored(population, given)
    asked, accuracy = (
        solving.read(own | given, played.actions() if played else ()),
        solving.checked_accuracy(accuracy),
    )
    query = list(
        (
            given
            | {"lock": "\n".join(typed_locks), "accuracy": accuracy if accuracy != solving.ACCURACY else ""}
        ).items()
    )
    job = jobs.of(folder, (asked, typed_locks), lambda: solving.prepare(asked, typed_locks))
    lines.Place(job.game.layout, lines.steps_of(line or ""))  # a wrong one is refused before the work
    found: list[Job] = []

    def exploit(reply: "Game") -> None:
        """It starts from the equilibrium, whose value against the lock is the mark to beat."""
        assert played
        reply.arrays.totals[:] = found[0].game.arrays.totals
        played.lock_opponent(reply, str(against))
        reply.at_first = reply.value(played.hero)

    for is_reply in (False, True)[: 2 if against else 1]:
        if is_reply and played and against:
            key = (asked, typed_locks, against, played.key, played.hands, played.version)
            job = jobs.of(folder, key, lambda: solving.prepare(asked, typed_locks))
        if stop is not None and (job.is_running or not stop):
            job.game.stop.set() if stop else job.game.stop.clear()
        job.start(accuracy, exploit if is_reply else lambda _: None)
        if not _finished(job, accuracy, can_wait):
            return page_of(population, lambda: _working(job.game, accuracy, query), "Solver")  # noqa: B023
        found.append(job)

    games = [each.game for each in found]
    figures, notes = solving.figures(games[-1], line or ""), []
    if played and against:
        best = figures["ev"][played.hero]
        figures["exploit"] = {"against": against, "gain": best - games[1].at_first}
        figures["exploit"] |= {
            "ev": best,
            "equilibrium_ev": games[1].at_first,
            "hands": played.hands[against],
        }
    if played:
        notes.append(
            "Amounts are in big blinds. The ranges are the coach's estimates of how this pool gets "
            "here; the answer is only as good as they are."
        )
        notes += ["It counts chips, not prizes."] * played.in_chips
    if is_short := figures["exploitability"] > accuracy:
        notes.append(f"It was stopped before it reached {accuracy:g}%.")
    shown = own | given | {"bets": figures["bets"], "raises": figures["raises"]}

    def show(_: list[Row]) -> Blocks:
        yield from solution.shown(games, figures, played, query)
        yield (
            Form("/solve", query, (), [Button("Go on solving", "stop", "0")], changes=True)
            if is_short
            else None
        )
        yield Section("Change the ranges, sizes or locks", [_form(shown, given)], "folded")

    return Answer(population, pl.DataFrame([figures]), show, notes, is_one=True, title="Solver")
