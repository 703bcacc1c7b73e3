"""Work shared among processes that never outlive the match."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from itertools import islice
from multiprocessing.connection import Connection, wait
from typing import TypeVar

from goldener_drache.arena.errors import MatchError

T = TypeVar("T")

# Tasks that are handed out ahead for each worker, so that one long game leaves nobody idle.
_AHEAD = 16
# What tells the libraries of a user's bot to keep to one core.
_THREAD_LIMITS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def keep_libraries_to_one_core() -> None:
    """Takes effect in libraries that are imported later, here and in workers."""
    for name in _THREAD_LIMITS:
        os.environ.setdefault(name, "1")


def in_workers(
    task: Callable[[int], T], numbers: Iterable[int], jobs: int, prepare: Callable[[], None]
) -> Iterator[T]:
    """`map(task, numbers)` in `jobs` processes, each of which calls `prepare` first."""
    # Spawning works alike on every system, and is safe beside threads.
    context = multiprocessing.get_context("spawn")
    lifeline, held_end = context.Pipe(duplex=False)
    jobs = min(jobs, 61) if os.name == "nt" else jobs  # the most that Windows can wait for
    pool = ProcessPoolExecutor(jobs, context, _start_worker, (lifeline, prepare))
    waiting = iter(numbers)
    running: deque[Future[T]] = deque()
    try:
        with _ctrl_c_held_back():
            running.extend(pool.submit(task, number) for number in islice(waiting, jobs * _AHEAD))
        while running:
            yield running.popleft().result()
            running.extend(pool.submit(task, number) for number in islice(waiting, 1))
        pool.shutdown()
    except BrokenProcessPool as error:
        raise MatchError("worker_died") from error
    finally:
        held_end.close()
        pool.shutdown()
        lifeline.close()


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """Workers started in here inherit the block, so Ctrl-C cannot break into their imports."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker(lifeline: "Connection[None, None]", prepare: Callable[[], None]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to answer
    threading.Thread(target=_exit_when_cut, args=(lifeline,), daemon=True).start()
    prepare()


def _exit_when_cut(lifeline: "Connection[None, None]") -> None:
    """The pipe closes when the match ends or its process is killed, whatever a bot is doing."""
    wait([lifeline])
    os._exit(1)
