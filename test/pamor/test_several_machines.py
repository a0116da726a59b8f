import subprocess
import sys
import time
from contextlib import closing

import psutil
import pytest
from geometry_msgs.msg import Point

from cable import Cable
from live import wait_until
from networks import Host
from pamor.bench.stack import HARDWARE_TIMEOUTS
from pamor_core.ros import topics
from stack import ON_THE_NETWORK, STILL, WAVING, Robot, child, is_alive

CLOCK_OFFSET = 400  # s
# Repeats "clap" until its input closes, and then says "stop" once.
VISITOR = """
import select, sys, time, rclpy
from std_msgs.msg import String
rclpy.init()
node = rclpy.create_node("visitor")
text = node.create_publisher(String, "/pamor/text", 10)
while text.get_subscription_count() < 2:
    time.sleep(0.05)
print("matched")
while not select.select([sys.stdin], [], [], 0.2)[0]:
    text.publish(String(data="clap"))
text.publish(String(data="stop"))
time.sleep(0.05)
print("sent")
time.sleep(600)
"""


def test_generator_and_tracker_on_two_hosts_with_a_bad_link_and_different_clocks(live):
    onboard, desk = live.enter_context(closing(Host())), live.enter_context(closing(Host()))
    cable = live.enter_context(closing(Cable(onboard, desk, loss=0.05, jitter=0.02)))
    # The reverse of the launcher's order: the generator long before the robot.
    with desk.entered():
        faketime = ["faketime", "-m", "--exclude-monotonic", "-f", f"+{CLOCK_OFFSET}"]
        environment = {**ON_THE_NETWORK, "FAKETIME_FORCE_MONOTONIC_FIX": "0"}  # that "fix" starves Python's threads
        live.start(*faketime, sys.executable, "-m", "pamor_generator.node", env=environment)
        operator = Robot(live.probe())
    wait_until(lambda: operator.action == "stand", what="the generator")
    with onboard.entered():
        live.node(
            "pamor_tracker.ros.node", env=ON_THE_NETWORK, hardware=False, interface="lo", dds_domain=1, auto_engage=True
        )
        live.node("pamor_tracker.sim.node", dds_domain=1)
        robot = Robot(live.probe())
    windows = operator.probe.listen(topics.WINDOW)
    robot.wait_for("tracking")

    def waves_when_told():
        """A command that comes before the tracker has joined the stream is rightly dropped."""
        operator.do("wave")
        return robot.arm_speed() > WAVING

    wait_until(waves_when_told)
    assert windows[-1].header.stamp.sec - robot.joints[-1].header.stamp.sec == pytest.approx(CLOCK_OFFSET, abs=5)
    assert min(robot.arm_speed() for _ in range(4)) > WAVING
    assert 0.01 < cable.lost / (cable.lost + cable.carried) < 0.1

    # A stop that is sent once, and certainly lost, still arrives.
    with onboard.entered():
        visitor = live.start(sys.executable, "-c", VISITOR, env=ON_THE_NETWORK, stdin=subprocess.PIPE)
    wait_until(lambda: "matched" in visitor.output and operator.action == "clap", what="the visitor's prompt")
    cable.is_cut = True
    visitor.stdin.close()
    wait_until(lambda: "sent" in visitor.output)
    cable.is_cut = False
    wait_until(lambda: "stop" in operator.reported("generator", "prompt"), what="the stop")
    operator.do("keep waving", "wave")
    robot.wait_until_waving()

    cable.is_cut = True
    robot.wait_until_still()
    assert robot.arm_speed(2) < STILL
    cable.is_cut = False
    wait_until(lambda: operator.action == "stand", what="generator and tracker to meet at a stand")
    assert robot.arm_speed() < STILL
    wait_until(waves_when_told)
    assert robot.state == "tracking" and set(robot.reported("g1_sim", "fell")) == {"False"}


def test_two_robots_follow_one_affect_source_and_fail_apart(private_network, live, tmp_path):
    timeouts = [f"{name}:={value}" for name, value in HARDWARE_TIMEOUTS.items()]
    common = ("affect_source:=/mood", "console:=false", "voice:=false", f"recordings:={tmp_path}", *timeouts)
    launchers = [live.pamor("launch", "sim", f"namespace:={name}", *common) for name in "ab"]
    left, right = Robot(live.probe("/a")), Robot(live.probe("/b"))
    for robot in (left, right):
        robot.wait_for("tracking")
    source = live.probe("/mood")

    def both_follow():
        source.publish(topics.AFFECT, Point(x=0.6, y=0.7), subscribers=2)
        time.sleep(0.25)
        return left.target == pytest.approx((0.6, 0.7), abs=0.02) == right.target

    wait_until(both_follow)
    left.do("wave")
    left.wait_until_waving()
    assert right.action == "stand" and right.arm_speed() < WAVING

    tracker = child(launchers[1], "tracker")
    (watchdog,) = tracker.children()
    others = psutil.Process(launchers[1].pid).children()
    tracker.kill()
    wait_until(lambda: "True" in right.reported("g1_sim", "fell"), what="the watchdog to let the robot sink")
    assert launchers[1].wait(60) == 2 and "tracker was killed by signal 9" in launchers[1].output
    assert not any(map(is_alive, [watchdog, *others]))
    assert left.state == "tracking" and left.arm_speed() > WAVING
