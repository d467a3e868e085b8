"""The small window that lists the tables, and turns the overlay on and off."""

from collections.abc import Mapping, Sequence
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import (
    QApplication,
    QCheckBox,
    QHBoxLayout,
    QInputDialog,
    QLabel,
    QListWidget,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from tracker.live.tables import Table
from tracker.overlay.matching import Window

_AUTOMATIC = "(find it by its title)"


class Control(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle("hand-history-tracker overlay")
        self.picked: dict[str, Any] = {}  # window handles by table
        self.enabled = QCheckBox("Show the overlay")
        self.enabled.setChecked(True)
        self.tables, self._status = QListWidget(), QLabel()
        self._status.setWordWrap(True)
        self._status.setTextFormat(Qt.TextFormat.PlainText)
        self._ids: list[str] = []
        self._windows: Sequence[Window] = ()

        buttons = QHBoxLayout()
        for label, action in (
            ("Pick its window…", self._pick),
            ("Hide", self.hide),
            ("Quit", QApplication.quit),
        ):
            button = QPushButton(label)
            button.clicked.connect(action)
            buttons.addWidget(button)
        layout = QVBoxLayout(self)
        for widget in (self.enabled, self.tables, self._status):
            layout.addWidget(widget)
        layout.addLayout(buttons)
        self.resize(380, 270)

    def show_tables(
        self, tables: Sequence[Table], attached: Mapping[str, Window], windows: Sequence[Window], status: str
    ) -> None:
        lines = [
            f"{t.title} ({t.hand['site']}): {'attached' if t.id in attached else 'no window found'}"
            for t in tables
        ]
        self._ids = [table.id for table in tables]
        self._windows = windows
        if lines != [self.tables.item(row).text() for row in range(self.tables.count())]:
            row = self.tables.currentRow()
            self.tables.clear()
            self.tables.addItems(lines)
            self.tables.setCurrentRow(min(max(row, 0), len(lines) - 1))
        self._status.setText(status)

    def _pick(self) -> None:
        if self.tables.currentRow() < 0:
            return
        table = self._ids[self.tables.currentRow()]
        handles = {f"{n}. {window.title}": window.handle for n, window in enumerate(self._windows, 1)}
        title, agreed = QInputDialog.getItem(
            self, "hand-history-tracker", "This table's window:", [_AUTOMATIC, *handles], editable=False
        )
        if agreed:
            self.picked[table] = handles.get(title)

    def closeEvent(self, event: QCloseEvent) -> None:
        QApplication.quit()
