"""One performance of a user's clip: from where the robot stands, through the clip's own frames, and back to a stand."""

import math

import numpy as np

from pamor_core.arrays import Array, smoothstep
from pamor_core.motion.clip import CLEARANCE, JOINTS, PLACE, TILT, YAW, PlayableClip
from pamor_core.motion.window import FPS, WINDOW_FRAMES
from pamor_core.robot import body, kinematics
from pamor_core.robot.rotations import from_euler, to_euler, turn
from pamor_generator.model import features

_UPPER_BODY = slice(JOINTS.start + body.UPPER_BODY.start, None)
_EASING_SPEEDS = np.r_[0.5, 0.5, np.full(body.JOINT_COUNT, 0.8)]  # rad/s on average: the tilt, then the joints
_EASING_SPEEDS[2:][body.ARMS] = 1.5
_SHORTEST_EASING, _FADE_FRAMES, _END_FRAMES = 10, 12, 4
_COASTING = 0.5  # the share of its speed that the motion keeps in each frame beyond an end of the clip


class Playback:
    """The body eases into the clip's first pose, and out of its last.

    A pose in mid-step cannot be held, so there the legs fade in over the clip's first frames, or out over its last.
    """

    def __init__(self, clip: PlayableClip, start: Array) -> None:
        roll, pitch, heading = to_euler(start[body.QUATERNION])
        before = np.r_[0, 0, 0, 0, roll, pitch, start[body.ANGLES]]
        after = np.r_[np.zeros(JOINTS.start), body.DEFAULT_POSE]
        way_in, way_out = _beyond(clip.frames[1::-1], before)[::-1], _beyond(clip.frames[-2:], after)
        frames = np.concatenate([way_in, clip.frames, way_out])
        self.first, self.last = len(way_in), len(frames) - len(way_out) - 1  # the clip's own frames

        entered = _weights(len(frames), len(way_in), clip.is_planted(slice(_END_FRAMES)))
        staying = _weights(len(frames), len(way_out), clip.is_planted(slice(-_END_FRAMES, None)))[::-1]
        blend = after + staying * (before + entered * (frames - before) - after)

        # The root's steps fade with the legs that make them, and are laid out again from where the robot is.
        steps = np.diff(frames, axis=0, prepend=frames[:1]) * entered * staying
        yaws = heading + np.cumsum(steps[:, YAW])
        places = start[:2] + np.cumsum(turn(steps[:, PLACE], yaws - frames[:, YAW]), axis=0)
        joints = np.clip(blend[:, JOINTS], body.LOWER, body.UPPER)
        qpos = np.c_[places, np.maximum(blend[:, CLEARANCE], 0), from_euler(np.c_[blend[:, TILT], yaws]), joints]
        self._qpos = np.vstack([start * (np.arange(len(start)) != 2), qpos])  # z is the lower foot's, until `window`

    def __len__(self) -> int:
        return len(self._qpos) - 1

    def window(self, index: int) -> tuple[Array, Array]:
        """Up to 8 frames from `index` on, as qpos and as the features from which the model can take over."""
        rows = self._qpos[index : index + WINDOW_FRAMES + 1]
        qpos = kinematics.grounded(rows)
        qpos[:, 2] += rows[:, 2]
        return qpos[1:], features.to_features(qpos, cycles_per_second=1.0)


def _beyond(end: Array, rest: Array) -> Array:
    """Frames that coast on from the last of the two at an `end`, for as long as it takes to ease to `rest`."""
    seconds = (np.abs(end[1] - rest)[TILT.start :] / _EASING_SPEEDS).max()
    count = max(math.ceil(seconds * FPS), _SHORTEST_EASING)
    frames: Array = end[1] + np.cumsum(_COASTING ** np.arange(1, count + 1))[:, None] * (end[1] - end[0])
    frames[:, CLEARANCE : TILT.stop] = end[1, CLEARANCE : TILT.stop]  # these may be at their limits
    return frames


def _weights(count: int, easing: int, is_planted: bool) -> Array:
    """The clip's share of each column [count, 35], going in from one end."""
    frames = np.arange(1.0, count + 1)[:, None]
    weights = np.tile(smoothstep(features.ramp(frames, 1, easing + 1)), JOINTS.start + body.JOINT_COUNT)
    if not is_planted:
        weights[:, : _UPPER_BODY.start] = smoothstep(features.ramp(frames, easing, easing + _FADE_FRAMES))
    return weights
