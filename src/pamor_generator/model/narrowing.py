"""Scales generated frames toward the stand, for `intensity` and arms-only mode."""

from collections.abc import Sequence

import numpy as np

from pamor_core.arrays import Array
from pamor_core.motion.repertoire import Skill
from pamor_core.motion.window import FPS
from pamor_core.robot import body, kinematics
from pamor_core.robot.rotations import from_euler, to_euler, to_matrix, turn, wrap
from pamor_generator.model.frame import Frame
from pamor_generator.model.stance import ankle_frames, with_feet_at
from pamor_generator.steering.lookahead import Lookahead

_EASING = np.array([0.5, 2.0]) / FPS  # the most that the scales of the upper body and of the legs change in a frame
_BELOW_THE_ARMS = slice(body.ANGLES.start + body.ARMS.start)
_BELOW_THE_WAIST = slice(body.ANGLES.start + body.WAIST.start)
_FROM_THE_FEET = kinematics.STANDING[:2] - ankle_frames(kinematics.STANDING[None])[0, :, :2, 3].mean(axis=0)


class Narrowing:
    """`intensity` may be changed at any time, and takes effect over a second or two."""

    def __init__(self, intensity: float, arms_only: bool) -> None:
        self.intensity, self._arms_only = intensity, arms_only
        self.restart()

    def restart(self) -> None:
        self._scales = Lookahead(np.full(2, self.intensity))

    @property
    def is_narrowing(self) -> bool:
        return self._arms_only or min(self.intensity, self._scales.played.min()) < 1

    def applied(self, qpos: Array, frames: Sequence[Frame], frames_played: int) -> Array:
        """The window `qpos` [8, 36], scaled. `frames` are the last one played, then the window's."""
        scales = [self._scales.advance(frames_played)]
        for frame in frames[1:]:
            wanted = self.intensity, self.intensity if _is_planted(frame) else 1.0
            scales.append(np.clip(wanted, scales[-1] - _EASING, scales[-1] + _EASING))
        self._scales.expect(scales[1:])
        of_upper_body, of_legs = np.hsplit(np.array(scales[1:]), 2)
        if not self.is_narrowing:
            return qpos

        qpos = qpos.copy()
        if self._arms_only:
            qpos[:, _BELOW_THE_ARMS] = kinematics.STANDING[_BELOW_THE_ARMS]
        elif of_legs.min() < 1:
            qpos = _with_pelvis_scaled(qpos, of_legs)
        upper, rest = qpos[:, body.ANGLES][:, body.UPPER_BODY], body.DEFAULT_POSE[body.UPPER_BODY]
        upper[:] = rest + of_upper_body * (upper - rest)
        return qpos


def _is_planted(frame: Frame) -> bool:
    """A step needs its whole shift of weight, so only legs that stay on the floor are scaled."""
    skill = frame.action and frame.action.source.content
    return not (isinstance(skill, Skill) and skill.action.lifts_feet)


def _with_pelvis_scaled(qpos: Array, scales: Array) -> Array:
    """The pelvis `scales` [T, 1] of the way from where it would stand over these feet, which stay where they are."""
    feet = ankle_frames(qpos)
    across = feet[:, :, :2, 1].sum(axis=1)
    headings = np.arctan2(-across[:, 0], across[:, 1])
    standing = np.tile(kinematics.STANDING, (len(qpos), 1))
    standing[:, :2] = feet[:, :, :2, 3].mean(axis=1) + turn(_FROM_THE_FEET, headings)
    scaled = qpos.copy()
    scaled[:, _BELOW_THE_WAIST] = (standing + scales * (qpos - standing))[:, _BELOW_THE_WAIST]
    upright = np.outer(headings, (0, 0, 1))
    scaled[:, body.QUATERNION] = from_euler(upright + scales * wrap(to_euler(qpos[:, body.QUATERNION]) - upright))
    return with_feet_at(scaled, _flattened(feet, scales))


def _flattened(feet: Array, scales: Array) -> Array:
    """The model's feet [T, 2, 4, 4] hover and tilt a little. Only `scales` [T, 1] of that is left."""
    rolls, pitches = np.arctan2(feet[..., 2, 1], feet[..., 2, 2]), -np.arcsin(feet[..., 2, 0])
    angles = np.stack([scales * rolls, scales * pitches, np.arctan2(feet[..., 1, 0], feet[..., 0, 0])], axis=-1)
    flat = feet.copy()
    flat[..., :3, :3] = to_matrix(from_euler(angles))
    flat[..., 2, 3] = body.ANKLE_HEIGHT + scales * (feet[..., 2, 3] - body.ANKLE_HEIGHT)
    return flat
