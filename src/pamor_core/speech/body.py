"""The voice as a body under an executive. Times are seconds on one steady clock."""

import math
import os
import sys
from collections.abc import Callable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from typing import TypeVar

import numpy as np

from pamor_core.affect.point import Mood, checked_mood
from pamor_core.commands.commands import Cancel, CarryOn, Command, Hush, Say, Stop
from pamor_core.commands.request import G1, Request
from pamor_core.errors import PamorError
from pamor_core.executive.body import Body, Task
from pamor_core.speech.audio import unpacked
from pamor_core.speech.score import DELAY, Score
from pamor_core.speech.speakers import Speaker
from pamor_core.speech.timeline import AHEAD, Piece, SpeechTimeline
from pamor_core.speech.utterance import Composer, Utterance

T = TypeVar("T")
_NICENESS = 4
_SUPPLY = 2 * AHEAD  # s of sound that are kept ready


class Rest(Say, frozen=True, tag="rest"):
    """What is left of an interrupted utterance. It never leaves this process."""

    start: float = 0.0  # the share of it that was said


class Turn(Say, frozen=True, tag="turn_of_talk"):
    """A stream's turn to talk, whose task exists already. It never leaves this process."""

    task: Task | None = None


class VoiceBody(Body):
    """Call `play` after each tick of its executive.

    Without a `speaker` the sound goes nowhere, and the robot still moves to it. Without a `synthesiser` there is no
    thread, and a tick waits for the sound to be made.
    """

    def __init__(
        self,
        speaker: Speaker | None = None,
        composer: Composer | None = None,
        robot: str = G1,
        synthesiser: Executor | None = None,
    ) -> None:
        self.speaker, self.composer, self.robot = speaker, composer or Composer(), robot
        self.timeline, self._synthesiser = SpeechTimeline(), synthesiser
        self._failure: PamorError | None = None
        self._is_talking = False

    @property
    def latency(self) -> float:
        """The seconds that the speaker takes to make a sample heard."""
        return self.speaker.latency if self.speaker else 0.0

    def obeys(self, request: Request) -> bool:
        """The robots of a stack share one voice, so it does not matter which of them a request names."""
        return isinstance(request.command, Say | Hush | Stop | Cancel | CarryOn)

    def answers(self, request: Request | None) -> bool:
        command = request and request.command
        return isinstance(command, Say | Hush) or (isinstance(command, CarryOn) and command.speech)

    def prepare(self, request: Request, quickly: bool) -> Task | None:
        say = request.command
        assert isinstance(say, Say)
        if isinstance(say, Turn):
            return say.task
        if quickly:
            return None
        audio = None if say.audio is None else unpacked(say.audio)
        start, follows = say.start if isinstance(say, Rest) else 0.0, request.queue and self._is_talking

        def begin() -> Speaking:
            utterance = self.composer.compose(say.text, audio, _given_mood(say, request.emotion), start, follows)
            return Speaking(self, say, utterance)

        return self.synthesise(begin).result()

    def rest(self, now: float) -> None:
        self.stop(now)

    def stop(self, now: float) -> None:
        if self.speaker:
            self.speaker.silence()
        self.timeline.clear()
        self._failure = None

    def is_at_rest(self, now: float) -> bool:
        return self.timeline.busy_until <= now

    def play(self, now: float) -> Score:
        """Give the speaker the sound that is due, and return the score for the robots to move to."""
        self._is_talking = not self.is_at_rest(now)
        sound = self.timeline.sound(now, self.latency, self.speaker.lead if self.speaker else 0.0)
        try:
            if self.speaker and self._is_talking:
                self.speaker.play(sound)
        except PamorError as error:
            self._failure = error
        return self.timeline.score(now)

    def check_speaker(self) -> None:
        """Raise PamorError if the sound is not being heard."""
        if failure := self._failure:
            self._failure = None
            raise failure

    def synthesise(self, work: Callable[[], T]) -> Future[T]:
        if self._synthesiser:
            return self._synthesiser.submit(work)
        done = Future[T]()
        done.set_result(work())
        return done

    def close(self) -> None:
        if self._synthesiser:
            self._synthesiser.shutdown(cancel_futures=True)
        if self.speaker:
            self.speaker.close()


class Speaking(Task):
    """One utterance. Making the task makes its first sound, so that it starts at once; the rest is made as it plays."""

    def __init__(self, voice: VoiceBody, say: Say, utterance: Utterance) -> None:
        self._voice, self._say, self._pieces = voice, say, utterance.pieces
        self.understood, self.ignored = utterance.understood, utterance.ignored
        self._next: Future[Piece | None] | None = Future()
        self._next.set_result(next(self._pieces, None))
        self._times: list[float] = []  # at which each piece so far begins and ends
        self._shares: list[float] = []  # of the utterance, at those times
        self._words: list[str] = []
        self._now, self._is_awaited = -math.inf, False

    @property
    def progress(self) -> float:
        return float(np.interp(self._now, self._times, self._shares)) if self._times else 0.0

    @property
    def step(self) -> str:
        begun = [words for words, start in zip(self._words, self._times[::2], strict=True) if start <= self._now]
        return (begun[-1] if begun else "") or self.understood

    def remainder(self) -> Command | None:
        return Rest(self._say.text, self._say.audio, self._say.mood, self.progress) if self.progress < 1 else None

    def give_way(self) -> None:
        self._is_awaited = True

    def start(self, now: float) -> None:
        self.advance(now)

    def advance(self, now: float) -> bool:
        self._voice.check_speaker()
        self._now, timeline = now, self._voice.timeline
        while self._next and self._next.done() and timeline.end < now + _SUPPLY:
            piece, self._next = self._next.result(), None
            if piece:
                self._add(now, piece)
                self._ask_for_more()
        # The next utterance is let in a moment early, so that it joins on and its first stroke has notice.
        early, self._is_awaited = DELAY * self._is_awaited, False
        return not self._next and now >= timeline.busy_until - early

    def cancel(self, now: float) -> None:
        if self._next:
            self._next.cancel()
        self._voice.stop(now)

    def _ask_for_more(self) -> None:
        self._next = self._voice.synthesise(self._next_piece)

    def _next_piece(self) -> Piece | None:
        """This runs on the synthesiser's thread."""
        return next(self._pieces, None)

    def _add(self, now: float, piece: Piece) -> None:
        timeline = self._voice.timeline
        start = max(timeline.end, now + self._voice.latency)
        timeline.append(start, piece)
        self._times += [start, timeline.end]
        self._shares += piece.shares
        self._words.append(piece.words)


def synthesis_thread() -> Executor:
    """One thread. On Linux a priority belongs to a thread, so synthesis yields the core to all that keeps time."""
    return ThreadPoolExecutor(1, "voice", initializer=lambda: sys.platform == "linux" and os.nice(_NICENESS))


def _given_mood(say: Say, emotion: str | None) -> str | Mood | None:
    if say.mood is None:
        return emotion
    if len(say.mood) not in (2, 3):
        raise PamorError("A request's mood is a list of valence, arousal and dominance")
    return checked_mood(*say.mood)
