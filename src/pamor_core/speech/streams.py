"""Speech that arrives bit by bit, as sound or as words.

Each turn of talk is one queued request with no id, so the executive decides when it plays and what ends it. What
arrives for a turn that was interrupted goes with that turn, and the stream must pause before it has another.
"""

import math
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from typing import Generic, TypeVar
from weakref import WeakSet

import numpy as np
import soxr

from pamor_core.arrays import Array
from pamor_core.commands.commands import Command, Hush, Say
from pamor_core.commands.request import Request
from pamor_core.errors import PamorError
from pamor_core.executive.body import Task
from pamor_core.executive.executive import Executive
from pamor_core.speech.audio import LONGEST_SECONDS, RATE, checked_samples, is_silent
from pamor_core.speech.body import Speaking, Turn, VoiceBody
from pamor_core.speech.fragments import Passages
from pamor_core.speech.score import DELAY, HOLD
from pamor_core.speech.timeline import Piece
from pamor_core.speech.utterance import NothingToSay, Utterance

QUIET = 1.0  # s of silence that end a turn
BREAK = 0.3  # s in which nothing at all arrives; after a hush, what follows it is a new reply
_FRAGMENT_SECONDS = 0.2  # that a few words are taken to last
_DROPPED = (
    f"It came within {QUIET:g} s of an interrupted stream, and was dropped. After hush, a new reply plays at once"
)


class _SoundTurn(Task):
    understood = "speech"

    def __init__(self, voice: VoiceBody, rate: int) -> None:
        self._voice, self.is_running, self._is_cancelled = voice, False, False
        self._resampler = None if rate == RATE else soxr.ResampleStream(rate, RATE, 1, quality="MQ")
        self._rate, self._unplayed, self._held_samples = rate, deque[Array](), 0
        self._end = self._voiced_until = self._heard_at = -math.inf

    def waiting(self, now: float) -> float:
        """The seconds of its sound that have yet to be heard."""
        return max(self._end - now, 0.0) + self._held_samples / self._rate

    def add(self, now: float, samples: Array) -> None:
        if self._is_cancelled:
            return
        self._unplayed.append(samples)
        self._held_samples += len(samples)
        if self.is_running:
            self._hand_over(now)

    def start(self, now: float) -> None:
        self.is_running, self._end, self._voiced_until = True, self._voice.timeline.end, now
        self._hand_over(now)

    def advance(self, now: float) -> bool:
        self._voice.check_speaker()
        if self._resampler and self._heard_at < now and 0 < self._end - now - self._voice.latency < DELAY / 3:
            self._append(now, self._resampler.resample_chunk(np.zeros(0, np.float32), last=True))  # it keeps a little
            self._resampler.clear()
        self.is_running = now <= self._voiced_until + QUIET
        return not self.is_running

    def cancel(self, now: float) -> None:
        self.is_running, self._is_cancelled, self._end = False, True, -math.inf
        self._voice.stop(now)

    def _hand_over(self, now: float) -> None:
        while self._unplayed:
            samples = self._unplayed.popleft()
            self._append(now, self._resampler.resample_chunk(samples) if self._resampler else samples)
        self._held_samples, self._heard_at = 0, now

    def _append(self, now: float, samples: Array) -> None:
        start = self._end if self._end - self._voice.latency >= now else now + DELAY
        self._end = start + len(samples) / RATE
        if not is_silent(samples):
            self._voiced_until = self._end
        if start < self._voiced_until + HOLD:  # a long silence would keep the next utterance waiting
            self._voice.timeline.append(start, Piece(samples))


class _WordTurn(Speaking):
    def __init__(self, voice: VoiceBody) -> None:
        super().__init__(voice, Say(), Utterance("say words as they come", (), iter(())))
        self.is_running = False
        self._unfinished, self._heard_at = Passages(), -math.inf
        self._passages: list[str] = []
        self._composed = 0  # passages

    @property
    def progress(self) -> float:
        """Of the text that has come so far."""
        return super().progress / max(len(self._passages), 1)

    def remainder(self) -> Command | None:
        rest = "".join(self._passages[int(super().progress) :]) + self._unfinished.text
        return Say(rest) if rest.strip() else None

    def add(self, now: float, fragment: str) -> None:
        self._heard_at = now
        self._passages += self._unfinished.add(fragment)

    def start(self, now: float) -> None:
        self.is_running = True
        super().start(now)

    def advance(self, now: float) -> bool:
        has_paused = now - self._heard_at > QUIET
        if has_paused or (now - self._heard_at > BREAK and self._unfinished.ends_a_sentence):
            self._passages += self._unfinished.finish()
        if not self._next and self._composed < len(self._passages):
            self._ask_for_more()
        is_said = super().advance(now) and self._composed == len(self._passages)
        self.is_running = not (is_said and has_paused)
        return not self.is_running

    def cancel(self, now: float) -> None:
        self.is_running = False
        super().cancel(now)

    def _next_piece(self) -> Piece | None:
        """Its shares count passages, as nobody knows how long the whole will be."""
        while not (piece := super()._next_piece()) and self._composed < len(self._passages):
            text, follows = self._passages[self._composed], not self._voice.is_at_rest(self._now + QUIET)
            try:
                utterance = self._voice.composer.compose(text, follows=follows)
                self._pieces, ignored = utterance.pieces, utterance.ignored
            except NothingToSay as nothing:
                ignored = nothing.ignored
            self.ignored = tuple(dict.fromkeys((*self.ignored, *ignored)))
            self._composed += 1
        return piece and replace(piece, shares=tuple(share + self._composed - 1 for share in piece.shares))


T = TypeVar("T", _SoundTurn, _WordTurn)


class _Turns(Generic[T]):
    """Says which turn a stream's next message belongs to."""

    def __init__(self, executive: Executive, new_turn: Callable[[], T]) -> None:
        self._executive = executive
        self._new_turn: Callable[[], T] = new_turn
        self._turn: T | None = None
        self._heard_until = self._voiced_until = -math.inf

    def turn_for(self, now: float, seconds: float, is_voiced: bool) -> T | None:
        """For a message that lasts so long. Silence begins no turn."""
        latest, is_after_a_break = self._executive.latest, now > self._heard_until + BREAK
        if self._turn and not self._turn.is_running:
            is_hushed = bool(latest and isinstance(latest.request.command, Hush))
            if now > self._voiced_until + QUIET or (is_hushed and is_after_a_break):
                self._turn = None
            elif is_after_a_break and is_voiced and not self._executive.is_busy:
                self._executive.refuse(_DROPPED)
        self._heard_until = now + min(seconds, QUIET)
        if is_voiced:
            self._voiced_until = self._heard_until
            if not self._turn:
                self._turn = self._new_turn()
                self._executive.submit(now, Request(Turn(task=self._turn), id="", queue=True))
        return self._turn


class SoundStream:
    """A voice from elsewhere: mono, at `rate` Hz. It is heard `DELAY` after it arrives, so that the motion can lead."""

    def __init__(self, voice: VoiceBody, executive: Executive, rate: int = RATE) -> None:
        self._turns, self._rate = _Turns(executive, lambda: _SoundTurn(voice, rate)), rate
        self._open = WeakSet[_SoundTurn]()  # a turn lives for as long as the executive has it

    def hear(self, now: float, samples: Array) -> None:
        """The next piece, as int16 or as floats from -1 to 1."""
        samples = checked_samples(samples, self._rate)
        seconds = len(samples) / self._rate
        if seconds + sum(turn.waiting(now) for turn in self._open) > LONGEST_SECONDS:
            raise PamorError(f"More than the limit of {LONGEST_SECONDS / 60:g} minutes of speech would be waiting")
        if turn := self._turns.turn_for(now, seconds, not is_silent(samples)):
            self._open.add(turn)
            turn.add(now, samples)


class WordStream:
    """A text that arrives a few words at a time, as from a chat model."""

    def __init__(self, voice: VoiceBody, executive: Executive) -> None:
        self._turns = _Turns(executive, lambda: _WordTurn(voice))

    def hear(self, now: float, fragment: str) -> None:
        """Fragments are joined as they are, so each brings its own spaces, unless it begins a sentence."""
        if turn := self._turns.turn_for(now, _FRAGMENT_SECONDS, bool(fragment.strip())):
            turn.add(now, fragment)
