"""Workers on a Dask cluster. This process reads and writes, so no disk needs to be shared."""

import asyncio
import logging
import pickle
import time
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from functools import partial
from importlib import import_module
from typing import Any, NamedTuple

from distributed import Client, Future, KilledWorker, WorkerPlugin, get_worker

from segmenter.errors import SegmenterError
from segmenter.pipeline.workers import Pending

SCHEDULER_SECONDS = 10
NO_WORKER_SECONDS = 60
_POLL_SECONDS = 1.0
_ATTEMPTS = 8
_TIMEOUTS = (TimeoutError, asyncio.TimeoutError)  # two classes until Python 3.11


class ClusterError(SegmenterError):
    """Ends the whole run, since the next file would fail as this one did."""


class _Result(NamedTuple):
    result: Callable[[], Any]


def _remote_parts(function: Callable[[Any], Any], name: str) -> tuple[WorkerPlugin, Any]:
    """A plugin that gives each worker the function once, and the task that calls it.

    Both are local and hold only bytes, so they are pickled whole: the scheduler needs nothing of
    this package, and a worker that lacks it gets far enough to say so.
    """
    version = import_module("segmenter").__version__

    class Holder(WorkerPlugin):
        pickled = pickle.dumps(function)
        loaded: Any = None

    def segment(item: bytes) -> bytes:
        worker = get_worker()
        try:
            found = getattr(import_module("segmenter"), "__version__", None)
        except ImportError:
            found = None
        if found != version:  # another release would give other words
            has = f"has zh-segmenter {found}" if found else "lacks zh-segmenter"
            raise ImportError(f"the Dask worker {worker.address} {has}; install {version} there")
        holder: Any = worker.plugins[name]
        holder.loaded = holder.loaded or pickle.loads(holder.pickled)
        return pickle.dumps(holder.loaded(pickle.loads(item)))

    return Holder(), segment


def _within(seconds: float, client: Client, method: Callable[..., Any], *arguments: Any) -> None:
    """On its own event loop, a client's method is a coroutine, which can be given a time limit."""
    client.sync(method, *arguments, callback_timeout=seconds)


class Cluster:
    """Each task carries its own text, so the scheduler can repeat it if a worker dies."""

    block_bytes = 1 << 21

    def __init__(self, address: str, say: Callable[[str], None] = lambda _: None) -> None:
        self.address = address
        self.say = say
        self.count = 1

    @contextmanager
    def running(self, function: Callable[[Any], Any]) -> Iterator[Callable[[Any], Pending]]:
        logging.getLogger("distributed").setLevel(logging.CRITICAL)
        name = f"segmenter-{uuid.uuid4().hex}"
        plugin, task = _remote_parts(function, name)
        try:
            client = Client(self.address, timeout=SCHEDULER_SECONDS, set_as_default=False)
        except (OSError, ValueError, *_TIMEOUTS) as error:
            raise ClusterError(f"no Dask scheduler answers at {self.address}: {error}") from None

        def start(item: Any) -> Pending:
            with self._explaining(client):
                future = client.submit(task, pickle.dumps(item), pure=False)
            return _Result(partial(self._collect, client, future))

        try:
            with self._explaining(client):
                self._register(client, plugin, name)
            yield start
        finally:
            with suppress(Exception):  # the scheduler may be gone
                _within(2 * _POLL_SECONDS, client, client.unregister_worker_plugin, name)
            with suppress(Exception):
                client.close(timeout=2 * _POLL_SECONDS)

    def _register(self, client: Client, plugin: WorkerPlugin, name: str) -> None:
        """A worker that dies meanwhile makes this hang or fail, so it is tried again."""
        for attempt in range(1, _ATTEMPTS + 1):
            self._wait_for_workers(client)
            with suppress(OSError, *_TIMEOUTS):
                return _within(
                    _POLL_SECONDS * 2**attempt, client, client.register_plugin, plugin, name
                )
        raise ClusterError(f"the Dask scheduler at {self.address} cannot reach all its workers")

    def _collect(self, client: Client, future: "Future[bytes]") -> Any:
        """The scheduler spends 30 s on fetching from a worker that has just died. Asked again,
        it fetches from the one that repeated the task. A slow transfer gets longer each time."""
        patience = _POLL_SECONDS
        with self._explaining(client):
            while True:
                fetching = future.done()
                with suppress(*_TIMEOUTS):
                    return pickle.loads(future.result(timeout=patience))
                patience *= 2 if fetching else 1
                self._wait_for_workers(client)

    def _wait_for_workers(self, client: Client) -> None:
        deadline, said = time.monotonic() + NO_WORKER_SECONDS, False
        while not (threads := client.nthreads(callback_timeout=3 * SCHEDULER_SECONDS)):
            problem = f"the Dask scheduler at {self.address} has no workers"
            if time.monotonic() > deadline:
                raise ClusterError(f"{problem}; start some with `dask worker {self.address}`")
            if not said:
                self.say(f"Waiting up to {NO_WORKER_SECONDS} s: {problem}")
                said = True
            time.sleep(_POLL_SECONDS / 4)
        self.count = max(sum(threads.values()), 2)

    @contextmanager
    def _explaining(self, client: Client) -> Iterator[None]:
        try:
            yield
        except SegmenterError:
            raise
        except ImportError as error:
            raise ClusterError(str(error)) from None
        except KilledWorker:
            raise ClusterError(
                "Dask workers died repeatedly on one block; see their logs"
            ) from None
        except Exception as error:
            # What a client without a scheduler raises varies with the moment and the release.
            if client.status == "running" and not isinstance(
                error, (OSError, CancelledError, *_TIMEOUTS)
            ):
                raise
            raise ClusterError(f"the Dask scheduler at {self.address} stopped answering") from None
