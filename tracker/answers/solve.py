"""Solve a spot that is typed, or a street of a stored hand; and the best reply to how an opponent really plays."""

import math
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any

import polars as pl

from reports import wording
from reports.blocks import Blocks, Button, Field, Form, Link, Links, Progress, Section, Text
from tracker import notices
from tracker.answers.answer import Answer, Row, page_of
from tracker.answers.feature import Ask, percent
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
_KEPT = ("hand_id", "street", "against", "rake_cap", "accuracy")  # by the form, unseen
_EXAMPLE = {"board": "Qs7h2c9d", "oop": "22+,AJs+,KQs", "ip": "TT+,AK,A5s", "pot": "10", "stack": "25"}
_SIZES = {"bets": "33%,100%", "raises": "60%"}
_RANGE = "A range, whose terms may have weights: 22+,AJs+,KQs:0.5."


def _form(shown: Row, given: Row) -> Form:
    fields = [
        Field(name, label, wording.cell(shown.get(name) or ""), (_EXAMPLE | _SIZES).get(name, ""))
        for name, label in _FIELDS.items()
    ]
    fields += [
        Field(name, label, shown.get(name, ""), _EXAMPLE[name], "lines")
        for name, label in (("oop", "Out of position's range"), ("ip", "In position's range"))
    ]
    locks = "\n".join(given["lock"])
    fields.append(Field("lock", "Locks, one a line", locks, "check: bet=QQ+,AKs; check", "lines"))
    kept = [(name, given[name]) for name in _KEPT if name in given]
    return Form("/solve", kept, fields, [Button("Solve")], style="spot")


def _blank_page(population: Population, given: Row) -> Answer:
    example = Text("Try an example", link=Link("/solve", list(_EXAMPLE.items())))
    ways = Links([example, "or press Solve in any hand's replay."])
    return page_of(population, lambda: [Section("", [_form({}, given), ways])])


def _share_done(solving: "Game", accuracy: float) -> float:
    """Exploitability falls about as the rounds to the power of -1.6."""
    return min(0.99, (accuracy / max(solving.exploitability, 1e-9)) ** 0.6)


def _finished(job: "Job", accuracy: float, stop: bool | None, can_wait: bool) -> bool:
    """A page stops it or lets it go on by `stop`. In a terminal, Ctrl-C stops it with the result so far."""
    if stop and job.is_running:
        job.game.stop.set()
    elif stop is False:
        job.game.stop.clear()
    job.start(accuracy)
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
    label = "Solving"
    if math.isfinite(solving.exploitability):
        label += f", exploitable by {solving.exploitability:.1f}% of the pot so far"
    yield Progress(label, _share_done(solving, accuracy))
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


def _exploiting(equilibrium: "Game", played: "Played", against: str, reply: "Game") -> None:
    """The reply starts from the equilibrium, whose value against the lock is the mark to beat."""
    reply.arrays.totals[:] = equilibrium.arrays.totals
    played.lock_opponent(reply, against)
    reply.value_at_start = reply.value(played.hero)


def _notes(played: "Played | None") -> list[str]:
    if not played:
        return []
    estimated = (
        "Amounts are in big blinds. The ranges are the coach's estimates of how this pool gets "
        "here; the answer is only as good as they are."
    )
    return [estimated, "It counts chips, not prizes."] if played.in_chips else [estimated]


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
    accuracy: Annotated[float, percent("The exploitability to stop at.")] = 0.5,
    line: Annotated[str | None, Ask("The decision to show, such as check,bet330,call,9d.", "STEPS")] = None,
    lock: Annotated[list[str] | None, Ask("Fix a decision: 'check: bet=QQ+,AKs; check'.", "LOCK")] = None,
    against: Annotated[
        str | None, Ask("pool or player: the best reply to how they really play.", "WHOM")
    ] = None,
    stop: Annotated[bool | None, Ask("", changes=True)] = None,
) -> Answer:
    from tracker.answers.solution import Solution
    from tracker.solver import jobs, lines, solving

    can_wait, folder = population.source.can_wait, population.snapshot.folder
    lock_lines = lock if isinstance(lock, str) else "\n".join(lock or ())
    locks = [each for each in lock_lines.splitlines() if each.strip()]
    given: Row = {"hand_id": hand_id, "street": street, "board": board, "oop": oop, "ip": ip, "pot": pot}
    given |= {"stack": stack, "bets": bets, "raises": raises, "rake": rake, "rake_cap": rake_cap}
    given |= {"accuracy": accuracy, "against": against, "lock": locks}
    given = {name: value for name, value in given.items() if value not in (None, "")}
    if not can_wait and not (hand_id or board or oop or ip):
        return _blank_page(population, given)
    against = against and one_of(against, ("pool", "player"), "opponent")
    played, own = _stored(population, given)
    asked = solving.read(own | given, played.actions() if played else ())
    solving.check_accuracy(accuracy)
    in_address = {"lock": "\n".join(locks), "accuracy": "" if accuracy == solving.ACCURACY else accuracy}
    query = list((given | in_address).items())

    prepare = partial(solving.prepare, asked, locks)
    job = jobs.of(folder, (asked, locks), prepare)
    games = [job.game]
    place = lines.Place(job.game.layout, lines.steps_of(line or ""))  # a wrong one is refused before the work
    is_done = _finished(job, accuracy, stop, can_wait)
    if is_done and played and against:
        key = (asked, locks, against, played.key, played.hands, played.version)
        job = jobs.of(folder, key, prepare, partial(_exploiting, games[0], played, against))
        games.append(job.game)
        is_done = _finished(job, accuracy, stop, can_wait)
    if not is_done:
        return page_of(population, lambda: _working(job.game, accuracy, query), "Solver")

    decisions = [place.decision(game) for game in games] if place.node.actor >= 0 else []
    figures = solving.figures(job.game, place, decisions[-1] if decisions else None)
    if played and against:
        best, before = figures["ev"][played.hero], job.game.value_at_start
        figures["exploit"] = {"against": against, "gain": best - before, "ev": best}
        figures["exploit"] |= {"equilibrium_ev": before, "hands": played.hands[against]}
    notes = _notes(played)
    if is_short := figures["exploitability"] > accuracy:
        notes.append(f"It was stopped before it reached {accuracy:g}%.")

    def show(_: list[Row]) -> Blocks:
        yield from Solution(job.game.layout, place, played, query).blocks(figures, decisions)
        if is_short:
            yield Form("/solve", query, (), [Button("Go on solving", "stop", "0")], changes=True)
        shown = own | given | {"bets": figures["bets"], "raises": figures["raises"]}
        yield Section("Change the ranges, sizes or locks", [_form(shown, given)], "folded")

    return Answer(population, pl.DataFrame([figures]), show, notes, is_one=True, title="Solver")
