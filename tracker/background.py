"""Work on a thread that does not keep the program from ending, as an executor's would."""

import threading
from collections.abc import Callable
from concurrent.futures import Future


def start(work: Callable[[], object]) -> Future[object]:
    outcome: Future[object] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except BaseException as error:  # noqa: BLE001 (raised again by `result`)
            outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return outcome
