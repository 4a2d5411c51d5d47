"""The built client."""

import gzip
from functools import cache
from importlib.resources import files
from pathlib import PurePosixPath

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse

from demine.frontends.web.game_routes import start_bomberman
from demine.frontends.web.guard import Refusal

# Not `mimetypes`: on Windows it reads the registry, which may call a script plain text.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}

router = APIRouter(include_in_schema=False)


@cache
def bundle() -> dict[str, bytes]:
    """Every built file by its path. Empty if the client was not built."""
    folder = files("demine") / "_client"
    found: dict[str, bytes] = {}
    for prefix, part in (("", folder), ("assets/", folder / "assets")):
        if part.is_dir():
            found |= {prefix + f.name: f.read_bytes() for f in part.iterdir() if f.is_file()}
    return found


@cache
def _compressed(path: str) -> bytes:
    return gzip.compress(bundle()[path])


def _file(path: str) -> bytes:
    if path not in bundle():
        raise Refusal(404, "There is no such page.")
    return bundle()[path]


@router.api_route("/", methods=["GET", "HEAD"])
async def index() -> HTMLResponse:
    return HTMLResponse(_file("index.html"))


@router.get("/bomberman")
async def bomberman(request: Request) -> HTMLResponse:
    # The game comes with the page, whose cells must be laid out as soon as it has loaded.
    page, game = _file("bomberman.html"), (await start_bomberman(request)).model_dump_json()
    data = f'<script id="game" type="application/json">{game}</script></head>'
    return HTMLResponse(page.replace(b"</head>", data.encode(), 1))


@router.get("/assets/{name}")
async def asset(request: Request, name: str) -> Response:
    path, headers = f"assets/{name}", {"Vary": "Accept-Encoding"}
    content = _file(path)
    if "gzip" in request.headers.get("accept-encoding", ""):
        content, headers["Content-Encoding"] = _compressed(path), "gzip"
    kind = _TYPES.get(PurePosixPath(name).suffix, "application/octet-stream")
    return Response(content, headers=headers, media_type=kind)
