"""The launcher with stand-ins for nodes: what it restarts, and what becomes of their output."""

import os
import pty
import re
import select
import subprocess
import sys
import termios

import pytest

from live import wait_until
from pamor.launcher.claims import Claims
from pamor.launcher.plan import LaunchPlan, make_plan
from pamor.launcher.supervisor import Supervisor
from pamor.launcher.table import REACHY, SIM, TRACKER, TWIN, Node
from pamor_core.errors import PamorError
from stack import Robot

NODE = Node("stand_in", "stand_in", "")
ROS_NODE = """
import os, sys
from pamor_core.errors import PamorError
from pamor_core.ros.node import PamorNode, run_node

def fail():
    {failure}

def build():
    node = PamorNode("stand_in")
    {when}
    return node

run_node(build)
"""


@pytest.fixture
def stand_in(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return (tmp_path / "stand_in.py").write_text


@pytest.mark.parametrize("failure", ["raise PamorError('NaN')", "os._exit(2)", "os._exit(0)"])
def test_a_node_that_dies_while_running_is_restarted_whatever_its_status(stand_in, failure):
    stand_in(ROS_NODE.format(failure=failure, when="node.create_timer(0.01, fail)"))
    with Supervisor(LaunchPlan(REACHY, "/pamor", {NODE: {}}), subprocess.DEVNULL) as supervisor:
        first = supervisor.pid(NODE)
        wait_until(lambda: supervisor.poll() or supervisor.pid(NODE) != first)


def test_a_node_that_refuses_to_start_ends_the_launch(stand_in):
    stand_in(ROS_NODE.format(failure="raise PamorError('No model')", when="fail()"))
    supervisor = Supervisor(LaunchPlan(REACHY, "/pamor", {NODE: {}}), subprocess.DEVNULL)
    with supervisor, pytest.raises(PamorError, match="refused to start"):
        wait_until(supervisor.poll)


def test_a_stopped_terminal_stalls_neither_a_node_nor_its_restart(stand_in, tmp_path):
    stand_in(
        "import sys\n"
        "for number in range(5000): print(number, 'x' * 80); print(number, 'y' * 80, file=sys.stderr)\n"
        "open('runs', 'a').write('.')"
    )
    launcher = (
        "import pathlib, time; from pamor.launcher.supervisor import *; from pamor.launcher.table import REACHY\n"
        "with Supervisor(LaunchPlan(REACHY, '/pamor', {Node('stand_in', 'stand_in', ''): {}})) as stack:\n"
        "    while pathlib.Path('runs').read_text() != '..': stack.poll(); time.sleep(0.05)"
    )
    (tmp_path / "runs").touch()
    screen, terminal = pty.openpty()
    termios.tcflow(terminal, termios.TCOOFF)  # what Ctrl-S does
    shown = bytearray()

    def has_shown_the_loss():
        while select.select([screen], [], [], 0.1)[0]:
            shown.extend(os.read(screen, 65536))
        return len(re.findall(rb"\d+ lines were dropped", shown)) == 2

    try:
        assert (
            subprocess.run([sys.executable, "-c", launcher], stdout=terminal, stderr=terminal, timeout=60).returncode
            == 0
        )
        termios.tcflow(terminal, termios.TCOON)
        wait_until(has_shown_the_loss)
        assert b"1999 xxx" in shown and b"1999 yyy" in shown
    finally:
        os.close(screen)
        os.close(terminal)


def test_without_the_twin_the_other_simulators_domain_must_be_named():
    with pytest.raises(PamorError, match="needs dds_domain"):
        Claims(make_plan(SIM, {"twin": "false"}))
    with Claims(plan := make_plan(SIM, {"twin": "false", "dds_domain": "1"})):
        assert TWIN not in plan.nodes and plan.nodes[TRACKER]["dds_domain"] == 1


def test_the_demo_does_not_fail_for_a_fall_that_the_operator_asked_for(live, tmp_path):
    demo = live.pamor("demo", "console:=false", "mux:=false", "voice:=false", f"recordings:={tmp_path}")
    robot = Robot(live.probe())
    wait_until(lambda: "The robot is tracking" in demo.output)
    assert robot.probe.call("tracker/damp").success
    wait_until(lambda: robot.reported("g1_sim", "fell").count("True") > 1)
    demo.terminate()
    assert demo.wait(60) == 0 and "failed" not in demo.output
