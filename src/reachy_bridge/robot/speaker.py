"""The robot's own speaker, through its daemon, which plays whole files and takes a stream only by WebRTC.

So the sound is cut into clips at its pauses. Each is uploaded just before its time, and then started.
"""

import base64
import io
import math
import time
from itertools import cycle
from threading import Condition, Thread
from typing import Any

import numpy as np
import soundfile

from pamor_core.arrays import Array
from pamor_core.errors import PamorError
from pamor_core.speech.audio import RATE, as_int16, is_silent, silence
from reachy_bridge.robot.link import DaemonLink

LONGEST_CLIP = 8.0  # s
_BLOCK = round(0.06 * RATE)  # samples of silence that make a pause
_ONSET = round(0.01 * RATE)  # samples to which the start of a sound is found
_STREAM_ENDS = 0.3  # s with no more sound, after which a clip need not wait for a pause
_PLAYER_STARTS = 0.05  # s that the daemon's player is assumed to take
_POLL = 0.01  # s
_CHUNK = 16 * 1024  # characters of base64, the daemon's limit for one message
_CLIP_NAMES = ("pamor-0", "pamor-1")  # one plays while the other is uploaded


class ReachySpeaker:
    """A `Speaker`. Sound that comes only as fast as it is spoken is heard a phrase late, since it waits for a pause."""

    latency = 0.2  # s, in which a clip is uploaded
    lead = math.inf  # s; it takes the sound as early as there is any

    def __init__(self, host: str, port: int) -> None:
        self._link = DaemonLink(host, port, enable_motors=False, yield_to_apps=False)
        self._changed = Condition()
        self._waiting = silence(0)
        self._due_at = self._given_at = -math.inf  # of the first waiting sample, and of the last call with sound
        self._is_silenced = self._is_closed = False
        self._thread = Thread(target=self._send, name="reachy speaker", daemon=True)
        self._thread.start()

    def play(self, samples: Array) -> None:
        if not len(samples):
            return
        if self._link.reading is None:
            raise PamorError(self._link.obstacle)
        with self._changed:
            self._given_at = time.monotonic()
            if not len(self._waiting):
                self._due_at = max(self._due_at, self._given_at + self.latency)
            self._waiting = np.concatenate([self._waiting, samples])

    def silence(self) -> None:
        with self._changed:
            self._waiting, self._due_at, self._is_silenced = silence(0), -math.inf, True
            self._changed.notify()

    def close(self) -> None:
        self._is_closed = True
        self.silence()
        self._thread.join(1.0)
        self._link.close()

    def _send(self) -> None:
        names, free_at = cycle(_CLIP_NAMES), -math.inf
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._is_silenced, _POLL)
                is_silenced, self._is_silenced = self._is_silenced, False
                due_at, clip = (0.0, silence(0)) if is_silenced else self._take_clip(time.monotonic())
            if is_silenced:
                self._link.send_messages([{"type": "cancel_audio", "upload_id": name} for name in _CLIP_NAMES])
                free_at = -math.inf
                if self._is_closed:
                    return
            elif len(clip):
                self._link.send_messages(_upload(name := next(names), clip))
                with self._changed:
                    delay = max(due_at - _PLAYER_STARTS, free_at) - time.monotonic()
                    if self._changed.wait_for(lambda: self._is_silenced, delay):
                        continue
                self._link.send_messages([{"type": "play_uploaded_audio", "upload_id": name}])
                free_at = time.monotonic() + len(clip) / RATE

    def _take_clip(self, now: float) -> tuple[float, Array]:
        """The next clip and the time for it, or no samples if it is too early to cut one."""
        while len(self._waiting) and is_silent(self._waiting[:_ONSET]):
            self._take(_ONSET)
        if now < self._due_at - self.latency:
            return now, silence(0)
        return self._due_at, self._take(_clip_length(self._waiting, is_growing=now - self._given_at < _STREAM_ENDS))

    def _take(self, count: int) -> Array:
        taken, self._waiting = self._waiting[:count], self._waiting[count:]
        self._due_at += len(taken) / RATE
        return taken


def _clip_length(samples: Array, is_growing: bool) -> int:
    """How many samples to play as one clip, so that the break after it is not heard."""
    most = round(LONGEST_CLIP * RATE)
    if len(samples) <= most and not is_growing:
        return len(samples)
    blocks = {end: samples[end - _BLOCK : end] for end in range(_BLOCK, min(len(samples), most) + 1, _BLOCK)}
    if pauses := [end for end, block in blocks.items() if is_silent(block)]:
        return pauses[-1]
    if len(samples) <= most:
        return 0
    return min((end for end in blocks if end > most / 2), key=lambda end: np.abs(blocks[end]).max())


def _upload(name: str, samples: Array) -> list[dict[str, Any]]:
    """The messages that store a sound on the daemon under that name."""
    soundfile.write(wav := io.BytesIO(), as_int16(samples), RATE, format="WAV")
    text = base64.b64encode(wav.getvalue()).decode()
    chunks = [text[start : start + _CHUNK] for start in range(0, len(text), _CHUNK)]
    messages: list[dict[str, Any]] = [
        {"type": "upload_audio_start", "total_chunks": len(chunks), "encoding": "wav-base64"},
        *({"type": "upload_audio_chunk", "chunk_index": index, "chunk": chunk} for index, chunk in enumerate(chunks)),
        {"type": "upload_audio_finish"},
    ]
    return [message | {"upload_id": name} for message in messages]
