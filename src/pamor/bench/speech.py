"""Speech for the benchmark and the soak. Importing this needs ROS."""

import random
import time
from array import array
from typing import Any

import numpy as np
from std_msgs.msg import Int16MultiArray

from pamor.client.node import Client
from pamor.launcher.table import VOICE
from pamor_core.ros import topics
from pamor_core.speech.audio import RATE, as_int16
from pamor_core.speech.score import Score

SENTENCES = (
    "This is our oldest engine.",
    "Hello, and welcome to the museum!",
    "The gallery on the second floor has been closed since the flood of last winter.",
    "*nods* Yes, that is a very good question.",
)


class Listener:
    """Knows from the voice's score when its sound is heard. It needs no speaker."""

    def __init__(self, client: Client) -> None:
        self._client, self._turn = client, ""
        self.starts: list[float] = []  # of each turn of talk's first syllable, on `time.perf_counter`'s clock
        self.is_talking = False
        client.publisher(topics.SAY)
        topics.SPEECH_SCORE.subscribe(client.node, self._on_score)

    def has_a_voice(self) -> bool:
        """It is loaded by the first text, unless the launch has `preload_voice:=true`."""
        self._client.wait(lambda: VOICE.name in self._client.values, 60)
        return bool(self._client.values.get(VOICE.name, {}).get("voice") == "ready")

    def load_the_voice(self) -> None:
        self._client.say("One moment.", topics.SAY)
        self._client.wait(lambda: self.starts and not self.is_talking, 30)

    def _on_score(self, message: Any) -> None:
        score = Score.from_json(message.data)
        self.is_talking = bool(score.turn)
        if score.phrases and score.turn != self._turn:
            self._turn = score.turn
            self.starts.append(time.perf_counter() + score.phrases[0].start - score.now)


def babble(chance: random.Random) -> Int16MultiArray:
    """Up to a second of a vowel that swells like a syllable."""
    times = np.arange(round(chance.uniform(0.02, 1.0) * RATE)) / RATE
    buzz = 2 * (times * chance.uniform(100, 250) % 1) - 1
    samples = chance.uniform(0.0, 0.5) * buzz * np.sin(np.pi * times / times[-1]) ** 4
    return Int16MultiArray(data=array("h", as_int16(samples).tobytes()))
