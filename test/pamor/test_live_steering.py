"""Steering a running stack, and Unitree's own walk through a server of Unitree's SDK."""

import json
import math
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from geometry_msgs.msg import Point, PointStamped, Pose, PoseStamped, PoseWithCovarianceStamped, Twist, Vector3
from sensor_msgs.msg import Joy
from std_msgs.msg import Header, String

from live import wait_until
from pamor_core.executive.stop_latch import PAUSE
from pamor_core.robot import body
from pamor_core.robot.odometry import Velocity
from pamor_core.ros import topics
from pamor_tracker.unitree import dds
from pamor_tracker.unitree.loco import LocoClient
from stack import Robot

SDK_ROBOT = Path(__file__).parents[1] / "pamor_tracker/ros/sdk_robot.py"
DEADMAN = [int(button == 9) for button in range(15)]


@contextmanager
def streaming(probe, topic, message):
    publisher = topic.publisher(probe.node)
    timer = probe.node.create_timer(0.05, lambda: publisher.publish(message))
    try:
        yield
    finally:
        timer.cancel()


def test_cmd_vel_the_pad_and_point_at_steer_the_stack_and_a_stop_wins(live):
    live.pamor("launch", "sim", "console:=false", "voice:=false")
    robot = Robot(probe := live.probe())
    odometry, poses, results = (probe.listen(topic) for topic in (topics.ODOM, topics.SIM_POSE, topics.RESULT))
    robot.wait_for("tracking")
    robot.do("wave")
    time.sleep(PAUSE)  # a generator that has just started trusts no stream

    def is_refused(cause):
        return any(cause in json.loads(result.data)["reason"] for result in results)

    with streaming(probe, topics.CMD_VEL, Twist(linear=Vector3(x=0.4))):
        wait_until(lambda: odometry[-1].pose.pose.position.x > 0.6, what="a walk")
        probe.publish(topics.TEXT, String(data="stop"))
        wait_until(lambda: is_refused("is locked"))
    robot.record(PAUSE + 0.3)  # as Nav2 pauses in a recovery
    with streaming(probe, topics.CMD_VEL, Twist(linear=Vector3(x=0.4))):
        robot.record(0.5)
        assert robot.action == "stand"
        assert probe.call("resume").success
        wait_until(lambda: robot.action == "walk")
        probe.publish(topics.TEXT, String(data="stop"))
    robot.record(1.5)
    place, true = odometry[-1].pose.pose.position, poses[-1].pose.position
    assert math.dist((place.x, place.y), (true.x, true.y)) < 0.15
    assert (odometry[-1].header.frame_id, odometry[-1].child_frame_id) == ("odom", "base_link")

    point = Point(x=2.0, y=1.0, z=1.2)
    probe.publish(topics.POINT_AT, PointStamped(header=Header(frame_id="map"), point=point))
    wait_until(lambda: is_refused("no pose has come on localization"))
    with streaming(probe, topics.POINT_AT, PointStamped(header=Header(frame_id="base_link"), point=point)):
        wait_until(lambda: robot.record(0.1)[-1, body.INDEX["left_shoulder_pitch"]] < -1.2, what="a raised arm")

    located, in_map = probe.listen(topics.POSE), PoseWithCovarianceStamped(header=Header(frame_id="map"))
    in_map.pose.pose.position.x = 10.0
    probe.publish(topics.LOCALIZATION, in_map)
    wait_until(lambda: located and located[-1].header.frame_id == "map")
    goal = PoseStamped(header=Header(frame_id="map"), pose=Pose(position=Point(x=10.8, y=0.3)))
    probe.publish(topics.GOAL_POSE, goal)
    wait_until(
        lambda: any(json.loads(each.data)["understood"].startswith("go to") and "done" in each.data for each in results)
    )
    assert (located[-1].pose.position.x, located[-1].pose.position.y) == pytest.approx((10.8, 0.3), abs=0.15)

    with streaming(probe, topics.JOY, Joy(axes=[0.0] * 6, buttons=[0] * len(DEADMAN))):
        robot.record(0.3)  # only a new press of the deadman lifts the stop's lock
    with streaming(probe, topics.JOY, Joy(axes=[0.0, 0.0, -1.0, 0.0, 0.0, 0.0], buttons=DEADMAN)):
        wait_until(lambda: robot.action == "turn right")
    wait_until(lambda: robot.action == "stand")
    assert robot.state == "tracking"


def test_a_server_of_unitrees_sdk_is_told_to_walk_and_then_to_stop(live):
    answers, walks = live.folder / "fsm.json", live.folder / "fsm.walks"
    answers.write_text("[501, 0]")
    live.start(sys.executable, SDK_ROBOT, "loco", 43, answers)
    client = LocoClient(dds.Bus(43, "lo"))

    def told(velocity):
        client.walk(time.monotonic(), velocity)
        return walks.exists() and json.loads(walks.read_text())

    wait_until(lambda: client.poll(time.monotonic()))
    assert not told(Velocity())
    asked = wait_until(lambda: told(Velocity(0.4, -0.1, 0.2)))
    assert asked["ours"] == asked["sdk"] == {"velocity": pytest.approx([0.4, -0.1, 0.2]), "duration": 0.5}
    wait_until(lambda: told(Velocity())["ours"]["velocity"] == [0, 0, 0])
    client.poll(time.monotonic())
    assert client.refusal == 0
