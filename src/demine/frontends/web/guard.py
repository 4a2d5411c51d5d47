"""What every request passes first: its Host, Origin, size and rate, and whose it is."""

import re
import secrets
from collections.abc import Collection
from hashlib import sha256

from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from demine.frontends.web import limits
from demine.frontends.web.limits import RateLimit

ANY_ADDRESS = "*address"
"""As an allowed host: any bare IP address. DNS rebinding needs a name."""
LOOPBACK_HOSTS = ("localhost", "127.0.0.1", "[::1]")

COOKIE = "demine"
_COOKIE_SECONDS = 400 * 24 * 3600
_COOKIE_VALUE = re.compile(rf"(?:^|;\s*){COOKIE}=([\w-]{{32}})(?:;|$)".encode())
_HOST = re.compile(r"(\[[0-9a-f:.]+\]|[a-z0-9._-]+)(:\d+)?")
_ADDRESS = re.compile(r"\[.*|[\d.]+")
_LOOPBACK_CLIENTS = ("127.0.0.1", "::1")
_ASSETS = "/assets/"
_REVIEWS = "/api/v1/reviews"

_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)
_SAFETY_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
]
_PAGE_HEADERS = [*_SAFETY_HEADERS, (b"cache-control", b"no-store")]
# The build puts a hash of each asset's content in its name.
_ASSET_HEADERS = [*_SAFETY_HEADERS, (b"cache-control", b"public, max-age=31536000, immutable")]


class Refusal(Exception):
    def __init__(self, status: int, detail: str) -> None:
        self.status, self.detail = status, detail

    def response(self) -> JSONResponse:
        headers = {"Retry-After": "1"} if self.status in (429, 503) else None
        return JSONResponse({"detail": self.detail}, self.status, headers)


class Guard:
    """Puts the sender's key in the scope as `player`. Plain ASGI, since every move passes here."""

    def __init__(self, app: ASGIApp, hosts: Collection[str]) -> None:
        self._app = app
        self._hosts = {*LOOPBACK_HOSTS, *(host.lower() for host in hosts)}
        rate, burst, many = (
            limits.REQUESTS_PER_SECOND,
            limits.REQUEST_BURST,
            limits.PLAYERS_PER_ADDRESS,
        )
        self._by_player, self._by_address = (
            RateLimit(rate, burst),
            RateLimit(many * rate, many * burst),
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        headers = dict(scope["headers"])
        is_asset = scope["path"].startswith(_ASSETS)
        known = _COOKIE_VALUE.search(headers.get(b"cookie", b""))
        secret = known[1] if known else secrets.token_urlsafe(24).encode()
        # The store holds only a hash, so that a copy of it cannot play anyone's games.
        scope["player"] = sha256(secret).hexdigest()[:32]

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                is_lasting = is_asset and message["status"] < 400
                added = _ASSET_HEADERS if is_lasting else _PAGE_HEADERS
                if not is_asset and not known and _may_set_cookie(scope):
                    added = [*added, _cookie_header(secret, scope)]
                message["headers"] = [*message.get("headers", ()), *added]
            await send(message)

        try:
            self._check_site(headers)
            if not is_asset:
                self._check_rate(scope, is_known=bool(known))
            is_review = scope["path"].startswith(_REVIEWS)
            most = limits.REVIEW_BODY_BYTES if is_review else limits.BODY_BYTES
            receive = await _with_body_read(receive, headers, most)
        except Refusal as refusal:
            await refusal.response()(scope, receive, send_with_headers)
        else:
            await self._app(scope, receive, send_with_headers)

    def _check_site(self, headers: dict[bytes, bytes]) -> None:
        host = headers.get(b"host", b"").decode("latin-1").lower()
        name = match[1] if (match := _HOST.fullmatch(host)) else ""
        if name not in self._hosts and not (
            ANY_ADDRESS in self._hosts and _ADDRESS.fullmatch(name)
        ):
            raise Refusal(400, "This server does not answer to that name: see --allowed-host.")
        origin = headers.get(b"origin")
        if origin is not None and origin.decode("latin-1").lower().partition("://")[2] != host:
            raise Refusal(403, "Requests from other sites are refused.")

    def _check_rate(self, scope: Scope, is_known: bool) -> None:
        address = scope["client"][0] if scope.get("client") else ""
        # Without a trusted proxy header, loopback may stand for everybody.
        is_crowd = address in _LOOPBACK_CLIENTS
        if not self._by_player.allows(scope["player"] if is_known else address) or not (
            is_crowd or self._by_address.allows(address)
        ):
            raise Refusal(
                429, f"Too many requests: the limit is {limits.REQUESTS_PER_SECOND} a second."
            )


def _may_set_cookie(scope: Scope) -> bool:
    """Another site's form or image arrives without our cookie, and must not replace it."""
    headers = dict(scope["headers"])
    is_foreign = headers.get(b"sec-fetch-site") == b"cross-site"
    return not is_foreign or (
        scope["method"] == "GET" and headers.get(b"sec-fetch-dest") == b"document"
    )


def _cookie_header(secret: bytes, scope: Scope) -> tuple[bytes, bytes]:
    secure = "; Secure" if scope["scheme"] == "https" else ""
    value = f"{COOKIE}={secret.decode()}; Path=/; Max-Age={_COOKIE_SECONDS}; HttpOnly; SameSite=Lax"
    return b"set-cookie", (value + secure).encode()


async def _with_body_read(receive: Receive, headers: dict[bytes, bytes], most: int) -> Receive:
    """Refuses a long body by its stated length, or else as soon as too much of it has come."""
    too_large = Refusal(413, f"That is too large: the limit is {most // 1024:,} KiB.")
    if b"transfer-encoding" not in headers:
        if int(headers.get(b"content-length", 0)) > most:
            raise too_large
        return receive
    messages: list[Message] = []
    length = 0
    while not messages or messages[-1].get("more_body"):
        messages.append(await receive())
        length += len(messages[-1].get("body", b""))
        if length > most:
            raise too_large
    messages.reverse()

    async def replay() -> Message:
        return messages.pop() if messages else await receive()

    return replay
