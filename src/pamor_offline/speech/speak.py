"""The G1's motion for some speech, through the classes that the voice and the generator run."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from pamor_core.affect.point import Mood
from pamor_core.arrays import Array
from pamor_core.commands.commands import Say
from pamor_core.commands.request import Request
from pamor_core.commands.result import Result, Status
from pamor_core.errors import PamorError
from pamor_core.executive.executive import Executive
from pamor_core.gestures.library import load_gestures
from pamor_core.motion.motion import Motion
from pamor_core.motion.window import FPS
from pamor_core.speech.audio import RATE, checked_samples, packed, read_audio, silence
from pamor_core.speech.body import VoiceBody
from pamor_core.speech.mood import mood_in_force
from pamor_core.speech.speakers import LEAD
from pamor_core.speech.utterance import Composer
from pamor_generator.generator import TICK
from pamor_offline.simulation.generate import Files, Model, settings_for
from pamor_offline.simulation.stack import OfflineStack

TAIL = 1.5  # s after the speech, in which the hands come to rest
_MOOD_SECONDS = 0.3  # the time constant of a change of mood, much as the mux eases it


@dataclass(frozen=True, eq=False)
class Speech:
    """The sound, at 16 kHz, and the motion begin together and are as long as each other."""

    motion: Motion
    sound: Array
    understood: str
    ignored: tuple[str, ...]


class _Tape:
    """A speaker that records, on the stack's clock."""

    latency, lead = 0.0, LEAD

    def __init__(self, stack: OfflineStack) -> None:
        self._stack, self._blocks, self._length = stack, [silence(0)], 0

    def sound(self) -> Array:
        """All that has been heard so far."""
        self.play(silence(0))
        return np.concatenate(self._blocks)[: round(self._stack.now * RATE)]

    def play(self, samples: Array) -> None:
        gap = silence(self._stack.now - self._length / RATE)
        self._blocks += [block for block in (gap, samples) if len(block)]
        self._length += len(gap) + len(samples)

    def silence(self) -> None:
        self._blocks = [self.sound()]
        self._length = len(self._blocks[0])

    def close(self) -> None:
        pass


class OfflineVoice:
    """The voice node, for an offline stack. Its `tick` advances both."""

    def __init__(self, stack: OfflineStack, composer: Composer | None = None) -> None:
        self.stack, self.tape = stack, _Tape(stack)
        self.body = VoiceBody(self.tape, composer)
        self.executive = Executive(self.body)

    def say(self, say: Say, emotion: str | None = None) -> Result:
        """Run until it has been said, or raise its refusal."""
        self.executive.submit(self.stack.now, Request(say, emotion=emotion))
        while self.executive.is_busy:
            self.tick()
        if (result := self.executive.results()[-1]).status is not Status.DONE:
            raise PamorError(result.reason)
        return result

    def run(self, seconds: float) -> None:
        for _ in range(round(seconds / TICK)):
            self.tick()

    def tick(self) -> None:
        now, director = self.stack.now, self.stack.director
        self.executive.tick(now)
        score = self.body.play(now)
        mood, wanted = np.array(Mood(*director.target)), mood_in_force(Mood(), score)
        director.target = Mood(*(mood + (wanted - mood) * TICK / _MOOD_SECONDS).tolist())
        director.follow_speech(now, score)
        self.stack.tick()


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
    settings = replace(settings_for(seed, False, gestures, model), expressive_idle=False)
    samples = read_audio(audio) if isinstance(audio, str | Path) else audio
    sound = None if samples is None else packed(checked_samples(samples), lossless=True)
    word, numbers = (emotion, None) if isinstance(emotion, str) else (None, emotion)
    stack = OfflineStack(settings)
    voice = OfflineVoice(stack, Composer(gestures=load_gestures(filter(None, settings.gestures.split(",")))))
    if action is not None:
        stack.tell(action)
    result = voice.say(Say(text, sound, numbers), word)
    voice.run(TAIL)
    motion, length = stack.generated, round(len(stack.generated.qpos) / FPS * RATE)
    return Speech(motion, np.r_[voice.tape.sound(), silence(1 / FPS)][:length], result.understood, result.ignored)
