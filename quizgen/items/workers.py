"""Spreading a large job over the cores.

Each worker has a pipe of its own, so either side sees at once if the other is killed. With the
standard library's pools, which share their pipes, that can hang for ever.
"""

from __future__ import annotations

import os
import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from itertools import islice
from typing import TYPE_CHECKING, Any, TypeVar

from quizgen.errors import Refusal

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

A = TypeVar("A")
T = TypeVar("T")

_alone = ContextVar("alone", default=False)
_MOST_BATCHES_AHEAD = 8  # For each worker: a slow batch must not let the others fill the memory.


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
    waiting, size = iter(tasks), max(1, worth_a_worker // 5)
    batches = iter(lambda: list(islice(waiting, size)), [])
    with _started(work, workers) as pipes:
        for outcome in _outcomes(pipes, batches):
            if isinstance(outcome, Exception):
                raise outcome
            yield from outcome


@contextmanager
def _started(work: Callable[[Any], Any], count: int) -> Iterator[list[Connection]]:
    import multiprocessing

    # Typst's threads do not survive a fork, so once it has run, workers must start afresh.
    context: Any = multiprocessing.get_context("spawn" if "typst" in sys.modules else None)
    pipes, processes = [], []
    try:
        for _ in range(count):
            ours, theirs = context.Pipe()
            process = context.Process(target=_serve, args=(work, theirs, ours), daemon=True)
            process.start()
            theirs.close()
            pipes.append(ours)
            processes.append(process)
        yield pipes
    finally:
        for process, pipe in zip(processes, pipes, strict=True):
            process.kill()
            process.join()
            pipe.close()


def _outcomes(pipes: list[Connection], batches: Iterator[list[Any]]) -> Iterator[Any]:
    """For each batch in turn: its results, or the exception that it raised."""
    from multiprocessing.connection import wait

    idle = list(pipes)
    busy: dict[Connection, int] = {}
    finished: dict[int, Any] = {}
    sent = due = 0
    while True:
        with _reporting_a_lost_worker():
            ready = wait(list(busy), timeout=0 if due in finished or not busy else None)
            for pipe in (pipe for pipe in pipes if pipe in ready):
                finished[busy.pop(pipe)] = pipe.recv()
                idle.append(pipe)
        while idle and sent - due < _MOST_BATCHES_AHEAD * len(pipes):
            if not (batch := next(batches, None)):
                break
            with _reporting_a_lost_worker():
                idle[-1].send(batch)
            busy[idle.pop()] = sent
            sent += 1
        if due in finished:
            yield finished.pop(due)
            due += 1
        elif not busy:
            return


@contextmanager
def _reporting_a_lost_worker() -> Iterator[None]:
    try:
        yield
    except (EOFError, OSError):
        raise Refusal(
            "A worker process was killed, perhaps for lack of memory. Run the command again."
        ) from None


def _serve(work: Callable[[Any], Any], pipe: Connection, parents_end: Connection) -> None:
    parents_end.close()  # Or this process would never see that the parent has gone.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, OSError):
        while True:
            batch = pipe.recv()
            try:
                outcome: object = list(map(work, batch))
            except Exception as error:
                outcome = error
            pipe.send(outcome)
