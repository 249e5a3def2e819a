"""Workers on a Dask cluster. This process reads and writes, so no disk needs to be shared."""

import logging
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from distributed import Client, KilledWorker, WorkerPlugin, get_worker
from distributed.client import FutureCancelledError

from segmenter.pipeline.workers import Pending

CONNECT_SECONDS = 10


class _Function(WorkerPlugin):
    """The scheduler hands a plugin to each worker once, also to those that join later."""

    def __init__(self, function: Callable[[Any], Any]) -> None:
        self.function = function


class _Opaque:
    """Keeps Dask from searching an item for tasks and keys."""

    def __init__(self, item: Any) -> None:
        self.item = item


def _call(name: str, wrapped: _Opaque) -> Any:
    plugin = get_worker().plugins[name]
    assert isinstance(plugin, _Function)
    return plugin.function(wrapped.item)


class Cluster:
    """Each task carries its own text, so the scheduler can repeat it if a worker dies."""

    block_bytes = 1 << 21

    def __init__(self, address: str) -> None:
        self.address = address
        self.count = 1

    @contextmanager
    def running(self, function: Callable[[Any], Any]) -> Iterator[Callable[[Any], Pending]]:
        logging.getLogger("distributed").setLevel(logging.CRITICAL)
        name = f"segmenter-{uuid.uuid4().hex}"
        try:
            client = Client(self.address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise ConnectionError(f"no Dask scheduler answers at {self.address}: {error}") from None
        with client:
            try:
                client.wait_for_workers(1, timeout=6 * CONNECT_SECONDS)
                self.count = max(sum(client.nthreads().values()), 2)
                client.register_plugin(_Function(function), name=name)
                yield lambda item: client.submit(_call, name, _Opaque(item), pure=False)
            except (KilledWorker, FutureCancelledError, ImportError, TimeoutError) as error:
                raise ConnectionError(
                    f"the cluster failed, or its workers lack zh-segmenter: {error}"
                ) from None
            finally:
                with suppress(Exception):  # the scheduler may be gone
                    client.unregister_worker_plugin(name)
