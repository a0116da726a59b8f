"""The figures of speech: how the simulated robot's strokes meet a voice's stresses, and the mood of sentences."""

import csv
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.signal import find_peaks
from scipy.stats import spearmanr

from pamor_core.affect.point import Mood
from pamor_core.arrays import Array
from pamor_core.commands.commands import Say
from pamor_core.errors import PamorError
from pamor_core.motion.motion import Motion
from pamor_core.motion.window import FPS
from pamor_core.robot import body, kinematics
from pamor_core.speech.audio import RATE, SILENCE, packed, read_audio
from pamor_core.speech.mood import sentence_mood
from pamor_core.speech.score import DELAY
from pamor_core.speech.streams import SoundStream
from pamor_generator.generator import TICK
from pamor_generator.plan.channels import hand_vectors, smoothed
from pamor_offline.evaluation.figures import Figures
from pamor_offline.evaluation.variety import self_correlation
from pamor_offline.simulation.stack import Model, OfflineStack
from pamor_offline.speech.replies import reply_figures
from pamor_offline.speech.speak import OfflineVoice
from pamor_offline.speech.stresses import praat_stresses
from pamor_tracker.control.robot import CONTROL_RATE

EARLIEST, LATEST = -0.2, 0.1  # s from a stress, within which a stroke is on it
LONG_PAUSE = 4.0  # s after each paragraph or recording
_STROKE_SPEED = 0.3  # m/s
_STROKE_PROMINENCE = 0.15  # m/s
_STROKE_GAP = 0.3  # s
_SHIFTS = np.linspace(0.1, 0.9, 40)  # shares of a paragraph, by which its stresses are rotated
_STRETCH = round(15 * FPS)  # frames, as for an action's self-correlation
_SETTLING = 1.5  # s of a pause, in which the hands hold and come down


@dataclass(frozen=True, eq=False)
class Talk:
    """What the simulated robot did, at 50 Hz, and what was heard meanwhile."""

    motion: Motion
    sound: Array
    spans: Array  # [N, 2], s at which each paragraph begins and ends
    fell: bool

    @property
    def paragraphs(self) -> list[Array]:
        """The sound of each."""
        return [self.sound[start:end] for start, end in np.rint(self.spans * RATE).astype(int)]


def speech_figures(seed: int, model: Model = None, voices: Path | None = None) -> Figures:
    """For a model-written tour that nothing was tuned on, and for the recordings in the folder `voices`."""
    tour = Path(__file__).with_name("talk.txt").read_text(encoding="utf-8").split("\n\n")
    spoken = performed([Say(paragraph) for paragraph in tour], seed, model)
    figures: Figures = {"text": talk_figures(spoken), **_recording_figures(spoken.paragraphs, seed, model)}
    figures["replies"] = reply_figures()
    if voices:
        if not (paths := sorted(path for path in voices.glob("*") if path.is_file())):
            raise PamorError(f"{voices} is not a folder of sound files")
        figures["human_voices"] = _recording_figures([read_audio(path) for path in paths], seed, model)
    return figures


def performed(paragraphs: Sequence[Say | Array], seed: int, model: Model = None) -> Talk:
    """Samples arrive as a stream in real time, a tick's worth at once, which leaves the planner the least notice."""
    stack = OfflineStack.simulated(Mood(), seed, model, expressive_idle=False, closed_loop=False)
    voice, spans, size = OfflineVoice(stack), [], round(TICK * RATE)
    stream = SoundStream(voice.body, voice.executive)
    for paragraph in paragraphs:
        start = stack.now
        if isinstance(paragraph, Say):
            voice.say(paragraph)
        else:
            for first in range(0, len(paragraph), size):
                stream.hear(stack.now, paragraph[first : first + size])
                voice.tick()
            voice.run(DELAY)
            start += DELAY
        end = max(start + TICK, np.flatnonzero(np.abs(voice.tape.sound()) > SILENCE).max(initial=0) / RATE)
        spans.append((start, end))
        voice.run(end + LONG_PAUSE - (0.0 if isinstance(paragraph, Say) else DELAY) - stack.now)
    return Talk(stack.executed, voice.tape.sound(), np.array(spans), stack.fell)


def talk_figures(talk: Talk) -> Figures:
    times, speeds = hand_speeds(talk.motion)
    starts, ends = talk.spans.T[..., None]
    is_speech = ((times >= starts) & (times < ends)).any(axis=0)
    is_settled = ((times >= ends + _SETTLING) & (times < ends + LONG_PAUSE + EARLIEST)).any(axis=0)
    mean_speeds, qpos = speeds.mean(axis=1), talk.motion.resampled(FPS).qpos
    stretches = [qpos[start : start + _STRETCH] for start in range(0, len(qpos) - _STRETCH + 1, _STRETCH)]
    return {
        "seconds": talk.motion.seconds,
        "fell": talk.fell,
        "strokes": _timing(talk, times[stroke_frames(speeds)]),
        "hand_speed": {
            "speech": float(mean_speeds[is_speech].mean()),
            "against_long_pauses": float(mean_speeds[is_speech].mean() / mean_speeds[~is_speech].mean()),
            "against_their_settled_part": float(mean_speeds[is_speech].mean() / mean_speeds[is_settled].mean()),
        },
        "self_correlation": self_correlation(qpos),
        "self_correlation_of_15_s": float(np.mean([self_correlation(stretch) for stretch in stretches or [qpos]])),
        "pelvis_drift": float(np.linalg.norm(qpos[-1, :2] - qpos[0, :2])),
    }


def hand_speeds(motion: Motion) -> tuple[Array, Array]:
    """The frames' times [T], and each hand's speed against the pelvis [T, 2] in m/s."""
    places = hand_vectors(kinematics.link_frames(motion.qpos))[:, 0] - motion.qpos[:, None, body.POSITION]
    places = smoothed(places.reshape(-1, 6), 1 / FPS).reshape(-1, 2, 3)  # over one frame
    return np.arange(len(places)) / motion.fps, np.linalg.norm(np.gradient(places, axis=0), axis=2) * motion.fps


def stroke_frames(speeds: Array) -> Array:
    """Where the faster hand's speed peaks, in `hand_speeds` at 50 Hz."""
    gap = _STROKE_GAP * CONTROL_RATE
    return find_peaks(speeds.max(axis=1), height=_STROKE_SPEED, prominence=_STROKE_PROMINENCE, distance=gap)[0]


def mood_figures(folder: Path) -> Figures:
    """Against the readers' ratings of EmoBank's test split, in its folder `corpus`."""
    try:
        texts, ratings = (_rows(folder / name) for name in ("emobank.csv", "reader.csv"))
        ids = [id for id in texts if id in ratings and texts[id]["split"] == "test"]
        rated = np.array([[float(ratings[id][axis]) for axis in "VAD"] for id in ids])
        moods = np.array([sentence_mood(texts[id]["text"]) for id in ids])
    except (OSError, KeyError, ValueError) as error:
        raise PamorError(f"{folder} is not EmoBank's folder with emobank.csv and reader.csv: {error}") from error
    pairs = zip(("valence", "arousal", "dominance"), moods.T, rated.T, strict=True)
    return {"sentences": len(ids), "rank_correlation": {axis: float(spearmanr(a, b)[0]) for axis, a, b in pairs}}


def _rows(path: Path) -> dict[str, dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return {row["id"]: row for row in csv.DictReader(file)}


def _recording_figures(recordings: Sequence[Array], seed: int, model: Model) -> Figures:
    files = [Say(audio=packed(samples)) for samples in recordings]
    return {
        "file": talk_figures(performed(files, seed, model)),
        "stream": talk_figures(performed(recordings, seed, model)),
    }


def _timing(talk: Talk, strokes: Array) -> Figures:
    """Each paragraph is shifted within itself, since a stress that was moved into a pause would be too easy to miss."""
    hits, shifted_hits = [], []
    for (start, end), sound in zip(talk.spans, talk.paragraphs, strict=True):
        own, stresses = strokes[(strokes >= start + EARLIEST) & (strokes < end + LATEST)] - start, praat_stresses(sound)
        hits.append(_is_on(own, stresses))
        shifted_hits += [_is_on(own, (stresses + shift * (end - start)) % (end - start)) for shift in _SHIFTS]
    share, shifted = (float(np.concatenate(each).mean()) for each in (hits, shifted_hits))
    return {"count": sum(map(len, hits)), "on_a_stress": share, "shifted": shifted, "ratio": share / shifted}


def _is_on(strokes: Array, stresses: Array) -> Array:
    offsets = strokes[:, None] - stresses
    return np.asarray(((offsets >= EARLIEST) & (offsets <= LATEST)).any(axis=1))
