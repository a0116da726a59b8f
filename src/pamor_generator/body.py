"""The G1 as the executive sees it: it turns commands into tasks for the director."""

import math

from pamor_core.affect.emotions import Emotions
from pamor_core.commands.commands import Play, Style
from pamor_core.commands.request import G1, Request
from pamor_core.executive.body import Body, Task
from pamor_core.language.routine_reader import RoutineReader
from pamor_core.memory import release_freed_memory
from pamor_core.motion.actions import STAND
from pamor_core.robot.arm_ik import known_poses
from pamor_core.robot.states import State
from pamor_generator.requests.clip_task import ClipTask
from pamor_generator.requests.director import Director
from pamor_generator.requests.routine_task import RoutineTask
from pamor_generator.requests.style_task import StyleTask

SETTLING = 0.3  # s that a new stream stands, since the tracker joins only at rest and windows may be lost


class G1Body(Body):
    robot = G1

    def __init__(self, director: Director, reader: RoutineReader) -> None:
        self.director, self._reader, self._emotions = director, reader, Emotions()
        self.tracker_state: str | None = None  # without a tracker, there is nobody to wait for
        self.settled_at = -math.inf

    def warm_up(self) -> None:
        """Do now what the first gesture and the first free text would wait for."""
        known_poses()
        self._reader.interpreter.warm_up()
        release_freed_memory()

    def restart(self, now: float) -> None:
        """Meet the tracker again, at a stand and in a new stream."""
        self.director.restart()
        self.settled_at = now + SETTLING

    def obstacle(self, now: float) -> str:
        if self.tracker_state in (None, State.TRACKING):
            return ""
        return f"The robot cannot move while the tracker is {self.tracker_state}: engage it first"

    def is_ready(self, now: float) -> bool:
        return now >= self.settled_at

    def prepare(self, request: Request, quickly: bool) -> Task | None:
        command, mood = request.command, None
        if isinstance(command, Style):
            return None if quickly and command.offsets else StyleTask(self.director, command)
        read_mood = self._emotions.listed_mood if quickly else self._emotions.mood
        if request.emotion is not None and (mood := read_mood(request.emotion)) is None:
            return None
        if isinstance(command, Play):
            return None if quickly and mood else ClipTask(self.director, command, mood)
        if not (routine := self._reader.routine(command, request.finite, quickly)):
            return None
        return RoutineTask(self.director, routine.in_mood(mood) if mood else routine, may_travel=not request.in_place)

    def rest(self, now: float) -> None:
        self.director.command(now, STAND)

    def stop(self, now: float) -> None:
        self.director.stop(now)

    def is_at_rest(self, now: float) -> bool:
        return self.director.is_steered or self.director.is_at_rest(now)
