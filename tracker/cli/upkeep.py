"""Commands that look after the database."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from reports.wording import count
from tracker import notices
from tracker.cli import terminal
from tracker.cli.app import Call, Workers, command
from tracker.cli.importing import tell
from tracker.cli.output import Row
from tracker.errors import TrackerError, UsageError
from tracker.upkeep.export_forms import FORMS


def _lost_hand(row: Row) -> list[str]:
    played = (row["played_at"] or "")[:16].replace("T", " ")
    return [row["site"], row["hand_id"], played, Path(row["source_file"] or "").name]


@command("Upkeep", "check")
def check(
    call: Call,
    repair: Annotated[bool, typer.Option("--repair", help="Mend what can be, and say what is gone.")] = False,
) -> None:
    """Verify every file, and that every hand balances."""

    def show(found: Row) -> None:
        for step in found.get("repaired", ()):
            terminal.paragraph(f"{step}.")
        if lost := found.get("lost"):
            terminal.paragraph(f"Lost, until imported again or restored: {len(lost):,}.", "red")
            terminal.table(["Site", "Hand", "Played (UTC)", "File"], map(_lost_hand, lost))
        for words in found.get("also_lost", ()):
            terminal.paragraph(f"Gone: {words}.", "red")
        for remedy in dict.fromkeys(fault["remedy"] for fault in found["faults"]):
            for fault in found["faults"]:
                if fault["remedy"] == remedy:
                    terminal.paragraph(f"{fault['where']}: {fault['problem']}.", "red")
            terminal.paragraph(remedy, indent="  ")
        verdict = count(len(found["faults"]), "fault") if found["faults"] else "all is sound"
        terminal.line(
            f"Checked {count(found['files'], 'file')} and {count(found['hands'], 'hand')}: {verdict}."
        )

    with notices.progress_bar("Checking") as progress:
        result = call.db.check(repair=repair, progress=progress)
    call.give(result, show)
    if result["faults"] or result.get("lost"):
        raise typer.Exit(1)


@command("Upkeep", "backup poker-backup.zip")
def backup(
    call: Call, file: Annotated[Path, typer.Argument(metavar="FILE", help="The file to write.")]
) -> None:
    """Write hands, notes and settings as one verified file."""
    done = call.writable.backup(file)
    if done["kept"]:
        notices.say(f"The earlier backup has {done['kept_for']}, so it is kept as {done['kept']}")
    call.give(
        done, lambda _: terminal.line(f"Wrote and verified {done['file']} ({done['bytes'] / 1e6:,.1f} MB)")
    )


@command("Upkeep", "restore poker-backup.zip --db restored")
def restore(
    call: Call,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A file that `backup` wrote.")],
    replace: Annotated[
        bool, typer.Option("--replace", help="Take the place of the present database, and keep a copy of it.")
    ] = False,
) -> None:
    """Make the database what a backup holds."""
    if kept := call.db.restore(file, replace=replace):
        notices.say(f"What was here is kept in {kept}")
    call.give(
        {"hands": call.db.sql("SELECT count(*) FROM hands").item(), "replaced": kept and str(kept)},
        lambda done: terminal.line(f"Restored {count(done['hands'], 'hand')} in {call.db.path}"),
    )


@command("Upkeep", "rebuild")
def rebuild(
    call: Call,
    drop_damaged: Annotated[
        bool, typer.Option("--drop-damaged", help="Repair first, giving up text that cannot be saved.")
    ] = False,
    workers: Workers = None,
) -> None:
    """Read the stored text again, and retry rejected hands."""
    with notices.progress_bar("Rebuilding") as progress:
        summary = call.writable.rebuild(drop_damaged=drop_damaged, workers=workers, progress=progress)
    tell(call, summary)


@command("Upkeep", "compact")
def compact(call: Call) -> None:
    """Merge small files."""
    call.give(
        call.writable.compact(),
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
        str, typer.Option("--as", metavar="FORM", help=f"One of {', '.join(FORMS)}; text is the originals.")
    ] = "text",
) -> None:
    """Write hands out for other programs, or as they came."""
    if not (target := folder or output_folder):
        raise UsageError("Name a folder to write to: tracker export FOLDER")
    reason = call.filters and _why_empty(call)
    if reason and not call.db.select(call.filters).look_up("SELECT count(*) FROM selected_tournaments"):
        raise TrackerError(reason)
    written = call.db.export(target, form, **call.filters)
    call.give(
        {"folder": str(target), "files": len(written)},
        lambda _: terminal.line(f"Wrote {count(len(written), 'file')} in {target}"),
    )


def _why_empty(call: Call) -> str | None:
    from tracker.selection import caveats

    return caveats.why_empty(call.db.select(call.filters).whole_hands())


Yes = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")]


def _ask(question: str) -> None:
    notices.say(f"{question} Go on? [y/N]")
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        raise TrackerError("Nothing was deleted. Answer y, or add --yes.")


@command("Upkeep", "delete --session 12", filters=True)
def delete(call: Call, yes: Yes = False) -> None:
    """Put a session, or whatever a filter selects, in the bin."""
    found = call.db.deletion(**call.filters)
    if not len(found.keys):
        notices.say(_why_empty(call) or "Nothing matches.")
        call.give({"deleted": 0}, lambda _: terminal.line("Deleted nothing."))
        return
    if not yes:
        _ask(f"This deletes {found.description}. Imports will not bring that back.")
    call.db.delete(only_if=found.fingerprint, **call.filters)
    said = f"Deleted {found.description}. `tracker undelete` brings that back."
    if not call.is_table:
        notices.say(said)
    call.give({"deleted": found.hands}, lambda _: terminal.paragraph(said))


@command("Upkeep", "undelete")
def undelete(
    call: Call,
    deletion: Annotated[
        int | None, typer.Argument(metavar="N", help="From `tracker bin`; else the latest.")
    ] = None,
) -> None:
    """Undo a deletion. The original files are not needed."""
    call.give(
        call.db.undelete(deletion), lambda row: terminal.paragraph(f"Brought back {row['description']}.")
    )


def _show_bin(rows: list[Row]) -> None:
    for row in rows:
        day = (row["deleted_at"] or "")[:10]
        terminal.paragraph(f"{row['deletion']}. Deleted {day}: {row['description']}")


@command("Upkeep", "bin", name="bin")
def bin_(
    call: Call,
    empty: Annotated[bool, typer.Option("--empty", help="Make every deletion final.")] = False,
    yes: Yes = False,
) -> None:
    """List the deletions that can be undone."""
    from tracker.upkeep import restoring

    rows = call.db.bin()
    if not empty:
        call.give_rows(rows, _show_bin, "The bin is empty.")
        return
    if len(rows) and not yes:
        _ask(f"This removes for good: {'; '.join(rows['description'])}.")
    hands = call.db.empty_bin(only_if="|".join(rows["description"]))
    call.give({"hands": hands}, lambda _: terminal.line("The bin is empty."))
    for folder in restoring.put_aside(call.db.path):
        size = sum(path.stat().st_size for path in folder.rglob("*")) / 1e6
        notices.say(f"{folder} ({size:,.1f} MB) may still hold them. Nothing reads it; you can remove it.")
