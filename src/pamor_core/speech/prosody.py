"""Finds phrases and stressed syllables in a voice as it arrives, in any language and in pieces of any length.

A syllable is a peak of loudness in the vowels' band, where the sound has a pitch. It is stressed if it is louder,
longer and higher than the syllables before it.
"""

import math
from collections import deque
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from pamor_core.arrays import Array
from pamor_core.speech.audio import RATE
from pamor_core.speech.score import STRONG, Accent, Phrase

HOP = 0.01  # s between frames
_STEP, _WIDTH, _FFT = 160, 800, 1024  # samples
_AHEAD = 6  # frames that must follow a peak; with half a frame's width, an accent is known 85 ms after it
_VOWELS = slice(150 * _FFT // RATE, 2800 * _FFT // RATE)
_VOICE = slice(70 * _FFT // RATE, 1200 * _FFT // RATE)
_PERIODS = slice(RATE // 420, RATE // 70)  # samples
_WINDOW = np.hanning(_WIDTH).astype(np.float32)
_WINDOW_CORRELATION = np.fft.irfft(np.abs(np.fft.rfft(_WINDOW, _FFT)) ** 2)[_PERIODS] / (_WINDOW**2).sum()

_QUIETEST, _OVER_NOISE = -58.0, 9.0  # dB of full scale, and over the quietest of the last frames
_REMEMBERED_FRAMES = 150
_REMEMBERED_SYLLABLES = 60
_PITCHED = 0.6  # the autocorrelation at the period
_PAUSE = 0.25  # s of silence that end a phrase; the closure of a consonant is shorter
_DIP = 2.0  # dB between two syllables
_VOWEL_RANGE = 6.0  # dB below its peak, within which a vowel lasts
_WEIGHTS = np.array([0.28, 0.14, 0.17, 0.24, 0.07])  # of the fields of `_Syllable`, less their recent medians
_PROMINENCES = (0.3, 2.3)  # that sum, at the least and the greatest strength
_FOR_A_DROUGHT = 0.6  # added to it
_FOR_BEING_ALONE = 1.7  # added to it
_DROUGHT = (1.2, 3.0)  # s without a strong stress, over which that addition grows
_ALONE = 0.5  # s since the last syllable
_SAME_VOWEL = 0.11  # s
_MURMUR, _SHOUT = -44.0, -6.0  # dB


class _Syllable(NamedTuple):
    level: float  # dB of full scale, in the vowels' band
    pitch: float  # semitones
    before: int  # frames of the vowel before its peak
    after: int
    rise: float  # semitones, across the vowel


class Prosody:
    """Times are seconds of the sound that was fed. The caller may empty `phrases` and `accents` of what is past."""

    def __init__(self) -> None:
        self.phrases: list[Phrase] = []
        self.accents: list[Accent] = []
        self._unframed = np.zeros(_WIDTH // 2, np.float32)
        self._levels = deque([-100.0] * _REMEMBERED_FRAMES, _REMEMBERED_FRAMES)
        self._pitches = deque([math.nan] * _REMEMBERED_FRAMES, _REMEMBERED_FRAMES)
        self._syllables: deque[_Syllable] = deque(maxlen=_REMEMBERED_SYLLABLES)
        self._stresses: Array = np.zeros(0)
        self._count, self._valley, self._stresses_until = 0, -100.0, 0.0
        self._syllable_at = self._strong_at = -math.inf
        self._is_alone = True

    def expect(self, stresses: Array, until: float) -> None:
        """Where the words are known, only these times are stressed, and the sound says how strongly."""
        self._stresses, self._stresses_until = np.r_[self._stresses[-2:], stresses], until

    def feed(self, samples: Array) -> None:
        for start in range(0, len(samples), 4 * RATE):
            self._unframed = np.concatenate([self._unframed, samples[start : start + 4 * RATE]])
            if len(self._unframed) >= _WIDTH:
                windows = sliding_window_view(self._unframed, _WIDTH)[::_STEP]
                self._unframed = self._unframed[len(windows) * _STEP :]
                for level, pitch in zip(*_measured(windows), strict=True):
                    self._add(level, pitch)

    def _add(self, level: float, pitch: float) -> None:
        self._levels.append(level)
        self._pitches.append(pitch)
        time, self._count = self._count * HOP, self._count + 1
        least = max(_QUIETEST, min(self._levels) + _OVER_NOISE)
        if level > least and not math.isnan(pitch):
            if self.phrases and time - self.phrases[-1].end < _PAUSE:
                self.phrases[-1] = Phrase(self.phrases[-1].start, time)
            else:
                self.phrases.append(Phrase(time, time))
        if syllable := self._syllable(least):
            self._judge(time - _AHEAD * HOP, syllable)

    def _syllable(self, least: float) -> _Syllable | None:
        """The one that peaked `_AHEAD` frames ago."""
        peak = -1 - _AHEAD
        level, pitch = self._levels[peak], self._pitches[peak]
        self._valley = min(self._valley, level)
        if level <= max(least, self._valley + _DIP) or math.isnan(pitch):
            return None
        levels = np.array(self._levels)
        if level < levels[peak - _AHEAD :].max():
            return None
        within = levels > level - _VOWEL_RANGE
        before, after = within[peak - 1 : peak - 13 : -1].cumprod().sum(), within[peak + 1 :].cumprod().sum()
        rise = np.clip(np.nan_to_num(self._pitches[-2] - self._pitches[peak - 2]), -3, 3)
        self._valley = level
        return _Syllable(level, pitch, before, after, rise)

    def _judge(self, time: float, syllable: _Syllable) -> None:
        self._syllables.append(syllable)
        usual = np.median(self._syllables, axis=0)
        prominence = float(_WEIGHTS @ np.clip(syllable - usual, -10, 10))
        # Words that are said one at a time have no neighbours to stand out from.
        was_alone, self._is_alone = self._is_alone, time - self._syllable_at > _ALONE
        self._syllable_at = time
        if time < self._stresses_until and not (np.abs(self._stresses - time) < _SAME_VOWEL).any():
            return
        wait = np.interp(time - self._strong_at, _DROUGHT, (0, _FOR_A_DROUGHT))
        prominence += _FOR_BEING_ALONE if was_alone and self._is_alone and syllable.after == _AHEAD else wait
        if prominence > _PROMINENCES[0]:
            strength = float(np.interp(prominence, _PROMINENCES, (0, 1)))
            self._strong_at = time if strength >= STRONG else self._strong_at
            self.accents.append(Accent(time, strength, float(np.interp(syllable.level, (_MURMUR, _SHOUT), (0, 1)))))


def _measured(windows: Array) -> tuple[list[float], list[float]]:
    """Each window's level in dB, and its pitch in semitones or NaN."""
    power = np.abs(np.fft.rfft((windows - windows.mean(axis=1, keepdims=True)) * _WINDOW, _FFT)) ** 2
    levels = 10 * np.log10(2 * power[:, _VOWELS].sum(axis=1) / (_FFT * (_WINDOW**2).sum()) + 1e-10)
    low = np.zeros_like(power)
    low[:, _VOICE] = power[:, _VOICE]
    correlation = np.fft.irfft(low)
    shares = correlation[:, _PERIODS] / (correlation[:, :1] + 1e-12)
    best = shares.argmax(axis=1)  # the window's taper favours the shortest period, and so the true one
    is_pitched = shares[np.arange(len(best)), best] / _WINDOW_CORRELATION[best] > _PITCHED
    pitches = np.where(is_pitched, -12 * np.log2(best + _PERIODS.start), np.nan)
    return levels.tolist(), pitches.tolist()
