"""Only this computer's own pages may talk to the app."""

import re

from starlette.datastructures import Headers, MutableHeaders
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
