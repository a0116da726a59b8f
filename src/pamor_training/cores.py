"""Work that is shared among the processor's cores."""

import multiprocessing
import os
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from typing import TypeVar

from rich.progress import track

Item = TypeVar("Item")
Result = TypeVar("Result")
_FEWEST_ITEMS = 8  # for each process, to be worth its start


def on_every_core(work: Callable[[Item], Result], items: Sequence[Item], title: str) -> list[Result]:
    """`work` on each item, in order, with a progress bar. It must be a function that another process can import."""
    workers = min(len(os.sched_getaffinity(0)), len(items) // _FEWEST_ITEMS)
    if workers < 2:
        return [work(item) for item in track(items, title)]
    with ProcessPoolExecutor(workers, multiprocessing.get_context("spawn")) as pool:
        return list(track(pool.map(work, items), title, total=len(items)))
