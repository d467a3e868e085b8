"""Commands that look after the database."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from reports.wording import count
from tracker.cli import output, terminal
from tracker.cli.app import Call, Workers, command
from tracker.cli.importing import progress_bar, tell
from tracker.cli.output import Row
from tracker.errors import TrackerError, UsageError


@command("Upkeep", "check")
def check(call: Call) -> None:
    """Verify every file, and that every hand balances."""

    def show(found: Row) -> None:
        for fault in found["faults"]:
            terminal.paragraph(f"{fault['where']}: {fault['problem']}.", "red")
            terminal.paragraph(fault["remedy"], indent="  ")
        verdict = count(len(found["faults"]), "fault") if found["faults"] else "all is sound"
        terminal.line(
            f"Checked {count(found['files'], 'file')} and {count(found['hands'], 'hand')}: {verdict}."
        )

    call.give(result := call.db.check(), show)
    if result["faults"]:
        raise typer.Exit(1)


@command("Upkeep", "rebuild")
def rebuild(
    call: Call,
    drop_damaged: Annotated[
        bool, typer.Option("--drop-damaged", help="Give up hands whose stored text is damaged.")
    ] = False,
    workers: Workers = None,
) -> None:
    """Derive everything again from the stored text, and retry rejected hands."""
    with progress_bar("Rebuilding") as progress:
        summary = call.keeper.rebuild(drop_damaged=drop_damaged, workers=workers, progress=progress)
    tell(call, summary)


@command("Upkeep", "compact")
def compact(call: Call) -> None:
    """Merge small files."""
    call.give(
        call.keeper.compact(),
        lambda n: terminal.line(f"{count(n['files_before'], 'file')} before, {n['files_after']:,} now."),
    )


@command("Upkeep", "export exported --as parquet --kind cash", filters=True)
def export(
    call: Call,
    folder: Annotated[Path | None, typer.Argument(metavar="FOLDER", help="A new or empty folder.")] = None,
    output_folder: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FOLDER", help="The same, as an option.")
    ] = None,
    form: Annotated[
        str, typer.Option("--as", metavar="FORM", help="text (the originals), parquet or csv.")
    ] = "text",
) -> None:
    """Write hands out as text, Parquet or CSV."""
    if not (target := folder or output_folder):
        raise UsageError("Name a folder to write to: tracker export FOLDER")
    reason = call.filters and call.db.why_empty(whole_hands=True, **call.filters)
    if reason and call.db.tournaments(**call.filters).is_empty():
        raise TrackerError(reason)
    written = call.db.export(target, form, **call.filters)
    call.give(
        {"folder": str(target), "files": len(written)},
        lambda _: terminal.line(f"Wrote {count(len(written), 'file')} in {target}"),
    )


@command("Upkeep", "delete --session 12", filters=True)
def delete(
    call: Call, yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")] = False
) -> None:
    """Remove a session, or whatever a filter selects."""

    doomed = []

    def confirm(hands: int, summaries: int) -> bool:
        also = f" and {count(summaries, 'tournament summary', 'tournament summaries')}" if summaries else ""
        doomed.append(count(hands, "hand") + also)
        if not yes:
            output.say(f"This deletes {doomed[0]}, and imports will not bring them back. Go on? [y/N]")
            if sys.stdin.readline().strip().lower() not in ("y", "yes"):
                raise TrackerError("Nothing was deleted. Answer y, or add --yes.")
        return True

    deleted = call.db.delete(confirm=confirm, **call.filters)
    if not doomed:
        output.say(call.db.why_empty(whole_hands=True, **call.filters) or "Nothing matches.")
    call.give({"deleted": deleted}, lambda _: terminal.line(f"Deleted {doomed[0] if doomed else 'nothing'}."))
