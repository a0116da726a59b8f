"""Plays a script once on a running stack. Importing this needs ROS."""

import sys
import time

from pamor.client.connection import ConnectedRobot
from pamor_core.commands.request import Request
from pamor_core.commands.result import Status
from pamor_core.errors import PamorError
from pamor_core.robot.states import State
from pamor_teleop.script import Script, Step


def play(robot: ConnectedRobot, script: Script) -> None:
    """Anyone's stop ends the script, so that no later step moves the robot again. It is left standing."""
    link, stops, goal = robot.link, robot.link.stops, None
    if first := script.mood(script.steps[0]):
        link.feel(first)  # until the mux confirms it, since a message can be lost just after connecting
    began = time.monotonic()

    def interruption() -> str:
        if robot.state not in ("", State.TRACKING):
            return f"the tracker is {robot.state}, not tracking"
        return "the robot was told to stop" if link.stops > stops else ""

    def wait_until(at: float) -> None:
        if link.client.wait(interruption, began + at - time.monotonic()):
            raise PamorError(f"The script ends early: {interruption()}")

    try:
        for step in script.steps:
            wait_until(step.at)
            print(_described(step), flush=True)
            if mood := script.mood(step):
                link.client.feel(mood)
            if command := script.command(step):
                sent = robot.send(Request(command), wait=False)
                if sent.status is Status.REFUSED:
                    print(sent, file=sys.stderr, flush=True)
                else:
                    goal = sent
        wait_until(script.seconds)
    finally:
        if goal:
            goal.cancel()


def _described(step: Step) -> str:
    affect = f"valence {step.affect.valence:+.2f}, arousal {step.affect.arousal:+.2f}" if step.affect else ""
    return f"{step.at:6.1f} s  {step.text or '':16}{affect}".rstrip()
