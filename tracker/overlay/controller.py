"""Keep panels on their tables."""

import signal
import threading
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPoint, QTimer
from PySide6.QtWidgets import QApplication

from tracker.live import seats
from tracker.live.hud import Hud, State, warm_up
from tracker.live.tables import Seat, Table
from tracker.live.watcher import BackgroundWatcher
from tracker.overlay import desktop, drawing, matching
from tracker.overlay.control import Control
from tracker.overlay.matching import Window
from tracker.overlay.menu import SeatMenu
from tracker.overlay.panel import Panel
from tracker.overlay.polling import Poll
from tracker.store import annotations

_ODDS = -1  # in place of a slot
_ODDS_SPOT = (0.5, 0.32)
_PLAIN_EDGE, _HERO_EDGE = "#4b5752", "#f3b63a"
_RULES = (
    "Check your room's rules before using a HUD. Right-click a panel for options, "
    "or to bring this window back."
)
_UNWATCHED = "No folder is being watched. Choose yours on the app's Import page, and start the overlay again."


class Overlay:
    def __init__(self, hud: Hud, is_watching: bool) -> None:
        self.hud, self.control = hud, Control()
        self.panels: dict[tuple[str, int], Panel] = {}
        self._state = State()
        self._status = _RULES if is_watching else _UNWATCHED
        self._attached: dict[str, Window] = {}
        self._ours: frozenset[int] = frozenset()
        self._dropped: dict[str, tuple[float, float]] = {}  # until the HUD's state has them
        self._first_seen: dict[str, tuple[int, float]] = {}  # each table's last hand, and when it came
        self._menu: SeatMenu | None = None
        self._of_hud = Poll(hud.state, State())
        self._of_desktop = Poll(desktop.lister(), list[Window]())
        self._timer = QTimer(interval=50)
        self._timer.timeout.connect(self._draw)
        self._timer.start()
        self.control.show()

    def close(self) -> None:
        self._timer.stop()
        self._of_hud.close()
        self._of_desktop.close()

    def _draw(self) -> None:
        self._state = state = self._of_hud.answer
        windows = [window for window in self._of_desktop.answer if window.handle not in self._ours]
        trouble = self._of_hud.trouble or self._of_desktop.trouble
        was_attached = bool(self._attached)
        self._attached = matching.attach(
            {table.id: table.hand for table in state.tables}, windows, self.control.picked
        )
        self.control.show_tables(state.tables, self._attached, windows, trouble or self._status)
        if was_attached and not self._attached:
            self.control.show()  # with no panel left to right-click, a hidden one could not be reached
        wanted = set()
        for table in state.tables if self.control.enabled.isChecked() else ():
            if window := self._attached.get(table.id):
                if self._first_seen.get(table.id, (0, 0))[0] != table.hand["hand_key"]:
                    self._first_seen[table.id] = table.hand["hand_key"], time.monotonic()
                fresh = time.monotonic() - self._first_seen[table.id][1] < state.settings.hud.mucked_seconds
                for seat in [*table.seats, None] if fresh and table.hero else table.seats:
                    wanted.add(self._draw_panel(state, table, seat, fresh, window, windows))
        for key in self.panels.keys() - wanted:
            self.panels.pop(key).deleteLater()
        floating = [
            widget
            for widget in QApplication.topLevelWidgets()
            if widget.isVisible() and widget is not self.control
        ]
        self._ours = frozenset(int(widget.winId()) for widget in floating)

    def _draw_panel(
        self,
        state: State,
        table: Table,
        seat: Seat | None,
        fresh: bool,
        window: Window,
        windows: list[Window],
    ) -> tuple[str, int]:
        options = state.settings.hud
        key = (table.id, seat.slot if seat else _ODDS)
        if key not in self.panels:
            self.panels[key] = Panel(partial(self._drop, *key), partial(self._open_menu, *key))
        panel = self.panels[key]
        if panel.dragging:
            return key
        if seat:
            text = drawing.panel(seat, options, panel.font_pixels(options), show_mucked=fresh)
            panel.fill(
                text,
                drawing.detail(seat),
                options,
                drawing.NOTE_COLOURS.get(seat.colour, _HERO_EDGE if seat.is_hero else _PLAIN_EDGE),
            )
        else:
            panel.fill(drawing.last_hand(table, options), "", options, _PLAIN_EDGE)
        name = _spot_name(table, key[1])
        if name in self._dropped and list(self._dropped[name]) == state.memory.get(name):
            del self._dropped[name]
        usual = seats.spot(seat.slot, table.size) if seat else _ODDS_SPOT
        area = panel.area_at(window.box, *(self._dropped.get(name) or state.memory.get(name) or usual))
        panel.move(area.left, area.top)
        panel.setVisible(matching.is_visible(area, window, windows))
        return key

    def _table(self, id: str) -> Table | None:
        return next((table for table in self._state.tables if table.id == id and id in self._attached), None)

    def _drop(self, id: str, slot: int, centre: QPoint) -> None:
        if table := self._table(id):
            box, name = self._attached[id].box, _spot_name(table, slot)
            self._dropped[name] = (centre.x() - box.left) / box.width, (centre.y() - box.top) / box.height
            annotations.remember(self.hud.folder, name, self._dropped[name])

    def _open_menu(self, id: str, slot: int, at: QPoint) -> None:
        if table := self._table(id):
            seat = next((seat for seat in table.seats if seat.slot == slot), None)
            self._menu = SeatMenu(self.hud, self._state.settings.hud, table, seat, self.control.showNormal)
            self._menu.popup(at)


def _spot_name(table: Table, slot: int) -> str:
    return f"hud/spots/{table.hand['site']}/{table.size}/{slot}"


def run(folder: Path, watch: Sequence[Path], on_trouble: Callable[[str], None]) -> None:
    watcher = BackgroundWatcher(folder, watch, on_trouble)
    watcher.follow_settings()
    threading.Thread(target=warm_up, daemon=True).start()
    QApplication.setDesktopSettingsAware(False)  # panels have colours of their own, and asking crashes Wine
    application = QApplication(["hand-history-tracker"])
    application.setQuitOnLastWindowClosed(False)
    overlay = Overlay(Hud(folder), bool(watcher.paths))
    signal.signal(signal.SIGINT, lambda *_: application.quit())
    try:
        application.exec()
    finally:
        overlay.close()
        watcher.close()
