"""Where batches run: in this process, in local processes, or on a Dask cluster."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from threading import Thread
from typing import NamedTuple

from demine.arena.batch import Batch, play_batch
from demine.arena.terms import Terms
from demine.engine.errors import DemineError

CONNECT_SECONDS = 10


class ArenaError(Exception):
    """The run cannot go on. The message says why."""


class Workers(NamedTuple):
    slots: Callable[[], int]
    submit: Callable[[Terms, range, int], Callable[[], Batch]]
    """Starts `play_batch`, and returns what waits for its result."""


@contextmanager
def local_workers(jobs: int) -> Iterator[Workers]:
    if jobs == 1:
        yield Workers(lambda: 1, lambda *order: partial(play_batch, *order))
        return
    # Not `fork`: the progress bar has a thread, and Windows has nothing else.
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _follow_parent)
    try:
        yield Workers(lambda: jobs, lambda *order: pool.submit(play_batch, *order).result)
    except BrokenExecutor:
        raise ArenaError("a worker process died; a bot may have crashed it") from None
    finally:
        # After Ctrl-C nobody wants the batches in hand.
        for worker in multiprocessing.active_children():
            worker.terminate()
        pool.shutdown(cancel_futures=True)


def _follow_parent() -> None:
    """Leaves Ctrl-C to the parent, and ends with it even if it is killed."""

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=end_with_parent, daemon=True).start()


@contextmanager
def dask_workers(address: str) -> Iterator[Workers]:
    """Dask plays a lost worker's batches again elsewhere, and a batch always gives the same."""
    try:
        from distributed import Client, KilledWorker
        from distributed.comm.addressing import get_address_host_port
    except ImportError:
        raise ArenaError(
            "--scheduler needs demine's `arena` extra, which is not installed"
        ) from None
    from concurrent.futures import CancelledError

    try:
        get_address_host_port(address)
    except (ValueError, RuntimeError):
        raise DemineError(
            f"--scheduler needs an address, as in tcp://localhost:8786, not {address!r}"
        ) from None
    try:
        with Client(address, timeout=CONNECT_SECONDS) as client:  # type: ignore[no-untyped-call]
            yield Workers(
                lambda: max(1, sum(client.nthreads().values())),
                lambda *order: client.submit(play_batch, *order, pure=False).result,
            )
    except KilledWorker:
        raise ArenaError("one batch killed worker after worker; a bot may crash them") from None
    except (OSError, CancelledError) as fault:
        raise ArenaError(f"cannot reach the scheduler at {address}: {fault}") from None
