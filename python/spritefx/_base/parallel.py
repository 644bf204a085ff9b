"""Sharing work between threads, which end with it."""

import os
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

if sys.platform == "linux":
    _CORES = len(os.sched_getaffinity(0))
else:
    _CORES = os.cpu_count() or 1
WORKERS = min(8, _CORES)

Item = TypeVar("Item")
Result = TypeVar("Result")


def in_parallel(work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """Like map, with only a few items in hand at a time."""
    from concurrent.futures import Future, ThreadPoolExecutor  # slow to import

    with ThreadPoolExecutor(WORKERS) as pool:
        pending: deque[Future[Result]] = deque()
        for item in items:
            pending.append(pool.submit(work, item))
            if len(pending) > WORKERS:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


def all_at_once(work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    """The same for a short job. This thread works too, and so never waits for another to wake."""
    waiting, done = deque(enumerate(items)), {}
    failures: list[BaseException] = []

    def serve() -> None:
        try:
            while True:
                try:
                    index, item = waiting.popleft()
                except IndexError:
                    return
                done[index] = work(item)
        except BaseException as error:
            waiting.clear()
            failures.append(error)

    helpers = [threading.Thread(target=serve) for _ in range(min(WORKERS, len(items)) - 1)]
    for helper in helpers:
        helper.start()
    serve()
    for helper in helpers:
        helper.join()
    if failures:
        raise failures[0]
    return [done[index] for index in range(len(items))]
