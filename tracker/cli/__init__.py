"""The `tracker` command. Each command calls the Python API, and loads heavy libraries only when it runs."""

import atexit
import copy
import errno
import gc
import io
import os
import sys
import warnings
from collections.abc import Sequence
from importlib import import_module
from itertools import pairwise

import typer

from tracker import notices
from tracker.errors import Note, TrackerError, UsageError

_COMMAND_MODULES = (
    *("importing", "pages", "money", "sql", "saved", "odds"),
    *("calc", "tournament_calc", "live", "notes", "upkeep"),
)
# Help lists these first, since most people need no others.
_EVERYDAY = ("demo", "import", "app", "sessions", "leaks", "review", "opponents", "bankroll", "report")
_PANELS = ("Start here", "Coach", "Results", "Money", "Players", "Study")


def build(words: Sequence[str] | None = None) -> typer.Typer:
    """Only the command that the words name is made ready, since each has dozens of options. Without words, all are."""
    from tracker.answers import FEATURES
    from tracker.cli import features
    from tracker.cli.app import SUBCOMMANDS, app, is_completing

    typed = (word for before, word in pairwise(["", *(words or ())]) if before != "--db" and word[:1] != "-")
    called = next(typed, None)
    wants_all = words is None or is_completing()
    offered = {name: feature for name, feature in FEATURES.items() if feature.panel}
    if called in offered and not wants_all:
        offered = {called: offered[called]}
    for name in _COMMAND_MODULES:
        # A feature needs only the module of its own name, which has its subcommands.
        if name == called or len(offered) > 1:
            import_module(f"tracker.cli.{name}")
    found = copy.copy(app)
    found.registered_commands = [*app.registered_commands]
    found.registered_groups = [*app.registered_groups]
    for name, feature in offered.items():
        features.register(feature, found, SUBCOMMANDS.get(name), in_full=wants_all or name == called)
    for each in found.registered_commands:
        each.rich_help_panel = _PANELS[0] if each.name in _EVERYDAY else each.rich_help_panel
    order = (*_EVERYDAY, *_PANELS)
    found.registered_commands.sort(
        key=lambda each: min(
            (at for at, key in enumerate(order) if key in (each.name, each.rich_help_panel)),
            default=len(order),
        )
    )
    commands = [each for each in found.registered_commands if each.name == called]
    groups = [each for each in found.registered_groups if each.name == called]
    if commands or groups:
        found.registered_commands, found.registered_groups = commands, groups
    return found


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
            with warnings.catch_warnings(action="once", category=Note):
                warnings.showwarning = lambda message, *_, **__: notices.say(str(message))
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
    notices.say(f"Error: {message}")
    sys.exit(status)
