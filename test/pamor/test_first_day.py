"""The g1 stack with its default parameters, against the twin on a rope."""

import subprocess
import sys
from contextlib import closing

from std_msgs.msg import String

from cable import Cable
from live import wait_until
from networks import Host
from pamor_core.io.files import LAUNCH
from pamor_core.ros import topics
from stack import ON_THE_NETWORK, Robot

# Lists the namespaces that another computer finds, once its input closes.
COLLEAGUE = """
import sys, rclpy
rclpy.init()
node = rclpy.create_node("colleague")
sys.stdin.read()
print(sorted({namespace for _, namespace in node.get_node_names_and_namespaces()}))
"""


def test_the_robot_is_gentle_heard_on_this_computer_alone_and_deaf_to_the_wall_clock(live):
    onboard, desk = live.enter_context(closing(Host())), live.enter_context(closing(Host()))
    live.enter_context(closing(Cable(onboard, desk, loss=0.0, jitter=0.0)))
    (clock := live.folder / "clock").write_text("+0")
    stepping_clock = {
        "LD_PRELOAD": subprocess.check_output(["faketime", "-m", "now", "printenv", "LD_PRELOAD"], text=True).strip(),
        "FAKETIME_TIMESTAMP_FILE": str(clock),
        "FAKETIME_CACHE_DURATION": "1",
        "FAKETIME_DONT_FAKE_MONOTONIC": "1",
        "FAKETIME_FORCE_MONOTONIC_FIX": "0",
    }
    link = "interface:=lo", "dds_domain:=1", "require_remote:=false", "voice:=false", f"recordings:={live.folder}"
    with desk.entered():
        colleague = live.start(sys.executable, "-c", COLLEAGUE, env=ON_THE_NETWORK, stdin=subprocess.PIPE)
    with onboard.entered():
        # libfaketime breaks `time.sleep`, so only the nodes that run on timers get the stepping clock.
        live.pamor("launch", "g1", *link, "generator:=false", "mux:=false", env=ON_THE_NETWORK)
        gentle = "--ros-args", "--params-file", LAUNCH / "g1.yaml"
        live.start(sys.executable, "-m", "pamor_generator.node", *gentle, env=stepping_clock)
        live.node("pamor_teleop.mux.node", env=stepping_clock)
        opened = "namespace:=opened", "network:=open", "reachy:=false", "voice:=false"
        live.pamor("launch", "reachy", *opened, env=ON_THE_NETWORK)
        live.node("pamor_tracker.sim.node", dds_domain=1, rope_length=1.3)
        robot = Robot(live.probe())
    results, windows = robot.probe.listen(topics.RESULT), robot.probe.listen(topics.WINDOW)
    for request, state in (("stand", "ready"), ("engage", "tracking")):
        wait_until(lambda request=request: robot.probe.call(f"tracker/{request}").success, what=request)
        robot.wait_for(state)
    colleague.stdin.close()
    assert colleague.wait(60) == 0 and "['/', '/opened']" in colleague.output

    robot.do("wave")
    robot.probe.publish(topics.TEXT, String(data="punch"))
    wait_until(lambda: any("allowed_actions" in result.data for result in results), what="the refusal")
    robot.wait_until_waving()

    before = robot.targets[-1].header.stamp.sec
    clock.write_text("-20")
    wait_until(lambda: robot.targets[-1].header.stamp.sec < before - 10, what="the step")
    counts = len(windows), len(robot.targets)
    robot.record(2.0)
    assert len(windows) > counts[0] + 15 and len(robot.targets) > counts[1] + 30
    assert (robot.state, robot.action) == ("tracking", "wave")
    robot.do("stop", "stand")
    robot.do("clap")
