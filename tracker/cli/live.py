"""Commands that keep running."""

import contextlib
import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from reports.wording import count
from tracker import notices
from tracker.cli.app import Call, command
from tracker.cli.importing import offer_folders
from tracker.cli.pages import NoOpen, open_browser

if TYPE_CHECKING:
    from tracker.importing.intake import ImportSummary

Watch = Annotated[
    list[Path] | None,
    typer.Option(
        "--watch", metavar="PATH", help="A folder to follow, beside those in the settings; may be repeated."
    ),
]


@command("Live", "watch ~/poker/histories", data=False)
def watch(
    call: Call,
    paths: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="PATH", help="Folders or files. With none, those in the settings, else known ones."
        ),
    ] = None,
) -> None:
    """Import hands as your client writes them, until Ctrl-C."""
    from tracker.live.watcher import Watcher

    def tell(summary: "ImportSummary") -> None:
        summaries = f", {count(summary.summaries, 'summary', 'summaries')}" if summary.summaries else ""
        notices.say(f"{time.strftime('%H:%M:%S')}  {count(summary.imported, 'hand')} imported{summaries}")
        for problem in summary.problems[:5]:
            notices.say(f"Rejected {problem.source_file}:{problem.line or 1}: {problem.reason}")

    chosen = (
        paths or [Path(name) for name in call.writable.settings.watch_folders] or offer_folders(call, "watch")
    )
    call.writable.upgrade()
    watcher = Watcher(call.writable.path, chosen, tell, notices.say)
    notices.say(f"Watching {count(len(watcher.paths), 'path')}. Ctrl-C stops.")
    with contextlib.suppress(KeyboardInterrupt):
        watcher.run()


@command("Live", "serve --watch ~/poker/histories", data=False)
def serve(
    call: Call,
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="0 takes any free one.")] = 8765,
    watch: Watch = None,
    no_open: NoOpen = False,
) -> None:
    """Open the app and the HUD in your browser, on this computer only."""
    from tracker.web import app

    call.writable.upgrade()
    call.writable.settings  # noqa: B018 (a broken settings file is reported now, and not on each page)
    application = app.create(call.folder, watch or (), notices.say)
    listener = app.listen(port)
    address = f"http://127.0.0.1:{listener.getsockname()[1]}"
    notices.say(f"Serving on {address} (the HUD is at /hud). Ctrl-C stops.")
    open_browser(address, no_open)
    app.serve(application, listener)


@command("Live", "overlay --watch ~/poker/histories", data=False)
def overlay(call: Call, watch: Watch = None) -> None:
    """Draw the HUD over your client's table windows."""
    from tracker.overlay import start

    call.writable.upgrade()
    start(call.writable.path, watch or (), notices.say)
