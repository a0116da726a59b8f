"""Turns a text, a recording or both into pieces of sound, each with the cues and directions that fall in it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from pamor_core.affect.emotions import Emotions
from pamor_core.affect.point import Mood
from pamor_core.arrays import Array
from pamor_core.errors import PamorError
from pamor_core.gestures.library import Gesture
from pamor_core.language.intent import Interpreter
from pamor_core.speech.alignment import word_times
from pamor_core.speech.audio import RATE, checked_samples, silence
from pamor_core.speech.cues import cue_words
from pamor_core.speech.lines import SpokenLine, ends_a_sentence, read_lines
from pamor_core.speech.mood import sentence_mood
from pamor_core.speech.score import Cue
from pamor_core.speech.timeline import Piece
from pamor_core.speech.voice import Voice, load_voice, speaks_english, voice_path
from pamor_core.text.words import any_of, normalise

# Piper makes a piece whole. So the first is short, and each has the last one's time to be made.
_FIRST_CHARACTERS = 24
_MOST_CHARACTERS = 110
_GROWTH = 2.4
_AFTER_SENTENCE = 0.3  # s of silence
_AFTER_CLAUSE = 0.1  # s of silence
_REWIND = 1.0  # s of a recording that are played again when it is resumed
_LEADING = any_of("and, but, or, so, that, which, who, when, where, because, if, to, of, in, on, at, for, with, from")


class NothingToSay(PamorError):
    """The text has no words and no directions. `ignored` names what it had."""

    def __init__(self, ignored: tuple[str, ...]) -> None:
        super().__init__("There is nothing to say: the text has no words" + f" but {' '.join(ignored)}" * bool(ignored))
        self.ignored = ignored


@dataclass(frozen=True)
class Utterance:
    """Nothing is synthesised until `pieces` is asked for its next."""

    understood: str
    ignored: tuple[str, ...]
    pieces: Iterator[Piece]


class Composer:
    """It loads nothing until it is used, and a voice only for a text without its audio. Any call may take seconds."""

    def __init__(
        self, voice: str | Path = "", gestures: Mapping[str, Gesture] | None = None, emotions_file: str = ""
    ) -> None:
        self.voice_path = Path(voice).expanduser() if voice else voice_path()
        self._gestures, self._emotions = gestures, Emotions(emotions_file)

    @cached_property
    def _interpreter(self) -> Interpreter:
        return Interpreter(gestures=self._gestures)

    def warm_up(self) -> None:
        """Do now what the first text would wait for. A PamorError says that there is no voice."""
        list(self.compose("*nods* Hello.").pieces)

    def compose(
        self,
        text: str,
        audio: Array | None = None,
        emotion: str | Mood | None = None,
        start: float = 0.0,
        follows: bool = False,
    ) -> Utterance:
        """With `audio`, the text is what is said in it, and may be empty.

        `start` is the share that has been said already: a text goes back to the start of that sentence. One that
        `follows` other speech has time to make its first piece a long one, which sounds better.
        """
        mood = self._emotions.mood(emotion) if isinstance(emotion, str) else emotion
        lines, ignored = read_lines(text, self._interpreter, speaks_english(self.voice_path)) if text else ([], ())
        if audio is not None:
            audio = checked_samples(audio)
            first = max(round(start * len(audio) - _REWIND * RATE), 0)
            said, pieces = f"{(len(audio) - first) / RATE:.1f} s of audio", _recorded(lines, audio, mood, first)
        elif lines:
            shares = np.cumsum([0, *(len(line.words) or 1 for line in lines)], dtype=float)
            shares /= shares[-1]
            first = int(np.searchsorted(shares[:-1], start, side="right")) - 1
            lines, longest = lines[first:], _MOST_CHARACTERS if follows else _FIRST_CHARACTERS
            words = " ".join(word for line in lines for word in line.words)
            voice = load_voice(self.voice_path) if words else None
            said, pieces = f'"{words}"', _spoken(lines, shares[first:], voice, mood, longest)
        else:
            raise NothingToSay(ignored)
        understood = ", ".join([f"say {said}", *(name for line in lines for name in line.gestures)])
        return Utterance(understood, ignored, (replace(piece, mood_is_given=mood is not None) for piece in pieces))


def _spoken(
    lines: Sequence[SpokenLine], shares: Array, voice: Voice | None, given: Mood | None, longest: float
) -> Iterator[Piece]:
    """`shares` are those of the utterance at which each line begins, and 1."""
    free_in = 0.0  # s until the last direction has been performed
    for line, before, after in zip(lines, shares[:-1], shares[1:], strict=True):
        mood = given or (sentence_mood(" ".join(line.words)) if line.words else None)
        for direction in line.directions:  # the words wait for a gesture that cannot begin yet
            yield Piece(silence(free_in), (), (direction._replace(time=free_in),), mood, shares=(before, before))
            free_in = direction.seconds if direction.prompt else 0.0
        if line.pause:
            yield Piece(silence(line.pause), mood=mood, shares=(before, before))
            free_in = max(free_in - line.pause, 0.0)
        cues, start, word_shares = cue_words(line.words), 0, np.linspace(before, after, len(line.words) + 1)
        while voice and start < len(line.words):
            end = start + _breath(line.words[start:], longest)
            words = line.words[start:end]
            is_cut = end < len(line.words) and words[-1][-1].isalnum()
            pause = 0.0 if is_cut else _AFTER_SENTENCE if ends_a_sentence(words[-1]) else _AFTER_CLAUSE
            # Without a comma, the voice would fall as at the end of a sentence.
            spoken = voice.speak([*words[:-1], words[-1] + "," * is_cut], mood.arousal if mood else 0.0)
            length = round(spoken.words[-1, 1] * RATE) + RATE // 25 if is_cut else None
            samples = np.concatenate([spoken.samples[:length], silence(pause)])
            timed = tuple(Cue(spoken.peak(index - start), kind) for index, kind in cues.items() if start <= index < end)
            text = " ".join(words)
            span = (word_shares[start], word_shares[end])
            yield Piece(samples, timed, mood=mood, stresses=spoken.stresses, shares=span, words=text)
            start, free_in = end, max(free_in - len(samples) / RATE, 0.0)
            longest = min(longest + (_GROWTH - 1) * len(text), _MOST_CHARACTERS)


def _breath(words: Sequence[str], longest: float) -> int:
    """How many of the words to say at once: up to punctuation if possible, or else up to a word that opens a phrase."""
    fitting = max(int((np.cumsum([len(word) + 1 for word in words]) <= longest + 1).sum()), 1)
    if fitting >= len(words) - 1:
        return len(words)

    def merit(count: int) -> tuple[bool, bool, bool, int]:
        last, following = words[count - 1], normalise(words[count])
        opens = bool(_LEADING.fullmatch(following)) and 2 * count >= fitting
        return last.endswith((",", ";", ":")), opens and not _LEADING.fullmatch(last), len(last) > 3, count

    return max(range(1, fitting + 1), key=merit)


def _recorded(lines: Sequence[SpokenLine], audio: Array, given: Mood | None, first_sample: int) -> Iterator[Piece]:
    """A piece for each line, so that each has its own mood. Directions wait for one another, and the sound does not."""
    times = word_times([word for line in lines for word in line.words], audio) if lines else np.zeros((0, 2))
    firsts = np.cumsum([0, *(len(line.words) for line in lines)])
    starts = [0, *(round(times[first - 1, 1] * RATE) if first else 0 for first in firsts[1:-1]), len(audio)]
    free_at = 0.0
    for line, first, line_start, end in zip(lines or [SpokenLine()], firsts, starts, starts[1:], strict=False):
        if (start := max(line_start, first_sample)) > end:
            continue
        directions, offset = [], start / RATE
        for direction in line.directions if start == line_start else ():
            directions.append(direction._replace(time=max(free_at - offset, 0.0)))
            free_at = max(free_at, offset) + direction.seconds * bool(direction.prompt)
        cues = (Cue(float(times[first + index].mean()) - offset, kind) for index, kind in cue_words(line.words).items())
        mood = given or (sentence_mood(" ".join(line.words)) if line.words else None)
        coming, shares = tuple(cue for cue in cues if cue.time >= 0), np.array([start, end]) / max(len(audio), 1)
        yield Piece(audio[start:end], coming, tuple(directions), mood, shares=tuple(shares), words=" ".join(line.words))
