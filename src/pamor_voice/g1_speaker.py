"""The G1's own speaker, through the SDK's `AudioClient`.

The robot queues the pieces of one stream, and plays them as 16-bit mono at 16 kHz.
"""

import time
from collections import deque
from threading import Condition, Thread

from unitree_sdk2py.core import channel
from unitree_sdk2py.g1.audio.g1_audio_client import AudioClient
from unitree_sdk2py.rpc.internal import RPC_ERR_CLIENT_API_TIMEOUT

from pamor_core.arrays import Array
from pamor_core.errors import PamorError
from pamor_core.speech.audio import RATE, as_int16
from pamor_core.speech.speakers import LEAD
from pamor_tracker.unitree import dds

APP_NAME = "pamor"
_PIECE_BYTES = RATE // 2  # a quarter of a second, so that a stop waits behind little
_TIMEOUT = 0.5  # s for an answer, which is also the longest that a stop waits
_MOST_UNANSWERED = 4  # pieces in a row; a late answer does not mean that a piece was lost
_STREAM_GAP = 1.0  # s after its last sound, from when a stream may have been closed


class G1Speaker:
    """Each of the SDK's calls waits for the robot's answer, so they run in a thread."""

    lead = LEAD

    def __init__(self, interface: str, domain: int = 0, latency: float = 0.05) -> None:
        dds.check_interface(interface)
        dds.check_type_ids()
        # The SDK's own configuration writes a log to a fixed path, and fails if that is another user's.
        channel.ChannelConfigHasInterface = dds.configuration(interface)
        try:
            channel.ChannelFactoryInitialize(domain, interface)
        except Exception as error:  # the SDK raises a plain one
            raise PamorError(f"Cannot open DDS domain {domain} on {interface} for the G1's speaker") from error
        self._client = AudioClient()
        self._client.SetTimeout(_TIMEOUT)
        self._client.Init()
        self.latency = latency
        self._waiting, self._changed = bytearray(), Condition()
        self._failures: deque[str] = deque(maxlen=1)
        self._must_stop = self._is_closed = False
        self._stream, self._plays_until = "", 0.0
        self._unanswered = 0
        self._thread = Thread(target=self._send, name="g1_speaker", daemon=True)
        self._thread.start()

    def play(self, samples: Array) -> None:
        if self._failures:
            raise PamorError(self._failures.pop())
        if len(samples):
            with self._changed:
                self._waiting += as_int16(samples).tobytes()
                self._changed.notify()

    def silence(self) -> None:
        with self._changed:
            self._waiting.clear()
            self._must_stop = True
            self._changed.notify()

    def close(self) -> None:
        with self._changed:
            self._must_stop |= time.monotonic() < self._plays_until
            self._is_closed = True
            self._changed.notify()
        self._thread.join()

    def _send(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._waiting or self._must_stop or self._is_closed)
                must_stop, self._must_stop = self._must_stop, False
                if self._is_closed and not must_stop:
                    return
                piece = b"" if must_stop else bytes(self._waiting[:_PIECE_BYTES])
                del self._waiting[: len(piece)]
            if must_stop:
                self._client.PlayStop(APP_NAME)
                self._plays_until = 0.0
            else:
                self._send_piece(piece)

    def _send_piece(self, piece: bytes) -> None:
        now = time.monotonic()
        if now > self._plays_until + _STREAM_GAP:
            self._stream = str(time.time_ns())
        self._plays_until = max(self._plays_until, now) + len(piece) / 2 / RATE
        code, _ = self._client.PlayStream(APP_NAME, self._stream, piece)
        self._unanswered = self._unanswered + 1 if code == RPC_ERR_CLIENT_API_TIMEOUT else 0
        is_only_late = 0 < self._unanswered <= _MOST_UNANSWERED
        with self._changed:
            if code and not is_only_late and not self._must_stop:
                self._waiting.clear()
                self._failures.append(f"The G1's audio service did not take the sound (code {code})")
