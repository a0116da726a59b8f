"""Sound as pamor holds it: mono float32 samples from -1 to 1, at 16 kHz. Files go through libsndfile."""

import base64
import binascii
import re
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

import numpy as np
import soundfile
import soxr

from pamor_core.arrays import Array
from pamor_core.errors import PamorError

RATE = 16_000  # Hz; the G1's speaker has no other
LONGEST_SECONDS = 600.0
LOWEST_RATE, HIGHEST_RATE, MOST_CHANNELS = 8_000, 192_000, 8
SILENCE = 10 ** (-50 / 20)  # no sample of a silent piece is larger
_FULL_SCALE = 32768
_BLOCK = 1 << 16
_SHORT_CHUNK = re.compile(r"^data : (\d+) \(should be", re.MULTILINE)
_NO_END = re.compile("lacks an end-of-stream|without an End-Of-Stream|Junk after the last page", re.IGNORECASE)
_UNKNOWN_BYTES = 0x7FFF0000  # a program that writes to a pipe states so much or more
_LEAST_SHARE = 0.9  # of the stated length, which is an estimate in some MP3 files
_OVERLOAD = 16.0  # a float file may pass full scale a little; beyond this its samples are not sound


def read_audio(path: str | Path) -> Array:
    """A WAV, FLAC, Ogg or MP3 file, whatever its name says. Channels are mixed."""
    try:
        with Path(path).expanduser().open("rb") as file:
            return _decoded(file, str(path))
    except OSError as error:
        raise PamorError(f"Cannot read {path}: {error.strerror or error}") from error


def packed(samples: Array, lossless: bool = False) -> str:
    """A sound file in base64, for `Say`. The longest audio fits in a request on ROS, unless it is `lossless`."""
    content, kind = BytesIO(), "FLAC" if lossless else "OGG"
    with soundfile.SoundFile(content, "w", RATE, 1, format=kind, compression_level=0.5) as file:
        for start in range(0, len(samples), _BLOCK):  # libsndfile's encoder overruns its stack on one long write
            file.write(samples[start : start + _BLOCK])
    return base64.b64encode(content.getvalue()).decode()


def unpacked(text: object) -> Array:
    """From the base64 of any file that `read_audio` takes."""
    try:
        return _decoded(BytesIO(base64.b64decode(text)), "The request's audio")  # type: ignore[arg-type]
    except (binascii.Error, TypeError, ValueError) as error:
        raise PamorError("A request's audio is a sound file in base64") from error


def checked_samples(samples: Array, rate: int = RATE) -> Array:
    """A caller's samples at `rate` Hz, as int16 or as floats from -1 to 1."""
    samples = np.asarray(samples)
    if samples.ndim != 1 or not (samples.dtype == np.int16 or samples.dtype.kind == "f"):
        raise PamorError(f"Audio is one row of int16 or float samples, not {samples.dtype} {list(samples.shape)}")
    _check_length(len(samples) / rate, "The audio")
    if samples.dtype == np.int16:
        return samples.astype(np.float32) / _FULL_SCALE
    if not (np.abs(samples) < _OVERLOAD).all():
        raise PamorError("Float audio runs from -1 to 1, and holds no NaN")
    return np.clip(samples, -1, 1).astype(np.float32)


def as_int16(samples: Array) -> Array:
    return np.clip(np.rint(samples * _FULL_SCALE), -_FULL_SCALE, _FULL_SCALE - 1).astype("<i2")


def is_silent(samples: Array) -> bool:
    return not len(samples) or float(np.ptp(samples)) < 2 * SILENCE


def silence(seconds: float) -> Array:
    return np.zeros(max(round(seconds * RATE), 0), np.float32)


def resampled(samples: Array, rate: int) -> Array:
    return np.clip(soxr.resample(samples, rate, RATE), -1, 1).astype(np.float32)


def _decoded(source: BinaryIO, name: str) -> Array:
    try:
        with soundfile.SoundFile(source) as file:
            rate = file.samplerate
            if not LOWEST_RATE <= rate <= HIGHEST_RATE:
                raise PamorError(f"{name} has a rate of {rate} Hz, outside {LOWEST_RATE} to {HIGHEST_RATE} Hz")
            if file.channels > MOST_CHANNELS:
                raise PamorError(f"{name} has {file.channels} channels, and the limit is {MOST_CHANNELS}")
            blocks, count = [], 0
            while len(block := file.read(_BLOCK, "float32", always_2d=True)):
                if not (np.abs(block) < _OVERLOAD).all():
                    raise PamorError(f"{name} is damaged: it holds samples that are not sound")
                blocks.append(block.mean(axis=1))
                count += len(block)
                _check_length(count / rate, name)
            if _is_cut_short(file, count):
                raise PamorError(f"{name} is damaged: it ends after {count / rate:.1f} s, before its sound does")
    except soundfile.LibsndfileError as error:
        raise PamorError(f"{name} is damaged, or is not WAV, FLAC, Ogg or MP3: {error.error_string}") from error
    if not blocks:
        raise PamorError(f"{name} holds no sound")
    return resampled(np.concatenate(blocks), rate)


def _is_cut_short(file: soundfile.SoundFile, count: int) -> bool:
    """libsndfile reads what there is of a cut file, and tells of the rest only in its log."""
    if chunk := _SHORT_CHUNK.search(file.extra_info):
        return int(chunk[1]) < _UNKNOWN_BYTES
    return bool(_NO_END.search(file.extra_info)) or count < _LEAST_SHARE * file.frames < _UNKNOWN_BYTES


def _check_length(seconds: float, name: str) -> None:
    if seconds > LONGEST_SECONDS:
        raise PamorError(f"{name} is longer than the limit of {LONGEST_SECONDS / 60:g} minutes")
