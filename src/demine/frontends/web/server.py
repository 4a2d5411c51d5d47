"""Starting the server and its workers."""

import gc
import logging
import os
import socket
import sys
import time
import webbrowser
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection, HTTPException
from tempfile import TemporaryDirectory
from threading import Thread

import uvicorn
from fastapi import FastAPI

from demine.frontends.web import app, pages
from demine.frontends.web.guard import ANY_ADDRESS, LOOPBACK_HOSTS
from demine.store.entry import StoreError
from demine.store.hosted import HostedStore

_EVERY_INTERFACE = {"0.0.0.0": "127.0.0.1", "::": "::1"}
_KEEP_ALIVE_SECONDS = 75
"""Longer than most thinking, so that a move seldom waits for a new connection."""


class ServerError(Exception):
    """The server cannot start. The message says why."""


def serve(
    host: str, port: int, workers: int, hosts: Sequence[str], opens_browser: bool, query: str = ""
) -> None:
    """Runs until Ctrl-C or SIGTERM. `hosts` are the names to answer to, beside its own."""
    if not pages.bundle():
        raise ServerError("this install has no web client: its build failed, so install it again")
    port = _free_port(host, port)
    local = _EVERY_INTERFACE.get(host, host)
    name = f"[{local}]" if ":" in local else local
    is_private = host == local and name in LOOPBACK_HOSTS
    os.environ[app.HOSTS_VARIABLE] = " ".join([name, *hosts, "" if is_private else ANY_ADDRESS])
    url = f"http://{name}:{port}/{query}"
    with _usable_store(), suppress(KeyboardInterrupt):
        Thread(target=_announce, args=(local, port, url, opens_browser), daemon=True).start()
        run_uvicorn(f"{__name__}:worker_app", host, port, workers)


def run_uvicorn(factory: Callable[[], FastAPI] | str, host: str, port: int, workers: int) -> None:
    uvicorn.run(
        factory,
        factory=True,
        host=host,
        port=port,
        workers=workers,
        log_level=logging.WARNING,
        access_log=False,
        server_header=False,
        ws="none",
        timeout_keep_alive=_KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=5,
    )


def worker_app() -> FastAPI:
    application = app.create_app()
    tune_interpreter()
    return application


def tune_interpreter() -> None:
    # A hint is worded in Python. At the usual 5 ms, each of a move's many turns would wait for it.
    sys.setswitchinterval(0.001)
    # Requests in flight hold many objects, which the default settings would scan again and again.
    gc.freeze()
    gc.set_threshold(20_000)


def _free_port(host: str, port: int) -> int:
    """The port itself, or some free one for 0."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        with socket.create_server((host, port), family=family) as trial:
            return int(trial.getsockname()[1])
    except (OSError, UnicodeError, TypeError) as fault:
        cause = (getattr(fault, "strerror", None) or str(fault)).partition(" (while")[0]
        raise ServerError(f"cannot listen on {host} port {port}: {cause}") from None


@contextmanager
def _usable_store() -> Iterator[None]:
    """Migrates once, before any worker. A broken file gives way to a temporary one."""
    try:
        with closing(HostedStore()) as store:
            store.check()
    except StoreError as fault:
        # A site must not come up empty because its database was late.
        if os.environ.get("DEMINE_DATABASE_URL"):
            raise
        print(f"Playing unsaved: {fault}.", file=sys.stderr)
    else:
        yield
        return
    with TemporaryDirectory(prefix="demine-") as folder:
        os.environ["DEMINE_HOME"] = folder
        yield


def _announce(host: str, port: int, url: str, opens_browser: bool) -> None:
    while not _is_up(host, port):
        time.sleep(0.05)
    print(f"demine is at {url} (Ctrl-C stops it)", flush=True)
    if opens_browser:
        webbrowser.open(url)


def _is_up(host: str, port: int) -> bool:
    with suppress(OSError, HTTPException), closing(HTTPConnection(host, port)) as connection:
        connection.request("GET", "/health")
        connection.getresponse()
        return True
    return False
