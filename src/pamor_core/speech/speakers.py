"""Where the sound goes."""

import os
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Lock
from typing import Protocol

from pamor_core.arrays import Array
from pamor_core.errors import PamorError
from pamor_core.speech.audio import RATE, as_int16

LEAD = 0.4  # s, for a speaker that takes a stream
_PERIOD_MS = 20


class Speaker(Protocol):
    """It plays what it is given, in order. No call waits for the sound."""

    latency: float  # s from `play`, with nothing waiting, until the sound is heard
    lead: float  # s by which it is given its sound in advance

    def play(self, samples: Array) -> None:
        """A PamorError says that the sound is not being heard."""

    def silence(self) -> None:
        """Drop what is waiting."""

    def close(self) -> None: ...


class ComputerSpeaker:
    """The computer's default sound output."""

    lead = LEAD

    def __init__(self, latency: float = 0.05) -> None:
        try:
            import miniaudio
        except ImportError as error:
            raise PamorError("The computer's speaker needs miniaudio: install pamor with its `speech` extra") from error
        self.latency, self._waiting, self._lock = latency, bytearray(), Lock()
        # Left to itself, miniaudio would fall back on a device that plays nothing.
        backends = [backend for backend in miniaudio.get_enabled_backends() if backend != miniaudio.Backend.NULL]
        backends.sort(key=lambda backend: backend.value)
        try:
            with _without_standard_error():
                self._device = miniaudio.PlaybackDevice(
                    nchannels=1, sample_rate=RATE, buffersize_msec=_PERIOD_MS, backends=backends, app_name="pamor"
                )
            periods = self._periods()
            next(periods)
            self._device.start(periods)
        except miniaudio.MiniaudioError as error:
            raise PamorError(f"This computer has no sound output that opens ({error.args[0]})") from error

    @property
    def is_playing(self) -> bool:
        return bool(self._waiting)

    def play(self, samples: Array) -> None:
        with self._lock:
            self._waiting += as_int16(samples).tobytes()

    def silence(self) -> None:
        with self._lock:
            self._waiting.clear()

    def close(self) -> None:
        self._device.close()

    def _periods(self) -> Generator[bytes, int, None]:
        size = 2 * (yield b"")
        while True:
            with self._lock:
                period = bytes(self._waiting[:size])
                del self._waiting[:size]
            size = 2 * (yield period.ljust(size, b"\0"))


@contextmanager
def _without_standard_error() -> Iterator[None]:
    """ALSA prints a page about the cards that it does not find."""
    kept = os.dup(2)
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)
