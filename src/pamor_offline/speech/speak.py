"""The G1's motion for some speech, through the classes that the voice and the generator run."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from pamor_core.affect.point import Mood
from pamor_core.arrays import Array
from pamor_core.gestures.library import load_gestures
from pamor_core.language.intent import Interpreter
from pamor_core.motion.motion import Motion
from pamor_core.motion.window import FPS, Window
from pamor_core.speech.audio import RATE, read_audio, silence
from pamor_core.speech.mood import mood_in_force
from pamor_core.speech.timeline import Piece, SpeechTimeline
from pamor_core.speech.utterance import Composer
from pamor_generator.generator import TICK
from pamor_generator.requests.director import WINDOW_PERIOD, Director
from pamor_offline.simulation.generate import Files, Model, load_priors, settings_for

TAIL = 1.5  # s after the speech, in which the hands come to rest
_MOOD_SECONDS = 0.3  # the time constant of a change of mood, much as the mux eases it


@dataclass(frozen=True, eq=False)
class Speech:
    """The sound, at 16 kHz, and the motion begin together and are as long as each other."""

    motion: Motion
    sound: Array
    understood: str
    ignored: tuple[str, ...]


class Rehearsal:
    """A voice and a generator on one simulated clock. Each piece comes with the time at which it arrives."""

    def __init__(self, director: Director, arrivals: Iterable[tuple[float, Piece]], delay: float) -> None:
        self._director, self._arrivals, self.timeline = director, deque(arrivals), SpeechTimeline()
        self._delay = delay
        self._sent_at = -WINDOW_PERIOD

    def is_over(self, now: float) -> bool:
        return not self._arrivals and now > self.timeline.busy_until + TAIL

    def tick(self, now: float) -> Window | None:
        """Call it every `TICK` s. It gives a window when the generator would send one."""
        while self._arrivals and self._arrivals[0][0] <= now + 1e-9:
            start = self.timeline.end if self.timeline.end >= now else now + self._delay
            self.timeline.append(start, self._arrivals.popleft()[1])
        director, score = self._director, self.timeline.score(now)
        mood, wanted = np.array(Mood(*director.target)), mood_in_force(Mood(), score)
        director.target = Mood(*(mood + (wanted - mood) * TICK / _MOOD_SECONDS).tolist())
        director.follow_speech(now, score)
        if not director.is_outdated and now - self._sent_at < WINDOW_PERIOD - TICK / 2:
            return None
        self._sent_at = now
        return director.window(now)


def speak(
    text: str = "",
    audio: str | Path | Array | None = None,
    emotion: str | Mood | None = None,
    action: str | None = None,
    seed: int = 0,
    model: Model = None,
    gestures: Files = (),
) -> Speech:
    """The G1 saying `text` in its own voice, or moving to `audio`: a file, or samples at 16 kHz. Or to both.

    It stands, or does a looping `action` such as "walk". The mood is that of each sentence, unless `emotion` gives one.
    """
    settings = replace(settings_for(seed, False, gestures), expressive_idle=False)
    composer = Composer(gestures=load_gestures(filter(None, settings.gestures.split(","))))
    utterance = composer.compose(text, read_audio(audio) if isinstance(audio, str | Path) else audio, emotion)
    priors = load_priors(model)
    director = Director(priors, settings)
    if action is not None:
        director.command(0.0, Interpreter(priors.repertoire.actions).interpret(action).name)
    pieces = list(utterance.pieces)
    rehearsal, tick = Rehearsal(director, ((0.0, piece) for piece in pieces), delay=0.0), 0
    frames: list[Array] = []
    while not rehearsal.is_over(tick * TICK):
        if window := rehearsal.tick(tick * TICK):
            frames[round(window.stamp * FPS) :] = list(window.qpos)
        tick += 1
    motion = Motion(np.array(frames[: round(tick * TICK * FPS)]), FPS)
    sound = np.concatenate([piece.samples for piece in pieces])
    sound = np.concatenate([sound, silence(len(motion.qpos) / FPS - len(sound) / RATE)])
    return Speech(motion, sound, utterance.understood, utterance.ignored)
