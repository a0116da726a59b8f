"""The interface that every robot shares, on a `pamor.Reachy` whose daemon goes where it is told."""

import math
import pickle
import subprocess
import sys
import time
from dataclasses import asdict

import numpy as np
import pytest

import pamor
from fake_reachy import FakeLink
from live import wait_until
from pamor.client.goal import NotDone
from pamor_core.speech import body as voice
from reachy_bridge import body
from voices import StandInComposer

LONG_LOOK = "go 0.3 y=20 | hold 10"


class RealTimeLink(FakeLink):
    now = property(lambda _: time.monotonic(), lambda *_: None)


class ThoughtfulComposer(StandInComposer):
    def compose(self, text, *rest, **options):
        return super().compose(text.rpartition("</think>")[2], *rest, **options)


@pytest.fixture(scope="module")
def robot():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(body, "DaemonLink", lambda *_: RealTimeLink())
        patch.setattr(voice, "Composer", ThoughtfulComposer)
        with pamor.Reachy(mute=True, strict=True) as robot:
            yield robot


def test_it_needs_no_ros():
    code = "import sys, pamor; pamor.Reachy; sys.exit('rclpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_a_goal_is_a_result_that_can_be_followed_and_cancelled_alone(robot):
    goal = robot.do(LONG_LOOK, wait=False)
    behind = robot.do("go 0.3 p=5", queue=True, wait=False)
    assert isinstance(goal, pamor.Result) and goal.wait(timeout=0.1).status == "accepted"
    wait_until(lambda: goal.progress > 0.02)
    assert goal.cancel().status == "interrupted" and 0.02 < goal.progress < 0.9
    assert (behind.status, robot.wait(behind).status, behind.progress) == ("accepted", "done", 1.0)
    assert pickle.loads(pickle.dumps(goal)) == pamor.Result(**asdict(goal)) == pamor.Result.from_json(goal.to_json())


def test_a_strict_robot_raises_for_an_interruption_that_it_did_not_ask_for(robot):
    with robot.do(LONG_LOOK, wait=False) as left:
        pass
    stopped = robot.do(LONG_LOOK, wait=False)
    assert robot.stop().status == "done" and left.reason == "It was cancelled"
    with pytest.raises(NotDone, match="told to stop"):
        stopped.wait()


@pytest.mark.parametrize(
    ("call", "reason"),
    [
        (lambda robot: robot.walk(np.float32(1)), "Reachy has no 'walk'"),
        (lambda robot: robot.go_to("door"), "Reachy has no 'go_to'"),
        (lambda robot: robot.point_at(1, 0, 1), "Reachy has no 'point_at'"),
        (lambda robot: robot.walk(100), "from 0.05 to 20 m"),
        (lambda robot: robot.perform("nod", count=np.int64(99)), "from 1 to 20"),
        (lambda robot: robot.face(1.0), "either x and y"),
        (lambda robot: robot.say(iter(["<think>Hm.", "</think>"])), "othing to say"),
    ],
)
def test_what_it_cannot_do_is_refused(robot, call, reason):
    with pytest.raises(NotDone, match=reason) as raised:
        call(robot)
    assert raised.value.result.status == "refused"


@pytest.mark.parametrize(
    "call",
    [
        lambda robot: robot.turn(math.nan),
        lambda robot: robot.go_to(1, math.inf),
        lambda robot: robot.look_at(math.nan, 0, 1),
        lambda robot: robot.look_at(1, "0", 1),
        lambda robot: robot.walk("2"),
        lambda robot: robot.do(None),
        lambda robot: robot.do(b"nod"),
        lambda robot: robot.do("nod \ud800"),
        lambda robot: robot.do("nod", emotion=3),
        lambda robot: robot.perform("nod", side="up"),
        lambda robot: robot.feel(valence=math.nan),
    ],
)
def test_a_value_of_the_wrong_kind_raises(robot, call):
    with pytest.raises(pamor.PamorError):
        call(robot)


def test_a_look_lasts_until_it_looks_ahead(robot):
    assert robot.look_at(0.0, 1.0, 0.18).status == "done"
    wait_until(lambda: robot.pose["yaw"] > 60)
    robot.look_ahead()
    wait_until(lambda: robot.pose["yaw"] < 30)


def test_text_is_said_as_it_comes_and_a_stop_in_a_gap_ends_it(robot):
    assert "Yes" in robot.say(iter(["<think>Hm.</think>\n", "Oh", "! ", "Ye", "s."])).understood

    def hesitant():
        yield "Well. "
        robot.stop()
        yield "Let me think. "
        raise AssertionError("It went on after the stop")

    with pytest.raises(NotDone, match="interrupted"):
        robot.say(hesitant())
