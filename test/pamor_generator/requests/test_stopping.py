"""A model-based test: random operators and faults against the generator's and the tracker's own logic.

The model says only when the robot may move. It is judged on the tracker's reference, which is what the policy follows.
"""

import heapq
import itertools
import math
import random
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass
from uuid import uuid4

import numpy as np
import pytest
from pamor_generator.requests.dispatcher import Dispatcher
from pamor_generator.requests.prompts import Prompts
from pamor_generator.requests.steering import Steering

from pamor_core.errors import PamorError
from pamor_core.language.request import RobotRequest, Status
from pamor_core.language.stop_latch import Origin
from pamor_core.motion.actions import ACTIONS, STAND
from pamor_core.motion.window import FPS, WINDOW_FRAMES, Window
from pamor_core.robot import body
from pamor_core.robot.kinematics import STANDING
from pamor_core.robot.odometry import Velocity
from pamor_core.robot.states import Request, State
from pamor_generator.requests.director import Director
from pamor_generator.settings import GeneratorSettings
from pamor_generator.steering.inputs import VELOCITY_LAPSE, Streamed
from pamor_offline.simulation.generate import load_priors
from pamor_tracker.control.controller import Controller
from pamor_tracker.control.robot import RobotState
from pamor_tracker.settings import TrackerSettings

STEP = 0.02
OBEYED_WITHIN, PERFORMED_WITHIN, PAUSE = 2.0, 3.0, 1.2  # s
TRAVELLING, GESTURING = ("walk", "walk forward", "jog"), ("wave", "cheer")
CMD_VEL = "walk by cmd_vel"  # a publisher of this sends velocities
ROUTINES = ("walk 0.3 m", "walk for 1 s", "wave for 0.5 s, then walk 0.2 m", "stand for 2 s, then jog", "cheer for 1 s")


class SketchDirector:
    """Stands in for the director and its network, which would make thousands of sequences take an hour.

    It glides and moves an arm so gently that every window looks like a stand, the hardest case for the tracker.
    """

    is_gesturing = False
    cycles, travel_failure = 0.0, ""

    def __init__(self):
        self._cmd_vel, self._now, self.is_steered = Streamed("cmd_vel", VELOCITY_LAPSE), -math.inf, False
        self.restart()

    def restart(self):
        self._cmd_vel.stop(self._now)
        self.is_steered = False
        self.action, self.is_outdated, self._x, self._arm, self._at = STAND, False, 0.0, 0.0, None
        self._stream, self._goal = uuid4().hex, math.inf

    @property
    def is_travelling(self):
        return self._goal < math.inf

    def is_at_rest(self, now):
        return self.action == STAND

    def check(self, intent):
        return intent

    def perform(self, now, intent):
        self.command(now, intent.name)
        self._goal = self._x + (intent.distance or math.inf)

    def command(self, now, action):
        self.action, self.is_outdated, self._goal = action, True, math.inf

    def drive(self, now, velocity, sequence):
        self._cmd_vel.count(now, sequence)
        self._cmd_vel.hear(now, velocity)

    def stop(self, now):
        self._cmd_vel.stop(now)
        self.command(now, STAND)

    def distrust(self, until):
        self._cmd_vel.distrust(until)

    def window(self, now):
        self._now, was_steered, self.is_steered = now, self.is_steered, self._cmd_vel.get(now) is not None
        if self.is_steered or was_steered or self._x >= self._goal:
            self.command(now, "walk" if self.is_steered else STAND)
        times = min(now - (self._at or now), 0.1) + np.arange(WINDOW_FRAMES) / FPS
        goal = -0.8 * (self.action in GESTURING)
        qpos = np.tile(STANDING, (WINDOW_FRAMES, 1))
        qpos[:, 0] = self._x + 0.3 * ACTIONS[self.action].travels * times
        arm = goal + (self._arm - goal) * np.exp(-4 * times)
        qpos[:, body.ANGLES.start + body.INDEX["right_shoulder_pitch"]] += arm
        self._x, self._arm, self._at, self.is_outdated = qpos[0, 0], arm[0], now, False
        return Window(now, qpos, self._stream)


class ReferenceOnly:
    """A control mode with no motors."""

    reference = None

    def follow(self, robot, reference):
        self.reference = reference

    def engage(self, robot):
        return STANDING

    def idle(self, *_):
        self.reference = None

    position = let_go = idle

    def heading(self, robot):
        return None


@dataclass(eq=False)
class Publisher:
    text: str
    period: float
    due: float
    until: float
    queue: bool | None = None  # None publishes on `text`, and the others on `request`, each time with a new id
    sent: int = 0
    heard: int = 0
    heard_by: Dispatcher | None = None
    # When it sent the first prompt that arrived. No generator can know of a node whose prompts were all lost.
    known_since: float = math.inf


class World:
    def __init__(self, seed, prompts, new_director):
        self.new_director, self.ids = new_director, map(str, itertools.count())
        self.chance, self.prompts, self.now = random.Random(seed), prompts, 0.0
        self.log, self.publishers, self.under_way, self.order = [], [], [], itertools.count()
        self.stalled_until = self.cut_until = self.lossy_until = self.broken_until = -1.0
        self.resent_at = -1.0  # DDS sends a lost message again only at its next heartbeat
        self.stopped_at = self.all_stopped_at = -math.inf
        self.held = []  # the nodes that were known to repeat at the last stop
        self.skew = self.chance.choice([0, 400, -400])  # of the generator's clock
        self.positions = []
        self.start_tracker()
        self.start_generator()

    def start_tracker(self):
        self.drive = ReferenceOnly()
        self.tracker = Controller(TrackerSettings(hardware=False, mode="sonic", auto_engage=True), self.drive)
        self.latched = {"state": (State.WAITING.value, self.now), "resets": (0, self.now)}
        self.delivered = {}

    def start_generator(self):
        self.answers = defaultdict(list)  # by id. A generator that is killed ends nothing.
        conductor = self.new_director()
        window = conductor.window

        def fallible(now):
            if self.now < self.broken_until:
                raise PamorError("The model produced a NaN")
            return window(now)

        conductor.window = fallible
        self.generator, self.born, self.delivered = Dispatcher(conductor, self.prompts), None, {}
        self.steering = Steering(self.generator, conductor)
        for each in self.publishers:
            each.heard = 0
        self.all_stopped_at = -math.inf  # a new generator cannot know that a repeated gesture was stopped

    def post(self, kind, payload, delay=0.0):
        heapq.heappush(self.under_way, (self.now + delay, next(self.order), kind, payload))

    def is_lost(self):
        return self.now < self.cut_until or (self.now < self.lossy_until and self.chance.random() < 0.3)

    def delay(self):
        return self.chance.uniform(0, 0.3) if self.now < self.lossy_until else 0.0

    def note_stop(self):
        self.stopped_at = self.all_stopped_at = self.now
        self.held = [each for each in self.publishers if each.heard >= 2 and each.until > self.now]

    def publish(self, text, period=math.inf, seconds=0.0, queue=None):
        if all(each.text != text or self.now > each.until + 4 * each.period for each in self.repeaters()):
            self.publishers.append(Publisher(text, period, self.now, self.now + seconds, queue))

    def repeaters(self):
        return [each for each in self.publishers if each.period < math.inf]

    def request(self, request):
        with suppress(PamorError):
            self.tracker.request(request, self.now)
            if request in (Request.HOLD, Request.DAMP):
                self.note_stop()

    def disturb(self):
        chance, now = self.chance, self.now
        kinds = {"prompt": 3, "repeat": 4, "stop": 4, "hold": 2, "damp": 0.3, "stall": 1, "cut": 1, "loss": 1}
        kinds |= {"queue": 3, "drive": 2, "nan": 0.4, "kill generator": 0.7, "kill tracker": 0.2}
        (kind,) = chance.choices(list(kinds), kinds.values())
        text, seconds = chance.choice(TRAVELLING + GESTURING), chance.uniform(0.1, 2.5)
        queue, routines = chance.choice([None, None, False, True]), chance.sample(ROUTINES, 3)
        self.log.append(f"{now:.2f} {kind} ({routines if kind == 'queue' else text}, {seconds:.2f} s, queue={queue})")
        if kind == "prompt":
            self.publish(text, queue=queue)
        elif kind == "queue":
            for routine in routines:
                self.publish(routine, queue=True)
        elif kind == "repeat":
            self.publish(text, chance.choice([0.06, 0.1, 0.5, 1.0]), 100.0, queue)
        elif kind == "drive":
            self.publish(CMD_VEL, chance.choice([0.04, 0.1, 0.2]), chance.choice([seconds, 100.0]))
        elif kind == "stop":  # from a reliable publisher, so a lost one is sent again
            self.post("stop", (Origin(now, 1), queue), chance.uniform(0.1, 0.6) if self.is_lost() else 0.0)
            self.note_stop()
        elif kind in ("hold", "damp"):
            self.request(Request(kind))
            self.post("resume", None, seconds / 3)
        elif kind == "stall":
            self.stalled_until = max(self.stalled_until, now + seconds)
        elif kind == "cut":
            self.cut_until = now + seconds
            self.resent_at = self.cut_until + chance.uniform(0, 1.5)
        elif kind == "loss":
            self.lossy_until = now + seconds
        elif kind == "nan":
            self.broken_until = now + seconds / 10
        elif kind == "kill generator":
            self.start_generator()
            self.stalled_until = now + seconds / 2
        else:
            self.start_tracker()
            self.stopped_at = now
            self.post("resume", None, 0.2)

    def step(self):
        self.now = round(self.now + STEP, 6)
        for each in self.publishers:
            if each.due <= min(self.now, each.until):
                each.due, each.sent = each.due + each.period, each.sent + 1
                if not self.is_lost():
                    self.post("text", (each, Origin(self.now, each.sent)), self.delay())
        self.deliver()
        if self.now >= self.stalled_until:
            self.step_generator()
        self.step_tracker()

    def deliver(self):
        later = []
        while self.under_way and self.under_way[0][0] <= self.now:
            _, _, kind, payload = entry = heapq.heappop(self.under_way)
            if kind == "window":
                with suppress(PamorError):
                    self.tracker.receive(payload, self.now)
            elif kind == "resume":
                self.request(Request.STAND)
                self.request(Request.ENGAGE)
                if self.tracker.state is not State.TRACKING:
                    self.post("resume", None, 0.1)
            elif self.now < self.stalled_until or (kind == "stop" and self.now < self.cut_until):
                later.append(entry)
            elif kind == "stop":
                self.tell("stop", *payload)
            else:
                self.hear(*payload)
        for entry in later:
            heapq.heappush(self.under_way, entry)

    def hear(self, publisher, origin):
        self.born = self.born or self.now
        if publisher.known_since == math.inf or (publisher.heard_by is not self.generator and self.is_grown()):
            # A stream of velocities that is first heard after a stop counts as a new one.
            publisher.known_since, publisher.heard = self.now if publisher.text == CMD_VEL else origin.stamp, 0
        publisher.heard, publisher.heard_by = publisher.heard + 1, self.generator
        self.tell(publisher.text, origin, publisher.queue)

    def tell(self, text, origin, queue):
        if text == CMD_VEL:
            self.steering.drive(self.now + self.skew, Velocity(0.3), origin)
            return
        if queue is None:
            self.generator.on_text(self.now + self.skew, text, origin)
            return
        request = RobotRequest(text, next(self.ids), queue=queue)
        self.answers[request.id] = []
        self.generator.on_request(self.now + self.skew, request.to_json(), origin)

    def is_grown(self):
        return self.now - self.born >= PAUSE - STEP

    def step_generator(self):
        self.born, clock = self.born or self.now, self.now + self.skew
        for topic, message in self.latched.items():
            if self.delivered.get(topic) != message and self.now >= self.resent_at and not self.is_lost():
                self.delivered[topic] = value, stamp = message
                if topic == "state":
                    self.generator.on_tracker_state(clock, value, Origin(stamp))
                else:
                    self.generator.on_tracker_resets(clock, value)
        if (window := self.generator.tick(clock)) and not self.is_lost():
            self.post("window", window, self.delay() / 10)
        for result in self.generator.results():
            self.answers[result.id].append(result.status)

    def step_tracker(self):
        tracker, rest = self.tracker, np.zeros(body.JOINT_COUNT)
        robot = RobotState(STANDING[body.QUATERNION], rest[:3], body.DEFAULT_POSE, rest, tick=round(1000 * self.now))
        tracker.step(self.now, robot)
        tracker.admit()
        for event in tracker.events:
            if not event.refusal:
                self.latched["state"] = event.state.value, self.now
        tracker.events.clear()
        if tracker.playout.resets != self.latched["resets"][0]:
            self.latched["resets"] = tracker.playout.resets, self.now

    @property
    def travels(self):
        return bool(self.drive.reference and self.drive.reference.velocity[0] > 0.2)

    @property
    def gestures(self):
        arms = self.drive.reference and (self.drive.reference.qpos[body.ANGLES] - body.DEFAULT_POSE)[body.ARMS]
        return bool(self.drive.reference and np.abs(arms).max() > 0.6)

    def check(self):
        story = "\n".join([*self.log, f"{self.now:.2f} now"])
        asked = [each for each in self.publishers if each.known_since < math.inf]
        if self.travels:
            walks = [each.known_since for each in asked if "walk" in each.text or "jog" in each.text]
            assert walks, f"It travels unasked:\n{story}"
            assert self.now - self.stopped_at < OBEYED_WITHIN or max(walks) >= self.stopped_at, f"No stop:\n{story}"
        if self.gestures and OBEYED_WITHIN < self.now - self.all_stopped_at < math.inf:
            free = [each for each in asked if each not in self.held and each.until >= self.all_stopped_at]
            assert free, f"It gestures after a stop:\n{story}"

    def run(self, seconds, rate=0.0):
        for _ in range(round(seconds / STEP)):
            if self.chance.random() < rate * STEP:
                self.disturb()
            self.step()
            if self.travels or self.gestures:
                self.check()

    def is_disturbed(self):
        """A generator that has yet to hear of an engage rightly refuses commands, so that counts too."""
        return (
            self.now < max(self.stalled_until, self.cut_until, self.lossy_until, self.broken_until)
            or any(kind in ("stop", "resume") for _, _, kind, _ in self.under_way)
            or self.delivered.get("state") != self.latched["state"]
        )

    def recover(self):
        """The faults end, and so do the nodes that repeat. A fresh command must then be performed."""
        while self.is_disturbed():
            self.run(STEP)
        for each in self.publishers:
            each.until = min(each.until, self.now)
        self.run(0.3 + (VELOCITY_LAPSE + 0.2) * any(each.text == CMD_VEL for each in self.publishers))
        text = "walk ahead" if self.is_grown() and self.chance.random() < 0.5 else "wave"
        if text == "wave" and any(each.text == text for each in self.publishers):
            self.run(PAUSE)
        self.publishers.append(Publisher(text, math.inf, self.now, self.now))
        deadline, performed = self.now + PERFORMED_WITHIN, 0.0
        while performed < 0.3:
            assert self.now < deadline + performed, "\n".join([*self.log, f"{text!r} is not performed by {deadline}"])
            self.step()
            moves = self.gestures if text == "wave" else self.travels
            performed = performed + STEP if moves and self.tracker.playout.following else 0.0

    def settle_accounts(self):
        """After a last stop, nothing may be left unanswered or without its one ending. Returns the count of each."""
        self.tell("stop", Origin(self.now), None)
        self.run(STEP)
        counts = Counter(status for statuses in self.answers.values() for status in statuses)
        for id, statuses in self.answers.items():
            lives = [Status.REFUSED], [Status.ACCEPTED, Status.DONE], [Status.ACCEPTED, Status.INTERRUPTED]
            assert not id or statuses in lives, "\n".join([*self.log, f"Request {id} got {statuses}"])
        assert counts[Status.ACCEPTED] - counts[Status.DONE] - counts[Status.INTERRUPTED] in (0, 1)  # the last stop
        return counts


def play(seed, prompts, new_director):
    world = World(seed, prompts, new_director)
    world.log.append(f"seed {seed}")
    world.run(1.0)
    world.run(3.0, rate=2.0)
    world.run(OBEYED_WITHIN + 0.3 - min(world.now - world.stopped_at, OBEYED_WITHIN))
    world.recover()
    return world.settle_accounts()


@pytest.fixture(scope="module")
def prompts():
    return Prompts(ACTIONS)


@pytest.mark.parametrize("first", range(0, 2000, 250))
def test_stops_win_fresh_commands_are_performed_and_each_request_ends_once(first, prompts):
    endings = Counter()
    for seed in range(first, first + 250):
        endings += play(seed, prompts, SketchDirector)
    assert min(endings[status] for status in Status) > 25


def test_the_same_holds_with_the_trained_model(prompts):
    settings = GeneratorSettings(seed=0, closed_loop=False)
    for seed in range(10_000, 10_020):
        play(seed, prompts, lambda: Director(load_priors(), settings))
