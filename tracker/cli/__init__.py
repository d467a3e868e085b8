"""The `tracker` command. Each command calls the Python API, and loads heavy libraries only when it runs."""

import atexit
import copy
import errno
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from itertools import pairwise

import typer

from tracker.errors import TrackerError, UsageError

_COMMAND_MODULES = (
    "importing",
    "results",
    "tournaments",
    "players",
    "pages",
    "money",
    "study",
    "saved",
    "review",
    "odds",
    "calc",
    "tournament_calc",
    "live",
    "notes",
    "upkeep",
)
_FIRST = ("demo", "import", "report", "review", "sessions")


def build(words: Sequence[str] = ()) -> typer.Typer:
    """If the words name a command, only that is made ready: each has dozens of options."""
    from tracker.cli.app import app

    for name in _COMMAND_MODULES:
        import_module(f"tracker.cli.{name}")
    # Help lists them as registered, which would otherwise follow the modules' imports of each other.
    app.registered_commands.sort(
        key=lambda command: _FIRST.index(command.name) if command.name in _FIRST else len(_FIRST)
    )
    called = next(
        (word for before, word in pairwise(["", *words]) if before != "--db" and word[:1] != "-"), None
    )
    commands = [each for each in app.registered_commands if each.name == called]
    groups = [each for each in app.registered_groups if each.name == called]
    if not (commands or groups):
        return app
    narrowed = copy.copy(app)
    narrowed.registered_commands, narrowed.registered_groups = commands, groups
    return narrowed


def main() -> None:
    if sys.stdout is None:  # pythonw, which has no console
        sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8")  # noqa: PTH123, SIM115
    # Our matrices are small, and waking a thread for each core costs more than it saves.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")  # its own keeps hundreds of megabytes
    # Loading libraries makes many objects and no garbage, and leaving need not look through them either.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # on Windows a pipe would get the local code page
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        try:
            # Else on Windows Ca$$h would arrive as Ca$h, and ~shark~ as a path.
            build(sys.argv[1:])(prog_name="tracker", windows_expand_args=False)
        finally:
            sys.stdout.flush()
    except TrackerError as error:
        _fail(str(error), 2 if isinstance(error, UsageError) else 1)
    except OSError as error:
        # On Windows, writing to a closed pipe is an "invalid argument".
        if error.errno == errno.EPIPE or (
            os.name == "nt" and error.errno == errno.EINVAL and not error.filename
        ):
            os.dup2(
                os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno()
            )  # else exiting flushes and fails again
            return
        _fail(
            f"{error.filename or 'A file'}: {error.strerror or error}. Check the path, "
            "its permissions and free space.",
            1,
        )


def _fail(message: str, status: int) -> None:
    from tracker.notices import say

    say(f"Error: {message}")
    sys.exit(status)
