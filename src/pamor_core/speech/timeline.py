"""Sound that waits to be heard, in order, and the score of it. Time is an argument."""

import math
from collections import deque
from dataclasses import dataclass
from uuid import uuid4

import numpy as np

from pamor_core.affect.point import Mood
from pamor_core.arrays import Array
from pamor_core.speech.audio import RATE, silence
from pamor_core.speech.prosody import Prosody
from pamor_core.speech.score import DELAY, Cue, Direction, Phrase, Score

AHEAD = 2.5  # s that a score looks ahead
_BEHIND = 1.5  # s for which it keeps what is past
_CUE_SECONDS = 0.6  # that a word's gesture goes on after it


@dataclass(frozen=True, eq=False)
class Piece:
    """Times are seconds from its first sample."""

    samples: Array
    cues: tuple[Cue, ...] = ()
    directions: tuple[Direction, ...] = ()
    mood: Mood | None = None
    mood_is_given: bool = False
    stresses: Array | None = None  # by the dictionary, if the words are known
    shares: tuple[float, ...] = (0.0, 1.0)  # of its utterance that have been said at its start and at its end
    words: str = ""


class SpeechTimeline:
    """It feeds a speaker and writes the score from the same pieces, so that the two keep time."""

    def __init__(self) -> None:
        self.clear()

    def clear(self) -> None:
        self.end = self.busy_until = -math.inf  # of the sound, and of the gestures that its words call for
        self._unplayed: deque[tuple[float, Array]] = deque()
        self._unanalysed: deque[tuple[float, Array, Array | None]] = deque()
        self._prosody, self._origin, self._analysed_until = Prosody(), 0.0, -math.inf
        self._played_until = -math.inf
        self._cues: list[Cue] = []
        self._directions: list[Direction] = []
        self._moods: deque[tuple[float, Mood | None, bool]] = deque()
        self._turn = ""

    def append(self, start: float, piece: Piece) -> None:
        """The piece is to be heard from `start`, which is no sooner than `end`."""
        self.end = start + len(piece.samples) / RATE
        for first in range(0, len(piece.samples), RATE):  # by the second, so that no call has much to do
            block, time = piece.samples[first : first + RATE], start + first / RATE
            self._unplayed.append((time, block))
            self._unanalysed.append((time, block, None if piece.stresses is None else piece.stresses - first / RATE))
        self._cues += [cue._replace(time=start + cue.time) for cue in piece.cues]
        self._directions += [each._replace(time=start + each.time) for each in piece.directions]
        if not self._moods or self._moods[-1][1:] != (piece.mood, piece.mood_is_given):
            self._moods.append((start, piece.mood, piece.mood_is_given))
        ends = [cue.time + _CUE_SECONDS for cue in piece.cues] + [each.time + each.seconds for each in piece.directions]
        self.busy_until = max(self.busy_until, self.end, *(start + end for end in ends))

    def sound(self, now: float, latency: float, lead: float) -> Array:
        """What a speaker must be given now, which plays all in order, with that `latency` and `lead` in s."""
        blocks = [silence(0)]
        while self._unplayed and self._unplayed[0][0] < now + lead:
            time, block = self._unplayed.popleft()
            self._played_until = max(self._played_until, now + latency)
            early = round((time - self._played_until) * RATE)
            blocks += [silence(early / RATE), block[max(-early, 0) :]]  # after a stall, the sound catches up
            self._played_until = max(self._played_until, time + len(block) / RATE)
        return np.concatenate(blocks)

    def score(self, now: float, ahead: float = AHEAD) -> Score:
        self._analyse(now - AHEAD - _BEHIND, now + ahead)
        prosody, origin, past = self._prosody, self._origin, now - _BEHIND
        prosody.phrases[:] = [each for each in prosody.phrases if origin + each.end > past]
        prosody.accents[:] = [each for each in prosody.accents if origin + each.time > past]
        self._cues = [each for each in self._cues if each.time > past]
        self._directions = [each for each in self._directions if each.time + each.seconds > now]
        while len(self._moods) > 1 and self._moods[1][0] <= now + DELAY:
            self._moods.popleft()
        cues = tuple(each for each in self._cues if each.time < now + ahead)
        directions = tuple(each for each in self._directions if each.time < now + ahead)
        if not (prosody.phrases or cues or directions):
            self._turn = ""
            return Score(now)
        self._turn = self._turn or uuid4().hex
        phrases = tuple(Phrase(origin + start, origin + end) for start, end in prosody.phrases)
        accents = tuple(each._replace(time=origin + each.time) for each in prosody.accents)
        return Score(now, self._turn, phrases, accents, cues, directions, *self._moods[0][1:])

    def _analyse(self, since: float, until: float) -> None:
        while self._unanalysed and self._unanalysed[0][0] < until:
            time, block, stresses = self._unanalysed.popleft()
            if time < since:
                continue
            if (gap := time - self._analysed_until) > AHEAD + _BEHIND:
                self._prosody, self._origin = Prosody(), time
            else:
                self._prosody.feed(silence(gap))
            self._analysed_until = time + len(block) / RATE
            if stresses is not None:
                self._prosody.expect(time - self._origin + stresses, self._analysed_until - self._origin)
            self._prosody.feed(block)
