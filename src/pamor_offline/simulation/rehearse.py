"""Tries a clip on the simulated robot as the running stack would play it: from a stand, eased in and out."""

import numpy as np

from pamor_core.motion.clip import PlayableClip
from pamor_core.motion.limits import TOP_SPEED
from pamor_core.motion.motion import Motion
from pamor_core.robot.states import State
from pamor_generator.requests.director import WINDOW_PERIOD, Director
from pamor_generator.settings import GeneratorSettings
from pamor_offline.simulation.generate import load_priors
from pamor_offline.simulation.simulate import Run
from pamor_offline.simulation.simulated_robot import SimulatedRobot
from pamor_tracker.control.robot import CONTROL_RATE

_BEFORE, _AFTER = 0.3, 1.5  # s of standing; a robot that has lost its balance may take a while to fall


def rehearse(clip: PlayableClip) -> Run:
    """The run ends early, with an `alarm` that gives the cause, if the robot falls or the tracker gives up the clip."""
    settings = GeneratorSettings(seed=0, max_speed=TOP_SPEED)
    director, robot = Director(load_priors(), settings), SimulatedRobot(limits=settings)
    executed, resets, ends_at, has_begun = [robot.qpos], robot.resets, np.inf, False
    while robot.now < ends_at and not robot.fell and robot.resets == resets:
        if not has_begun and (has_begun := robot.now >= _BEFORE):
            director.play_clip(robot.now, clip)
        if has_begun and not director.is_gesturing:
            ends_at = min(ends_at, robot.now + _AFTER)
        robot.send(director.window(robot.now))
        for _ in range(round(WINDOW_PERIOD * CONTROL_RATE)):
            robot.step()
            executed.append(robot.qpos)
    return Run(Motion(np.array(executed), CONTROL_RATE), robot.fell, _alarm(robot))


def _alarm(robot: SimulatedRobot) -> str | None:
    if robot.twin.falls:
        return "The robot fell"
    if robot.controller.state is not State.TRACKING:
        return (robot.controller.warning or "The tracker gave the clip up").partition(". ")[0]
    return robot.refusals[0] if robot.refusals else robot.controller.given_up.reason or None
