"""The score: what is about to be heard, for a robot to move to. One voice writes it, and every robot reads it."""

import json
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from pamor_core.affect.point import Mood
from pamor_core.errors import PamorError

DELAY = 0.3  # s from the arrival of a sound until it is heard, so that the motion can lead it
HOLD = 0.7  # s; the hands hold still through a shorter pause, and rest in a longer one
STRONG = 0.5  # the strength from which a stress is worth a whole stroke
MAX_JSON_CHARACTERS = 100_000
_LONGEST_TIME = 1e10


class Accent(NamedTuple):
    """A stressed syllable."""

    time: float  # s, where its vowel is loudest
    strength: float  # 0 to 1, how far it stands out from its neighbours
    loudness: float  # 0 for a murmur to 1 for a shout


class Phrase(NamedTuple):
    """Speech without a pause. The `end` of the last one grows as more is heard."""

    start: float
    end: float


class Cue(NamedTuple):
    """A word that calls for a gesture: greeting, yes, no, me, you, big, small, here, there, left or right."""

    time: float  # s, in the middle of the word
    kind: str


class Direction(NamedTuple):
    """A stage direction, with a listed phrase for the G1's gesture. `prompt` is empty where the G1 has none."""

    time: float  # s, when it begins
    seconds: float
    text: str
    prompt: str = ""


@dataclass(frozen=True)
class Score:
    """Each score replaces the last, so none needs to arrive. An event keeps its time from one score to the next.

    Times are seconds on the writer's clock, which read `now` when it wrote this. Lists are in order of time.
    """

    now: float = 0.0
    turn: str = ""  # names one stretch of talk; empty in silence and after a stop
    phrases: tuple[Phrase, ...] = ()
    accents: tuple[Accent, ...] = ()
    cues: tuple[Cue, ...] = ()
    directions: tuple[Direction, ...] = ()
    mood: Mood | None = None  # of what is being said
    mood_is_given: bool = False  # by the request, and not read from the words

    def shifted(self, seconds: float) -> "Score":
        """On a clock that is so far ahead."""
        return replace(
            self,
            now=self.now + seconds,
            phrases=tuple(Phrase(start + seconds, end + seconds) for start, end in self.phrases),
            accents=tuple(each._replace(time=each.time + seconds) for each in self.accents),
            cues=tuple(each._replace(time=each.time + seconds) for each in self.cues),
            directions=tuple(each._replace(time=each.time + seconds) for each in self.directions),
        )

    def to_json(self) -> str:
        return json.dumps(vars(self))

    @classmethod
    def from_json(cls, message: str) -> "Score":
        if len(message) > MAX_JSON_CHARACTERS:
            raise PamorError(f"The score has {len(message)} characters, and the limit is {MAX_JSON_CHARACTERS}")
        try:
            values = json.loads(message)
            return cls(
                _time(values["now"]),
                str(values["turn"]),
                tuple(Phrase(_time(start), _time(end)) for start, end in values["phrases"]),
                tuple(Accent(_time(time), _within(a, 0, 1), _within(b, 0, 1)) for time, a, b in values["accents"]),
                tuple(Cue(_time(time), str(kind)) for time, kind in values["cues"]),
                tuple(
                    Direction(_time(time), _time(seconds), str(text), str(prompt))
                    for time, seconds, text, prompt in values["directions"]
                ),
                Mood(*(_within(axis, -1, 1) for axis in values["mood"])) if values["mood"] else None,
                bool(values["mood_is_given"]),
            )
        except (KeyError, TypeError, ValueError, RecursionError) as error:
            raise PamorError(f"This is no score of speech: {repr(error)[:200]}") from error


class ScoreReader:
    """Puts the scores from another process on this one's clock, and keeps a stopped turn from coming back."""

    LIFETIME = 1.0  # s; the writer has died if no score follows, and its sound with it

    def __init__(self) -> None:
        self._score, self._offset, self._stopped = Score(), 0.0, ""

    def read(self, now: float, score: Score) -> None:
        if score.turn != self._score.turn:  # one offset for a whole turn, so that its events keep their times
            self._offset = now - score.now
        self._score = replace(score.shifted(self._offset), now=now)

    def stop(self) -> None:
        self._stopped = self._score.turn or self._stopped

    def score(self, now: float) -> Score:
        is_over = self._score.turn == self._stopped or now - self._score.now > self.LIFETIME
        return Score(now) if is_over else self._score


def _within(value: Any, low: float, high: float) -> float:
    if not low <= value <= high:
        raise ValueError(f"{value} is not from {low:g} to {high:g}")
    return float(value)


def _time(value: Any) -> float:
    return _within(value, -_LONGEST_TIME, _LONGEST_TIME)
