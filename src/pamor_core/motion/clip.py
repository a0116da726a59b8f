"""A user's own motion, within the limits of what the robot may be asked to follow."""

import math
from contextlib import suppress
from itertools import pairwise

import numpy as np

from pamor_core.arrays import Array
from pamor_core.errors import PamorError
from pamor_core.motion.motion import Motion
from pamor_core.motion.window import FPS, REFERENCE_SPEED_LIMIT
from pamor_core.robot import body, kinematics
from pamor_core.robot.rotations import to_euler

CLIP = "clip"  # its name on `action` and in `allowed_actions`
PLAY = "play"  # the kind of request that carries one
MAX_SECONDS = 120.0
PLACE, YAW, CLEARANCE, TILT, JOINTS = slice(0, 2), 2, 3, slice(4, 6), slice(6, None)  # the columns of `frames`

# These are inside the tracker's limits, with room for easing in and out.
_PAST_TRAVEL = 0.1  # rad by which a joint may pass its limit, to be clipped
_LOWEST, _HIGHEST = 0.35, 0.95  # m, of the pelvis
_MAX_TILT = 0.85  # rad
_MAX_SPEED, _MAX_CLIMB, _MAX_TURN_RATE = 2.5, 2.0, 5.0  # m/s, m/s, rad/s
# Retargeted arms often flip for a frame or two. That hardly affects balance, so it is slowed and not refused.
_ARM_STEP = 0.95 * REFERENCE_SPEED_LIMIT / FPS  # rad
_MOST_SLOWED_SHARE, _MOST_SLOWED_SECONDS = 0.1, 0.5  # it is refused past both

_SLOWER_SPEEDS = (1.0, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3)
_STRIDE_FRAMES = 10
_STEP, _CROUCH, _LEAN, _BEND = 0.12, 0.62, 0.35, 0.44  # m, m, rad, rad: less than these only colours what the arms do


class TooFast(PamorError):
    """A clip passes a limit of speed."""


class PlayableClip:
    """Frames at 20 Hz. `frames` [T, 35] holds the pelvis's place on the floor and its unwrapped yaw, the height of the
    lower foot, the pelvis's roll and pitch, and the joints.

    Making one checks it, and a PamorError says when and how it passes a limit. `qpos` is as it was given, and
    `slowed_seconds` is how long `frames` differ from that because the arms were too fast.
    """

    name = CLIP

    def __init__(self, rows: Array | list[list[float]]) -> None:
        self.qpos = qpos = Motion(rows, FPS).qpos  # type: ignore[arg-type]  # it checks whatever it is given
        check_length(len(qpos))
        if np.abs(qpos).max() > 1e4:
            raise PamorError("The clip holds a huge value. Its units must be metres and radians")
        joints, angles = qpos[:, body.ANGLES], to_euler(qpos[:, body.QUATERNION])
        beyond = np.maximum(body.LOWER - joints, joints - body.UPPER)
        _check(beyond, _PAST_TRAVEL, "goes past the end of its travel by", "rad")
        joints = np.clip(joints, body.LOWER, body.UPPER)
        arms = _slowed(joints[:, body.ARMS])
        self.slowed_seconds = float((np.abs(arms - joints[:, body.ARMS]).max(axis=1) > 1e-6).sum() / FPS)
        if self.slowed_seconds <= max(_MOST_SLOWED_SHARE * len(qpos) / FPS, _MOST_SLOWED_SECONDS):
            joints[:, body.ARMS] = arms

        self._soles = kinematics.soles(kinematics.link_frames(qpos))
        lowest = self._soles[..., 2].min(axis=1)
        clearance = np.maximum(lowest - np.quantile(lowest, 0.25), 0)  # files disagree on the height of the floor
        self._heights = qpos[:, 2] - lowest + clearance
        self.frames = np.c_[qpos[:, :2], np.unwrap(angles[:, 2]), clearance, angles[:, :2], joints]
        self._check_root()
        self._check_rates()

    @classmethod
    def of(cls, motion: Motion, speed: float = 1.0) -> "PlayableClip":
        """A motion at any rate, played `speed` times as fast."""
        if not 0.1 <= speed <= 2:
            raise PamorError(f"The speed must be from 0.1 to 2, not {speed}")
        check_length(math.ceil((len(motion.qpos) - 1) / motion.fps / speed * FPS))
        try:
            return cls(motion.resampled(FPS / speed).qpos)
        except TooFast as error:
            for slower in (each for each in _SLOWER_SPEEDS if each < speed):
                with suppress(PamorError):
                    cls(motion.resampled(FPS / slower).qpos)
                    break
            else:
                raise
            raise TooFast(f"{error}. It is within the limits at a speed of {slower:g}") from None

    @property
    def seconds(self) -> float:
        return len(self.frames) / FPS

    @property
    def needs(self) -> str:
        """The most that it cannot do without, as for a gesture: "arms", "trunk" or "legs"."""
        stepped = np.linalg.norm(self._soles - self._soles[0], axis=-1).max() > _STEP
        if stepped or self._heights.min() < _CROUCH or np.abs(self.frames[:, TILT]).max() > _LEAN:
            return "legs"
        return "trunk" if np.abs(self.frames[:, JOINTS][:, body.WAIST]).max() > _BEND else "arms"

    @property
    def top_speed(self) -> float:
        """m/s over the floor, averaged over a step so that swaying does not count."""
        places, span = self.frames[:, PLACE], min(_STRIDE_FRAMES, len(self.frames) - 1)
        return float(np.linalg.norm(places[span:] - places[:-span], axis=1).max() * FPS / _STRIDE_FRAMES)

    @property
    def reach(self) -> float:
        """m: the furthest that the pelvis gets from where it starts."""
        return float(np.linalg.norm(self.frames[:, PLACE] - self.frames[0, PLACE], axis=1).max())

    def is_planted(self, frames: slice) -> bool:
        """Whether both feet stay on the floor, and still, throughout those frames."""
        soles = self._soles[frames]
        feet = soles[..., 2].reshape(len(soles), 2, -1).min(axis=2)
        return bool(np.ptp(feet) < 0.04 and np.linalg.norm(soles - soles[0], axis=-1).max() < 0.04)

    def _check_root(self) -> None:
        _check(np.linalg.norm(self.frames[:, TILT], axis=1), _MAX_TILT, "tilts by", "rad")
        _check(self._heights, _HIGHEST, "rises to", "m")
        if (lowest := self._heights.min()) < _LOWEST:
            raise PamorError(
                f"At {self._heights.argmin() / FPS:.2f} s of the clip the pelvis sinks to {lowest:.2f} m, "
                f"and the limit is {_LOWEST:g}"
            )

    def _check_rates(self) -> None:
        rates = FPS * np.abs(np.diff(self.frames, axis=0))
        limits = (
            (rates[:, JOINTS], REFERENCE_SPEED_LIMIT, "moves at", "rad/s"),
            (np.linalg.norm(rates[:, PLACE], axis=1), _MAX_SPEED, "travels at", "m/s"),
            (FPS * np.abs(np.diff(self._heights)), _MAX_CLIMB, "rises or sinks at", "m/s"),
            (rates[:, YAW : TILT.stop].max(axis=1), _MAX_TURN_RATE, "turns at", "rad/s"),
        )
        _check(*max(limits, key=lambda each: each[0].max() / each[1]), error=TooFast)


def check_length(frames: int) -> None:
    if not 2 <= frames <= MAX_SECONDS * FPS:
        raise PamorError(f"A clip must last from {2 / FPS:g} to {MAX_SECONDS:g} s, and this one lasts {frames / FPS:g}")


def _slowed(angles: Array) -> Array:
    """Within the speed limit: the mean of a lagging pass each way, so that a fast stroke keeps its moment."""
    if np.abs(np.diff(angles, axis=0)).max() <= _ARM_STEP:
        return angles
    passes = np.stack([angles, angles[::-1]], axis=1)
    for before, frame in pairwise(passes):
        np.clip(frame, before - _ARM_STEP, before + _ARM_STEP, out=frame)
    mean: Array = (passes[:, 0] + passes[::-1, 1]) / 2
    return mean


def _check(values: Array, limit: float, verb: str, unit: str, error: type[PamorError] = PamorError) -> None:
    """`values` are the joints' [T, 29] or the pelvis's [T]."""
    if (worst := values.max()) > limit:
        frame, *joint = np.unravel_index(values.argmax(), values.shape)
        part = body.JOINT_NAMES[joint[0]] if joint else "the pelvis"
        raise error(f"At {frame / FPS:.2f} s of the clip {part} {verb} {worst:.3g} {unit}, and the limit is {limit:g}")
