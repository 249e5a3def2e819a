"""Keep a forked child from inheriting a half-made change, or a lock that nobody will release.

A fork waits for changes and for loading, and never for a cut.
"""

import os
from threading import RLock
from typing import Protocol
from weakref import WeakSet


class Locking(Protocol):
    def renew_lock(self) -> None: ...


lock_owners: WeakSet[Locking] = WeakSet()
_changing = RLock()


def postponed() -> RLock:
    """No thread forks while this is held. Take it after a Tokenizer's lock, never before."""
    return _changing


def _renew_locks() -> None:
    global _changing
    _changing = RLock()
    for owner in lock_owners:
        owner.renew_lock()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=lambda: _changing.acquire(),
        after_in_parent=lambda: _changing.release(),
        after_in_child=_renew_locks,
    )
