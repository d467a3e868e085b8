"""Ask something again and again on a thread, so that Qt's own thread only draws."""

import threading
from collections.abc import Callable
from typing import Generic, TypeVar

_Answer = TypeVar("_Answer")
_SECONDS = 0.1


class Poll(Generic[_Answer]):
    """While asking fails, the answer is `blank`, since an old one would pass for new."""

    def __init__(self, ask: Callable[[], _Answer], blank: _Answer) -> None:
        self.answer, self.trouble = blank, ""
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._keep_asking, args=[ask, blank], daemon=True)
        self._thread.start()

    def _keep_asking(self, ask: Callable[[], _Answer], blank: _Answer) -> None:
        while not self._stop.wait(_SECONDS):
            try:
                self.answer, self.trouble = ask(), ""
            except Exception as error:  # noqa: BLE001 (each system has errors of its own, and none may end the thread)
                self.answer = blank
                self.trouble = str(error) or type(error).__name__

    def close(self) -> None:
        self._stop.set()
        self._thread.join(5)
