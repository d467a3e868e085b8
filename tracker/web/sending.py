"""What holds for every `<form method="post">`, with no help from its page.

Each is drawn with a ticket. Sent again with the same ticket and contents, it gets the first answer and does
nothing. A form marked `data-quiet` is sent by script as often as it is clicked, and has none.
"""

import asyncio
import contextlib
import hashlib
import html
import re
import secrets
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_FORM = re.compile(rb"""<form\b(?=[^>]*\bmethod=["']?post)(?![^>]*\sdata-quiet[\s=>])[^>]*>""", re.IGNORECASE)
_TICKET = re.compile(rb'(?:^|&)once=([0-9a-f]{24})|name="once"\r\n\r\n([0-9a-f]{24})')
_COMPARED_BYTES = 1 << 20  # of an upload, whose length counts too
_MOST_REMEMBERED = 500


@dataclass
class _Ticket:
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    contents: bytes = b""
    answer: list[Message] = field(default_factory=list)


class SentOnce:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._tickets: dict[bytes, _Ticket] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        send = _marking_pages(scope, send)
        if scope["method"] != "POST":
            return await self._app(scope, receive, send)
        with contextlib.suppress(ClientDisconnect):  # a second click breaks off the first
            await self._once(scope, receive, send)
        return None

    async def _once(self, scope: Scope, receive: Receive, send: Send) -> None:
        head = await _head(receive)
        found = _TICKET.search(head.get("body", b""))
        if not found:
            return await self._app(scope, _starting_with(head, receive), send)
        contents = _contents(scope, head["body"])
        if found[1]:  # no page need know of it
            head["body"] = head["body"].replace(found[0], b"", 1).lstrip(b"&")
        receive = _starting_with(head, receive)
        ticket = self._tickets.setdefault(found[1] or found[2], _Ticket())
        if len(self._tickets) > _MOST_REMEMBERED:
            del self._tickets[next(iter(self._tickets))]
        async with ticket.turn:
            if contents != ticket.contents or not ticket.answer:
                ticket.contents, ticket.answer = contents, []
                return await self._app(scope, receive, _keeping(ticket, send))
            while (await receive()).get("more_body"):
                pass  # a browser reads no answer before it has sent everything
            for message in ticket.answer:
                await send(dict(message))
        return None


async def _head(receive: Receive) -> Message:
    head = dict(await receive())
    while head.get("more_body") and len(head["body"]) < 2 * _COMPARED_BYTES:
        following = await receive()
        if following["type"] != "http.request":
            return following
        head = {**following, "body": head["body"] + following.get("body", b"")}
    return head


def _starting_with(head: Message, receive: Receive) -> Receive:
    waiting = [head]

    async def received() -> Message:
        return waiting.pop() if waiting else await receive()

    return received


def _contents(scope: Scope, body: bytes) -> bytes:
    """A digest. The boundary between the parts of an upload is new each time, and so left out."""
    headers = Headers(scope=scope)
    if boundary := headers.get("content-type", "").partition("boundary=")[2]:
        length = int(headers.get("content-length", 0)) if len(body) >= 2 * _COMPARED_BYTES else 0
        body = body.replace(boundary.encode("latin-1"), b"")
        body = b"%d%b" % (length, body[:_COMPARED_BYTES]) if length else body
    return hashlib.sha256(scope["path"].encode() + body).digest()


def _is_page(start: Message) -> bool:
    return Headers(raw=start["headers"]).get("content-type", "").startswith("text/html")


def _keeping(ticket: _Ticket, send: Send) -> Send:
    """A refusal or a download changed nothing, so those may be asked for again."""
    kept: list[Message] = []

    async def keep(message: Message) -> None:
        start = kept[0] if kept else message
        if not kept or start["status"] == 303 or (start["status"] == 200 and _is_page(start)):
            kept.append(dict(message))
        if len(kept) > 1 and not message.get("more_body"):
            ticket.answer = kept
        await send(message)

    return keep


def _marking_pages(scope: Scope, send: Send) -> Send:
    held: list[Message] = []

    async def mark(message: Message) -> None:
        if not held and not (message["type"] == "http.response.start" and _is_page(message)):
            return await send(message)
        held.append(message)
        if len(held) > 1 and not message.get("more_body"):
            start, *parts = held
            page = _marked(b"".join(part.get("body", b"") for part in parts), scope, start["status"])
            MutableHeaders(scope=start)["content-length"] = str(len(page))
            await send(start)
            await send({"type": "http.response.body", "body": page})
        return None

    return mark


def _marked(page: bytes, scope: Scope, status: int) -> bytes:
    """With the tickets, and what app.js and drafts.js need to know of the form that it answers."""
    ticket = b'<input type="hidden" name="once" value="%b">'
    page = _FORM.sub(lambda form: form[0] + ticket % secrets.token_hex(12).encode(), page)
    if scope["method"] != "POST":
        return page
    sender = urlsplit(Headers(scope=scope).get("referer") or _page_of(scope["path"]))
    address = html.escape(f"/{sender.path.lstrip('/')}?{sender.query}".removesuffix("?"))
    marks = f'<html data-sent-from="{address}"' + (" data-refused" if status >= 400 else "")
    return page.replace(b"<html", marks.encode(), 1)


def _page_of(path: str) -> str:
    """
    >>> _page_of("/money/entry"), _page_of("/tag")
    ('/money', '/')
    """
    return path.rpartition("/")[0] or "/"


def to_its_page(request: Request, _: Exception) -> Response:
    """For an address that only takes forms, reached from the history or by a refused page's filter bar."""
    if request.method == "GET":
        return RedirectResponse(f"{_page_of(request.url.path)}?{request.url.query}".removesuffix("?"), 303)
    return PlainTextResponse("This address takes no form.", 405)
