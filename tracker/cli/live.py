"""Commands that keep running."""

import contextlib
import secrets
import time
import webbrowser
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from reports.wording import count
from tracker import notices
from tracker.cli import terminal
from tracker.cli.app import Call, command
from tracker.cli.importing import expanded, offer_folders
from tracker.cli.pages import NoOpen, open_browser
from tracker.errors import TrackerError

if TYPE_CHECKING:
    from tracker.importing.intake import ImportSummary

_PORT = 8765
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
    """Import hands as your client writes them."""
    from tracker.live.watcher import Watcher

    def tell(summary: "ImportSummary") -> None:
        summaries = f", {count(summary.summaries, 'summary', 'summaries')}" if summary.summaries else ""
        notices.say(f"{time.strftime('%H:%M:%S')}  {count(summary.imported, 'hand')} imported{summaries}")
        for problem in summary.problems[:5]:
            notices.say(
                f"{problem.status.capitalize()} {problem.source_file}:{problem.line or 1}: {problem.reason}"
            )

    chosen = (
        expanded(paths)
        or [Path(name) for name in call.writable.settings.watch_folders]
        or offer_folders(call, "watch")
    )
    call.writable.upgrade()
    watcher = Watcher(call.writable.path, chosen, tell, notices.say)
    notices.say(f"Watching {count(len(watcher.paths), 'path')}. Ctrl-C stops.")
    with contextlib.suppress(KeyboardInterrupt):
        watcher.run()


@command("Live", "serve --watch ~/poker/histories", data=False)
def serve(
    call: Call,
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="0 takes any free one.")] = _PORT,
    watch: Watch = None,
    no_open: NoOpen = False,
) -> None:
    """Run the app and the HUD on a port of this computer."""
    run_app(
        call,
        [port],
        expanded(watch),
        lambda address: open_browser(address, no_open),
        is_single=port == _PORT and not watch,
    )


@command("Start here", "app", data=False)
def app(call: Call) -> None:
    """Open the app in your browser."""
    try:
        run_app(call, [_PORT, 0], [], webbrowser.open, is_single=True)
    except Exception as error:
        from tracker.web import launching

        cause = str(error) if isinstance(error, TrackerError) else f"{type(error).__name__}: {error}"
        webbrowser.open(launching.failure_page(cause).as_uri())  # a shortcut has no console to read
        raise


def run_app(
    call: Call,
    ports: list[int],
    watch: list[Path],
    show: Callable[[str], object],
    *,
    is_single: bool = False,
    needs_key: bool = True,
) -> None:
    from tracker.web import launching

    with launching.instance(call.writable.path) as instance:
        if is_single and (address := instance.other()):
            notices.say(f"The app is already running on {address}", wrap=False)
            show(address)
            return
        from tracker.web import app, safety

        access = safety.Access(secrets.token_hex(24), instance.cookie()) if needs_key else None
        application = app.create(call.folder, watch, notices.say, access)
        listener = app.listen(*ports)
        address = f"http://127.0.0.1:{listener.getsockname()[1]}" + (f"/?key={access.key}" if access else "")
        instance.announce(address)
        notices.say(f"Serving on {address} (the HUD is at /hud). Ctrl-C stops.", wrap=False)
        show(address)
        app.serve(application, listener)


@command("Start here", "shortcut --folder shortcuts")
def shortcut(
    call: Call,
    folder: Annotated[
        Path | None,
        typer.Option("--folder", metavar="FOLDER", help="Where to put it; else the desktop and the menu."),
    ] = None,
) -> None:
    """Make an icon that opens the app, with no terminal."""
    from tracker import shortcuts

    made = shortcuts.make(call.writable.path, folder)
    call.give(
        {"files": list(map(str, made))},
        lambda _: terminal.paragraph("\n".join(f"Made {path}" for path in made)),
    )


@command("Live", "overlay --watch ~/poker/histories", data=False)
def overlay(call: Call, watch: Watch = None) -> None:
    """Draw the HUD over your client's table windows."""
    from tracker.overlay import start

    call.writable.upgrade()
    start(call.writable.path, expanded(watch), notices.say)
