"""A style's carriage of the trunk and the idle arms, laid over generated frames."""

from functools import cache
from typing import NamedTuple

import numpy as np

from pamor_core.affect.point import Mood
from pamor_core.arrays import Array
from pamor_core.motion.window import FPS, WINDOW_FRAMES
from pamor_core.robot import body
from pamor_core.robot.arm_ik import kept_clear
from pamor_generator.model import features
from pamor_generator.model.priors import Priors
from pamor_generator.model.stream import Stream
from pamor_generator.plan import channels
from pamor_generator.steering.lookahead import Lookahead

LEAN_AND_ROLL = [body.INDEX["waist_pitch"], body.INDEX["waist_roll"]]
NO_JOINTS = np.zeros(body.JOINT_COUNT)
TRUNK_ALONE = np.isin(np.arange(body.JOINT_COUNT), LEAN_AND_ROLL).astype(float)

_MOST_BEND = np.array([0.2, 0.12])  # rad of lean and roll that every action can still balance
_EASING = 0.22  # the share of the way that each of two lags goes in a frame
_LONGEST_STEP = 1.2 / FPS  # rad in a frame
_NEGLIGIBLE = 1e-3  # rad
_RESTING_FRAMES = 2  # open every stream
_SETTLING_WINDOWS = 5
_SAMPLED_WINDOWS = 10


class _Carried(NamedTuple):
    leading: Array = NO_JOINTS  # rad, after the first lag
    offsets: Array = NO_JOINTS  # and after the second, as they are added
    joints: Array | None = None  # as sent


class Carriage:
    def __init__(self, priors: Priors) -> None:
        self._priors, self._offsets = priors, NO_JOINTS
        self.restart()

    def restart(self) -> None:
        self._carried = Lookahead(_Carried())

    def warm_up(self) -> None:
        """Do now, on any thread, what the first window of each action would wait for."""
        for action in self._priors.repertoire.skills:
            self.free_joints(action)

    def take(self, offsets: Array) -> None:
        """Ease into adding these rad [29] to whichever joints are free."""
        self._offsets = offsets.copy()
        self._offsets[LEAN_AND_ROLL] = offsets[LEAN_AND_ROLL].clip(-_MOST_BEND, _MOST_BEND)

    @property
    def is_plain(self) -> bool:
        return not self._offsets.any()

    def free_joints(self, action: str) -> Array:
        """1 for the joints [29] of the trunk, and of an arm that the action leaves hanging."""
        return _free_joints(self._priors, action)

    def applied(self, qpos: Array, frames_played: int, free: Array) -> Array:
        """The window `qpos` [8, 36], as the `free` joints [29] go to their offsets and the others back."""
        leading, offsets, previous = self._carried.advance(frames_played)
        if self.is_plain and np.abs([leading, offsets]).max() < _NEGLIGIBLE:
            self._carried.expect([_Carried()] * len(qpos))
            return qpos
        steps = []
        for frame in range(frames_played, frames_played + len(qpos)):
            wanted = (frame >= _RESTING_FRAMES) * free * self._offsets
            leading = leading + (_EASING * (wanted - leading)).clip(-_LONGEST_STEP, _LONGEST_STEP)
            offsets = offsets + _EASING * (leading - offsets)
            steps.append((leading, offsets))
        added, carried = np.array(steps)[:, 1], qpos.copy()
        joints = carried[:, body.ANGLES]
        joints[:] = (joints + added).clip(body.LOWER, body.UPPER)
        moved = np.abs(added[:, body.ARMS]).reshape(len(qpos), 2, -1).max(axis=2).repeat(7, axis=1)
        joints[:, body.ARMS] += (
            np.minimum(10 * moved, 1) * (kept_clear(carried) - carried)[:, body.ANGLES][:, body.ARMS]
        )
        joints[:] = features.within_limits(joints, joints[0] if previous is None else previous)
        self._carried.expect([_Carried(*step, row) for step, row in zip(steps, joints.copy(), strict=True)])
        return carried


def rehearsed(priors: Priors, action: str, mood: Mood) -> Array:
    """qpos [T, 36] of the action in that mood, once it has settled."""
    stream = Stream(priors, seed=0)
    stream.perform(action)
    stream.steer(np.array(mood))
    times = np.arange(_SETTLING_WINDOWS + _SAMPLED_WINDOWS) * WINDOW_FRAMES / FPS
    return np.concatenate([stream.window(now).qpos for now in times.tolist()][_SETTLING_WINDOWS:])


@cache
def _free_joints(priors: Priors, action: str) -> Array:
    free, performed = TRUNK_ALONE.copy(), channels.read_channels(rehearsed(priors, action, Mood()))
    for arm, hand in zip((body.LEFT_ARM, body.RIGHT_ARM), channels.HANDS, strict=True):
        free[arm] = performed[:, hand][:, 2].max() < 0  # a hand that stays below the waist only hangs
    return free
