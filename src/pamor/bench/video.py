"""Converting a video and mirroring one. The performer is a rendered G1, so the truth is known."""

import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from pamor.bench.figures import Figure
from pamor.bench.stack import CommandClock, bench_stack
from pamor.client.mirror import Mirror
from pamor_core.arrays import Array
from pamor_core.motion.motion import Motion
from pamor_core.robot import body
from pamor_core.robot.kinematics import STANDING
from pamor_core.ros import topics
from pamor_generator.plan.channels import HANDS, read_channels
from pamor_offline.formats.load import load
from pamor_offline.render.g1 import render
from pamor_offline.video.live import LiveFootage

AZIMUTH = 35.0  # degrees; straight on, the model cannot tell the faceless robot's front from its back
_PERIOD = 2.0  # s of one lift of the arm
_LAGS = np.arange(0, 1.0, 0.01)  # s


def lifting(seconds: float, fps: float) -> Motion:
    """The right hand rises to the side of the head and comes down, again and again."""
    lift = 0.5 - 0.5 * np.cos(2 * np.pi * np.arange(round(seconds * fps)) / fps / _PERIOD)
    qpos = np.tile(STANDING, (len(lift), 1))
    for joint, change in {"shoulder_pitch": -0.9, "shoulder_roll": -0.6, "shoulder_yaw": -0.4, "elbow": -1.2}.items():
        qpos[:, body.ANGLES.start + body.INDEX[f"right_{joint}"]] += change * lift
    return Motion(qpos, fps)


def video_figures(seconds: float) -> list[Figure]:
    motion = lifting(seconds, 30)
    with TemporaryDirectory() as folder:
        path = Path(folder, "lifting.mp4")
        render(motion, path, (1280, 720), AZIMUTH)
        began = time.perf_counter()
        load(path)
        pace = Figure("video_conversion", seconds / (time.perf_counter() - began), "x real time", at_least=1)
        return [pace, *_mirror_figures(path, motion)]


def _mirror_figures(path: Path, motion: Motion) -> list[Figure]:
    """The lag is the shift at which the height of the robot's hand best matches the performer's."""
    times, poses = list[float](), list[Array]()

    def on_joints(message: Any) -> None:
        times.append(message.header.stamp.sec + 1e-9 * message.header.stamp.nanosec)
        poses.append(np.r_[STANDING[: body.ANGLES.start], message.position])

    with bench_stack() as simulation:
        client = simulation.client
        mirror, footage = Mirror(client, lambda _: None, reflects=False, sends_affect=False), LiveFootage(path)
        topics.JOINT_STATES.subscribe(client.node, on_joints)
        client.spin(2.0)
        clock, began = CommandClock(simulation), time.time()
        with footage:
            mirror.run(footage, lambda: True)
        longest_gap = max(clock.periods())
    compared = np.arange(round(_PERIOD * motion.fps), len(motion.qpos) - round(_LAGS[-1] * motion.fps))
    shown, done = (read_channels(qpos)[:, HANDS[1]][:, 2] for qpos in (motion.qpos[compared], np.array(poses)))
    likeness = [np.corrcoef(shown, np.interp(began + compared / motion.fps + lag, times, done))[0, 1] for lag in _LAGS]
    lag = 1e3 * _LAGS[np.argmax(likeness)].item()
    return [
        Figure("person_to_robot", lag, "ms", at_most=300, details={"correlation": float(max(likeness))}),
        Figure("mirror_command_gap", longest_gap, "ms"),
    ]
