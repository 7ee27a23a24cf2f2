"""Runs a function over items in order: here, on threads, or on a Dask cluster."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from itertools import chain, islice
from typing import Any, TypeVar

from movetext.errors import InputError, UsageError, require

Item = TypeVar("Item")
Result = TypeVar("Result")

_MOST_DEFAULT_THREADS = 8
_SECONDS_TO_CONNECT = 10


def default_jobs() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _MOST_DEFAULT_THREADS)


def _windowed(submit: Callable[[Item], Any], items: Iterable[Item], ahead: int) -> Iterator[Any]:
    """Results in order, with only so many items under way, so that memory stays flat."""
    futures: deque[Any] = deque()
    try:
        for item in items:
            futures.append(submit(item))
            if len(futures) > ahead:
                yield futures.popleft().result()
        while futures:
            yield futures.popleft().result()
    finally:
        for future in futures:
            future.cancel()


def _on_cluster(function: Callable[[Item], Result], items: Iterable[Item], address: str) -> Iterator[Result]:
    distributed = require("cluster", "distributed")
    try:
        client = distributed.Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise UsageError(f"no Dask scheduler answers at {address}: {error}") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=6 * _SECONDS_TO_CONNECT)
            ahead = 2 * sum(client.nthreads().values()) + 2
            yield from _windowed(lambda item: client.submit(function, item, pure=False), items, ahead)
        except (distributed.KilledWorker, distributed.CancelledError, TimeoutError, ConnectionError) as error:
            raise InputError(f"the Dask cluster at {address} could not do the work: {error}") from error


def ordered_map(
    function: Callable[[Item], Result],
    items: Iterable[Item],
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Generator[Result, None, None]:
    """Like `map`. For a cluster, the function, items and results must pickle."""
    if scheduler:
        yield from _on_cluster(function, items, scheduler)
        return
    jobs, items = jobs or default_jobs(), iter(items)
    head = list(islice(items, 3 if jobs > 1 else 0))
    if len(head) < 3:
        yield from map(function, chain(head, items))
        return
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(jobs) as pool:
        yield from _windowed(lambda item: pool.submit(function, item), chain(head, items), 4 * jobs)
