"""The voice: Piper, with the time at which each word is said. Piper is GPL-3.0, and only the `speech` extra has it."""

import json
import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from tempfile import NamedTemporaryFile

import numpy as np

from pamor_core.arrays import Array
from pamor_core.errors import PamorError
from pamor_core.io.files import cache_folder
from pamor_core.io.hub import HubFiles
from pamor_core.memory import release_freed_memory
from pamor_core.speech.audio import RATE, resampled

NAME = "en_US-ljspeech-medium"
VOICE_VARIABLE = "PAMOR_VOICE"
FILES = HubFiles(
    "rhasspy/piper-voices",
    "787e2bde51f316fdd6727dbe37b765f37c766413",
    tuple(f"en/en_US/ljspeech/medium/{NAME}{ending}" for ending in (".onnx.json", ".onnx")),
)
STRESS = "\u02c8"  # the IPA's mark, which eSpeak puts just before a stressed vowel
_MARKS = {STRESS, "\u02cc", *" .,;:!?-"}
_PACE = 1.12  # times as quick at an arousal of 1, and as slow at -1
_PEAK, _GAIN = 0.7, 1.35  # of full scale, and its factor at an arousal of 1


@dataclass(frozen=True, eq=False)
class Spoken:
    samples: Array
    words: Array  # [N, 2]: s from the first sample to each word's start and end
    stresses: Array  # s, the middle of each vowel that the dictionary stresses

    def peak(self, word: int) -> float:
        """The time in s of a word's stress, or else of its middle. A last word's middle can lie in its fading end."""
        start, end = self.words[word]
        within = self.stresses[(start <= self.stresses) & (self.stresses < end)]
        return float(within[0] if len(within) else (start + end) / 2)


class Voice:
    """Any Piper voice: `NAME.onnx`, with `NAME.onnx.json` beside it. It uses one core."""

    def __init__(self, path: Path) -> None:
        try:
            import onnx
            import onnxruntime
            from piper import PiperConfig, PiperVoice
            from piper.patch_voice_with_alignment import add_alignment_output
        except ImportError as error:
            raise PamorError("Speaking a text needs the voice: install pamor with its `speech` extra") from error

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.enable_cpu_mem_arena = False  # it would keep the memory of the longest sentence
        try:
            config = PiperConfig.from_dict(json.loads(Path(f"{path}.json").read_bytes()))
            model = onnx.load(path)
            if len(model.graph.output) == 1:
                add_alignment_output(model)
            with NamedTemporaryFile() as patched:  # a session that is given bytes keeps them
                onnx.save(model, patched.name)
                del model
                session = onnxruntime.InferenceSession(patched.name, options, ["CPUExecutionProvider"])
        except Exception as error:  # the errors of JSON, protobuf and ONNX Runtime share no other base
            raise PamorError(f"{path} and its .json are not a readable Piper voice: {str(error)[:200]}") from error
        self._piper = PiperVoice(session, config)

    def speak(self, words: Sequence[str], arousal: float = 0.0) -> Spoken:
        """Words with their punctuation, as one breath. Arousal makes it quicker and louder."""
        from piper import SynthesisConfig

        config = self._piper.config
        known = config.phoneme_id_map
        phonemes = [each for sentence in self._piper.phonemize(" ".join(words)) for each in sentence if each in known]
        sounds = np.flatnonzero([each not in _MARKS for each in phonemes])
        if not len(sounds):
            return Spoken(np.zeros(0, np.float32), np.zeros((len(words), 2)), np.zeros(0))
        style = SynthesisConfig(length_scale=config.length_scale / _PACE**arousal)
        raw, lengths = self._piper.phoneme_ids_to_audio(self._piper.phonemes_to_ids(phonemes), style, True)
        samples = resampled(raw * (_PEAK * _GAIN**arousal / max(np.abs(raw).max(), 1e-6)), config.sample_rate)
        release_freed_memory()
        # Piper follows an opening mark and each phoneme with a pad, which is part of its time.
        last_ids = np.cumsum([2, *(len(known[each]) + 1 for each in phonemes)]) - 1
        edges = np.cumsum(np.asarray(lengths))[last_ids] / config.sample_rate
        # eSpeak joins some words and spells numbers out, so a word is found by its share of the sounds.
        shares = np.cumsum([0, *map(self._sound_count, words)])
        ends = np.r_[edges[sounds[0]], edges[sounds + 1]]
        bounds = np.interp(shares / max(shares[-1], 1) * len(sounds), np.arange(len(ends)), ends)
        marks = np.flatnonzero([each == STRESS for each in phonemes[:-1]])
        # The voice spends the mark's own time on the vowel too.
        stresses = (edges[marks] + edges[marks + 2]) / 2
        return Spoken(samples, np.minimum(np.c_[bounds[:-1], bounds[1:]], len(samples) / RATE), stresses)

    def _sound_count(self, word: str) -> int:
        return sum(phoneme not in _MARKS for sentence in self._piper.phonemize(word) for phoneme in sentence)


def voice_path() -> Path:
    """`$PAMOR_VOICE`, or the voice that `pamor download` fetches."""
    return Path(os.environ.get(VOICE_VARIABLE) or cache_folder() / "voice" / f"{NAME}.onnx").expanduser()


def download_voice(patience: float) -> None:
    FILES.download(cache_folder() / "voice", patience)


def check_voice(path: Path) -> None:
    """Raise PamorError if Piper or the voice is missing. It loads neither."""
    if not (path.is_file() and find_spec("piper")):
        raise PamorError(
            f"Speaking a text needs Piper, and a voice at {path}. Install pamor with its `speech` extra and run "
            f"`pamor download`, or name a Piper voice in {VOICE_VARIABLE}"
        )


@cache
def speaks_english(path: Path) -> bool:
    """A voice that cannot be read counts as English, since loading it will say what is wrong."""
    try:
        return str(json.loads(Path(f"{path}.json").read_bytes())["espeak"]["voice"]).startswith("en")
    except (OSError, ValueError, KeyError, TypeError):
        return True


@cache
def load_voice(path: Path) -> Voice:
    check_voice(path)
    return Voice(path)
