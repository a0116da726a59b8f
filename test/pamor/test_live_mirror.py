"""`pamor mirror` beside a running stack, from a terminal and from a pad."""

import os
import pty
import signal
import time
from contextlib import contextmanager

import numpy as np
from sensor_msgs.msg import Joy

import pamor
from filmed import hands, lifting_robot, write_video
from live import wait_until
from pamor_core.robot import body
from pamor_core.ros import topics
from stack import Robot

DEADMAN = Joy(axes=[0.0] * 6, buttons=[int(button == 9) for button in range(15)])


@contextmanager
def repeating(probe, action):
    timer = probe.node.create_timer(0.04, action)
    try:
        yield
    finally:
        timer.cancel()


def test_the_robot_follows_only_while_a_key_or_the_deadman_is_held(live, tmp_path):
    live.pamor("launch", "sim", "console:=false", "voice:=false")
    video = write_video(tmp_path / "raised.mp4", [lifting_robot()[1][5]] * 600, np.arange(600) / 6)
    robot = Robot(probe := live.probe())
    pad, moods = topics.JOY.publisher(probe.node), probe.listen(topics.AFFECT)
    robot.wait_for("tracking")
    keyboard, terminal = pty.openpty()
    mirror = live.pamor("mirror", video, "--affect", "-o", tmp_path / "done.npz", stdin=terminal)

    def is_raised():
        return robot.record(0.1)[-1, body.INDEX["right_elbow"]] < 0.45

    wait_until(lambda: "Hold the space bar" in mirror.output, what="the person")
    os.write(keyboard, b" ")
    time.sleep(1.0)
    assert not is_raised()
    for hold in (lambda: os.write(keyboard, b" "), lambda: pad.publish(DEADMAN)):
        with repeating(probe, hold):
            wait_until(lambda: is_raised() and moods, what="a raised arm, and the person's affect")
        wait_until(lambda: not is_raised(), what="a stand")
    mirror.send_signal(signal.SIGINT)
    assert mirror.wait(20) == 0, mirror.output
    assert hands(pamor.load(tmp_path / "done.npz").qpos)[:, 1, 2].max() > 0.1
    for end in (keyboard, terminal):
        os.close(end)
