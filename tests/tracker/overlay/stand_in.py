"""A window in place of a poker client's table: `stand_in.py TITLE`. It prints a line for each click."""

import sys


def main():
    from PySide6.QtWidgets import QApplication, QWidget

    class Table(QWidget):
        def mousePressEvent(self, event):
            print("click", flush=True)

    QApplication.setDesktopSettingsAware(False)  # asking crashes Wine
    application, table = QApplication([]), Table()
    table.setWindowTitle(sys.argv[1])
    table.setStyleSheet("background: #1c6b4c")
    table.resize(760, 520)
    table.show()
    application.exec()


if __name__ == "__main__":
    main()
