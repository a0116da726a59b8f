"""The simulated stack as the benchmark and the soak run it, with instruments on it. Importing this needs ROS."""

import json
import re
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import pairwise
from pathlib import Path
from typing import Any

import psutil
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from pamor.client.node import Client
from pamor.client.simulation import Simulation
from pamor.launcher.supervisor import Supervisor
from pamor.launcher.table import CONSOLE, TRACKER, Node
from pamor_core.commands.result import Result
from pamor_core.errors import PamorError
from pamor_core.executive.stop_latch import Origin
from pamor_core.ros import topics
from pamor_tracker.settings import LOOPBACK, TrackerSettings
from pamor_tracker.unitree import dds

NAMESPACE = "/pamor_bench"
# As launch arguments: the tracker's defaults, which launch/sim.yaml lengthens.
HARDWARE_TIMEOUTS = {
    name: str(getattr(TrackerSettings(), name))
    for name in ("gap_seconds", "state_timeout", "overrun_seconds", "watchdog_timeout")
}
ANSWER_SECONDS = 30.0
_PAGE_PERIOD = 0.033  # s; how often the console's page asks for a frame


@contextmanager
def bench_stack() -> Iterator[Simulation]:
    """A tracking stack with a physical robot's time-outs, whose console is asked for frames as by an open page."""
    with tempfile.NamedTemporaryFile("a") as log:
        try:
            with Simulation(
                {"namespace": NAMESPACE, "console_port": "0", "seed": "0", "speaker": "none", **HARDWARE_TIMEOUTS}, log
            ) as simulation:
                simulation.wait_until_ready()
                _watch_console(simulation, Path(log.name))
                yield simulation
        except PamorError as error:
            raise PamorError(f"{error}. The nodes' last words:\n{Path(log.name).read_text()[-1500:]}") from error


def _watch_console(simulation: Simulation, log: Path) -> None:
    simulation.client.wait(lambda: CONSOLE.name in simulation.client.values, 60)
    if not (found := re.search(r"Console: http://(\S+)", log.read_text())):
        raise PamorError("The console did not start")

    def look() -> None:
        with suppress(ConnectionClosed), connect(f"ws://{found[1]}socket", proxy=None) as page:
            while True:
                page.send(json.dumps(["look"]))
                page.recv()
                time.sleep(_PAGE_PERIOD)

    threading.Thread(target=look, daemon=True).start()


def megabytes(supervisor: Supervisor, node: Node) -> float:
    """Resident memory of a node and its children. Shared libraries count in full for each."""
    return float(sum(each.memory_info().rss for each in _family(supervisor, node)) / 1e6)


def private_megabytes(supervisor: Supervisor, node: Node) -> float:
    """The part of that where a leak would show. The pages of a mapped file come and go as the kernel sees fit."""
    sizes = [each.memory_info() for each in _family(supervisor, node)]
    return float(sum(size.rss - size.shared for size in sizes) / 1e6)


def _family(supervisor: Supervisor, node: Node) -> list[psutil.Process]:
    process = psutil.Process(supervisor.pid(node))
    return [process, *process.children(recursive=True)]


def sent_at(origin: Origin) -> float:
    """The middleware's stamp on the wall clock, so that this process's own backlog does not count."""
    return origin.stamp or time.time()  # ROS 2 Humble gives none


class Answers:
    """By a request's id: its `first` result, with when that was sent, and when it ended."""

    def __init__(self, client: Client) -> None:
        self.first: dict[str, tuple[float, Result]] = {}
        self.ended_at: dict[str, float] = {}
        topics.RESULT.subscribe_with_origin(client.node, self._on_result, reliable_depth=topics.RESULT.depth)

    def _on_result(self, message: Any, origin: Origin) -> None:
        result = Result.from_json(message.data)
        self.first.setdefault(result.id, (sent_at(origin), result))
        if result.is_final:
            self.ended_at[result.id] = sent_at(origin)


class CommandClock:
    """When each `rt/lowcmd` left the tracker, by DDS's wall-clock stamp, so this process's delays do not count."""

    def __init__(self, simulation: Simulation) -> None:
        domain = int(simulation.supervisor.plan.nodes[TRACKER]["dds_domain"])
        self._reader = dds.Bus(domain, LOOPBACK).reader(dds.LOWCMD, depth=1000)
        self._stamps: list[float] = []
        simulation.client.every(0.5, self._collect)

    def _collect(self) -> None:
        self._stamps += self._reader.take_stamps()

    def periods(self) -> list[float]:
        """In ms. A silence that still lasts counts as the last."""
        self._collect()
        if len(self._stamps) < 2:
            raise PamorError("No commands were heard on rt/lowcmd")
        stamps = [*self._stamps, max(time.time(), self._stamps[-1] + 0.02)]
        return [1e3 * (later - earlier) for earlier, later in pairwise(stamps)]
