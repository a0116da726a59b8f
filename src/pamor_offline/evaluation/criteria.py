"""A physical mark for each action: what the body must be seen to do. Lengths in m, angles in rad, rates a second."""

from collections.abc import Callable

import numpy as np

from pamor_core.arrays import Array
from pamor_core.motion.window import FPS
from pamor_core.robot import body, kinematics
from pamor_core.robot.body import KEYPOINT
from pamor_core.robot.rotations import to_euler, turn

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
    return t.feet_down and bool((doing & t.hanging[::-1]).any())


def _steps(t: Traits) -> bool:
    return bool(t.lifts.max(axis=0).min() > 0.015)


def _kick(t: Traits) -> bool:
    return bool(((t.ankles[..., FORWARD] > 0.25) & (t.lifts > 0.1)).any())


def _upright(t: Traits) -> bool:
    return t.feet_down and t.stoop < 0.3 and t.dip < 0.1


def _dance(t: Traits) -> bool:
    return bool(t.feet_down and (t.swing[:, UP] > 0.35).all() and t.side_bend > 0.1 and 0.008 < t.dip < 0.12)


def _reaching(t: Traits) -> Array:
    """Each arm: whether it is held out in front throughout, below the head."""
    reaching: Array = (t.arms[..., FORWARD].min(axis=0) > 0.17) & (t.arms[..., UP].max(axis=0) < 0.3)
    return reaching


def _at_brow(t: Traits) -> Array:
    near: Array = (np.linalg.norm(t.hands - t.head[:, None], axis=2) < 0.22).mean(axis=0) > 0.25
    return near & (t.swing[:, UP] > 0.3)


def _in_turns(t: Traits, axis: int) -> bool:
    return bool(np.corrcoef(*t.hands[..., axis].T)[0, 1] < -0.3)


def _punch(t: Traits) -> bool:
    thrusts = (t.swing[:, FORWARD] > np.maximum(0.15, t.swing[:, UP])).all()
    return bool(t.feet_down and thrusts and t.arms[..., UP].min() > -0.25 and _in_turns(t, FORWARD))


def _palms_up_together(t: Traits) -> bool:
    turned = (t.joint("wrist_roll") * [-1, 1]).min(axis=1).max() > 0.9
    return bool(turned and t.side_bend < 0.13 and np.corrcoef(*t.hands[..., UP].T)[0, 1] > 0.95)


CRITERIA: dict[str, Callable[[Traits], object]] = {
    "stand": lambda t: (
        _upright(t) and t.hanging.all() and t.swing[:, LEFT:].max() < 0.1 and t.arms[..., FORWARD].mean(0).max() < 0.15
    ),
    "walk": lambda t: t.forward > 0.2 and t.step_length > 0.25 and _steps(t) and t.joint("elbow").mean() > 0.5,
    "walk backward": lambda t: t.forward < -0.12 and t.step_length > 0.15 and _steps(t),
    "sidestep left": lambda t: t.sideways > max(0.08, 2 * abs(t.forward)) and _steps(t),
    "sidestep right": lambda t: -t.sideways > max(0.08, 2 * abs(t.forward)) and _steps(t),
    "turn left": lambda t: t.turning > 0.25 and t.speed < 0.15 and _steps(t),
    "turn right": lambda t: t.turning < -0.25 and t.speed < 0.15 and _steps(t),
    "jog": lambda t: t.forward > 0.5 and hertz(t.ankles[:, 0, FORWARD]) > 1.05 and t.joint("elbow").mean() < 0.5,
    "march": lambda t: t.lifts.max(axis=0).min() > 0.07 and t.speed < 0.2 and abs(t.turning) < 0.15 and not _kick(t),
    "wave": lambda t: (
        _one_arm(t, t.raised & (t.swing[:, LEFT] > np.maximum(0.08, t.swing[:, FORWARD])) & (t.swing[:, UP] < 0.3))
        and wave_hertz(t) >= 0.4
    ),
    "wave both arms": lambda t: (
        _upright(t)
        and t.raised.all()
        and (t.swing[:, LEFT] > np.maximum(0.1, 1.5 * t.swing[:, FORWARD])).all()
        and t.swing[:, UP].max() < 1.2 * t.swing[:, LEFT].min()
        and t.hand_gap.max() > 0.65
        and t.side_bend < 0.3
    ),
    "clap": lambda t: (
        _upright(t)
        and t.hand_gap.min() < 0.14
        and 0.08 < np.ptp(t.hand_gap) < 0.45
        and hertz(t.hand_gap) > 0.6
        and not _punch(t)
    ),
    "bow": lambda t: t.stoop > 0.4 and t.dip < 0.1 and t.feet_down and not _dance(t),
    "squat": lambda t: t.dip > 0.12 and t.feet_down,
    "punch": _punch,
    "kick": lambda t: _kick(t) and t.speed < 0.2,
    "dance": _dance,
    "cheer": lambda t: (
        _upright(t)
        and (t.hands[..., UP].min(axis=1) > t.head[:, UP] + 0.03).any()
        and (t.swing[:, UP] > np.maximum(0.12, t.swing[:, LEFT])).all()
        and t.side_bend < 0.1
    ),
    "shrug": lambda t: (
        _upright(t) and (t.swing[:, UP] > np.maximum(0.15, 1.7 * t.swing[:, LEFT])).all() and _palms_up_together(t)
    ),
    "shake hands": lambda t: (
        _one_arm(
            t,
            _reaching(t)
            & (t.swing[:, UP] > np.maximum(0.04, t.swing[:, LEFT]))
            & (t.joint("elbow").max(axis=0) < 1.15),
        )
        and hertz(t.hands[:, 1, UP]) > 0.7
    ),
    "point": lambda t: _one_arm(t, _reaching(t) & ((t.joint("elbow") > 1.2).mean(axis=0) > 0.3)),
    "talk with gestures": lambda t: (
        _upright(t)
        and (t.arms[..., FORWARD].mean(axis=0) > 0.08).all()
        and (t.swing[:, LEFT] > 0.2).all()
        and (t.swing[:, UP] > 0.1).all()
        and t.arms[..., UP].mean() < 0
        and not (_dance(t) or _punch(t))
    ),
    "stretch": lambda t: (t.hands[..., UP].mean(axis=0) > t.head[:, UP].mean()).all() and t.side_bend > 0.3,
    "salute": lambda t: _one_arm(t, _at_brow(t)),
}
