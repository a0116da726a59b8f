"""The head and the ears in time with speech: a nod on each stress, a posture for each phrase, and a sign on a cue."""

import math

import numpy as np

from pamor_core.arrays import Array
from pamor_core.speech.score import Score
from reachy_bridge.robot.pose import CHANNELS, channels, mirror

LEAD_SECONDS = 0.11  # makes up for the smoothing and the daemon, and puts a nod just ahead of its syllable
_QUICK_LAG = 0.04  # s, of the strokes
_SLOW_LAG = 0.3  # s, of the posture
_NOD = channels(pitch=9, z=-2, x=2, ears=-16)
_NOD_SECONDS = 0.34
_PHRASE = channels(z=3, pitch=-4, ears=-4)
_PHRASE_SIDE = channels(yaw=7, roll=-5, body=3, earR=8)
_SIZE_FACTOR = 1.4  # at full arousal
_CUE_SECONDS = 1.1
_TO_THE_RIGHT = channels(yaw=-26, body=-10, earR=60)
# By kind: a posture, and a swing about it with its period in seconds.
_STILL = (channels(), 1.0)
_CUES = {
    "greeting": (channels(roll=-9, z=5, earR=35), channels(earR=35), 0.55),
    "yes": (channels(), channels(pitch=10), 0.55),
    "no": (channels(ears=20), channels(yaw=13), 0.6),
    "me": (channels(pitch=9, x=-7, ears=-25), *_STILL),
    "you": (channels(x=12, pitch=-2), *_STILL),
    "big": (channels(z=9, pitch=-7, ears=70), *_STILL),
    "small": (channels(z=-10, pitch=8, ears=-32), *_STILL),
    "here": (channels(pitch=15, x=5), *_STILL),
    "there": (_TO_THE_RIGHT, *_STILL),
    "right": (_TO_THE_RIGHT, *_STILL),
    "left": (mirror(_TO_THE_RIGHT), *_STILL),
}


class TalkingHead:
    """Offsets [9] from a pose. They are smoothed, since a score may change or fall silent at any moment."""

    def __init__(self) -> None:
        self._strokes, self._posture = np.zeros(len(CHANNELS)), np.zeros(len(CHANNELS))

    def advance(self, now: float, seconds: float, score: Score, arousal: float = 0.0) -> Array:
        ahead = now + LEAD_SECONDS
        self._strokes += (1 - math.exp(-seconds / _QUICK_LAG)) * (_strokes(ahead, score) - self._strokes)
        self._posture += (1 - math.exp(-seconds / _SLOW_LAG)) * (_posture(ahead, score) - self._posture)
        offsets: Array = (self._strokes + self._posture) * _SIZE_FACTOR**arousal
        return offsets


def _strokes(time: float, score: Score) -> Array:
    offsets, signing = np.zeros(len(CHANNELS)), 0.0
    for cue in score.cues:
        if cue.kind in _CUES and (weight := _bump(time - cue.time, _CUE_SECONDS)):
            posture, swing, period = _CUES[cue.kind]
            offsets += weight * (posture + swing * math.cos(2 * math.pi * (time - cue.time) / period))
            signing = max(signing, weight * swing.any())  # a nod in the middle of "no" would say yes
    for accent in score.accents:
        size = (0.5 + 0.5 * accent.strength) * (0.6 + 0.6 * accent.loudness)
        offsets += _NOD * (1 - signing) * size * _bump(time - accent.time, _NOD_SECONDS)
    return offsets


def _posture(time: float, score: Score) -> Array:
    for start, end in score.phrases:
        if start - _SLOW_LAG <= time <= end:
            lean = math.sin(start * 1000)  # as good as random, and the same for as long as the phrase lasts
            return _PHRASE + abs(lean) * (_PHRASE_SIDE if lean > 0 else mirror(_PHRASE_SIDE))
    return channels()


def _bump(offset: float, width: float) -> float:
    """A raised cosine: 1 at no offset, and 0 from half the width on."""
    return math.cos(math.pi * offset / width) ** 2 if abs(offset) < width / 2 else 0.0
