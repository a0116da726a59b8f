"""A made-up voice whose stresses are known exactly."""

import numpy as np

from pamor_core.speech.audio import RATE
from pamor_core.speech.timeline import Piece
from pamor_core.speech.utterance import NothingToSay, Utterance


def babble(stresses, seconds, gain=0.5):
    """A long, loud vowel at each of these times, with two weak ones before it and one after."""
    times, samples = np.arange(round(seconds * RATE)) / RATE, 0.0
    for stress in stresses:
        for offset, level, width, pitch in (
            (-0.42, 0.25, 0.03, 120),
            (-0.24, 0.25, 0.03, 120),
            (0.0, 1.0, 0.06, 160),
            (0.24, 0.25, 0.03, 120),
        ):
            samples = samples + level * np.exp(-0.5 * ((times - stress - offset) / width) ** 2) * (
                times * pitch % 1 - 0.5
            )
    return (gain * samples + np.zeros(len(times))).astype(np.float32)


class RecordingSpeaker:
    """Plays in simulated time: set `now` before each tick."""

    latency, lead = 0.05, 0.4

    def __init__(self):
        self.now, self.heard = 0.0, np.zeros(0, np.float32)

    def play(self, samples):
        if len(samples):
            gap = max(round((self.now + self.latency) * RATE) - len(self.heard), 0)
            self.heard = np.r_[self.heard, np.zeros(gap, np.float32), samples]

    def silence(self):
        self.heard = self.heard[: round((self.now + self.latency) * RATE)]

    def close(self):
        pass


class StandInComposer:
    """Each word is a quarter of a second of hum, and it loads nothing."""

    WORD_SECONDS = 0.25

    def compose(self, text, audio=None, emotion=None, start=0.0, follows=False):
        words = text.split()
        if not words:
            raise NothingToSay(())
        hum, first = babble([0.12], self.WORD_SECONDS), int(start * len(words))
        shares = np.linspace(0, 1, len(words) + 1)
        pieces = (Piece(hum, shares=tuple(shares[at : at + 2]), words=words[at]) for at in range(first, len(words)))
        return Utterance(f'say "{" ".join(words[first:])}"', (), pieces)
