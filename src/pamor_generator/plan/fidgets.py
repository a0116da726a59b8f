"""The small movements of a body that stands: breaths, shifts of weight and glances. Each is drawn anew."""

import numpy as np

from pamor_core.affect.point import Mood
from pamor_core.arrays import Array, smoothstep
from pamor_core.motion.window import FPS
from pamor_generator.plan.channels import HEIGHT, LEAN, ROLL, YAW, free_frames

POSTURE = slice(YAW, HEIGHT + 1)
_BREATH_SECONDS, _BREATH_LEAN = 4.2, 0.035  # s, and rad back at the top of a breath
_GLANCE, _GLANCE_SECONDS, _GAZE_SECONDS = 0.45, 0.9, 2.6  # rad at most; s to turn; s, typically, until the next turn
_SHIFT_ROLL, _SHIFT_SINK, _SHIFT_SECONDS, _STANCE_SECONDS = 0.07, 0.012, 1.6, 5.0  # rad, m, s, s
_HURRY = 1.45  # everything is so many times as quick at an arousal of 1, and as slow at -1


class Fidgets:
    """Three tracks with their own irregular clocks, so that no stretch of the sum repeats. Hands are left free."""

    def __init__(self, rng: np.random.Generator) -> None:
        self._rng = rng
        self.begin()

    def begin(self) -> None:
        """Start again from an upright trunk that faces ahead."""
        self._tracks = [np.zeros((1, 4)) for _ in range(3)]

    def frames(self, count: int, mood: Mood) -> Array:
        """The next frames [count, 25]."""
        frames = free_frames(count)
        frames[:, POSTURE] = 0
        pace = _HURRY**mood.arousal
        for index, draw in enumerate((self._breath, self._glance, self._shift)):
            track = self._tracks[index]
            while len(track) <= count:
                for pose, moving, still in draw(track[-1], mood):
                    track = np.vstack([track, _moved(track[-1], pose, moving / pace, still / pace)])
            frames[:, POSTURE] += track[:count]
            self._tracks[index] = track[count:]
        return frames

    def _breath(self, _last: Array, _mood: Mood) -> list[tuple[Array, float, float]]:
        seconds = self._about(_BREATH_SECONDS, 0.15)
        full = _posture({LEAN: -self._about(_BREATH_LEAN, 0.2)})
        return [(full, 0.4 * seconds, 0.0), (_posture({}), 0.5 * seconds, 0.1 * seconds)]

    def _glance(self, last: Array, mood: Mood) -> list[tuple[Array, float, float]]:
        """Ahead and aside in turn. One who is in command faces ahead for longer, and one who yields looks about."""
        if last.any():
            return [(_posture({}), self._about(_GLANCE_SECONDS), self._about(_GAZE_SECONDS * 1.6**mood.dominance))]
        aside = _posture({YAW: self._rng.choice([-1, 1]) * self._rng.uniform(0.3, 1) * _GLANCE})
        ahead = (last, 0.0, self._about(_GAZE_SECONDS / 2))
        return [ahead, (aside, self._about(_GLANCE_SECONDS), self._about(_GAZE_SECONDS / 2))]

    def _shift(self, last: Array, _mood: Mood) -> list[tuple[Array, float, float]]:
        side = -np.sign(last[ROLL - YAW]) or self._rng.choice([-1, 1])
        share = self._rng.uniform(0.1, 1)
        pose = _posture({ROLL: side * share * _SHIFT_ROLL, HEIGHT: -share * _SHIFT_SINK})
        return [(pose, self._about(_SHIFT_SECONDS), self._about(_STANCE_SECONDS))]

    def _about(self, typical: float, spread: float = 0.4) -> float:
        return typical * float(np.exp(self._rng.uniform(-spread, spread)))


def _posture(values: dict[int, float]) -> Array:
    return np.array([values.get(channel, 0.0) for channel in range(POSTURE.start, POSTURE.stop)])


def _moved(start: Array, end: Array, moving: float, still: float) -> Array:
    """Frames that ease from `start` to `end` in `moving` s, and stay there for `still` s."""
    shares = np.r_[smoothstep(np.linspace(0, 1, round(moving * FPS) + 1)[1:]), np.ones(round(still * FPS))][:, None]
    return (1 - shares) * start + shares * end
