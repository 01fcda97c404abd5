"""Only this computer's browser, and only the preview's own pages, may ask for anything."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

LOOPBACK = "127.0.0.1"
MAX_BODY_BYTES = 64 * 1024

POLICY = (
    "default-src 'self'; style-src 'unsafe-inline'; img-src data:; font-src 'self' data:; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
_HEADERS = {
    "Content-Security-Policy": POLICY,
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        refusal = _refusal(scope) if scope["type"] == "http" else None
        await (refusal or self._app)(scope, receive, send_guarded)


def _refusal(scope: Scope) -> PlainTextResponse | None:
    headers = Headers(scope=scope)
    host = headers.get("host", "").lower()
    # Any port will do, for a tunnel may change it. It is the name that a hostile site would own.
    name, _, port = host.partition(":")
    if name not in (LOOPBACK, "localhost") or not (port or "80").isdecimal():
        return PlainTextResponse(f"The preview answers only as {LOOPBACK} or localhost.", 403)
    own = f"http://{host}"
    if headers.get("origin", own) != own or _is_embedded_elsewhere(headers):
        return PlainTextResponse("The preview does not answer other sites.", 403)
    if "transfer-encoding" in headers:
        return PlainTextResponse("A request must state its length.", 411)
    length = headers.get("content-length", "0")
    if not length.isdecimal() or len(length) > 20 or int(length) > MAX_BODY_BYTES:
        return PlainTextResponse("That request is too large.", 413)
    return None


def _is_embedded_elsewhere(headers: Headers) -> bool:
    """Whether another site is fetching a picture or a script, which is sent with no Origin."""
    foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site")
    return foreign and headers.get("sec-fetch-dest") != "document"
