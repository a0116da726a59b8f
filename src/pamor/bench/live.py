"""The figures of the running stack, taken from outside it as a user's node would. Importing this needs ROS."""

import random
import time
from collections import deque
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from sensor_msgs.msg import Joy

from pamor.bench.figures import Figure, spread
from pamor.bench.speech import SENTENCES, Listener
from pamor.bench.stack import ANSWER_SECONDS, CommandClock, bench_stack, megabytes
from pamor.client.simulation import Simulation
from pamor.launcher.table import GENERATOR, TRACKER
from pamor_core.arrays import Array
from pamor_core.errors import PamorError
from pamor_core.motion.actions import STAND
from pamor_core.robot import body
from pamor_core.ros import topics
from pamor_core.text.text_encoder import has_encoder
from pamor_tracker.control.robot import CONTROL_PERIOD

PROMPTS = ("wave", "clap", "punch")
GESTURES = ("cross your arms", "scratch your head", "put your hands on your hips")
FREE_TEXTS = (
    "greet the crowd like royalty",
    "reward the speaker with some loud applause",
    "treat the room to a bit of a boogie",
)
ARM_MOVEMENT, POSTURE_CHANGE = 0.1, 0.05  # rad at any one joint
# Valence moves these, and a standing robot's sway, which would pass for an answer, does not.
POSTURE = [index for index, name in enumerate(body.JOINT_NAMES) if "shoulder_yaw" in name or "waist_pitch" in name]
QUIET_FRAMES = 25  # before each trial, in which no joint may move by half the threshold
DEADMAN = 9  # LB
SAY_TARGETS = {"say_to_sound": 400, "say_to_movement": 700}  # ms
TIMEOUT = 3.0  # s; a trial without an answer counts as this long


class _Reactions:
    def __init__(self, simulation: Simulation) -> None:
        self._simulation, self._client = simulation, simulation.client
        self._angles: deque[Array] = deque(maxlen=QUIET_FRAMES)
        self._chance = random.Random(0)
        self._valence = self._began = 0.0
        topics.JOINT_STATES.subscribe(self._client.node, lambda state: self._angles.append(np.array(state.position)))

    def to_prompt(self, trials: int, prompts: Sequence[str] = PROMPTS) -> list[float]:
        times = []
        for trial in range(trials):
            prompt = partial(self._client.say, prompts[trial % len(prompts)])
            times.append(self._time(prompt, body.ARMS, ARM_MOVEMENT))
            self._client.say(STAND)
        return times

    def to_say(self, trials: int, listener: Listener) -> tuple[list[float], list[float]]:
        """Until the first sound, and until the first movement."""
        sounds, movements = [], []
        listener.load_the_voice()
        for trial in range(trials):
            say = partial(self._client.say, SENTENCES[trial % len(SENTENCES)], topics.SAY)
            heard = len(listener.starts)
            movements.append(self._time(say, body.ARMS, ARM_MOVEMENT))
            self._client.wait(lambda: listener.starts[heard:], TIMEOUT)  # noqa: B023
            sounds.append(1e3 * (min(listener.starts[heard:], default=self._began + TIMEOUT) - self._began))
            self._client.say(STAND)
        return sounds, movements

    def to_stick(self, trials: int) -> list[float]:
        pad = self._client.every(CONTROL_PERIOD, self._send_pad)
        times = []
        for trial in range(trials):
            times.append(self._time(partial(self._push, (-1.0) ** trial), POSTURE, POSTURE_CHANGE))
            self._push(0.0)
        pad.cancel()
        return times

    def _push(self, valence: float) -> None:
        self._valence = valence
        self._send_pad()

    def _send_pad(self) -> None:
        buttons = [int(button == DEADMAN) for button in range(15)]
        self._client.publisher(topics.JOY).publish(Joy(axes=[-self._valence, 0.0, 0.0, 0.0, 0.0, 0.0], buttons=buttons))

    def _time(self, command: Callable[[], None], joints: slice | list[int], threshold: float) -> float:
        """Milliseconds from the command to the first joint state that shows it."""
        client, angles = self._client, self._angles

        def is_quiet() -> bool:
            return len(angles) == QUIET_FRAMES and np.ptp(np.array(angles)[:, joints], axis=0).max() < threshold / 2

        client.spin(0.8)
        for _ in range(300):
            client.spin(self._chance.uniform(0.0, 0.1))  # so that commands fall at any phase of the nodes' timers
            if is_quiet():
                break
        else:
            raise PamorError(f"The robot never stood still enough for a trial. {self._simulation.failure}")
        before, self._began = angles[-1][joints], time.perf_counter()
        command()
        client.wait(lambda: np.abs(angles[-1][joints] - before).max() >= threshold, TIMEOUT)
        return 1e3 * (time.perf_counter() - self._began)


def live_figures(trials: int) -> list[Figure]:
    with bench_stack() as simulation:
        clock, reactions = CommandClock(simulation), _Reactions(simulation)
        listener = Listener(simulation.client)
        has_a_voice = listener.has_a_voice()
        idle = _idle_sizes(simulation)
        prompts, sticks = reactions.to_prompt(trials), reactions.to_stick(trials)
        gestures = reactions.to_prompt(trials, GESTURES)
        free = reactions.to_prompt(trials, FREE_TEXTS) if has_encoder() else []
        said = reactions.to_say(trials, listener) if has_a_voice else ([], [])
        periods = np.array(clock.periods())
        sizes = _sizes(simulation)
        if simulation.failure:
            raise PamorError(f"The benchmark failed: {simulation.failure}")
    errors = np.abs(periods - 1e3 * CONTROL_PERIOD).tolist()
    return [
        spread("prompt_to_movement", prompts, "ms", at_most=80),
        spread("free_text_to_movement", free, "ms", at_most=80)
        if free
        else Figure("free_text_to_movement", None, "ms", details={"needs": "pamor download"}),
        spread("gesture_to_movement", gestures, "ms", at_most=80),
        spread("stick_to_posture", sticks, "ms", at_most=120),
        *(
            spread(name, times, "ms", at_most)
            if times
            else Figure(name, None, "ms", details={"needs": "the speech extra, and pamor download"})
            for (name, at_most), times in zip(SAY_TARGETS.items(), said, strict=True)
        ),
        Figure("longest_command_gap", periods.max().item(), "ms"),
        spread("command_period_error", errors, "ms", 3, "p99", period_p99=float(np.percentile(periods, 99))),
        Figure("generator_tracker_memory", sizes[GENERATOR.name] + sizes[TRACKER.name], "MB", at_most=500),
        Figure("idle_stack_memory", sum(idle.values()), "MB", at_most=800, details={**idle, "encoder": has_encoder()}),
        Figure("stack_memory", sum(sizes.values()), "MB", at_most=1100, details={**sizes, "spoke": has_a_voice}),
    ]


def _idle_sizes(simulation: Simulation) -> dict[str, float]:
    """Of a standing robot that has answered one free text, since the encoder is the largest part."""
    client = simulation.client
    if has_encoder():
        client.say(FREE_TEXTS[1])
        if not client.wait(lambda: client.action.startswith("clap"), ANSWER_SECONDS):
            raise PamorError("The generator did not answer a free text")
        client.say(STAND)
    return _sizes(simulation)


def _sizes(simulation: Simulation) -> dict[str, float]:
    return {node.name: megabytes(simulation.supervisor, node) for node in simulation.supervisor.plan.nodes}
