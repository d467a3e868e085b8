"""The copies of one hand or summary, as one that holds all that they know, in whatever order they came."""

import zlib
from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

from parsers.game import copies
from parsers.game.hand import Hand, TournamentSummary
from parsers.game.keys import digest
from parsers.reading import Reading, read_blocks
from parsers.splitting import formats
from parsers.text.formats import Block, Context
from tracker.importing.pieces import Problem, Task, file_name
from tracker.store.schema import TextRow

_SUMMARY_KEY_FIELDS = 16  # deleted summaries are known by their keys, so later fields must stay out of them

_Told = TypeVar("_Told", Hand, TournamentSummary)


class Copy(NamedTuple, Generic[_Told]):
    told: _Told
    row: TextRow


def knows(told: Hand | TournamentSummary, row: TextRow) -> int:
    """Equal for copies of which one is enough to keep."""
    facts = copies.knowledge(told) if isinstance(told, Hand) else told
    return zlib.crc32(repr((facts, _zone(row), bool(row.code_page))).encode())


def summary_keys(reading: Reading, summary: TournamentSummary, task: Task) -> tuple[int, int]:
    """One that no file name, zone or encoding changes, and the one by which older bins know the summary."""
    plain, *_ = read_blocks([(reading.format, reading.block)], Context(heroes=task.heroes))
    fields = plain.result if isinstance(plain.result, TournamentSummary) else summary
    return (
        digest(repr(fields[:_SUMMARY_KEY_FIELDS]).encode("ascii", "ignore")),
        digest(repr(summary[:_SUMMARY_KEY_FIELDS]).encode("utf-8", "replace")),
    )


def one_hand(found: Sequence[Copy[Hand]], task: Task) -> tuple[Hand, list[TextRow], list[Problem]]:
    """With the copies' rows, the best first, and those copies whose money is not the hand's."""
    if len(found) == 1:
        return found[0].told, [found[0].row], []
    found = sorted(found, key=lambda copy: (_spelling(copy.row), copy.row.knows))
    found = [Copy(copies.spelt_as(found[0].told, hand), row) for hand, row in found]
    site = found[0].told.site
    owners = [*task.heroes.get(site, ()), *task.owners.get(site, ())]
    doubts = [(formats()[row.format].converted, _spelling(row)) for _, row in found]
    ranked = [found[at] for at in copies.best_first([hand for hand, _ in found], owners, doubts)]
    named, ranked = _best_named(ranked, task)
    hand = copies.merged([copies.spelt_as(found[0].told, named), *(hand for hand, _ in ranked)])
    hand = hand._replace(played_at=next((c.told.played_at for c in ranked if _zone(c.row)), hand.played_at))
    reason = f"hand {hand.hand_id} has other money in {ranked[0].row.source_file}, and that copy is used"
    disputed = [
        Problem(row.source_file, row.line, hand.hand_id, reason, "superseded")
        for copy, row in ranked[1:]
        if copies.differ_in_money(hand, copy)
    ]
    return hand, [row for _, row in ranked], disputed


def one_summary(found: Sequence[Copy[TournamentSummary]], task: Task) -> TournamentSummary:
    ranked = sorted(found, key=lambda copy: (_spelling(copy.row), copy.told.count(None), copy.row.knows))
    named, _ = _best_named(ranked, task)
    fields = zip(named, *(summary for summary, _ in ranked), strict=True)
    return TournamentSummary._make(
        next((value for value in told if value not in (None, ())), told[0]) for told in fields
    )


def _zone(row: TextRow) -> str:
    """A log's preamble is the zone that its file's name gave away."""
    return "" if formats()[row.format].split else row.preamble


def _spelling(row: TextRow) -> tuple[int, bool, bool]:
    """How far its names are in doubt: by letters that could not be saved or read, then by its encoding."""
    return row.text.count("\ufffd") + row.text.count("?"), row.code_page is None, bool(row.code_page)


def _best_named(ranked: list[Copy[_Told]], task: Task) -> tuple[_Told, list[Copy[_Told]]]:
    """Some rooms give the buy-in or the stakes only in a file's name, which a copy may have lost.

    So the first copy is read under whichever name tells most. If that is the same text's, it moves first.
    """
    told, row = ranked[0]
    if len({file_name(copy.row.source_file) for copy in ranked}) == 1:
        return told, ranked
    block = formats()[row.format], Block(row.text, row.line, row.preamble)
    unnamed, *named = (
        next(read_blocks([block], task.context(path))).result
        for path in ("", *(copy.row.source_file for copy in ranked))
    )
    read = [(each, copy) for each, copy in zip(named, ranked, strict=True) if isinstance(each, type(told))]
    best, copy = max(read, key=lambda pair: _differences(pair[0], unnamed), default=(told, ranked[0]))
    return best, sorted(ranked, key=lambda each: each is not copy) if copy.row.text == row.text else ranked


def _differences(one: object, other: object) -> int:
    if isinstance(one, tuple | list) and isinstance(other, tuple | list) and len(one) == len(other):
        return sum(map(_differences, one, other))
    return one != other
