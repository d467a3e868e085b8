"""Failures that a user can act on. The message says what is wrong and what to do next."""

from collections.abc import Callable, Iterable
from difflib import get_close_matches


class TrackerError(Exception):
    """The job could not be done. The command line exits with 1."""


class UsageError(TrackerError, ValueError):
    """The call itself is wrong. The command line exits with 2."""


class NoHandsError(TrackerError):
    """A page was asked for, and the filter leaves nothing to put on it."""


class Note(UserWarning):
    """What a reader of an answer must know, such as what it leaves out."""

    def __init__(self, words: str) -> None:
        super().__init__(words)
        # Only a traceback shows this, as under `python -W error`.
        self.add_note('To be told and go on: warnings.simplefilter("always", tracker.Note)')


class LongJob(TrackerError):
    """An answer needs more work than its asker can wait for. Once `work` has run, asking again is quick."""

    def __init__(self, label: str, work: Callable[[Callable[[int, int], None]], object]) -> None:
        super().__init__(label)
        self.work = work


class BusyError(TrackerError):
    """Another process is writing to the database."""


class DamageError(TrackerError):
    """A file of the database is not as it was written."""

    def __init__(self, problem: str) -> None:
        super().__init__(problem)
        self.problem = problem

    def __str__(self) -> str:
        return f"{self.problem} Nothing was changed. Run `tracker check --repair`, or restore a backup."


def suggestion(typed: str, known: Iterable[str]) -> str:
    """A sentence offering the nearest known words, or nothing.

    >>> suggestion("vpi", ["vpip", "pfr"])
    ' Did you mean vpip?'
    """
    by_lower = {word.lower(): word for word in known}
    wanted = typed.lower()
    near = get_close_matches(wanted, by_lower, n=3, cutoff=0.7) or [w for w in by_lower if wanted in w][:3]
    return f" Did you mean {' or '.join(by_lower[word] for word in near)}?" if near else ""


def one_of(typed: str, known: Iterable[str], what: str) -> str:
    """The known word that was typed, in any case."""
    by_lower = {word.lower(): word for word in known}
    if (word := by_lower.get(typed.strip().lower())) is not None:
        return word
    choices = f" Choose from: {', '.join(by_lower.values())}." if len(by_lower) <= 20 else ""
    raise UsageError(f"Unknown {what} {typed!r}.{suggestion(typed, by_lower.values())}{choices}")
