"""`pamor.Reachy`: the bridge and the voice on a thread of the caller's own program. It needs no ROS."""

import time
from dataclasses import replace
from numbers import Real
from threading import Event, Lock, Thread
from typing import Any

from pamor.client.goal import Goal
from pamor.client.link import Link, Ticket
from pamor.client.robot import Robot
from pamor_core.affect.point import Mood
from pamor_core.arrays import Array
from pamor_core.commands.commands import LookAt, Say
from pamor_core.commands.request import REACHY, Request
from pamor_core.commands.result import Status
from pamor_core.errors import PamorError
from pamor_core.executive.executive import Executive
from pamor_core.speech.body import VoiceBody, synthesis_thread
from pamor_core.speech.mood import mood_in_force
from pamor_core.speech.speakers import ComputerSpeaker
from pamor_core.speech.streams import SoundStream
from reachy_bridge.body import ReachyBody
from reachy_bridge.robot.driver import BLOCKED
from reachy_bridge.robot.pose import CHANNELS, STREAM_RATE
from reachy_bridge.robot.speaker import ReachySpeaker
from reachy_bridge.settings import BridgeSettings

CONNECT_SECONDS = 4.0
TAKE_OVER_SECONDS = 10.0
_BRAKE_SECONDS = 0.3
_THIS_COMPUTER = ("localhost", "127.", "::1")  # how its names begin


class Reachy(Robot):
    """Connects to a Reachy Mini's daemon, and keeps the robot in its idle until it is closed.

    `settings` are the bridge's parameters, such as `speed` and `seed`. With `mute` it moves to speech in silence.
    Closing brakes the robot, and leaves it where it is with its motors on.
    """

    def __init__(
        self, host: str = "localhost", port: int = 8000, *, mute: bool = False, strict: bool = False, **settings: Any
    ) -> None:
        self._bodies = _Bodies(BridgeSettings(host=host, port=port, **settings), mute)
        super().__init__(self._bodies, REACHY, strict)
        try:
            self._bodies.take_over()
        except BaseException:
            self.close()
            raise

    @property
    def pose(self) -> dict[str, float]:
        """As measured: the head's x, y and z in mm, and its roll, pitch and yaw, the ears and the body in degrees."""
        daemon = self._bodies.reachy.link
        if (reading := daemon.reading) is None:
            raise PamorError(daemon.obstacle)
        return dict(zip(CHANNELS, reading.pose.tolist(), strict=True))

    def hear(self, samples: Array) -> None:
        """Play and move to the next piece of a voice from elsewhere: mono, at 16 kHz."""
        self._bodies.hear(samples)

    def look_at(
        self,
        x: float | str,
        y: float | None = None,
        z: float | None = None,
        *,
        frame: str | None = None,
        seconds: float | None = None,
        queue: bool = False,
        wait: bool = True,
    ) -> Goal:
        """Look at a point, in m from the robot's base. Without `seconds`, it keeps looking until `look_ahead`."""
        if seconds is not None or isinstance(x, str) or y is None or z is None:
            return super().look_at(x, y, z, frame=frame, seconds=seconds, queue=queue, wait=wait)
        if not all(isinstance(value, Real) for value in (x, y, z)):
            raise PamorError(f"look_at takes three numbers of metres, not {(x, y, z)}")
        self._bodies.keep_looking((x, y, z))
        return self._settled(Status.DONE, f"look at ({x:g}, {y:g}, {z:g})")

    def look_ahead(self) -> None:
        self._bodies.keep_looking(None)


class _Bodies(Link):
    """Reachy and its voice, each under an executive, on one thread that streams to the daemon."""

    def __init__(self, settings: BridgeSettings, mute: bool) -> None:
        super().__init__()
        self.reachy = ReachyBody(settings)
        self._voice = VoiceBody(robot=REACHY, synthesiser=synthesis_thread())
        # They are ticked at the stream's rate, so a worker has nobody to wake.
        self._moves, self._speech = Executive(self.reachy, lambda: None), Executive(self._voice, lambda: None)
        self._sound = SoundStream(self._voice, self._speech)
        self._settings, self._is_mute, self._mood = settings, mute, Mood()
        self._opening, self._ended = Lock(), Event()
        self._thread = Thread(target=self._stream, name="reachy", daemon=True)
        self._thread.start()

    @property
    def mood(self) -> Mood:
        return self._mood

    def feel(self, mood: Mood) -> None:
        self._mood = mood

    def take_over(self) -> None:
        daemon, host = self.reachy.link, self._settings.host
        if not self.wait(lambda: daemon.reading, CONNECT_SECONDS):
            raise PamorError(f"{daemon.obstacle}. Start reachy-mini-daemon, or name its host")
        if not self._is_mute and not host.startswith(_THIS_COMPUTER):
            self._voice.speaker = ReachySpeaker(host, self._settings.port)
        self.wait(lambda: self.reachy.is_following or daemon.app, TAKE_OVER_SECONDS)
        if not self.reachy.is_following:
            raise PamorError(daemon.obstacle or BLOCKED)

    def reach(self, request: Request) -> None:
        if isinstance(request.command, Say):
            self._open_speaker()

    def hear(self, samples: Array) -> None:
        self._open_speaker()
        with self._changed:
            self._sound.hear(time.monotonic(), samples)

    def keep_looking(self, point: tuple[float, float, float] | None) -> None:
        with self._changed:
            for ticket in self.open_tickets:
                if isinstance(ticket.request.command, LookAt):
                    self.cancel(ticket)
            self.reachy.look_at(point)

    def close(self) -> None:
        with self._changed:
            if self._ended.is_set():
                return
            for executive in (self._moves, self._speech):
                executive.halt(time.monotonic(), "The connection to Reachy was closed")
            self.reachy.brake()
        self._thread.join(_BRAKE_SECONDS)
        self._ended.set()
        self._thread.join()
        for part in (self._moves, self._speech, self._voice, self.reachy):
            part.close()

    def _ticket_for(self, request: Request) -> Ticket:
        return Ticket(replace(request, robot=REACHY))

    def _deliver(self, request: Request) -> None:
        for executive in (self._moves, self._speech):
            executive.hear(time.monotonic(), request)

    def _open_speaker(self) -> None:
        """Not before the first sound, so that a computer without one can do all else."""
        with self._opening:
            try:
                if not (self._voice.speaker or self._is_mute):
                    self._voice.speaker = ComputerSpeaker()
            except PamorError as error:
                raise PamorError(f"{error}. With mute, Reachy moves to speech in silence") from error

    def _stream(self) -> None:
        due = time.monotonic()
        try:
            while not self._ended.wait(due - time.monotonic()):
                with self._changed:
                    now = time.monotonic()
                    due = max(due + 1 / STREAM_RATE, now)
                    self._tick(now)
                    self._changed.notify_all()
        finally:  # so that no caller waits for a thread that has died
            super().close()

    def _tick(self, now: float) -> None:
        self._speech.tick(now)
        score = self._voice.play(now)
        self.reachy.speech.read(now, score)
        self.reachy.mood = mood_in_force(self._mood, score)
        self._moves.tick(now)
        self.reachy.stream(now)
        for executive in (self._moves, self._speech):
            for feedback in executive.feedback():
                self._hear(feedback)
            for result in executive.results():
                self._hear(result)
