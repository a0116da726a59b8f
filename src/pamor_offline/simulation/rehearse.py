"""Tries a clip on the simulated robot as the running stack would play it: from a stand, eased in and out."""

from pamor_core.commands.commands import Play
from pamor_core.commands.result import Status
from pamor_core.motion.clip import PlayableClip
from pamor_core.motion.limits import TOP_SPEED
from pamor_core.robot.states import State
from pamor_generator.settings import GeneratorSettings
from pamor_offline.simulation.simulate import Run
from pamor_offline.simulation.simulated_robot import SimulatedRobot
from pamor_offline.simulation.stack import OfflineStack

_BEFORE, _AFTER = 0.3, 1.2  # s of standing; a robot that has lost its balance may take a while to fall


def rehearse(clip: PlayableClip) -> Run:
    """The run ends early, with an `alarm` that gives the cause, if the robot falls or the tracker gives up the clip."""
    robot = SimulatedRobot()
    stack = OfflineStack(GeneratorSettings(seed=0, closed_loop=False, max_speed=TOP_SPEED), robot)
    stack.run(_BEFORE)
    result = stack.finish(Play(clip.qpos.tolist()))
    if result.status is Status.DONE:
        stack.run(_AFTER)
    return Run(stack.executed, robot.fell, _alarm(robot) or result.reason or None)


def _alarm(robot: SimulatedRobot) -> str | None:
    if robot.twin.falls:
        return "The robot fell"
    if robot.controller.state is not State.TRACKING:
        return (robot.controller.warning or "The tracker gave the clip up").partition(". ")[0]
    return robot.refusals[0] if robot.refusals else robot.controller.given_up.reason or None
