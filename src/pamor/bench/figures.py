"""Measured figures, their targets, and the two ways to show them."""

import json
import os
import platform
import time
import timeit
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from statistics import median
from typing import Any, TypeVar

import numpy as np

from pamor_core.io.files import atomic_path

T = TypeVar("T")


@dataclass(frozen=True)
class Figure:
    """`value` is what the target judges; None where it could not be measured, which `details` then explains."""

    name: str
    value: float | None
    unit: str
    at_most: float | None = None
    at_least: float | None = None
    details: dict[str, Any] = field(default_factory=dict)

    @property
    def met(self) -> bool | None:
        if self.value is None or (self.at_most is None and self.at_least is None):
            return None
        return bool(
            (self.at_most is None or self.value <= self.at_most)
            and (self.at_least is None or self.value >= self.at_least)
        )


def spread(
    name: str, samples: Sequence[float], unit: str, at_most: float | None = None, judged: str = "median", **details: Any
) -> Figure:
    """A figure of many samples, judged by its "median" or its "p99"."""
    middle, p99 = np.percentile(samples, [50, 99]).tolist()
    statistics = {"median": middle, "p99": p99, "samples": len(samples)}
    return Figure(name, statistics[judged], unit, at_most, details={**statistics, "judged": judged, **details})


def by_size(
    name: str,
    run: Callable[[T], float],
    small: T,
    large: T,
    unit: str = "s",
    trials: int = 1,
    at_most: float | None = None,
) -> Figure:
    """The median that `run` measures on the `large` input, beside that on a `small` one a tenth of its size."""
    on_small, on_large = (median(run(each) for _ in range(trials)) for each in (small, large))
    details = {"small": on_small, "large": on_large, "growth": on_large / on_small}
    return Figure(name, on_large, unit, at_most, details=details)


def seconds(work: Callable[[T], object]) -> Callable[[T], float]:
    """For `by_size`: a run that measures how long the work takes."""

    def run(given: T) -> float:
        began = time.perf_counter()
        work(given)
        return time.perf_counter() - began

    return run


def machine() -> dict[str, Any]:
    """Take it before measuring, so that the load is other programs'."""
    names = [line for line in Path("/proc/cpuinfo").read_text().splitlines() if line.startswith("model name")]
    return {
        "processor": names[0].partition(":")[2].strip() if names else platform.machine(),
        "cores": len(os.sched_getaffinity(0)),
        "python": platform.python_version(),
        "load": round(os.getloadavg()[0], 2),
        # A virtual machine's speed depends on its neighbours, which the load does not show.
        "million_squares_ms": round(200 * timeit.timeit("sum(n * n for n in range(10**6))", number=5)),
    }


def report(figures: Sequence[Figure], host: dict[str, Any], as_json: bool, output: Path | None) -> None:
    entries = {figure.name: {**asdict(figure), "met": figure.met} for figure in figures}
    text = json.dumps({"machine": host, "figures": entries}, indent=2)
    print(text if as_json else "\n".join(map(_line, figures)))
    if output:
        with atomic_path(output) as scratch:
            scratch.write_text(text + "\n")


def _line(figure: Figure) -> str:
    value = "not run" if figure.value is None else f"{figure.value:.4g} {figure.unit}"
    bounds = (("at most", figure.at_most), ("at least", figure.at_least))
    target = ", ".join(f"{words} {bound:g}" for words, bound in bounds if bound is not None)
    verdict = {True: "met", False: "MISSED", None: ""}[figure.met]
    details = ", ".join(f"{k} {v:.4g}" if isinstance(v, float) else f"{k} {v}" for k, v in figure.details.items())
    return f"{figure.name:26} {value:14} {target:13} {verdict:7} {details}".rstrip()
