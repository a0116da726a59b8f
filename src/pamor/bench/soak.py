"""The live stack under random commands, floods and a killed generator. Importing this needs ROS."""

import math
import os
import random
import signal
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from statistics import median

import psutil
from geometry_msgs.msg import Point, PointStamped, Twist, Vector3
from std_msgs.msg import String

from pamor.bench.figures import Figure
from pamor.bench.random_commands import RandomCommands
from pamor.bench.speech import SENTENCES, babble
from pamor.bench.stack import ANSWER_SECONDS, CommandClock, bench_stack, private_megabytes
from pamor.client.simulation import Simulation
from pamor.launcher.table import GENERATOR, TWIN
from pamor_core.affect.emotions import Emotions
from pamor_core.affect.point import Affect
from pamor_core.commands.request import Request
from pamor_core.commands.result import Result, Status
from pamor_core.executive.jobs import FAILED
from pamor_core.executive.stop_latch import PAUSE, Origin
from pamor_core.ros import topics

BURST_RATE, BURST_SECONDS, BURST_PERIOD = 1000, 2.0, 60.0
# As shares of the run. They end early, so that the last generator lives long enough to show a leak.
KILLS = (0.05, 0.15, 0.25, 0.35, 0.45)
STALL_MS = 100  # no simulated gait fell in a pause this long
FLAT_MB = 5


def growth(samples: Sequence[float]) -> float:
    """The median of the last fifth, less that of the second. The first fifth is for buffers to fill."""
    fifth = max(len(samples) // 5, 1)
    return median(samples[-fifth:]) - median(samples[fifth : 2 * fifth] or samples)


class _Soak:
    def __init__(self, simulation: Simulation, seed: int) -> None:
        self._simulation, self._client = simulation, simulation.client
        self._chance = random.Random(seed)
        self._words, self._commands = list(Emotions().words), RandomCommands(self._chance)
        self._kinds: dict[str, str] = {}  # of the requests that have no answer yet, by id
        self.accepted = Counter[str]()  # by kind
        self.errors = Counter[str]()  # refusals that a fault of ours caused, by reason
        self.sent = self.kills = self.unanswered = 0
        self.burst_rates: list[float] = []
        self.memory: dict[str, list[float]] = defaultdict(list)
        self._pids = {node: simulation.supervisor.pid(node) for node in simulation.supervisor.plan.nodes}
        self.lives = 0  # restarts of any node
        for topic in (topics.EMOTION, topics.SAY, topics.SPEECH, topics.CMD_VEL, topics.LOOK_AT, topics.POINT_AT):
            self._client.publisher(topic)
        self._velocity, self._drives_until, self._last_id = Twist(), 0.0, ""
        topics.RESULT.subscribe_with_origin(self._client.node, self._on_result, topics.RESULT.depth)
        self._client.every(0.1, self._drive)
        self._client.every(2.0, self._weigh)

    def run(self, seconds: float, progress: Callable[[float], None]) -> None:
        began = time.monotonic()
        kills, burst_at = [share * seconds for share in KILLS], min(BURST_PERIOD, seconds) / 2
        while not self._simulation.failure:
            if (elapsed := time.monotonic() - began) >= seconds and self.burst_rates:
                return
            progress(elapsed)
            if kills and elapsed >= kills[0]:
                self._kill_generator()
                kills = [at for at in kills if at > time.monotonic() - began]
            elif elapsed >= burst_at:
                self._burst()
                burst_at += BURST_PERIOD
            else:
                self._command()
                self._client.wait(lambda: self._simulation.failure, self._chance.uniform(0.2, 4.0))

    def _command(self) -> None:
        self.sent += 1
        self._chance.choices([self._prompt, self._request, self._talk, self._steer], [5, 4, 1, 1])[0]()

    def _request(self) -> None:
        """A typed command, which may queue, or have an owner that never sends a heartbeat."""
        chance, command = self._chance, self._commands.any(self._last_id)
        request = Request(command, queue=chance.random() < 0.3, owner=chance.choice(["", "", "gone"]))
        self._last_id, self._kinds[request.id] = request.id, command.kind
        self._client.say(request.to_json(), topics.REQUEST)

    def _on_result(self, message: String, _: Origin) -> None:
        result = Result.from_json(message.data)
        if (kind := self._kinds.pop(result.id, None)) and result.status is Status.ACCEPTED:
            self.accepted[kind] += 1
        if result.reason.startswith(FAILED):
            self.errors[result.reason] += 1

    def _talk(self) -> None:
        if self._chance.random() < 0.7:
            self._client.say(" ".join(self._chance.choices(SENTENCES, k=2)), topics.SAY)
        else:
            self._client.publisher(topics.SPEECH).publish(babble(self._chance))

    def _steer(self) -> None:
        """A velocity, which is then repeated for up to 5 s, or a place to look or point at."""
        chance = self._chance
        if topic := chance.choice([None, None, topics.LOOK_AT, topics.POINT_AT]):
            place = PointStamped(point=Point(x=chance.uniform(-1, 3), y=chance.uniform(-3, 3), z=chance.uniform(0, 2)))
            place.header.frame_id = chance.choice(["base_link", "odom"])
            self._client.publisher(topic).publish(place)
        else:
            linear = Vector3(x=chance.uniform(-0.3, 0.8), y=chance.uniform(-0.25, 0.25))
            self._velocity = Twist(linear=linear, angular=Vector3(z=chance.uniform(-0.8, 0.8)))
            self._drives_until = time.monotonic() + chance.uniform(0, 5)

    def _drive(self) -> None:
        if time.monotonic() < self._drives_until:
            self._client.publisher(topics.CMD_VEL).publish(self._velocity)

    def _prompt(self) -> None:
        chance, client = self._chance, self._client
        kind = chance.random()
        if kind < 0.55:
            client.say(self._commands.prompt())
        elif kind < 0.8:
            client.feel(Affect(chance.uniform(-1.2, 1.2), chance.uniform(-1.2, 1.2)))
        elif kind < 0.96:
            client.publisher(topics.EMOTION).publish(String(data=chance.choice(self._words)))
        elif kind < 0.98:
            client.feel(Affect(math.nan, math.inf))
        else:
            client.say("")

    def _burst(self) -> None:
        began, count = time.monotonic(), round(BURST_RATE * BURST_SECONDS)
        for index in range(count):
            self._client.spin(began + index / BURST_RATE - time.monotonic())
            self._command()
        self.burst_rates.append(count / (time.monotonic() - began))
        self._expect_obedience()

    def _kill_generator(self) -> None:
        supervisor = self._simulation.supervisor
        os.kill(killed := supervisor.pid(GENERATOR), signal.SIGKILL)
        self.kills += 1
        self._client.wait(lambda: supervisor.pid(GENERATOR) != killed, ANSWER_SECONDS)
        self._expect_obedience()

    def _expect_obedience(self) -> None:
        """The generator takes a prompt, and the tracker follows its windows."""
        client, self._drives_until = self._client, 0.0
        client.spin(PAUSE + 0.3)  # a prompt that the flood repeated across a stop is blocked until it has paused
        client.values.pop("tracker", None)
        action = "clap" if client.action == "wave" else "wave"

        def obeys() -> bool:
            return client.action == action and client.values.get("tracker", {}).get("following") == "True"

        for _ in range(round(ANSWER_SECONDS)):
            client.say(action)
            if client.wait(obeys, 1.0):
                return
        self.unanswered += 1

    def _weigh(self) -> None:
        """Only a node's last life is kept."""
        for node, pid in self._pids.items():
            if (current := self._simulation.supervisor.pid(node)) != pid:
                self._pids[node], self.memory[node.name] = current, []
                self.lives += 1
            with suppress(psutil.NoSuchProcess):
                self.memory[node.name].append(private_megabytes(self._simulation.supervisor, node))


def soak(minutes: float, seed: int, progress: Callable[[float], None]) -> list[Figure]:
    """`progress` is called with the seconds that have passed. A fall or a fault ends the run."""
    with bench_stack() as simulation:
        clock, trial, began = CommandClock(simulation), _Soak(simulation, seed), time.monotonic()
        trial.run(60 * minutes, progress)
        lasted, periods = (time.monotonic() - began) / 60, clock.periods()
        simulation.client.spin(2.1)  # for the last diagnostics and weighing
        failure, values = simulation.failure, simulation.client.values
    grown = {name: growth(samples) for name, samples in trial.memory.items() if samples}
    counts = {"commands": trial.sent, "bursts": len(trial.burst_rates), "kills": trial.kills}
    return [
        Figure("duration", lasted, "min", at_least=minutes, details=counts),
        Figure("falls", int(values[TWIN.name]["falls"]), "", at_most=0),
        Figure("faults", int(bool(failure)), "", at_most=0, details={"reason": failure} if failure else {}),
        Figure("longest_command_gap", max(periods), "ms", at_most=STALL_MS, details={"samples": len(periods)}),
        Figure("unanswered", trial.unanswered, "", at_most=0),
        Figure("crashes", max(trial.lives - trial.kills, 0), "", at_most=0),
        Figure("internal_errors", trial.errors.total(), "", at_most=0, details=dict(trial.errors)),
        Figure("accepted_requests", trial.accepted.total(), "", details=dict(trial.accepted.most_common())),
        Figure("slowest_burst", min(trial.burst_rates, default=None), "per s"),
        Figure("memory_growth", max(grown.values()), "MB", at_most=FLAT_MB, details=grown),
    ]
