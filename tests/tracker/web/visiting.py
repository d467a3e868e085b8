"""Ways to reach the app, all in this process."""

import contextlib
import html
import re
import threading

from starlette.testclient import TestClient

from tests.helpers import eventually
from tracker.web import app


def client(db, **options):
    return TestClient(app.create(db.path), base_url="http://127.0.0.1:8765", **options)


@contextlib.contextmanager
def served(db, *watch):
    """The address of the app, for a browser."""
    application, listener = app.create(db.path, watch), app.listen(0)
    services, idle = application.state.services, application.state.services.quit
    address = f"http://127.0.0.1:{listener.getsockname()[1]}"
    (server := threading.Thread(target=app.serve, args=[application, listener], daemon=True)).start()
    eventually(lambda: services.quit is not idle)
    try:
        yield address
    finally:
        services.quit()
        server.join()


def words(page):
    """What a reader sees."""
    return " ".join(html.unescape(re.sub(r"(?s)<(script|style|svg)\b.*?</\1>|<[^>]*>", " ", page)).split())


def finished(browser):
    return eventually(lambda: "<progress" not in (page := browser.get("/import").text) and page)
