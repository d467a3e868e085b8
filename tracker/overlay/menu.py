"""A panel's right-click menu. Each entry changes the same settings as the HUD page does."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from PySide6.QtGui import QColor
from PySide6.QtWidgets import QColorDialog, QFontDialog, QInputDialog, QMenu, QMessageBox

from tracker import settings
from tracker.errors import TrackerError
from tracker.live import panels, seats
from tracker.live.hud import Hud
from tracker.live.tables import Seat, Table
from tracker.store import annotations

_SWITCHES = {
    "labels": "Labels",
    "colour_coding": "Colour coding",
    "hide_odds": "Hide the odds",
    "four_colour": "Four-colour deck",
    "hero_session_only": "Hero: always this session",
}


class SeatMenu(QMenu):
    def __init__(
        self,
        hud: Hud,
        options: settings.Hud,
        table: Table,
        seat: Seat | None,
        show_control: Callable[[], None],
    ) -> None:
        super().__init__()
        self._hud, self._options, self._site = hud, options, table.hand["site"]
        arrange = partial(hud.arrange, table.id)
        if seat and seat.player:
            self._add(self, "Note…", partial(self._edit_note, seat.player, seat.note))
            colours = {"none": "", **{name: name for name in annotations.COLOURS}}
            self._choice(
                self.addMenu("Colour"),
                colours.items(),
                seat.colour,
                partial(annotations.set_note, hud.folder, self._site, seat.player, None),
            )
            self.addSeparator()
        if seat:
            self._add(self, "Put me here", partial(arrange, "put_me", seat.slot))
        self._add(self, "Rotate clockwise", partial(arrange, "rotate", 1))
        self._add(self, "Rotate anticlockwise", partial(arrange, "rotate", -1))
        follows = table.arrangement.follows_hero
        self._add(self, "Remember my seat", partial(arrange, "follow", not follows), follows)
        self._choice(
            self.addMenu("Number of seats"),
            ((str(n), n) for n in seats.TABLE_SIZES),
            table.size,
            partial(arrange, "seats"),
        )
        self.addSeparator()
        shown = self.addMenu("Stats shown")
        for name, label in panels.stat_labels().items():
            self._add(shown, label, partial(self._toggle_in, "stats", name), name in options.stats)
        self._add_display(self.addMenu("Display"))
        self.addSeparator()
        self._add(self, "Reset the session", hud.reset_session)
        self._add(self, "Reset all options…", self._reset_all)
        self._add(self, "Show the control window", show_control)

    def _add_display(self, menu: QMenu) -> None:
        options = self._options
        self._choice(
            menu,
            (("All history", "history"), ("This session", "session")),
            options.scope,
            partial(self._set, "scope"),
        )
        menu.addSeparator()
        for name, label in _SWITCHES.items():
            self._add(
                menu, label, partial(self._set, name, not getattr(options, name)), getattr(options, name)
            )
        self._add(
            menu,
            f"Numbers only on {self._site}",
            partial(self._toggle_in, "numbers_only", self._site),
            self._site in options.numbers_only,
        )
        menu.addSeparator()
        self._choice(
            menu.addMenu("Font size"),
            ((str(n), n) for n in (9, 10, 11, 12, 14, 16, 20)),
            options.font_size,
            partial(self._set, "font_size"),
        )
        self._choice(
            menu.addMenu("Opacity"),
            ((f"{n}%", n) for n in (40, 60, 75, 88, 100)),
            options.opacity,
            partial(self._set, "opacity"),
        )
        self._add(menu, "Font…", self._pick_font)
        self._add(menu, "Text colour…", partial(self._pick_colour, "text_colour"))
        self._add(menu, "Background…", partial(self._pick_colour, "background"))

    def _add(self, menu: QMenu, label: str, change: Callable[[], object], ticked: bool | None = None) -> None:
        def run() -> None:
            try:
                change()
            except (TrackerError, OSError) as error:
                QMessageBox.warning(None, "hand-history-tracker", str(error))

        action = menu.addAction(label)
        action.setCheckable(ticked is not None)
        action.setChecked(bool(ticked))
        action.triggered.connect(run)

    def _choice(
        self, menu: QMenu, choices: Iterable[tuple[str, Any]], current: Any, choose: Callable[[Any], object]
    ) -> None:
        for label, value in choices:
            self._add(menu, label, partial(choose, value), value == current)

    def _set(self, name: str, value: Any) -> None:
        settings.change(self._hud.folder, {f"hud.{name}": value})

    def _toggle_in(self, name: str, item: str) -> None:
        items = getattr(self._options, name)
        self._set(name, [other for other in items if other != item] if item in items else [*items, item])

    def _edit_note(self, player: str, note: str) -> None:
        text, agreed = QInputDialog.getMultiLineText(self, f"Note on {player}", "Note:", note)
        if agreed:
            annotations.set_note(self._hud.folder, self._site, player, text, None)

    def _pick_font(self) -> None:
        dialog = QFontDialog()
        if dialog.exec():
            self._set("font", dialog.selectedFont().family())

    def _pick_colour(self, name: str) -> None:
        colour = QColorDialog.getColor(QColor(getattr(self._options, name)))
        if colour.isValid():
            self._set(name, colour.name())

    def _reset_all(self) -> None:
        question = "Reset every HUD option, seat and panel position? Notes stay."
        if QMessageBox.question(None, "hand-history-tracker", question) == QMessageBox.StandardButton.Yes:
            self._hud.reset_all()
