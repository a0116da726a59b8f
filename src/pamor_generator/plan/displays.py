"""Which gestures show a mood: those of the nearest emotion word. Frames are a plan's, [T, 25]."""

import math

import numpy as np

from pamor_core.affect.emotions import Emotions
from pamor_core.affect.point import Mood
from pamor_core.arrays import Array, smoothstep
from pamor_generator.plan.channels import HANDS, Plan
from pamor_generator.plan.fidgets import POSTURE
from pamor_generator.plan.restyle import tempo

DISPLAYS: dict[str, tuple[str, ...]] = {
    "neutral": (),
    "happy": ("sway with joy", "happy wiggle"),
    "excited": ("bounce with excitement", "whoop", "cheer once"),
    "surprised": ("startle", "gasp", "hands on cheeks"),
    "afraid": ("cower in fear", "shrink back", "tremble"),
    "angry": ("shake fist", "berate", "glower", "clench fists"),
    "sad": ("cry", "hang head", "slump"),
    "bored": ("watch the clock", "cheek on hand", "big yawn"),
    "relaxed": ("bask", "hands behind head"),
    "proud": ("hands on hips", "superhero pose"),
    "nervous": ("wring hands", "glance nervously", "bite nails"),
    "embarrassed": ("act shy", "rub neck"),
    "displeased": ("cross arms", "shake head in dismay", "sigh"),
    "sleepy": ("doze off", "big yawn", "rub eyes"),
}
RELIEF = ("sigh with relief",)
_PACES = (0.85, 1.0)  # no mood takes a display past the speed at which its recipe was checked
_FADE_FRAMES = 12
_NEAR_HAND, _NEAR_POSTURE = 0.08, np.array([0.25, 0.12, 0.12, 0.04])  # m; rad of yaw, lean and roll, and m


class Displays:
    """Make it before the robot moves, as reading the emotion words takes longer than a window may."""

    def __init__(self) -> None:
        self._moods = Emotions().moods

    def of(self, mood: Mood) -> tuple[str, ...]:
        return DISPLAYS[self._nearest_word(mood)]

    def reactions(self, before: Mood, after: Mood) -> tuple[str, ...]:
        """To a sharp change. Fear that gives way to calm shows as relief."""
        old, new = self._nearest_word(before), self._nearest_word(after)
        return RELIEF if old in ("afraid", "nervous") and new in ("neutral", "relaxed") else DISPLAYS[new]

    def _nearest_word(self, mood: Mood) -> str:
        return min(DISPLAYS, key=lambda word: math.dist(self._moods[word], mood))


def varied(display: Plan, mood: Mood, rng: np.random.Generator) -> Array:
    """On either side and at a pace of its own, so that no two showings are alike."""
    frames = (display.mirrored() if rng.random() < 0.5 else display).frames
    pace = rng.uniform(*_PACES) * min(float(tempo(np.array(mood))), 1.0)
    times = np.linspace(0, len(frames) - 1, math.ceil(len(frames) / pace))
    return np.transpose([np.interp(times, np.arange(len(frames)), channel) for channel in frames.T])


def entered_from(pose: Array, frames: Array) -> Array:
    """Begins at `pose` [25], in the channels that both give, and soon joins `frames`."""
    fading = 1 - smoothstep(np.minimum(np.arange(len(frames)) / _FADE_FRAMES, 1))
    return frames + np.outer(fading, np.nan_to_num(pose - frames[0]))


def cut_short(frames: Array) -> Array:
    """The rest of a display, from the last time that it passes its present pose. That way down is clear."""
    apart = np.abs(np.nan_to_num(frames - frames[0]))
    is_near = (apart[:, np.r_[HANDS]] < _NEAR_HAND).all(axis=1) & (apart[:, POSTURE] < _NEAR_POSTURE).all(axis=1)
    return entered_from(frames[0], frames[np.flatnonzero(is_near)[-1] :])
