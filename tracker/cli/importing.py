"""Commands that bring hands in."""

import glob
import os
import sys
import tempfile
import zipfile
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from reports.wording import count
from tracker import notices
from tracker.cli import terminal
from tracker.cli.app import Call, Workers, command
from tracker.cli.pages import NoOpen, Output, deliver, open_browser
from tracker.errors import TrackerError, UsageError

if TYPE_CHECKING:
    from tracker.importing.intake import ImportSummary

_SHOWN_PROBLEMS = 8


def tell(call: Call, summary: "ImportSummary") -> None:
    from tracker.importing import code_pages

    for problem in summary.problems[:_SHOWN_PROBLEMS]:
        where = problem.source_file + (f":{problem.line}" if problem.line else "")
        notices.say(f"{problem.status.capitalize()} {where}: {problem.reason}")
    if summary.rejected + summary.skipped > _SHOWN_PROBLEMS:
        notices.say('See them all with: tracker sql "FROM rejected"')
    for site, code_page in sorted(summary.guessed):
        notices.say(
            f"Some {site} files are not Unicode, and were guessed to be {code_pages.in_words(code_page)}. "
            f"If names look wrong, name another code page: tracker config code_pages.{site} cpNNNN"
        )
    figures = asdict(summary) | {"sites": dict(summary.sites), "seconds": round(summary.seconds, 3)}
    del figures["problems"], figures["guessed"]
    call.give(figures, lambda _: _show(summary))


def _show(summary: "ImportSummary") -> None:
    def noted(n: int, note: str) -> str:
        return f"{n:,} ({note})" if n else "0"

    files = [
        f"{n:,} {what}" for n, what in ((summary.unchanged, "unchanged"), (summary.skipped, "skipped")) if n
    ]
    read = noted(summary.files, ", ".join(files)) if files else f"{summary.files:,}"
    before = f"stored before; {summary.merged:,} told more" if summary.merged else "stored before"
    lines = {
        "Files": read if summary.files else "",
        "Hands imported": f"{summary.imported:,}",
        "Duplicates": noted(summary.duplicates, before),
        "Deleted before": noted(summary.deleted, "left out; see `tracker bin`") if summary.deleted else "",
        "Rejected": noted(summary.rejected, "kept, with their reasons, in the table `rejected`"),
        "Unsupported": noted(summary.unsupported, "stud, draw and other games"),
        "Summaries": count(summary.summaries, "tournament") if summary.summaries else "",
        "Time": f"{summary.seconds:.1f} s",
    }
    terminal.pairs(list(lines.items()))
    if summary.sites:
        terminal.paragraph(", ".join(f"{site} {n:,}" for site, n in summary.sites.most_common()), "dim")


def expanded(paths: list[Path] | None) -> list[Path]:
    """Windows' shells leave wildcards, and PowerShell leaves %NAMES%, to the program."""
    found: list[Path] = []
    for path in paths or ():
        pattern = os.path.expandvars(path.expanduser())
        matches = [] if path.exists() else sorted(glob.glob(pattern.replace("[", "[[]"), recursive=True))  # noqa: PTH207
        found += [Path(match) for match in matches] or [path]
    return found


def offer_folders(call: Call, verb: str) -> list[Path]:
    found = call.writable.known_folders()
    if not found:
        raise UsageError(f"No hand-history folder was found. Name yours: tracker {verb} FOLDER")
    notices.say("Folders imported before, and those of installed clients:")
    for folder in found:
        notices.say(f"  {folder}", wrap=False)
    return found


def _refuse_backups(paths: list[Path]) -> None:
    for path in paths:
        if path.is_file() and zipfile.is_zipfile(path):
            from tracker.upkeep import archives

            if archives.is_backup(path):
                raise UsageError(f"{path} is a backup of a database. `tracker restore` reads it.")


@command("Start here", "import ~/poker/histories", name="import")
def import_(
    call: Call,
    paths: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="PATH",
            readable=False,
            help="Files, folders or zips. With none, known folders are offered.",
        ),
    ] = None,
    yes: Annotated[
        bool, typer.Option("--yes", "-y", help="Import the offered folders without asking.")
    ] = False,
    force: Annotated[bool, typer.Option("--force", help="Read unchanged files too.")] = False,
    restore_deleted: Annotated[
        bool, typer.Option("--restore-deleted", help="Bring back these files' deleted hands.")
    ] = False,
    workers: Workers = None,
) -> None:
    """Import hand histories and summaries from any room."""
    paths = expanded(paths)
    if not paths:
        paths = offer_folders(call, "import")
        if not yes and not sys.stdin.isatty():
            raise UsageError("Add --yes to import these, or name the folders that you want.")
        paths = [path for path in paths if yes or typer.confirm(f"Import {path}?", default=True, err=True)]
        if not paths:
            return
    _refuse_backups(paths)
    with notices.progress_bar("Importing") as progress:
        summary = call.writable.import_paths(
            *paths, force=force, restore_deleted=restore_deleted, workers=workers, progress=progress
        )
    tell(call, summary)
    if summary.recognised_nothing and not summary.rejected:
        raise TrackerError(
            "No hand history was recognised. Name the folder where your client saves hands; "
            "saving may need to be switched on in its settings."
        )
    if summary.rejected:
        raise typer.Exit(1)


@command("Start here", "demo -o demo.html", data=False)
def demo(
    call: Call,
    output_file: Output = None,
    no_open: NoOpen = False,
    in_app: Annotated[
        bool, typer.Option("--app", help="Explore them in the app, until you quit it.")
    ] = False,
) -> None:
    """See a report on sample hands, apart from your own."""
    from importlib.resources import files

    from tracker.database.whole import Database

    samples = sorted(Path(str(files("tracker.sample_histories"))).glob("*/demo_*"))
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch, Database(scratch) as db:
        with notices.progress_bar("Importing the samples") as progress:
            summary = db.import_paths(*samples, progress=progress)
        notices.say(f"Imported {summary.imported:,} generated hands into a scratch database.")
        if in_app:
            from tracker.cli.live import run_app

            run_app(Call(db.path), [0], [], lambda address: open_browser(address, no_open), needs_key=False)
            return
        deliver(db.report(), output_file or Path("demo.html"), no_open)
    notices.say("To click through them: tracker demo --app. Next, your own hands: tracker app")
