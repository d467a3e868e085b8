"""One small frameless window, over a seat."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent, QMouseEvent
from PySide6.QtWidgets import QLabel

from tracker.overlay.matching import Box
from tracker.settings import Hud

# On X11 it bypasses the window manager, which could otherwise move it or give it the focus.
_FLAGS = (
    Qt.WindowType.Tool
    | Qt.WindowType.FramelessWindowHint
    | Qt.WindowType.WindowStaysOnTopHint
    | Qt.WindowType.WindowDoesNotAcceptFocus
    | Qt.WindowType.X11BypassWindowManagerHint
)
_ATTRIBUTES = (
    Qt.WidgetAttribute.WA_ShowWithoutActivating,
    Qt.WidgetAttribute.WA_AlwaysShowToolTips,
    Qt.WidgetAttribute.WA_MacAlwaysShowToolWindow,
)
_LEAST_DRAG = 3


class Panel(QLabel):
    """It covers only its own text, so clicks beside it reach the table."""

    def __init__(self, on_drop: Callable[[QPoint], None], on_menu: Callable[[QPoint], None]) -> None:
        super().__init__(None, _FLAGS)
        for attribute in _ATTRIBUTES:
            self.setAttribute(attribute)
        self.setTextFormat(Qt.TextFormat.RichText)
        self._on_drop, self._on_menu = on_drop, on_menu
        self._grip: tuple[QPoint, QPoint] | None = None  # where the pointer and the panel were when pressed

    @property
    def dragging(self) -> bool:
        return self._grip is not None

    def font_pixels(self, options: Hud) -> int:
        return round(options.font_size * max(1, self.logicalDpiY() / 96))

    def fill(self, text: str, tip: str, options: Hud, edge: str) -> None:
        style = (
            f".Panel {{ background: {options.background}; color: {options.text_colour}; "
            f"font-family: '{options.font}'; font-size: {self.font_pixels(options)}px; "
            f"padding: 2px 4px; border-left: 4px solid {edge} }}"
        )
        if (text, style) != (self.text(), self.styleSheet()):
            self.setStyleSheet(style)
            self.setText(text)
            self.setFixedSize(self.sizeHint())
        self.setToolTip(tip)
        self.setWindowOpacity(options.opacity / 100)

    def area_at(self, table: Box, across: float, down: float) -> Box:
        """Centred on that share of the table's window, and kept inside it."""
        left = min(max(0, round(across * table.width - self.width() / 2)), max(0, table.width - self.width()))
        top = min(
            max(0, round(down * table.height - self.height() / 2)), max(0, table.height - self.height())
        )
        return Box(table.left + left, table.top + top, self.width(), self.height())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._grip = event.globalPosition().toPoint(), self.pos()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grip:
            self.move(self._grip[1] + event.globalPosition().toPoint() - self._grip[0])

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._grip and (self.pos() - self._grip[1]).manhattanLength() >= _LEAST_DRAG:
            self._on_drop(self.pos() + QPoint(self.width() // 2, self.height() // 2))
        self._grip = None

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self._on_menu(event.globalPos())
