"""Work that a page cannot wait for. The page asks again until it is done."""

import threading
from collections.abc import Callable
from concurrent.futures import Future

from tracker.notices import Progress


class LongWork:
    """One piece at a time, since each uses every core."""

    def __init__(self) -> None:
        self._lock, self._share = threading.Lock(), 0.0
        self._running: Future[None] | None = None

    def share_of(self, work: Callable[[Progress], object]) -> float:
        """Starts it if nothing is under way. A failure is raised once, to whoever asks next."""
        with self._lock:
            if self._running and not self._running.done():
                return self._share
            ended, self._running = self._running, None
            if ended:
                ended.result()
            self._running, self._share = Future(), 0.0
            threading.Thread(target=self._run, args=[work, self._running], daemon=True).start()
            return self._share

    def _run(self, work: Callable[[Progress], object], outcome: Future[None]) -> None:
        try:
            work(lambda done, total: setattr(self, "_share", done / max(total, 1)))
        except Exception as error:  # noqa: BLE001 (raised again by `share_of`)
            outcome.set_exception(error)
        else:
            outcome.set_result(None)
