"""How much of its mood the robot shows. Nobody expects arms to move that were told nothing, so those move gently."""

import math

import numpy as np

from pamor_core.affect.manner import idle_arms, manner_of
from pamor_core.affect.point import Mood
from pamor_core.arrays import Array
from pamor_core.robot.arm_ik import hand_poses
from pamor_core.robot.ik import ARM

GENTLE_SPEED = 0.3  # m/s of an idle hand, on its way to a new mood's pose
_CHANGE = 0.08  # of the mood, in a straight line
_WITH_A_COMMAND = 0.3  # s within which a mood belongs to a command; the two may come on different topics
_STEP = 0.1  # s of the way that is taken at once, as each window is planned
_LEVER = 0.3  # m that a hand moves for each rad of the trunk
_SHARES = np.linspace(0, 1, 25)  # of the way, at which the hands are placed


class Composure:
    """A mood that comes with a command shows at once, and one that comes alone shows at `GENTLE_SPEED`.

    After a stop or an engage, the arms stay down until there is something to do, or a new mood once the time is up.
    """

    def __init__(self) -> None:
        self._shown: Array | None = None
        self._eased_until = self._commanded_at = -math.inf
        self._held_mood: Mood | None = None
        self._held_until = -math.inf

    def begin(self, mood: Mood, until: float) -> None:
        """Keep the arms down."""
        self._held_mood, self._held_until = mood, max(until, self._held_until)
        self._commanded_at = -math.inf
        if self._shown is not None:
            self._shown = _with_arms_down(self._shown)

    def restart(self, mood: Mood, now: float) -> None:
        """The stream begins again from the default pose, so there is nothing to ease from."""
        self._shown = np.array(mood)
        self.begin(mood, now)

    def hear_command(self, now: float) -> None:
        """The robot has been told to move."""
        self._commanded_at = now

    def follow_stick(self, mood: Mood) -> None:
        """A stick's mood shows at once, as it raises no arm. The one that returns when it is let go is eased."""
        self._shown = _with_arms_down(np.array(mood))

    def shown(self, now: float, mood: Mood, is_busy: bool) -> Array:
        """The mood [3] to show, of the one that is felt."""
        wanted = _with_arms_down(np.array(mood)) if self._holds(now, mood, is_busy) else np.array(mood)
        if self._shown is None or now < self._commanded_at + _WITH_A_COMMAND:
            self._shown = wanted
        elif (wanted != self._shown).any():
            seconds = _STEP if now >= self._eased_until else max(now + _STEP - self._eased_until, 0)
            self._shown, self._eased_until = _towards(self._shown, wanted, GENTLE_SPEED * seconds), now + _STEP
        return self._shown

    def _holds(self, now: float, mood: Mood, is_busy: bool) -> bool:
        if self._held_mood is not None and now < self._held_until:
            self._held_mood = mood
        if is_busy or (self._held_mood is not None and math.dist(self._held_mood, mood) > _CHANGE):
            self._held_mood, self._held_until = None, -math.inf
        return self._held_mood is not None


def _with_arms_down(mood: Array) -> Array:
    """Every manner that raises the arms has a dominance."""
    return mood * np.array([1, 1, 0])


def _towards(start: Array, end: Array, distance: float) -> Array:
    """The mood [3] on the line from `start` to `end` at which an idle hand has gone `distance` m."""
    manner = manner_of(start + np.outer(_SHARES, end - start))
    angles = idle_arms(manner, manner.lean, manner.roll)
    hands = hand_poses(ARM.frames(angles.reshape(-1, angles.shape[-1]))).places.reshape(-1, 2, 3)
    trunks = np.c_[manner.lean, manner.roll, manner.twist]
    by_arm = np.linalg.norm(np.diff(hands, axis=0), axis=-1).max(axis=1)
    ways = np.r_[0, np.cumsum(np.hypot(by_arm, _LEVER * np.linalg.norm(np.diff(trunks, axis=0), axis=1)))]
    return end if ways[-1] <= distance else start + np.interp(distance, ways, _SHARES) * (end - start)
