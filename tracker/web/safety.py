"""Only this computer's own pages may talk to the app, and only in its owner's browser."""

import hashlib
import re
import secrets
from typing import NamedTuple
from urllib.parse import urlencode

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_LOCAL_HOST = re.compile(r"(?:127\.0\.0\.1|localhost|\[::1\])(?::\d+)?", re.IGNORECASE)
_HEADERS = {
    # Plotly sets styles inline. Scripts are only ever our own files.
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
    "frame-ancestors 'none'; form-action 'self'; base-uri 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}
_COOKIE_SECONDS = 30 * 86400
_NO_KEY = (
    "This browser does not have the tracker's key yet.\n\n"
    "Open the tracker by its icon or with `tracker app`, or copy the whole address that it printed."
)


class Access(NamedTuple):
    """The key is new at each start. The cookie outlasts it, so that open tabs and bookmarks go on working."""

    key: str
    cookie: str


def is_foreign(method: str, headers: Headers) -> bool:
    """A foreign Host is DNS rebinding; a foreign Origin is another site's form or script."""
    host = headers.get("host", "")
    if not _LOCAL_HOST.fullmatch(host) or headers.get("origin", f"http://{host}") != f"http://{host}":
        return True
    # Images and scripts send no Origin, so other sites may only link to a page.
    from_elsewhere = headers.get("sec-fetch-site", "none") not in ("same-origin", "none")
    return from_elsewhere and (method != "GET" or headers.get("sec-fetch-dest") != "document")


class LocalOnly:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        foreign = scope["type"] == "http" and is_foreign(scope["method"], Headers(scope=scope))
        refusal = PlainTextResponse("This app answers only its own pages, on this computer.", 403)
        await (refusal if foreign else self._app)(scope, receive, with_headers)


class OwnerOnly:
    """Other users of the computer can reach the port. The key in an address lets a browser in for good."""

    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app, self._access = app, access
        # A browser sends its cookies to every port, so each database has a name of its own.
        self._name = f"tracker-{hashlib.sha256(access.cookie.encode()).hexdigest()[:8]}"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                rules = f"Max-Age={_COOKIE_SECONDS}; Path=/; HttpOnly; SameSite=Lax"
                MutableHeaders(scope=message).append(
                    "Set-Cookie", f"{self._name}={self._access.cookie}; {rules}"
                )
            await send(message)

        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        request = Request(scope)
        has_key = _matches(request.query_params.get("key", ""), self._access.key)
        if not has_key and not _matches(request.cookies.get(self._name, ""), self._access.cookie):
            return await PlainTextResponse(_NO_KEY, 403)(scope, receive, send)
        if "key" in request.query_params:  # or the page would repeat it in its links
            others = [pair for pair in request.query_params.multi_items() if pair[0] != "key"]
            scope = {**scope, "query_string": urlencode(others).encode()}
        return await self._app(scope, receive, with_cookie if has_key else send)


def _matches(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(), secret.encode())
