"""Messages and progress for whoever started the program. They go to stderr, and never among the data."""

import contextlib
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterator

from tracker.text import for_terminal

Progress = Callable[[int, int], None]  # how much is done, and how much there is in all


def wrapped(message: str, indent: str = "") -> str:
    """Paths and commands are never broken, so that they can be copied."""
    width = min(shutil.get_terminal_size().columns, 100)
    return "\n".join(
        textwrap.fill(
            line,
            width,
            initial_indent=indent,
            subsequent_indent=indent,
            break_long_words=False,
            break_on_hyphens=False,
        )
        for line in for_terminal(message).split("\n")
    )


def say(message: str, *, wrap: bool = True) -> None:
    """Long lines are wrapped for a person, and left whole for a program."""
    if sys.stderr:  # None under pythonw, and in each worker that it starts
        text = wrapped(message) if wrap and sys.stderr.isatty() else for_terminal(message)
        print(text, file=sys.stderr, flush=True)


@contextlib.contextmanager
def progress_bar(label: str) -> Iterator[Progress]:
    if not (sys.stderr and sys.stderr.isatty()):
        yield lambda done, total: None
        return
    from rich import progress
    from rich.console import Console

    with progress.Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
