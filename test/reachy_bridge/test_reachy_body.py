"""The body under the executive, in simulated time, on a robot that goes where it is told."""

import threading
from dataclasses import replace

import numpy as np
import pytest
from scipy.signal import find_peaks

from fake_reachy import FakeLink
from pamor_core.affect.point import Mood
from pamor_core.commands.commands import (
    Again,
    Cancel,
    CarryOn,
    Do,
    LookAt,
    Perform,
    Resume,
    Sequence,
    Stop,
    Turn,
    Wait,
    Walk,
)
from pamor_core.commands.request import Request
from pamor_core.errors import PamorError
from pamor_core.executive.executive import Executive
from pamor_core.speech.score import Accent, Cue, Direction, Phrase, Score
from reachy_bridge.body import ReachyBody
from reachy_bridge.motion.measure import measure
from reachy_bridge.robot.pose import BODY, EARS, PITCH, YAW
from reachy_bridge.settings import BridgeSettings

STEP = 0.02


class ObedientRobot(FakeLink):
    def __init__(self):
        super().__init__()
        self.body, self.results = ReachyBody(BridgeSettings(), self), []
        self.executive = Executive(self.body)
        self.run(2.1)

    def ask(self, command, id, **fields):
        self.executive.hear(self.now, Request(Do(command) if isinstance(command, str) else command, id, **fields))
        self.run(STEP)
        return self.results[-1] if self.results else None

    def run(self, seconds, score=None):
        poses = []
        for _ in range(round(seconds / STEP)):
            self.now += STEP
            self.body.speech.read(self.now, replace(score or Score(), now=self.now))
            self.executive.tick(self.now)
            self.body.stream(self.now)
            self.results += self.executive.results()
            poses.append(self.pose)
        return np.array(poses)

    def statuses(self, id):
        return " ".join(result.status.value for result in self.results if result.id == id)


@pytest.fixture
def robot(monkeypatch, tmp_path):
    monkeypatch.setenv("PAMOR_TEXT_ENCODER", str(tmp_path))  # nothing here needs it
    threads = set(threading.enumerate())
    yield ObedientRobot()
    assert set(threading.enumerate()) <= threads


def test_requests_queue_interrupt_and_are_each_answered_once(robot):
    robot.ask("bow", "bow")
    robot.ask("nod once", "nod", queue=True)
    robot.ask("go 1 p=99", "bad")
    robot.ask("dance", "of the g1", robot="g1")
    assert [robot.statuses(id) for id in ("bow", "nod", "bad", "of the g1")] == ["accepted", "accepted", "refused", ""]
    assert robot.run(8)[:, PITCH].max() > 18
    robot.ask("bow", "bow")
    assert robot.statuses("bow") == "accepted done done" and robot.body.performer.move is None
    assert robot.statuses("nod") == "accepted done"

    robot.ask("dance", "dance")
    robot.ask("wave", "wave")
    robot.ask("nod", "waiting", queue=True)
    robot.ask("stop", "stop")
    assert {robot.statuses(id) for id in ("dance", "wave", "waiting")} == {"accepted interrupted"}
    assert robot.statuses("stop") == "accepted"
    robot.run(1.5)
    assert robot.statuses("stop") == "accepted done" and {result.robot for result in robot.results} == {"reachy"}


def test_nothing_but_a_movement_starts_a_braked_robot(robot):
    robot.ask("go .5 y=40 | hold 10", "aside")
    robot.run(1)
    robot.executive.halt(robot.now)
    robot.body.brake()
    robot.run(0.5)
    sent = robot.sent
    for number, command in enumerate([Stop(), "stop", "stand", Resume(), Cancel("aside"), Walk(1.0), "go 1 p=99"]):
        robot.ask(command, str(number))
        robot.run(0.5)
    robot.run(2, Score(turn="a", directions=(Direction(robot.now + 0.1, 1, "bows"),)))
    assert robot.sent == sent and robot.statuses("0") == "accepted done"
    robot.ask("bow", "bow")
    assert robot.run(10)[:, PITCH].max() > 18 and robot.statuses("bow") == "accepted done"


def test_a_sequence_reports_its_progress_and_is_carried_on_from_its_step(robot):
    robot.ask(Sequence((Perform("bow"), Wait(2.0), Turn(-1.0))), "all")
    progress, pitches = [], []
    while (feedback := robot.executive.feedback()[0]).step != "wait 2 s":
        progress.append(feedback.progress)
        pitches.append(robot.run(0.1)[-1, PITCH])
    assert max(pitches) > 18 and progress == sorted(progress) and 0.2 < progress[-1] < 0.7
    robot.run(1)
    robot.ask(Stop(), "stop")
    [ending] = [result for result in robot.results if result.status == "interrupted"]
    assert progress[-1] < ending.progress < 0.8
    robot.run(2)
    assert robot.ask(CarryOn(), "rest").understood.startswith("wait 0.9")
    rest = robot.run(8)
    assert rest[:, PITCH].max() < 12 and rest[:, BODY].min() == pytest.approx(-57.3, abs=4)
    assert robot.statuses("rest") == "accepted done"


def test_again_repeats_the_last_move_at_another_tempo(robot):
    def seconds_of(command, id):
        began = robot.now
        robot.ask(command, id)
        while robot.executive.is_busy:
            robot.run(STEP)
        return robot.now - began

    assert seconds_of(Perform("bow", tempo=2), "bow") * 4 == pytest.approx(seconds_of(Again(tempo=0.25), "2"), abs=0.3)


def test_a_look_runs_beside_a_move_and_lapses(robot):
    robot.ask("nod 3 times", "nod")
    robot.ask(LookAt(0.0, 1.0, z=0.18, seconds=1), "look")
    assert robot.run(1.5)[-1, YAW] == pytest.approx(90, abs=8) and robot.statuses("look") == "accepted done"
    assert abs(robot.run(6)[-100:, YAW].mean()) < 25 and robot.statuses("nod") == "accepted done"
    assert "at most 25 degrees" in robot.ask(LookAt(1.0, 0.0, z=2.0), "high").reason


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (Walk(1.0), "no 'walk'"),
        (LookAt(-1.0, 0.0), "behind"),
        (LookAt(place="door"), "no places"),
        (LookAt(1.0, 0.0, frame="map"), "frame"),
    ],
)
def test_what_it_cannot_do_is_refused(robot, command, cause):
    result = robot.ask(command, "1")
    assert result.status == "refused" and cause in result.reason


def test_a_robot_that_is_lost_or_blocked_ends_the_request(robot):
    robot.ask("dance", "lost")
    robot.obstacle = "No daemon"
    robot.ask("nod", "late")
    assert (robot.statuses("lost"), robot.statuses("late")) == ("accepted interrupted", "refused")
    robot.obstacle, robot.is_stuck = "", True
    robot.ask("turn left", "blocked")
    robot.run(20)
    assert robot.statuses("blocked") == "accepted interrupted" and "blocked" in robot.results[-1].reason


def test_a_request_has_its_own_mood_and_the_lasting_one_returns(robot):
    robot.body.mood = Mood(0.8, 0, 0)
    robot.ask("nod 3 times", "sad", emotion="sad")
    assert robot.run(5)[:, EARS].max() > 60 and robot.run(6)[-100:, EARS].mean() < 10


@pytest.mark.parametrize("dominance", [-0.8, 0.0, 0.8])
def test_dominance_reaches_the_body(robot, dominance):
    robot.body.mood = Mood(0, 0, dominance)
    poses = robot.run(5)[50:]
    assert measure(np.arange(len(poses)) * STEP, poses).dominance == pytest.approx(dominance, abs=0.15)


def test_it_looks_at_a_point_in_any_mood_until_that_lapses(robot):
    robot.body.mood = Mood(-1, 1, 0)
    robot.body.look_at((0.0, -1.0, 0.177 + np.tan(np.radians(15))), until=robot.now + 4)
    looking = robot.run(4)[100:]
    assert np.abs(looking[:, [YAW, PITCH]] - [-90, -15]).max() < 5 and looking[:, BODY].max() < -50
    assert abs(robot.run(4)[100:, YAW].mean()) < 25
    with pytest.raises(PamorError, match="finite"):
        robot.body.look_at((np.nan, 0.0, 0.0))


def test_the_head_nods_just_before_each_stress_and_silence_moves_nothing(robot):
    start, quiet = robot.now, ObedientRobot()
    stresses = start + np.array([0.6, 1.1, 1.9, 2.3, 3.2])
    score = Score(start, "a", (Phrase(start + 0.4, start + 3.4),), tuple(Accent(at, 0.7, 0.6) for at in stresses))
    added = robot.run(6, score) - quiet.run(6)
    nods = start + STEP * (1 + find_peaks(added[:, PITCH], prominence=3)[0])
    assert nods == pytest.approx(stresses - 0.06, abs=0.05)
    assert np.abs(added[-25:]).max() < 0.05


def test_cues_and_stage_directions_are_performed(robot):
    start, quiet = robot.now, ObedientRobot()
    score = Score(start, "a", cues=(Cue(start + 1, "no"),), directions=(Direction(start + 2, 3, "bows"),))
    added = robot.run(5, score) - quiet.run(5)
    assert np.ptp(added[:100, YAW]) > 12 and added[100:, PITCH].max() > 18
    assert robot.results == []
