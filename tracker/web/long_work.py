"""Work that a page cannot wait for. The page asks again until it is done."""

import threading
from collections.abc import Callable
from concurrent.futures import Future

from tracker import background
from tracker.notices import Progress


class LongWork:
    """One piece at a time, since each uses every core."""

    def __init__(self) -> None:
        self._lock, self._share = threading.Lock(), 0.0
        self._running: Future[object] | None = None

    def share_of(self, work: Callable[[Progress], object]) -> float:
        """Starts it if nothing is under way. A failure is raised once, to whoever asks next."""
        with self._lock:
            if self._running and not self._running.done():
                return self._share
            ended, self._running = self._running, None
            if ended:
                ended.result()
            self._share = 0.0
            self._running = background.start(lambda: work(self._progress))
            return self._share

    def _progress(self, done: int, total: int) -> None:
        self._share = done / max(total, 1)
