"""The pad, the console and a script against the real generator."""

import json
import re
import signal
from types import SimpleNamespace

import pytest
from sensor_msgs.msg import Joy
from std_msgs.msg import String
from websockets.sync.client import connect

from live import PATIENCE, Live, wait_until
from pamor_core.commands.result import Result, Status
from pamor_core.ros import topics
from stack import Robot

B, LB, UP = 1, 9, 11


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    """Its pad repeats whatever `press` last gave it."""
    with Live(tmp_path_factory.mktemp("teleop")) as live:
        live.node("pamor_generator.node")
        mux, console = live.node("pamor_teleop.mux.node"), live.node("pamor_teleop.console.node", console_port=0)
        probe = live.probe()
        robot, results, joy, held = Robot(probe), probe.listen(topics.RESULT), topics.JOY.publisher(probe.node), []
        echoes = probe.listen(topics.JOY)

        def press(*down, ahead=0.0):
            held[:] = [Joy(axes=[0.0, 0.0, 0.0, ahead, 0.0, 0.0], buttons=[int(each in down) for each in range(21)])]
            wait_until(lambda: echoes[-3:] == held * 3)

        def has_ended(status, reason):
            answers = (Result.from_json(message.data) for message in list(results))
            return any(answer.status is status and reason in answer.reason for answer in answers)

        probe.node.create_timer(0.03, lambda: held and joy.publish(held[0]))
        press()
        wait_until(lambda: "heard" in robot.reported("affect_mux", "pad"))
        wait_until(lambda: len(robot.reported("generator", "uptime")) > 2)  # a new generator may have missed a stop
        yield SimpleNamespace(**locals())


@pytest.fixture(autouse=True)
def at_rest(stack):
    stack.press()
    wait_until(lambda: stack.robot.action == "stand")
    stack.results.clear()


def test_a_pads_walk_lapses_when_the_mux_freezes(stack):
    stack.press(LB, UP)
    wait_until(lambda: stack.robot.action == "walk")
    seen = len(stack.robot.targets)
    wait_until(lambda: len(stack.robot.targets) > seen + 40)  # 2 s, which is longer than a lease
    assert stack.robot.action == "walk"
    stack.mux.send_signal(signal.SIGSTOP)
    try:
        wait_until(lambda: stack.has_ended(Status.INTERRUPTED, "silent") and stack.robot.action == "stand")
    finally:
        stack.mux.send_signal(signal.SIGCONT)
    seen = len(stack.robot.reported("affect_mux", "pad"))
    wait_until(lambda: "heard" in stack.robot.reported("affect_mux", "pad")[seen + 1 :])


def test_after_a_stop_the_stick_drives_only_behind_a_new_press_of_the_deadman(stack):
    robot = stack.robot
    stack.press(LB, ahead=0.8)
    wait_until(lambda: robot.action == "walk")
    stack.probe.publish(topics.TEXT, String(data="stop"))
    wait_until(lambda: robot.action == "stand")
    seen = len(robot.targets)
    wait_until(lambda: len(robot.targets) > seen + 10 and robot.reported("generator", "travel")[-1] == "locked")
    assert robot.action == "stand"
    stack.press(ahead=0.8)
    stack.press(LB, ahead=0.8)
    wait_until(lambda: robot.action == "walk")


def test_a_pages_walk_lapses_with_the_page_though_another_page_lives(stack):
    address = wait_until(lambda: re.search(r"Console: http(\S+)\n", stack.console.output))[1]
    with connect(f"ws{address}socket", proxy=None) as socket:

        def beat(page):
            socket.send(json.dumps(["heartbeat", page]))

        socket.send('["look"]')
        seen = json.loads(socket.recv(PATIENCE))["clock"]
        socket.send(json.dumps({"seen": seen, "page": "one", "command": ["perform", "walk backward", False]}))
        count = len(stack.robot.targets)
        wait_until(lambda: beat("one") or len(stack.robot.targets) > count + 40)
        assert stack.robot.action == "walk backward"
        wait_until(lambda: beat("another") or stack.has_ended(Status.INTERRUPTED, "silent"))


@pytest.mark.parametrize(("stop", "action"), [("stay put", "clap"), (B, "dance")])
def test_every_stop_ends_a_script_but_its_own(stack, live, tmp_path, stop, action):
    steps = f"- {{text: stop, seconds: 0.2}}\n- {{text: {action}, seconds: 15}}\n- {{text: walk, seconds: 1}}"
    (tmp_path / "script.yaml").write_text(steps)
    player = live.pamor("play", tmp_path / "script.yaml")
    wait_until(lambda: stack.robot.action == action)
    if stop == B:
        stack.press(B)
    else:
        stack.probe.publish(topics.TEXT, String(data=stop))
    assert player.wait(PATIENCE) != 0
    assert "ends early" in player.output
