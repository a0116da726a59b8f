"""A physical mark for each action: what the body must be seen to do. Lengths in m, angles in rad, rates a second."""

from collections.abc import Callable

import numpy as np

from pamor_core import body, kinematics
from pamor_core.arrays import Array
from pamor_core.body import KEYPOINT
from pamor_core.rotations import to_euler, turn
from pamor_core.window import FPS

FORWARD, LEFT, UP = range(3)
FOOT_DOWN = 0.02  # m under a foot that still counts as on the floor


class Traits:
    """Measurements of qpos [T, 36] at 20 Hz. Points go by the pelvis and its heading; pairs are left, right."""

    def __init__(self, qpos: Array) -> None:
        frames = kinematics.link_frames(qpos)
        yaw = np.unwrap(to_euler(qpos[:, body.QUATERNION])[:, 2])
        points = kinematics.keypoints(frames) - qpos[:, None, body.POSITION]
        points[..., :2] = turn(points[..., :2], -yaw[:, None])

        def pair(name: str) -> Array:
            return points[:, [KEYPOINT[f"left_{name}"], KEYPOINT[f"right_{name}"]]]

        self.points, self.joints = points, qpos[:, body.ANGLES]
        self.head, self.hands, self.shoulders, self.ankles = (
            points[:, KEYPOINT["head"]],
            pair("hand"),
            pair("shoulder"),
            pair("ankle"),
        )
        self.forward, self.sideways = turn(np.diff(qpos[:, :2], axis=0), -yaw[:-1]).mean(axis=0) * FPS
        self.speed = float(np.hypot(self.forward, self.sideways))
        self.turning = (yaw[-1] - yaw[0]) * FPS / (len(yaw) - 1)
        self.soles = kinematics.soles(frames)
        self.lifts = self.soles[..., UP].reshape(-1, 2, 2).min(axis=2)
        self.feet_down = bool(self.lifts.max() < FOOT_DOWN)
        self.dip = np.ptp(qpos[:, UP])
        self.stoop, self.side_bend = (
            np.ptp(np.arctan2(self.head[:, axis], self.head[:, UP])) for axis in (FORWARD, LEFT)
        )
        self.arms = self.hands - self.shoulders
        self.swing = np.ptp(self.hands, axis=0)
        self.raised = self.arms[..., UP].mean(axis=0) > -0.03
        self.hanging = self.arms[..., UP].max(axis=0) < -0.15
        self.hand_gap = np.linalg.norm(self.hands[:, 0] - self.hands[:, 1], axis=1)
        self.step_length = np.ptp(self.ankles[:, 0, FORWARD] - self.ankles[:, 1, FORWARD])

    def joint(self, name: str) -> Array:
        return self.joints[:, [body.INDEX[f"left_{name}"], body.INDEX[f"right_{name}"]]]


def hertz(signal: Array) -> float:
    """The strongest frequency in a signal at 20 Hz."""
    spectrum = np.abs(np.fft.rfft(signal - signal.mean(), 8 * len(signal)))
    return float(spectrum.argmax() * FPS / (8 * len(signal)))


def wave_hertz(t: Traits) -> float:
    return hertz(t.hands[:, t.arms[..., UP].mean(axis=0).argmax(), LEFT])


def _one_arm(t: Traits, doing: Array) -> bool:
    return bool((doing & t.hanging[::-1]).any())


def _steps(t: Traits) -> bool:
    return bool(t.lifts.max(axis=0).min() > 0.015)


def _pointing(t: Traits) -> Array:
    straight_out = (t.arms[..., FORWARD] > 0.33) & (np.abs(t.arms[..., UP]) < 0.25)
    pointing: Array = straight_out.mean(axis=0) > 0.3
    return pointing


MARKS: dict[str, Callable[[Traits], object]] = {
    "stand": lambda t: t.feet_down and t.hanging.all() and t.swing.max() < 0.3 and t.stoop < 0.15 and t.dip < 0.05,
    "walk": lambda t: t.forward > 0.2 and t.step_length > 0.25 and _steps(t) and t.joint("elbow").mean() > 0.5,
    "walk backward": lambda t: t.forward < -0.12 and t.step_length > 0.15 and _steps(t),
    "sidestep left": lambda t: t.sideways > max(0.08, 2 * abs(t.forward)) and _steps(t),
    "sidestep right": lambda t: -t.sideways > max(0.08, 2 * abs(t.forward)) and _steps(t),
    "turn left": lambda t: t.turning > 0.25 and t.speed < 0.15 and _steps(t),
    "turn right": lambda t: t.turning < -0.25 and t.speed < 0.15 and _steps(t),
    "jog": lambda t: t.forward > 0.5 and hertz(t.ankles[:, 0, FORWARD]) > 1.05 and t.joint("elbow").mean() < 0.5,
    "march": lambda t: t.lifts.max(axis=0).min() > 0.07 and t.speed < 0.2 and abs(t.turning) < 0.15,
    "wave": lambda t: _one_arm(t, t.raised & (t.swing[:, LEFT] > 0.08)) and wave_hertz(t) >= 0.4,
    "wave both arms": lambda t: (
        t.raised.all() and (t.swing[:, LEFT] > np.maximum(0.08, t.swing[:, UP] / 2)).all() and t.side_bend < 0.3
    ),
    "clap": lambda t: t.hand_gap.min() < 0.14 and np.ptp(t.hand_gap) > 0.08 and hertz(t.hand_gap) > 0.6,
    "bow": lambda t: t.stoop > 0.4 and t.dip < 0.1 and t.feet_down,
    "squat": lambda t: t.dip > 0.12 and t.feet_down,
    "punch": lambda t: (
        (t.swing[:, FORWARD] > 0.15).all()
        and (t.arms[..., UP].min() > -0.25)
        and np.corrcoef(*t.hands[..., FORWARD].T)[0, 1] < -0.3
    ),
    "kick": lambda t: ((t.ankles[..., FORWARD] > 0.25) & (t.lifts > 0.1)).any() and t.speed < 0.2,
    "dance": lambda t: (t.swing.max(axis=1) > 0.3).all() and t.dip > 0.012 and t.speed < 0.1,
    "cheer": lambda t: (
        (t.hands[..., UP].min(axis=1) > t.head[:, UP] + 0.03).any()
        and (t.swing[:, UP] > 0.08).all()
        and t.side_bend < 0.2
    ),
    "shrug": lambda t: (
        (t.swing[:, UP] > 0.1).all()
        and (t.joint("wrist_roll") * [-1, 1]).min(axis=1).max() > 0.6
        and t.hand_gap.max() > 0.55
        and t.stoop < 0.2
    ),
    "shake hands": lambda t: (
        _one_arm(t, (t.arms[..., FORWARD].min(axis=0) > 0.17) & (t.swing[:, UP] > 0.04) & ~t.raised)
        and hertz(t.hands[:, 1, UP]) > 0.7
    ),
    "point": lambda t: _one_arm(t, _pointing(t)),
    "talk with gestures": lambda t: (
        t.feet_down
        and (t.arms[..., FORWARD].mean(axis=0) > 0.08).all()
        and (t.swing.max(axis=1) > 0.12).all()
        and not t.raised.any()
        and t.dip < 0.04
    ),
    "stretch": lambda t: (t.hands[..., UP].mean(axis=0) > t.head[:, UP].mean()).all() and t.side_bend > 0.3,
    "salute": lambda t: _one_arm(t, (np.linalg.norm(t.hands - t.head[:, None], axis=2) < 0.22).mean(axis=0) > 0.25),
}
