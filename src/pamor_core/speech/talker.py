"""Says things in turn, plays a streamed voice, and answers with results. Time is an argument, and no call waits."""

import math
import os
import sys
from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass

from pamor_core.affect.point import Mood, checked_mood
from pamor_core.arrays import Array
from pamor_core.errors import PamorError
from pamor_core.language.ledger import Ledger
from pamor_core.language.request import G1, Result, RobotRequest, Status
from pamor_core.speech.audio import LONGEST_SECONDS, RATE, checked_samples, is_silent, unpacked
from pamor_core.speech.score import Score
from pamor_core.speech.speakers import Speaker
from pamor_core.speech.timeline import AHEAD, Piece, SpeechTimeline
from pamor_core.speech.utterance import Composer, Utterance

MAX_WAITING = 20  # utterances
QUIET_SECONDS = 1.0  # that end a stream's talk, and that a stopped stream must keep before it is played again
STREAM = "speech"  # what a result says was understood
_NICENESS = 4


@dataclass(eq=False)
class _Job:
    request: RobotRequest
    utterance: Future[Utterance]
    piece: "Future[Piece | None] | None" = None  # being synthesised
    ends_at: float = math.inf


class Talker:
    """Call `tick` at 20 to 50 Hz. Without a speaker the sound goes nowhere, and the robot still moves to it."""

    def __init__(self, speaker: Speaker | None = None, composer: Composer | None = None, robot: str = G1) -> None:
        self._speaker, self._composer, self._robot = speaker, composer or Composer(), robot
        self._timeline, self._ledger = SpeechTimeline(), Ledger()
        self._worker = ThreadPoolExecutor(1, "voice", initializer=_give_way)
        self._unread: deque[_Job] = deque()
        self._accepted: deque[_Job] = deque()
        self._held: deque[Array] = deque()  # of the stream, while an utterance has the voice
        self._held_seconds = 0.0
        self._stream_ends_at: float | None = None  # of its last piece that was not silent
        self._deaf_until = -math.inf

    @property
    def is_talking(self) -> bool:
        return bool(self._unread or self._accepted or self._held) or self._stream_ends_at is not None

    @property
    def is_working(self) -> bool:
        """Whether its thread is reading or synthesising something."""
        tasks = [*(job.utterance for job in self._unread), *(job.piece for job in self._accepted)]
        return any(task and not task.done() for task in tasks)

    def warm_up(self) -> Future[None]:
        """Load the voice in the background. The future holds a PamorError if there is none."""
        return self._worker.submit(self._composer.warm_up)

    def results(self) -> list[Result]:
        """Those that are new, oldest first."""
        return self._ledger.take()

    def say(self, now: float, request: RobotRequest, audio: Array | None = None) -> None:
        """Speak the request's text, or play `audio`, or the sound file in base64 under its `data["audio"]`."""
        if len(self._unread) + len(self._accepted) * request.queue >= MAX_WAITING:
            self.refuse(request, f"{MAX_WAITING} utterances are waiting, which is the limit")
            return

        def compose() -> Utterance:
            sound = unpacked(request.data["audio"]) if "audio" in request.data else audio
            return self._composer.compose(request.text, sound, _given_mood(request))

        if self._ledger.is_new(request.id):
            self._unread.append(_Job(request, self._worker.submit(compose)))

    def refuse(self, request: RobotRequest, reason: str) -> None:
        if self._ledger.is_new(request.id):
            self._answer(request.id, Status.REFUSED, reason=reason)

    def hear(self, now: float, samples: Array) -> None:
        """The next piece of a voice from elsewhere, at 16 kHz."""
        samples = checked_samples(samples)
        if now < self._deaf_until:
            if not is_silent(samples):
                self._deaf_until = now + QUIET_SECONDS + min(len(samples) / RATE, QUIET_SECONDS)
        elif max(self._timeline.end - now, 0) + self._held_seconds + len(samples) / RATE > LONGEST_SECONDS:
            raise PamorError(f"More than the limit of {LONGEST_SECONDS / 60:g} minutes of speech would be waiting")
        elif not self._accepted and not self._held:
            self._stream(now, samples)
        elif self._held or not is_silent(samples):
            self._held.append(samples)
            self._held_seconds += len(samples) / RATE

    def stop(self, now: float, reason: str = "Stopped") -> None:
        """Fall silent, and drop all that waits."""
        for job in self._unread:
            job.utterance.cancel()
            self._answer(job.request.id, Status.REFUSED, reason=f"{reason} before it began")
        self._unread.clear()
        self._interrupt(now, reason)

    def tick(self, now: float) -> Score:
        while self._unread and self._unread[0].utterance.done():
            self._accept(now, self._unread.popleft())
        try:
            self._advance(now)
            sound = self._timeline.sound(now, self._speaker.latency if self._speaker else 0.0, 0.4)
            if self._speaker:
                self._speaker.play(sound)
        except PamorError as error:
            self._interrupt(now, str(error))
        while self._accepted and self._accepted[0].ends_at <= now:
            self._end(self._accepted.popleft(), Status.DONE)
        while self._held and not self._accepted:
            self._held_seconds -= len(self._held[0]) / RATE
            self._stream(now, self._held.popleft())
        if self._stream_ends_at is not None and now > self._stream_ends_at + QUIET_SECONDS:
            self._stream_ends_at = None
            self._answer("", Status.DONE, STREAM)
        return self._timeline.score(now)

    def close(self) -> None:
        self._worker.shutdown(cancel_futures=True)
        if self._speaker:
            self._speaker.close()

    def _stream(self, now: float, samples: Array) -> None:
        self._timeline.append(self._timeline.end if self._timeline.end >= now + 0.05 else now + 0.3, Piece(samples))
        if not is_silent(samples):
            if self._stream_ends_at is None:
                self._answer("", Status.ACCEPTED, STREAM)
            self._stream_ends_at = self._timeline.end

    def _accept(self, now: float, job: _Job) -> None:
        try:
            job.utterance.result()
        except PamorError as error:
            self._answer(job.request.id, Status.REFUSED, reason=str(error))
            return
        if not job.request.queue:
            self._interrupt(now, "Another utterance took its place")
        self._accepted.append(job)
        self._end(job, Status.ACCEPTED)

    def _advance(self, now: float) -> None:
        """Keep the timeline supplied by the first utterance that has more to say."""
        if not (job := next((job for job in self._accepted if job.ends_at == math.inf), None)):
            return
        if job.piece and job.piece.done():
            if (piece := job.piece.result()) is None:
                job.ends_at = self._timeline.busy_until
                return
            self._timeline.append(self._timeline.end if self._timeline.end >= now + 0.05 else now + 0.3, piece)
            job.piece = None
        if not job.piece and self._timeline.end < now + 2 * AHEAD:
            job.piece = self._worker.submit(next, job.utterance.result().pieces, None)

    def _interrupt(self, now: float, reason: str) -> None:
        if self._stream_ends_at is not None:
            self._answer("", Status.INTERRUPTED, STREAM, reason)
        if self._stream_ends_at is not None or self._held:
            self._deaf_until = now + QUIET_SECONDS
        for job in self._accepted:
            self._end(job, Status.INTERRUPTED, reason)
            if job.piece:
                job.piece.cancel()
        if self._speaker and self._timeline.end > now:
            self._speaker.silence()
        self._accepted.clear()
        self._held.clear()
        self._timeline.clear()
        self._stream_ends_at, self._held_seconds = None, 0.0

    def _end(self, job: _Job, status: Status, reason: str = "") -> None:
        utterance = job.utterance.result()
        self._ledger.record(
            Result(job.request.id, status, utterance.understood, utterance.ignored, reason, self._robot)
        )

    def _answer(self, id: str, status: Status, understood: str = "", reason: str = "") -> None:
        self._ledger.record(Result(id, status, understood, (), reason, self._robot))


def _given_mood(request: RobotRequest) -> str | Mood | None:
    if (numbers := request.data.get("mood")) is None:
        return request.emotion
    if not isinstance(numbers, list | tuple) or len(numbers) not in (2, 3):
        raise PamorError("A request's mood is a list of valence, arousal and dominance")
    return checked_mood(*numbers)


def _give_way() -> None:
    """On Linux a priority belongs to a thread, so synthesis yields the core to all that keeps time."""
    if sys.platform == "linux":
        os.nice(_NICENESS)
