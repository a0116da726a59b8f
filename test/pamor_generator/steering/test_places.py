"""Places, and talking to a robot about what it does: on the trained model, and in physics where that matters."""

import cmath
import math

import numpy as np
import pytest

from generators import Session
from pamor_core.affect.point import Affect
from pamor_core.commands.commands import (
    Again,
    CarryOn,
    Face,
    GoTo,
    LookAt,
    Mark,
    Perform,
    PointAt,
    Release,
    Sequence,
    Stop,
    Walk,
)
from pamor_core.errors import PamorError
from pamor_core.robot import body, kinematics
from pamor_core.robot.odometry import Odometry
from pamor_generator.settings import GeneratorSettings
from pamor_generator.steering.places import Place, Places
from pamor_offline.evaluation import places
from pamor_offline.simulation.stack import OfflineStack


@pytest.fixture
def stack():
    return OfflineStack(GeneratorSettings(seed=0))


def pose(stack):
    return stack.director.places.pose(stack.director.located(stack.now))


def right_hand_heights(qpos):
    return kinematics.keypoints(kinematics.link_frames(qpos))[:, body.KEYPOINT["right_hand"], 2]


def test_the_simulated_robot_goes_to_a_goal():
    row = places.gone_to(Affect(1, 1), seed=0)
    assert row["share_of_allowance"] < 1 and row["degrees_off"] < 8 and not row["failed"]


def test_it_walks_through_a_corner_without_stopping_and_returns_to_a_mark(stack):
    stack.tell(Sequence((GoTo(1.5, 0), Mark("The Corner"))))
    stack.run(8)
    stack.tell(Sequence((GoTo(3, 0), GoTo(3, 1.5))))
    actions = []
    while pose(stack).y < 1.0:
        stack.tick()
        actions.append(stack.director.action)
    assert "stand" not in actions
    assert stack.finish(GoTo(place="corner")).status == "done" and abs(pose(stack).place - 1.5) < 0.2
    stack.finish(Face(1.5, -3))
    assert math.remainder(pose(stack).yaw + math.pi / 2, math.tau) == pytest.approx(0, abs=0.12)


def test_localisation_corrects_a_walk_on_its_way(stack):
    director = stack.director
    director.places.localise(Odometry(10, 5, math.pi / 2), director.located(0))
    id = stack.tell(GoTo(10, 7)).id
    stack.run(2)
    director.places.localise(pose(stack)._replace(x=10.4), director.located(stack.now))
    stack.run(8)
    assert stack.results[id].status == "done" and abs(pose(stack).place - (10 + 7j)) < 0.12
    assert director.located(stack.now).y == pytest.approx(0.4, abs=0.15)


def test_frames_convert_both_ways():
    rng = np.random.default_rng(0)
    for _ in range(50):
        known, in_map, in_odom = Places(), *(Odometry(*rng.uniform(-9, 9, 3)) for _ in range(2))
        known.localise(in_map, in_odom)
        assert known.pose(in_odom)[:2] == pytest.approx(in_map[:2])
        back = known.in_odom(Place(in_map.x, in_map.y, yaw=in_map.yaw, frame="map"))
        assert (back.x, back.y, cmath.exp(1j * back.yaw)) == pytest.approx((*in_odom[:2], cmath.exp(1j * in_odom.yaw)))


@pytest.mark.parametrize(
    ("command", "options", "reason"),
    [
        (GoTo(place="moon"), {}, "No place is called 'moon'. The places are: start"),
        (GoTo(25, 0), {}, "0.05 to 20 m"),
        (GoTo(1, 0, frame="map"), {}, "no pose has come"),
        (GoTo(1, 0, frame="camera"), {}, "The frame must be"),
        (GoTo(1, 0), {"in_place": True}, "travel is switched off"),
        (Face(0, 1), {"in_place": True}, "travel is switched off"),
        (PointAt(-2, 0, z=1), {"in_place": True}, "may not step round"),
        (LookAt(0, 2, z=1), {"in_place": True}, "may not step round"),
    ],
)
def test_what_cannot_be_reached_is_refused_with_a_reason(stack, command, options, reason):
    with pytest.raises(PamorError, match=reason):
        stack.tell(command, **options)


def test_a_file_of_places_is_read_as_people_type_it(tmp_path):
    path = tmp_path / "places.yaml"
    path.write_text("Front_Door: {X: 3, y: '1.5', yaw: 1e0}\n\nposter: {x: 0, y: 2, z: 1.6, frame: map}\n")
    assert Places(str(path)).target(GoTo(place="the front door"), Odometry()) == Place(3, 1.5, yaw=1, frame="odom")
    for text, cause in [("a: {x: 1}", "`y`"), ("a: {x: .nan, y: 0}", "nan"), ("[1]", "must name"), ("a: 1", "'a'")]:
        path.write_text(text)
        with pytest.raises(PamorError, match=cause):
            Places(str(path))


def test_it_steps_round_to_point_behind_it(stack):
    assert stack.finish(PointAt(-2, 0.2, z=1.2)).status == "done"
    hands = kinematics.keypoints(kinematics.link_frames(stack.generated.qpos[-1:]))[0]
    assert min(hands[body.KEYPOINT[f"{side}_hand"], 0] for side in ("left", "right")) < -0.35


def test_a_gesture_goes_over_a_walk_and_leaves_it_running():
    session = Session()
    session.send("a", Walk(3)).run(1)
    assert session.send("b", Perform("wave", count=1)).run(12) == ["b accepted", "b done", "a done"]
    assert session.windows[-1].qpos[0, 0] == pytest.approx(3, abs=0.15)
    assert right_hand_heights(np.array([window.qpos[0] for window in session.windows])).max() > 1.1


def test_a_pose_is_held_through_a_walk_until_it_is_released(stack):
    stack.tell(Perform(recipe="go 0.8 right=raised | hold 1"))
    stack.run(1.3)
    stack.finish(Again(hold=True))
    stack.finish(Walk(1))
    stack.run(3)
    assert right_hand_heights(stack.generated.qpos[24:]).min() > 1.05
    stack.finish(Release())
    stack.run(1)
    assert right_hand_heights(stack.generated.qpos[-1:]) < 0.9


def test_a_stopped_walk_tells_its_progress_and_carries_on_to_its_goal():
    session = Session()
    session.send("a", Sequence((Walk(3), Perform("nod")))).run(3)
    session.send("s", Stop()).run(2)
    assert 0.15 < next(result.progress for result in session.results if result.status == "interrupted") < 0.6
    assert session.send("c", CarryOn()).run(12) == ["c accepted", "c done"] and "nod" in session.actions
    assert session.windows[-1].qpos[0, 0] == pytest.approx(3, abs=0.15)
