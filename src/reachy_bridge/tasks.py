"""What Reachy's commands become: moves, pauses and looks, and the performance that takes them in order."""

import math
from abc import abstractmethod
from dataclasses import replace
from typing import TYPE_CHECKING

from pamor_core.commands import commands, limits
from pamor_core.commands.commands import Command, LookAt, Sequence, Wait
from pamor_core.errors import PamorError
from pamor_core.executive.body import Task
from pamor_core.robot.odometry import BASE_LINK
from reachy_bridge.language.choice import Choice
from reachy_bridge.motion.expression import Move
from reachy_bridge.motion.gaze import MAX_PITCH, MAX_YAW, bearing

if TYPE_CHECKING:
    from reachy_bridge.body import ReachyBody

LOOK_LAPSE = 2.0  # s that a look outlasts its message or its command
FACE_HEIGHT = 1.5  # m above the floor, for a point with no height
FRAMES = (BASE_LINK, "odom")  # alike, since Reachy never leaves its place


def check_frame(frame: str) -> None:
    if frame not in ("", *FRAMES):
        raise PamorError(f"Reachy looks at points in the frame {' or '.join(FRAMES)}, not {frame[:40]!r}")


class Step(Task):
    """A task that can be part of a performance."""

    command: commands.Step
    seconds: float  # that it takes in a neutral mood

    @abstractmethod
    def remainder(self) -> commands.Step: ...


class Playing(Step):
    """One move. If it is interrupted, all of it remains, since half a nod is no nod."""

    def __init__(self, body: "ReachyBody", choice: Choice, move: Move) -> None:
        assert not isinstance(choice.command, Sequence)
        self._body, self.move = body, move
        self.command, self.understood, self.seconds = choice.command, choice.understood, move.seconds

    @property
    def progress(self) -> float:
        performer = self._body.performer
        return min(performer.position / self.seconds, 1.0) if performer.move is self.move else 1.0

    def remainder(self) -> commands.Step:
        return self.command

    def start(self, now: float) -> None:
        self._body.performer.play(self.move)
        self._body.resume(now)

    def advance(self, now: float) -> bool:
        self._body.check_following(now)
        return self._body.performer.move is not self.move


class Pause(Step):
    """Stay in the idle. It does not start a robot that was braked."""

    def __init__(self, command: Wait) -> None:
        self.command, self.understood, self.seconds = command, f"wait {command.seconds:g} s", command.seconds
        self._started_at = self._waited = 0.0

    @property
    def progress(self) -> float:
        return min(self._waited / self.seconds, 1.0)

    def remainder(self) -> Wait:
        return Wait(limits.DURATION.clip(self.seconds - self._waited))

    def start(self, now: float) -> None:
        self._started_at, self._waited = now, 0.0

    def advance(self, now: float) -> bool:
        self._waited = now - self._started_at
        return self._waited >= self.seconds


class Look(Step):
    """Turn towards a point. By itself it runs beside a performance. Its time counts only while the robot follows."""

    layer = "gaze"

    def __init__(self, body: "ReachyBody", command: LookAt) -> None:
        if command.x is None or command.y is None:
            raise PamorError(f"Reachy knows no places, such as {command.place[:40]!r}. Give it a point to look at")
        check_frame(command.frame)
        x, y, z = self._point = (command.x, command.y, FACE_HEIGHT if command.z is None else command.z)
        yaw, pitch = bearing(x, y, z - body.desk_height)
        if abs(yaw) > MAX_YAW:
            raise PamorError(f"That point is behind Reachy, which turns by at most {MAX_YAW:g} degrees")
        if abs(pitch) > MAX_PITCH:
            self.warning = f"Reachy looks up or down by at most {MAX_PITCH:g} degrees, and that is {abs(pitch):.0f}"
        self._body, self.command, self.seconds = body, command, command.seconds
        self.understood = f"look {'towards' if self.warning else 'at'} ({x:g}, {y:g}, {z:g})"
        self._advanced_at = self._looked = -math.inf

    @property
    def progress(self) -> float:
        return min(self._looked / self.seconds, 1.0)

    def remainder(self) -> commands.Step:
        return self.command

    def start(self, now: float) -> None:
        self._advanced_at, self._looked = now, 0.0
        self._body.look_at(self._point, now + LOOK_LAPSE)
        self._body.resume(now)

    def advance(self, now: float) -> bool:
        self._body.check_following(now)
        self._body.look_at(self._point, now + LOOK_LAPSE)
        if self._body.is_following:
            self._looked += now - self._advanced_at
        self._advanced_at = now
        return self._looked >= self.seconds

    def cancel(self, now: float) -> None:
        self._body.look_at(None)


class Performance(Task):
    """A request's steps, one after another."""

    def __init__(self, body: "ReachyBody", steps: list[Step], choice: Choice) -> None:
        self._body, self._steps, self._index = body, steps, 0
        self.command = _in_order([step.command for step in steps])
        self.understood = "; then ".join(step.understood for step in steps)
        self.warning = ". ".join(filter(None, [choice.warning, *(step.warning for step in steps)]))
        self.ignored, self._origin = choice.ignored, f"{choice.name} ({choice.source})"

    @property
    def progress(self) -> float:
        seconds, step = [step.seconds for step in self._steps], self._steps[self._index]
        return (sum(seconds[: self._index]) + step.progress * step.seconds) / sum(seconds)

    @property
    def step(self) -> str:
        return self._steps[self._index].understood

    def remainder(self) -> Command:
        step, *later = self._steps[self._index :]
        return _in_order([step.remainder(), *(each.command for each in later)])

    def as_one_move(self) -> Move | None:
        """Its moves alone, chained, for a performer to play with no task to watch it."""
        chain = None
        for step in reversed(self._steps):
            if isinstance(step, Playing):
                chain = replace(step.move, then=chain)
        return chain

    def start(self, now: float) -> None:
        self._body.performance, self._body.last_move, self._index = self, self._origin, 0
        self._body.rest(now)  # or the move before would play on under a pause or a look
        self._steps[0].start(now)

    def advance(self, now: float) -> bool:
        if not self._steps[self._index].advance(now):
            return False
        if self._index + 1 == len(self._steps):
            self._body.performance = None
            return True
        self._index += 1
        self._steps[self._index].start(now)
        return False

    def cancel(self, now: float) -> None:
        self._steps[self._index].cancel(now)
        self._body.performance = None


def _in_order(steps: list[commands.Step]) -> Command:
    return steps[0] if len(steps) == 1 else Sequence(tuple(steps))
