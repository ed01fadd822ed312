"""Spreading a large job over the cores."""

import os
import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

A = TypeVar("A")
T = TypeVar("T")


_alone = ContextVar("alone", default=False)


@contextmanager
def one_process() -> Iterator[None]:
    """For the API: a spawned worker would run the caller's script again, from its top."""
    token = _alone.set(True)
    try:
        yield
    finally:
        _alone.reset(token)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_order(
    work: Callable[[A], T],
    tasks: Iterable[A],
    count: int,
    workers: int | None = None,
    worth_a_worker: int = 100,
) -> Iterator[T]:
    """Like `map`, lazily. Each worker must have `worth_a_worker` tasks to pay for its start."""
    workers = workers or min(cores(), count // worth_a_worker)
    if workers < 2 or _alone.get():
        yield from map(work, tasks)
        return
    import multiprocessing

    # Typst's threads do not survive a fork, so once it has run, workers must start afresh.
    context = multiprocessing.get_context("spawn" if "typst" in sys.modules else None)
    with context.Pool(workers, _leave_interrupts_to_parent) as pool:
        yield from pool.imap(work, tasks, max(1, worth_a_worker // 5))


def _leave_interrupts_to_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
