"""What a program can ask of any robot. Units are SI, x is forward, y is left, and a positive angle turns left."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from pamor.client.goal import Goal
from pamor.client.link import Link, Ticket
from pamor_core.affect.choice import NEUTRAL, chosen_mood
from pamor_core.affect.point import Mood
from pamor_core.commands import commands
from pamor_core.commands.commands import Command, Side
from pamor_core.commands.request import G1, Request
from pamor_core.commands.result import Result, Status
from pamor_core.errors import PamorError
from pamor_core.motion.motion import Motion

R = TypeVar("R", bound="Robot")
_NOTHING_TO_SAY = "There is nothing to say"  # how the voice's reason begins


class Robot:
    """Each command returns when the robot has finished, or with `wait=False` when it has accepted.

    What the body cannot do is refused. `emotion` colours one request, and with `queue` it waits for the earlier ones.
    Any thread may call. Ctrl-C during a call, or an exception that leaves the `with`, stops the robot.
    """

    def __init__(self, link: Link, robot: str | None, strict: bool) -> None:
        self._link, self._robot, self._strict = link, robot, strict

    def __enter__(self: R) -> R:
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        self.close(stop=kind is not None)

    def close(self, stop: bool = False) -> None:
        """With `stop`, the robot stops if a request has yet to end."""
        if stop and self._link.open_tickets:
            self._link.halt()
        self._link.close()

    @property
    def mood(self) -> Mood:
        return self._link.mood

    def feel(
        self,
        emotion: str | None = None,
        *,
        valence: float | None = None,
        arousal: float | None = None,
        dominance: float | None = None,
    ) -> Mood:
        """Set the mood of all that follows, by a word or by numbers from -1 to 1. A number overrules the word's own."""
        named = chosen_mood(emotion) or NEUTRAL
        mood = chosen_mood(None, valence, arousal, dominance, before=named) or named
        self._link.feel(mood)
        return mood

    def do(self, text: str, *, emotion: str | None = None, queue: bool = False, wait: bool = True) -> Goal:
        """Perform a prompt or a recipe. A plain "wave" or "walk" is given an end, unless the call does not `wait`."""
        return self._ask(commands.Do, emotion, queue, wait, text=text)

    def perform(
        self,
        name: str,
        *,
        side: Side | None = None,
        count: int | None = None,
        seconds: float | None = None,
        tempo: float = 1.0,
        size: float = 1.0,
        hold: bool = False,
        emotion: str | None = None,
        queue: bool = False,
        wait: bool = True,
    ) -> Goal:
        """Perform an action, gesture or move by its name. With `hold`, its pose lasts until `release`."""
        shape = {"side": side, "count": count, "seconds": seconds, "tempo": tempo, "size": size, "hold": hold}
        return self._ask(commands.Perform, emotion, queue, wait, name=name, **shape)

    def release(self, *, queue: bool = False, wait: bool = True) -> Goal:
        """Let go of a held pose."""
        return self._ask(commands.Release, None, queue, wait)

    def walk(
        self,
        distance: float = 0.0,
        *,
        left: float = 0.0,
        tempo: float = 1.0,
        emotion: str | None = None,
        queue: bool = False,
        wait: bool = True,
    ) -> Goal:
        """Walk `distance` m forward, or backward if it is negative, and `left` m sideways."""
        return self._ask(commands.Walk, emotion, queue, wait, distance=distance, left=left, tempo=tempo)

    def turn(
        self, angle: float, *, tempo: float = 1.0, emotion: str | None = None, queue: bool = False, wait: bool = True
    ) -> Goal:
        """Turn on the spot by `angle` rad."""
        return self._ask(commands.Turn, emotion, queue, wait, angle=angle, tempo=tempo)

    def go_to(
        self,
        x: float | str,
        y: float | None = None,
        yaw: float | None = None,
        *,
        frame: str | None = None,
        tempo: float = 1.0,
        emotion: str | None = None,
        queue: bool = False,
        wait: bool = True,
    ) -> Goal:
        """Walk one smooth path to a named place, or to a point in the frame of `pose`. It senses no obstacle."""
        return self._ask(commands.GoTo, emotion, queue, wait, **_target(x, y, frame), yaw=yaw, tempo=tempo)

    def face(
        self,
        x: float | str,
        y: float | None = None,
        *,
        frame: str | None = None,
        emotion: str | None = None,
        queue: bool = False,
        wait: bool = True,
    ) -> Goal:
        """Turn on the spot towards a named place, or a point in the frame of `pose`."""
        return self._ask(commands.Face, emotion, queue, wait, **_target(x, y, frame))

    def mark(self, place: str, *, queue: bool = False, wait: bool = True) -> Goal:
        """Give the present pose a name."""
        return self._ask(commands.Mark, None, queue, wait, place=place)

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
        """Look at a named place, or a point in `base_link`, for 1.5 s by default. Other requests go on beside it."""
        return self._ask(commands.LookAt, None, queue, wait, **_target(x, y, frame), z=z, seconds=seconds)

    def point_at(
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
        """As `look_at`, with an arm."""
        return self._ask(commands.PointAt, None, queue, wait, **_target(x, y, frame), z=z, seconds=seconds)

    def play(
        self,
        motion: Motion,
        *,
        emotion: str | None = None,
        speed: float = 1.0,
        check: bool = True,
        queue: bool = False,
        wait: bool = True,
    ) -> Goal:
        """Perform a clip on the G1. With `check`, one that falls in simulation raises PamorError and is not sent."""
        from pamor.client.clips import checked_clip
        from pamor_generator.plan.clip_mood import restyle

        if emotion is not None:  # here, so that the clip is rehearsed as it will be played
            motion = restyle(motion, emotion=emotion)
        return self.send(Request(checked_clip(motion, speed, check), queue=queue, robot=self._robot or G1), wait)

    def style(self, motion: Motion | None) -> Goal:
        """Give the G1 a clip's mood, and its carriage of the trunk and arms, in all that follows. None ends both."""
        from pamor_offline.simulation.stack import load_priors
        from pamor_offline.simulation.style import Style

        style = None if motion is None else Style(motion, load_priors())
        command = commands.Style(tuple(style.offsets.tolist()) if style else ())
        goal = self.send(Request(command, robot=self._robot or G1))
        if goal.status is Status.DONE:
            self._link.feel(style.mood if style else NEUTRAL)
        return goal

    def say(
        self,
        text: str | Iterable[str] = "",
        *,
        audio: str | Path | None = None,
        emotion: str | None = None,
        queue: bool = False,
        wait: bool = True,
    ) -> Goal:
        """Speak, or play the sound file `audio`, and gesture with it. What the legs are doing goes on.

        Text may come a few words at a time, as a chat model writes it. The goal is then that of its last passage.
        """
        if isinstance(text, Iterable) and not isinstance(text, str) and audio is None:
            return self._say_as_it_comes(text, emotion, queue, wait)
        sound = None
        if audio is not None:
            from pamor_core.speech.audio import packed, read_audio

            sound = packed(read_audio(audio))
        return self._ask(commands.Say, emotion, queue, wait, text=text, audio=sound)

    def hush(self) -> Goal:
        """Silence the voice, and leave the body alone."""
        return self.send(Request(commands.Hush()))

    def stop(self) -> Goal:
        """End everything, clear the queue, and lock `cmd_vel` until `resume`. It returns when the robot is at rest."""
        return self.send(Request(commands.Stop(), robot=self._robot))

    def resume(self) -> Goal:
        """Lift the lock that a stop has put on `cmd_vel` and on a language model's travel."""
        return self.send(Request(commands.Resume(), robot=self._robot))

    def carry_on(self, goal: Goal | None = None, *, queue: bool = False, wait: bool = True) -> Goal:
        """Do the rest of an interrupted goal. Without one, the body and the voice each take up their last."""
        if goal is None:
            return self._ask(commands.CarryOn, None, queue, wait)
        return self._ask(
            commands.CarryOn, None, queue, wait, id=goal.id, speech=_is_speech(goal.ticket.request.command)
        )

    def wait(self, goal: Goal) -> Goal:
        """The end of a request that was sent with `wait=False`."""
        return goal.wait()

    def send(self, request: Request, wait: bool = True) -> Goal:
        """Send any request, such as one with a `Sequence`."""
        self._link.reach(request)
        return Goal(self._link, self._link.post(request), self._strict, wait)

    def _ask(self, kind: type[Command], emotion: str | None, queue: bool, wait: bool, **values: Any) -> Goal:
        """A value of the wrong type raises PamorError. One past its limit is refused, as the robot would refuse it."""
        if not isinstance(emotion, str | None):
            raise PamorError(f"An emotion is a word such as 'happy', not {emotion!r}")
        given = {name: value for name, value in values.items() if value is not None}
        try:
            command = msgspec.json.decode(json.dumps(given, allow_nan=False, default=_plain), type=kind)
        except (ValueError, msgspec.MsgspecError) as error:
            raise PamorError(f"{kind.__name__} takes finite numbers and text. {error}") from error
        except PamorError as error:
            return self._settled(Status.REFUSED, reason=str(error))
        robot = None if _is_speech(command) else self._robot  # the robots share one voice
        return self.send(Request(command, emotion=emotion, queue=bool(queue), finite=bool(wait), robot=robot), wait)

    def _settled(self, status: Status, understood: str = "", reason: str = "") -> Goal:
        """The goal of a call that sent nothing."""
        request, robot = Request(commands.Do(understood)), self._robot or G1
        result = Result(request.id, status, understood, (), reason, robot, progress=float(status is Status.DONE))
        return Goal(self._link, Ticket(request, answers={robot: result}), self._strict, wait=False)

    def _say_as_it_comes(self, pieces: Iterable[str], emotion: str | None, queue: bool, wait: bool) -> Goal:
        """One passage waits behind the one that is being said, so that there is no gap."""
        from pamor_core.speech.fragments import passages

        link, lenient = self._link, Robot(self._link, self._robot, strict=False)
        silencings, said = link.stops + link.hushes, list[Goal]()
        for passage in passages(pieces):
            if len(said) > 1:
                said[-2].wait()
            if link.stops + link.hushes > silencings or (said and said[-1].wait(0).status is Status.INTERRUPTED):
                return self._settled(Status.INTERRUPTED, reason="The voice was interrupted before the text had ended")
            goal = lenient.say(passage, emotion=emotion, queue=queue or bool(said), wait=False)
            if goal.status is not Status.REFUSED:
                said.append(goal)
            elif not goal.reason.startswith(_NOTHING_TO_SAY):  # as a model's thoughts have
                return self._settled(Status.REFUSED, reason=goal.reason)
        if not said:
            return self._settled(Status.REFUSED, reason=_NOTHING_TO_SAY)
        return Goal(link, said[-1].ticket, self._strict, wait)


def _target(x: float | str, y: float | None, frame: str | None) -> dict[str, Any]:
    return {"place" if isinstance(x, str) else "x": x, "y": y, "frame": frame}


def _is_speech(command: Command) -> bool:
    return isinstance(command, commands.Say) or (isinstance(command, commands.CarryOn) and command.speech)


def _plain(value: Any) -> Any:
    """NumPy's numbers as Python's."""
    if not hasattr(value, "tolist"):
        raise ValueError(f"It was given a {type(value).__name__}")
    return value.tolist()
