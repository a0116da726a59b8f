"""How soon a stop is obeyed behind a burst of requests. Importing this needs ROS."""

import math
import random
import time
from statistics import median

from pamor.bench.figures import Figure, spread
from pamor.bench.stack import ANSWER_SECONDS, Answers, bench_stack, sent_at
from pamor.client.node import Client
from pamor_core.commands.commands import Do, Stop, Walk
from pamor_core.commands.request import Request
from pamor_core.commands.result import Result, Status
from pamor_core.errors import PamorError
from pamor_core.ros import topics
from pamor_generator.generator import TICK
from pamor_generator.requests.director import WINDOW_PERIOD

BURST = 1000  # requests


class _Bursts:
    def __init__(self, client: Client) -> None:
        self._client, self._chance = client, random.Random(0)
        self._windows: list[float] = []
        answers = Answers(client)
        self._answers, self._ended_at = answers.first, answers.ended_at
        self.milliseconds: list[float] = []
        self.unread: list[int] = []  # of each burst, the requests that had no answer when its stop was sent
        self.lost = 0  # requests that never had one
        topics.WINDOW.subscribe_with_origin(client.node, lambda _, origin: self._windows.append(sent_at(origin)))

    def trial(self) -> None:
        client, stop = self._client, Request(Stop())
        client.spin(2.0)
        walk = self._walk()
        burst = [Request(Do(f"greet visitor number {number} like royalty"), queue=True) for number in range(BURST)]
        for message in [request.to_json() for request in burst]:
            client.say(message, topics.REQUEST)
        stopped_at = time.time()
        client.say(stop.to_json(), topics.REQUEST)
        self._answer(stop)
        halted_at = self._ended_at.get(walk.id, math.inf)
        if not stopped_at < halted_at < math.inf:
            raise PamorError("It was not the stop that ended the walk")
        client.wait(lambda: all(request.id in self._answers for request in burst), ANSWER_SECONDS)
        client.wait(lambda: self._windows[-1] > halted_at, ANSWER_SECONDS)
        answered_at = [self._answers[request.id][0] for request in burst if request.id in self._answers]
        self.milliseconds.append(1e3 * (self._obeyed_at(stopped_at, halted_at) - stopped_at))
        self.unread.append(BURST - sum(at < stopped_at for at in answered_at))
        self.lost += BURST - len(answered_at)

    def _obeyed_at(self, stopped_at: float, halted_at: float) -> float:
        """The window that obeys goes out just before the walk's result, or, if one had just gone, ahead of its time."""
        before = max(at for at in self._windows if at <= halted_at)
        after = min((at for at in self._windows if at > halted_at), default=time.time())
        return after if before < stopped_at or after - before < WINDOW_PERIOD - TICK else before

    def _walk(self) -> Request:
        walk = Request(Walk(self._chance.uniform(3.0, 4.0)))  # the same again would be a repeat that a stop voids
        self._client.say(walk.to_json(), topics.REQUEST)
        if (result := self._answer(walk)[1]).status is not Status.ACCEPTED:
            raise PamorError(f"The robot did not walk. {result.reason}")
        self._client.spin(self._chance.uniform(1.0, 1.5))
        return walk

    def _answer(self, request: Request) -> tuple[float, Result]:
        if not self._client.wait(lambda: request.id in self._answers, ANSWER_SECONDS):
            raise PamorError(f"The generator did not answer a {request.command.kind}")
        return self._answers[request.id]


def burst_figures(trials: int) -> list[Figure]:
    with bench_stack() as simulation:
        bursts = _Bursts(simulation.client)
        for _ in range(trials):
            bursts.trial()
        if simulation.failure:
            raise PamorError(f"The benchmark failed: {simulation.failure}")
    return [
        spread("stop_behind_burst", bursts.milliseconds, "ms", at_most=100, unread=round(median(bursts.unread))),
        Figure("burst_unanswered", bursts.lost, "", at_most=0, details={"requests": trials * BURST}),
    ]
