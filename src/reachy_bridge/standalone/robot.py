"""`pamor.Reachy`: the bridge's behaviour on a thread of the caller's own program."""

import time
from collections import OrderedDict
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Condition, Event, Thread
from typing import Any

from pamor_core.affect.emotions import Emotions
from pamor_core.affect.point import Mood, checked_mood
from pamor_core.arrays import Array
from pamor_core.commands.commands import Do, Stop
from pamor_core.commands.request import Request
from pamor_core.commands.result import Result
from pamor_core.errors import PamorError
from pamor_core.executive.executive import Executive
from pamor_core.language.controls import control_in
from pamor_core.language.ledger import REMEMBERED
from pamor_core.language.request import REACHY, SAY, RobotRequest
from pamor_core.speech.audio import read_audio
from pamor_core.speech.mood import mood_in_force
from pamor_core.speech.speakers import ComputerSpeaker
from pamor_core.speech.talker import Talker
from reachy_bridge.body import ReachyBody
from reachy_bridge.robot.driver import BLOCKED, Phase
from reachy_bridge.robot.pose import CHANNELS, STREAM_RATE
from reachy_bridge.settings import BridgeSettings

CONNECT_SECONDS, TAKE_OVER_SECONDS = 4.0, 10.0
_BRAKE_SECONDS = 0.3


class Reachy:
    """Connects to a Reachy Mini's daemon, and keeps the robot in its idle until it is closed.

    `settings` are the bridge's parameters, such as `speed` and `seed`. Speech sounds on this computer, unless `mute`.
    Any thread may call any method.
    """

    def __init__(self, host: str = "localhost", port: int = 8000, *, mute: bool = False, **settings: Any) -> None:
        self._body = ReachyBody(BridgeSettings(host=host, port=port, **settings))
        self._executive = Executive(self._body, wake=lambda: None)
        self._talker, self._needs_speaker = Talker(robot=REACHY), not mute
        self._emotions, self._mood = Emotions(), Mood()
        self._results: OrderedDict[str, Result] = OrderedDict()
        self._ticked, self._closed = Condition(), Event()
        self._thread = Thread(target=self._stream, name="reachy", daemon=True)
        self._thread.start()
        try:
            self._take_over()
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> "Reachy":
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    @property
    def mood(self) -> Mood:
        return self._mood

    @property
    def pose(self) -> dict[str, float]:
        """As measured: the head's x, y and z in mm, and its roll, pitch and yaw, the ears and the body in degrees."""
        if (reading := self._body.link.reading) is None:
            raise PamorError(self._body.link.obstacle)
        return dict(zip(CHANNELS, reading.pose.tolist(), strict=True))

    def feel(
        self,
        emotion: str | None = None,
        *,
        valence: float | None = None,
        arousal: float | None = None,
        dominance: float | None = None,
    ) -> Mood:
        """Set the mood, which lasts until the next. A number overrules the word's own, and with no word it is 0."""
        named = Mood() if emotion is None else self._emotions.mood(emotion)
        given = (valence, arousal, dominance)
        self._mood = checked_mood(*(own if value is None else value for own, value in zip(named, given, strict=True)))
        return self._mood

    def do(self, text: str, *, emotion: str | None = None, queue: bool = False, wait: bool = True) -> Result:
        """Play a prompt or a recipe. Without `wait`, it returns as soon as that is accepted or refused."""
        request = Request(Do(_checked(text)), emotion=emotion, queue=queue, robot=REACHY)
        with self._ticked:
            if control_in(text, reachy_alone=True) == Stop():
                self._talker.stop(time.monotonic())
            self._executive.hear(time.monotonic(), request)
        return self._result(request.id, wait)

    def say(
        self,
        text: str = "",
        *,
        audio: str | Path | None = None,
        emotion: str | None = None,
        queue: bool = False,
        wait: bool = True,
    ) -> Result:
        """Speak the text, or play the sound file `audio`, and move with it. Text needs the `speech` extra."""
        request = RobotRequest(_checked(text), emotion=emotion, queue=queue, kind=SAY, robot=REACHY)
        samples = None if audio is None else read_audio(audio)
        self._open_speaker()
        with self._ticked:
            self._talker.say(time.monotonic(), request, samples)
        return self._result(request.id, wait)

    def hear(self, samples: Array) -> None:
        """Play and move to the next piece of a voice from elsewhere: mono, at 16 kHz."""
        self._open_speaker()
        with self._ticked:
            self._talker.hear(time.monotonic(), samples)

    def look_at(self, x: float, y: float, z: float) -> None:
        """Keep looking at a point, in metres from the robot's base, with x forward, y left and z up."""
        with self._ticked:
            self._body.look_at((x, y, z))

    def look_ahead(self) -> None:
        with self._ticked:
            self._body.look_at(None)

    def stop(self) -> Result:
        """End every move, look and utterance, and return to the idle."""
        return self.do("stop")

    def wait(self, result: Result) -> Result:
        """The end of a request that was sent without `wait`."""
        return result if result.is_final else self._result(result.id, wait=True)

    def close(self) -> None:
        """Brake, and leave the robot where it is, with its motors on."""
        if self._closed.is_set():
            return
        with self._ticked:
            self._talker.stop(time.monotonic())
            self._executive.halt(time.monotonic())
            self._body.brake()
        self._thread.join(_BRAKE_SECONDS)
        self._closed.set()
        self._thread.join()
        self._executive.close()
        self._body.close()
        self._talker.close()

    def _take_over(self) -> None:
        link, driver = self._body.link, self._body.driver
        if not self._until(lambda: link.reading, CONNECT_SECONDS):
            raise PamorError(f"{link.obstacle}. Start reachy-mini-daemon, or name its host")
        self._until(lambda: driver.phase is Phase.STREAMING or link.app, TAKE_OVER_SECONDS)
        if driver.phase is not Phase.STREAMING:
            raise PamorError(link.obstacle or BLOCKED)

    def _open_speaker(self) -> None:
        """Not before the first sound, so that a computer without one can do all else."""
        if self._needs_speaker:
            try:
                talker = Talker(ComputerSpeaker(), robot=REACHY)
            except PamorError as error:
                raise PamorError(f"{error}. With mute, Reachy moves to speech in silence") from error
            with self._ticked:
                self._talker, self._needs_speaker = talker, False

    def _result(self, id: str, wait: bool) -> Result:
        try:
            self._until(lambda: id in self._results and (self._results[id].is_final or not wait))
        except KeyboardInterrupt:
            with suppress(PamorError):
                self.do("stop", wait=False)
            raise
        return self._results[id]

    def _until(self, condition: Callable[[], object], seconds: float | None = None) -> bool:
        with self._ticked:
            self._ticked.wait_for(lambda: condition() or self._closed.is_set(), seconds)
            if self._closed.is_set() and not condition():
                raise PamorError("The connection to Reachy is closed")
            return bool(condition())

    def _stream(self) -> None:
        due = time.monotonic()
        try:
            while not self._closed.wait(due - time.monotonic()):
                now = time.monotonic()
                due = max(due + 1 / STREAM_RATE, now)
                with self._ticked:
                    self._tick(now)
                    self._ticked.notify_all()
        finally:  # so that no caller waits for a thread that has died
            self._closed.set()
            with self._ticked:
                self._ticked.notify_all()

    def _tick(self, now: float) -> None:
        score = self._talker.tick(now)
        self._body.mood = mood_in_force(self._mood, score)
        self._body.speech.read(now, score)
        self._executive.tick(now)
        self._body.stream(now)
        self._results.update((result.id, result) for result in self._executive.results())
        self._results.update((result.id, Result.from_json(result.to_json())) for result in self._talker.results())
        while len(self._results) > REMEMBERED:
            self._results.popitem(last=False)


def _checked(text: object) -> str:
    if not isinstance(text, str):
        raise PamorError(f"Give text, not {type(text).__name__}")
    return text
