"""A running G1 stack as a test sees it: only through topics and processes."""

import time
from contextlib import contextmanager

import numpy as np
import psutil
from geometry_msgs.msg import Point
from std_msgs.msg import String

from live import wait_until
from pamor_core.robot import body
from pamor_core.ros import topics
from pamor_core.ros.loopback import loopback_environment

RATE = 50
DEFAULT_ROS = dict.fromkeys(loopback_environment())  # as an `env`, it removes the loopback profile
ON_THE_NETWORK = {**DEFAULT_ROS, "FASTDDS_BUILTIN_TRANSPORTS": "UDPv4"}  # shared memory would pass under a test's cable
WAVING, STILL = 0.5, 0.25  # rad/s at the busiest arm joint


class Robot:
    def __init__(self, probe):
        self.probe = probe
        self.states, self.actions = probe.listen(topics.TRACKER_STATE), probe.listen(topics.ACTION)
        self.joints, self.targets = probe.listen(topics.JOINT_STATES), probe.listen(topics.AFFECT_TARGET)
        self.diagnostics = probe.listen(topics.DIAGNOSTICS)

    @property
    def state(self):
        return self.states[-1].data if self.states else None

    @property
    def action(self):
        return self.actions[-1].data if self.actions else None

    @property
    def target(self):
        return (self.targets[-1].point.x, self.targets[-1].point.y) if self.targets else (np.nan, np.nan)

    def wait_for(self, state):
        wait_until(lambda: self.state == state, what=state)

    def reported(self, node, key):
        """Every value that a node has given for a key in its diagnostics."""
        name = f"{self.probe.node.get_namespace()}/{node}"
        statuses = [status for message in self.diagnostics for status in message.status if status.name == name]
        return [pair.value for status in statuses for pair in status.values if pair.key == key]

    def do(self, text, action=None):
        self._insist(topics.TEXT, String(data=text), lambda: self.action == (action or text))

    @contextmanager
    def repeating(self, text, rate):
        """As a node with a timer does, from a publisher of its own."""
        node = self.probe.node
        publisher = topics.TEXT.publisher(node)
        timer = node.create_timer(1 / rate, lambda: publisher.publish(String(data=text)))
        try:
            yield
        finally:
            timer.cancel()

    def feel(self, valence, arousal):
        expected = np.clip((valence, arousal), -1, 1)
        self._insist(topics.AFFECT, Point(x=valence, y=arousal), lambda: np.allclose(self.target, expected, atol=0.02))

    def _insist(self, topic, message, is_done):
        """A node that has just started may miss the first message."""

        def attempt():
            self.probe.publish(topic, message)
            time.sleep(0.25)
            return is_done()

        wait_until(attempt, what=f"the effect of {message}")

    def record(self, seconds):
        """The next `seconds` of joint angles, [T, 29]."""
        first = len(self.joints)
        last = first + round(seconds * RATE)
        wait_until(lambda: len(self.joints) >= last, what="joint states")
        assert tuple(self.joints[first].name) == body.JOINT_NAMES
        return np.array([message.position for message in self.joints[first:last]])

    def arm_speed(self, seconds=1.0):
        """The mean speed of the busiest arm joint."""
        return np.abs(np.diff(self.record(seconds)[:, body.ARMS], axis=0)).mean(axis=0).max() * RATE

    def wait_until_waving(self):
        wait_until(lambda: self.arm_speed() > WAVING, what="moving arms")

    def wait_until_still(self):
        wait_until(lambda: self.arm_speed() < STILL, what="still arms")


def child(launcher, name):
    """The launcher's child that has this node's name in its command line, or None."""
    for process in psutil.Process(launcher.pid).children():
        if is_alive(process) and f"__node:={name}" in process.cmdline():
            return process
    return None


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
