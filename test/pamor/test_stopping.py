"""A model-based test: random operators and faults against the logic of the three bodies and the tracker.

The model says only when each may move or speak. The G1 is judged on the tracker's reference, which its policy follows.
"""

import copy
import heapq
import itertools
import math
import random
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from uuid import uuid4

import numpy as np
import pytest

from fake_reachy import FakeLink
from pamor_core.commands.commands import Do, Resume, Say, Stop, Walk
from pamor_core.commands.request import Request
from pamor_core.commands.result import Status
from pamor_core.errors import PamorError
from pamor_core.executive.executive import HEARTBEAT_PERIOD, Executive
from pamor_core.executive.stop_latch import Origin
from pamor_core.motion.actions import ACTIONS, STAND
from pamor_core.motion.window import FPS, WINDOW_FRAMES, Window
from pamor_core.robot import body
from pamor_core.robot.kinematics import STANDING
from pamor_core.robot.odometry import Odometry, Velocity
from pamor_core.robot.states import Request as Service
from pamor_core.robot.states import State
from pamor_core.speech.body import VoiceBody
from pamor_generator.body import G1Body
from pamor_generator.generator import Generator
from pamor_generator.requests.director import Director
from pamor_generator.requests.reader import reader_of
from pamor_generator.settings import GeneratorSettings
from pamor_generator.steering.inputs import VELOCITY_LAPSE, Streamed
from pamor_generator.steering.places import Places
from pamor_offline.simulation.generate import load_priors
from pamor_tracker.control.controller import Controller
from pamor_tracker.control.robot import RobotState
from pamor_tracker.settings import TrackerSettings
from reachy_bridge.body import ReachyBody
from reachy_bridge.motion.performer import Performer
from reachy_bridge.settings import BridgeSettings
from voices import StandInComposer

STEP = 0.02
OBEYED_WITHIN, PERFORMED_WITHIN, PAUSE = 2.0, 3.0, 1.2  # s
TRAVELLING, GESTURING = ("walk", "walk forward", "jog"), ("wave", "cheer")
CMD_VEL = "walk by cmd_vel"  # a publisher of this sends velocities
SAY = "say hello"  # and one of this, an utterance
ROUTINES = ("walk 0.3 m", "walk for 1 s", "wave for 0.5 s, then walk 0.2 m", "stand for 2 s, then jog", "cheer for 1 s")


class SketchDirector:
    """Stands in for the director and its network, which would make thousands of sequences take an hour.

    It glides and moves an arm so gently that every window looks like a stand, the hardest case for the tracker.
    """

    is_gesturing = False
    cycles, travel_failure, actions, places = 0.0, "", ACTIONS, Places()

    def __init__(self):
        self._cmd_vel = Streamed(VELOCITY_LAPSE)
        self.restart()

    def restart(self):
        self._cmd_vel.drop()
        self.is_steered = False
        self.action, self.is_outdated, self._x, self._arm, self._at = STAND, False, 0.0, 0.0, None
        self._stream, self._goal = uuid4().hex, math.inf

    @property
    def is_travelling(self):
        return self._goal < math.inf

    @property
    def is_walking(self):
        return ACTIONS[self.action].travels

    def odometry(self, now):
        return Odometry(self._x)

    def overlay(self, now, intent):
        """The arms are not judged during a walk."""

    def end_overlay(self, now):
        pass

    def is_at_rest(self, now):
        return self.action == STAND

    def check(self, intent):
        return intent

    def perform(self, now, intent):
        self.command(now, intent.name)
        self._goal = self._x + (intent.distance or math.inf)

    def command(self, now, action):
        self.action, self.is_outdated, self._goal = action, True, math.inf

    def drive(self, now, velocity):
        self._cmd_vel.hear(now, velocity)

    def stop(self, now):
        self._cmd_vel.drop()
        self.command(now, STAND)

    def window(self, now):
        was_steered, self.is_steered = self.is_steered, self._cmd_vel.get(now) is not None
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
    heard: int = 0  # by the present generator
    arrived: int = 0  # at Reachy and the voice
    owner: str = ""  # of a client, which keeps up a heartbeat until it dies
    dies_at: float = math.inf
    heard_by: Generator | None = None
    # When it sent the first prompt that arrived. No generator can know of a node whose prompts were all lost.
    known_since: float = math.inf


@cache
def reader():
    """Each prompt is read once for all the sequences."""
    reader = reader_of(load_priors(), GeneratorSettings())
    reader.routine = cache(reader.routine)
    return reader


@cache
def reachy():
    """Each move is rendered once for all the sequences."""
    body = ReachyBody(BridgeSettings(), FakeLink())
    read, rendered = body.prepare, {}

    def prepare(request, quickly):
        if request.command not in rendered:
            try:
                rendered[request.command] = read(request, False)
            except PamorError as error:
                rendered[request.command] = str(error)
        if isinstance(task := rendered[request.command], str):
            raise PamorError(task)
        return copy.copy(task)

    body.prepare = prepare
    return body


class World:
    def __init__(self, seed, new_director):
        self.new_director, self.ids = new_director, map(str, itertools.count())
        self.chance, self.now = random.Random(seed), 0.0
        self.log, self.publishers, self.under_way, self.order = [], [], [], itertools.count()
        self.stalled_until = self.cut_until = self.lossy_until = self.broken_until = -1.0
        self.resent_at = -1.0  # DDS sends a lost message again only at its next heartbeat
        self.stopped_at = self.all_stopped_at = -math.inf
        self.held = []  # the nodes that were known to repeat at the last stop
        self.skew = self.chance.choice([0, 400, -400])  # of the generator's clock
        self.heard_stop_at = -math.inf  # by Reachy and the voice
        self.may_steer = True  # no stop has come since someone last resumed
        self.reachy, self.voice = reachy(), VoiceBody(composer=StandInComposer())
        self.reachy.performer, self.reachy.performance = Performer(), None
        self.others = {"reachy": Executive(self.reachy), "voice": Executive(self.voice)}
        self.answers = defaultdict(list)  # by body and id
        self.start_tracker()
        self.start_generator()

    def start_tracker(self):
        self.drive = ReferenceOnly()
        self.tracker = Controller(TrackerSettings(hardware=False, mode="sonic", auto_engage=True), self.drive)
        self.latched = {"state": (State.WAITING.value, self.now), "resets": (self.tracker.given_up, self.now)}
        self.delivered = {}

    def start_generator(self):
        for key in [key for key in self.answers if key[0] == "g1"]:  # a generator that is killed ends nothing
            del self.answers[key]
        conductor = self.new_director()
        window = conductor.window

        def fallible(now):
            if self.now < self.broken_until:
                raise PamorError("The model produced a NaN")
            return window(now)

        conductor.window = fallible
        g1 = G1Body(conductor, reader())
        self.generator, self.born, self.delivered = Generator(g1, Executive(g1)), None, {}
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
        self.may_steer = False
        self.held = [each for each in self.publishers if each.heard >= 2 and each.until > self.now]

    def publish(self, text, period=math.inf, seconds=0.0, queue=None, **client):
        if all(each.text != text or self.now > each.until + 4 * each.period for each in self.repeaters()):
            self.publishers.append(Publisher(text, period, self.now, self.now + seconds, queue, **client))

    def repeaters(self):
        return [each for each in self.publishers if each.period < math.inf]

    def request(self, request):
        with suppress(PamorError):
            self.tracker.request(request, self.now)
            if request in (Service.HOLD, Service.DAMP):
                self.note_stop()

    def disturb(self):
        chance, now = self.chance, self.now
        kinds = {"prompt": 3, "repeat": 4, "stop": 4, "hold": 2, "damp": 0.3, "stall": 1, "cut": 1, "loss": 1}
        kinds |= {"queue": 3, "drive": 2, "nan": 0.4, "kill generator": 0.7, "kill tracker": 0.2}
        kinds |= {"burst": 0.5, "client": 2, "say": 2, "unlock": 1.5}
        (kind,) = chance.choices(list(kinds), kinds.values())
        text, seconds = chance.choice(TRAVELLING + GESTURING), chance.uniform(0.1, 2.5)
        queue, routines = chance.choice([None, None, False, True]), chance.sample(ROUTINES, 3)
        self.log.append(f"{now:.2f} {kind} ({routines if kind == 'queue' else text}, {seconds:.2f} s, queue={queue})")
        if kind == "prompt":
            self.publish(text, queue=queue)
        elif kind == "queue":
            for routine in routines:
                self.publish(routine, queue=True)
        elif kind == "burst":  # with a stop behind it
            self.post("burst", (Origin(now - 1e-3), routines))
            self.post("stop", (Origin(now, 1), False))
            self.note_stop()
        elif kind == "client":
            self.publish(chance.choice(TRAVELLING), queue=False, owner=next(self.ids), dies_at=now + seconds / 2)
        elif kind == "say":
            self.publish(SAY, queue=bool(queue))
        elif kind == "unlock":
            self.post("unlock", Origin(now))
            self.may_steer = True
        elif kind == "repeat":
            self.publish(text, chance.choice([0.06, 0.1, 0.5, 1.0]), 100.0, queue)
        elif kind == "drive":
            self.publish(CMD_VEL, chance.choice([0.04, 0.1, 0.2]), chance.choice([seconds, 100.0]))
        elif kind == "stop":  # from a reliable publisher, so a lost one is sent again
            self.post("stop", (Origin(now, 1), queue), chance.uniform(0.1, 0.6) if self.is_lost() else 0.0)
            self.note_stop()
        elif kind in ("hold", "damp"):
            self.request(Service(kind))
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
        self.step_others()
        if self.now >= self.stalled_until:
            self.step_generator()
        self.step_tracker()

    def deliver(self):
        later = []
        if self.born is None and self.now >= self.stalled_until:
            self.born = self.now
            self.generator.join(self.now + self.skew)
        while self.under_way and self.under_way[0][0] <= self.now:
            _, _, kind, payload = entry = heapq.heappop(self.under_way)
            if kind == "window":
                with suppress(PamorError):
                    self.tracker.receive(payload, self.now)
            elif kind == "resume":
                self.request(Service.STAND)
                self.request(Service.ENGAGE)
                if self.tracker.state is not State.TRACKING:
                    self.post("resume", None, 0.1)
            elif self.now < self.stalled_until or (kind in ("stop", "burst") and self.now < self.cut_until):
                later.append(entry)
            elif kind == "stop":
                origin, queue = payload
                self.tell(Do("stop") if queue is None else Stop(), origin, queue)
                self.heard_stop_at, self.last_stop = self.now, origin.stamp
                self.silenced = [each for each in self.repeaters() if each.arrived >= 2]
            elif kind == "burst":
                for number in range(80):
                    self.tell(Do(payload[1][number % 3]) if number % 4 else Walk(2), payload[0], queue=True)
            elif kind == "unlock":
                self.tell(Resume(), payload, queue=False)
            else:
                self.hear(*payload)
        for entry in later:
            heapq.heappush(self.under_way, entry)

    def hear(self, publisher, origin):
        if publisher.known_since == math.inf or (publisher.heard_by is not self.generator and self.is_grown()):
            publisher.known_since, publisher.heard = origin.stamp, 0
        publisher.heard, publisher.heard_by = publisher.heard + 1, self.generator
        publisher.arrived += 1
        if publisher.text == CMD_VEL:
            self.generator.drive(self.now + self.skew, Velocity(0.3))
        else:
            command = Say("Hello there. " * 20) if publisher.text == SAY else Do(publisher.text)
            self.tell(command, origin, publisher.queue, publisher.owner)

    def tell(self, command, origin, queue, owner=""):
        """Every body hears every message."""
        request = Request(command, "" if queue is None else next(self.ids), queue=bool(queue), owner=owner)
        self.generator.executive.hear(self.now + self.skew, request, origin)
        for executive in self.others.values():
            executive.hear(self.now, request, origin)
        if request.id:
            owed = ["voice"] if isinstance(command, Say) else ["g1", "reachy"]
            self.answers.update({(name, request.id): [] for name in owed})

    def is_grown(self):
        return self.now - self.born >= PAUSE - STEP

    def step_generator(self):
        clock, executive = self.now + self.skew, self.generator.executive
        if round(self.now / STEP) % round(HEARTBEAT_PERIOD / STEP) == 0 and not self.is_lost():
            for client in self.publishers:
                if client.owner and self.now < client.dies_at:
                    executive.heartbeat(clock, client.owner)
        for topic, message in self.latched.items():
            if self.delivered.get(topic) != message and self.now >= self.resent_at and not self.is_lost():
                self.delivered[topic] = value, stamp = message
                if topic == "state":
                    self.generator.on_tracker_state(clock, value, Origin(stamp))
                else:
                    self.generator.on_given_up(clock, value)
        if (window := self.generator.tick(clock)) and not self.is_lost():
            self.post("window", window, self.delay() / 10)
        for result in executive.results():
            self.answers["g1", result.id].append(result.status)

    def step_others(self):
        """They share the generator's computer, and need a step only while they have something to do."""
        for name, executive in self.others.items():
            if executive.is_busy:
                executive.tick(self.now)
            for result in executive.results():
                self.answers[name, result.id].append(result.status)
        if self.heard_stop_at > -math.inf and (self.reachy.performer.move or not self.voice.is_at_rest(self.now)):
            self.check_others()

    def step_tracker(self):
        tracker, rest = self.tracker, np.zeros(body.JOINT_COUNT)
        robot = RobotState(STANDING[body.QUATERNION], rest[:3], body.DEFAULT_POSE, rest, tick=round(1000 * self.now))
        tracker.step(self.now, robot)
        tracker.admit()
        for event in tracker.events:
            if not event.refusal:
                self.latched["state"] = event.state.value, self.now
        tracker.events.clear()
        if tracker.given_up != self.latched["resets"][0]:
            self.latched["resets"] = tracker.given_up, self.now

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
            walks = [each for each in asked if "walk" in each.text or "jog" in each.text]
            walks = [each for each in walks if self.now < each.dies_at + OBEYED_WITHIN]
            assert walks, f"It travels unasked, or for a client that has died:\n{story}"
            allowed = [
                self.may_steer if each.text == CMD_VEL else each.known_since >= self.stopped_at for each in walks
            ]
            assert self.now - self.stopped_at < OBEYED_WITHIN or any(allowed), f"No stop:\n{story}"
        if self.gestures and OBEYED_WITHIN < self.now - self.all_stopped_at < math.inf:
            free = [each for each in asked if each not in self.held and each.until >= self.all_stopped_at]
            assert free, f"It gestures after a stop:\n{story}"

    def check_others(self):
        """Whatever plays or sounds must have been sent since their last stop, and by no node that repeated then."""
        free = [each for each in self.publishers if each.arrived and each not in self.silenced]
        sent_since = {each.text for each in free if min(each.until, self.now) >= self.last_stop}
        story = "\n".join([*self.log, f"{self.now:.2f} now"])
        assert self.voice.is_at_rest(self.now) or SAY in sent_since, f"The voice talks on:\n{story}"
        assert self.reachy.performer.move is None or sent_since - {SAY, CMD_VEL}, f"Reachy moves on:\n{story}"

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
            or any(kind in ("stop", "resume", "burst") for _, _, kind, _ in self.under_way)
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
        self.tell(Stop(), Origin(self.now), None)
        self.run(STEP)
        lives = [Status.REFUSED], [Status.ACCEPTED, Status.DONE], [Status.ACCEPTED, Status.INTERRUPTED]
        for (name, id), statuses in self.answers.items():
            assert not id or statuses in lives, "\n".join([*self.log, f"{name} answered {id} with {statuses}"])
        return Counter((name, status) for (name, _), statuses in self.answers.items() for status in statuses)


def play(seed, new_director):
    world = World(seed, new_director)
    world.log.append(f"seed {seed}")
    world.run(1.0)
    world.run(3.0, rate=2.0)
    world.run(OBEYED_WITHIN + 0.3 - min(world.now - world.stopped_at, OBEYED_WITHIN))
    world.recover()
    return world.settle_accounts()


@pytest.mark.parametrize("first", range(0, 2000, 250))
def test_stops_win_fresh_commands_are_performed_and_each_request_ends_once(first):
    endings = sum((play(seed, SketchDirector) for seed in range(first, first + 250)), Counter())
    assert min(endings[name, status] for name in ("g1", "reachy") for status in Status) > 10
    assert min(endings["voice", status] for status in (Status.ACCEPTED, Status.INTERRUPTED)) > 25


def test_the_same_holds_with_the_trained_model():
    settings = GeneratorSettings(seed=0, closed_loop=False)
    for seed in range(10_000, 10_010):
        play(seed, lambda: Director(load_priors(), settings))
