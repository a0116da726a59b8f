"""Takes the director through a routine's steps, and knows when the robot has finished."""

from itertools import pairwise

from pamor_core.commands.commands import Command, Face, GoTo, LookAt, Mark, PointAt, Release, Sequence, Together, Walk
from pamor_core.executive.body import MAIN, Task
from pamor_core.language.routine import Routine, RoutineStep
from pamor_core.motion.actions import STAND
from pamor_generator.requests.aim_step import AimStep
from pamor_generator.requests.director import Director
from pamor_generator.requests.movement_step import MovementStep
from pamor_generator.requests.place_steps import FaceStep, GoToStep, MarkStep
from pamor_generator.requests.release_step import ReleaseStep
from pamor_generator.requests.step import ARMS, POINT, Step


class RoutineTask(Task):
    """Making one plans each gesture, which takes some tens of milliseconds the first time."""

    def __init__(self, director: Director, routine: Routine, may_travel: bool = True) -> None:
        self._director, self._passed_over = director, routine.passed_over
        self._steps = [_step(director, step, may_travel) for step in routine.steps]
        self._index = 0
        if any(step.command for step in self._steps):
            self.command = routine.command
        for index, step in enumerate(self._steps):
            step.marked_before = [each.place for each in self._steps[:index] if isinstance(each, MarkStep)]
        for step, following in pairwise(self._steps):
            if isinstance(step, GoToStep):
                step.passes = isinstance(following, GoToStep)
        self._describe()

    @property
    def progress(self) -> float:
        done = sum(step.usual_seconds for step in self._steps[: self._index])
        done += sum(step.usual_seconds * step.progress for step in self._steps[self._index : self._index + 1])
        return done / sum(step.usual_seconds for step in self._steps)

    @property
    def step(self) -> str:
        return self._steps[self._index].understood if self._is_under_way else "come to rest"

    def remainder(self) -> Command | None:
        if not (self._is_under_way and self.command):
            return None
        in_hand, *later = self._steps[self._index :]
        steps = tuple(filter(None, (in_hand.remainder(), *(step.typed for step in later))))
        return Sequence(steps) if len(steps) > 1 else next(iter(steps), None)  # type: ignore[arg-type]

    def check(self, now: float, queued: bool) -> None:
        """It runs beside a walk only if all its steps can, and it was not told to wait."""
        steps = self._steps
        for step in steps:
            step.check(now, queued or step is not steps[0])
        layers = {step.layer for step in steps}
        self.layer = layers.pop() if len(layers) == 1 and not queued else MAIN
        self._describe()
        for step in steps:
            step.layer, step.may_step = self.layer, self.is_hazardous

    def displaces(self, other: Task) -> bool:
        if other.layer == POINT and isinstance(self._steps[0], ReleaseStep):
            return True
        return self.layer == other.layer or (self.layer, other.layer) == (MAIN, ARMS)

    def give_way(self) -> None:
        self._steps[-1].give_way()

    def keep_up(self, now: float) -> None:
        if self.is_endless and self._is_under_way:
            self._steps[-1].keep_up(now)

    def start(self, now: float) -> None:
        self._index = 0
        self._begin(now)

    def advance(self, now: float) -> bool:
        director = self._director
        if self._is_under_way and self._steps[self._index].advance(now):
            self._index += 1
            if self._is_under_way:
                self._begin(now)
            elif self.layer == MAIN and not self._steps[-1].ends_standing:
                director.command(now, STAND)
        return not self._is_under_way and (self.layer != MAIN or director.is_steered or director.is_at_rest(now))

    def cancel(self, now: float) -> None:
        if self._is_under_way:
            self._steps[self._index].cancel(now)

    @property
    def _is_under_way(self) -> bool:
        """Whether more is left of it than coming to rest."""
        return self._index < len(self._steps)

    def _begin(self, now: float) -> None:
        step = self._steps[self._index]
        if self.layer == MAIN and not (isinstance(step, GoToStep) or type(step) is MovementStep):
            self._director.command(now, STAND)  # the step may leave the legs alone, and what came before has ended
        step.start(now)

    def _describe(self) -> None:
        steps = self._steps
        self.understood = "; then ".join(step.understood for step in steps)
        self.ignored = tuple(dict.fromkeys([*(word for step in steps for word in step.ignored), *self._passed_over]))
        self.is_hazardous, self.is_endless = any(step.is_hazardous for step in steps), steps[-1].is_endless


def _step(director: Director, step: RoutineStep, may_travel: bool) -> Step:
    main = step.command.main if isinstance(step.command, Together) else step.command
    if isinstance(main, GoTo | Walk) and step.needs_the_pose:
        return GoToStep(director, step, main)
    if isinstance(main, Face):
        return FaceStep(director, step, main)
    if isinstance(main, LookAt | PointAt):
        return AimStep(director, main, step.understood, may_travel)
    if isinstance(main, Mark):
        return MarkStep(director, main)
    return ReleaseStep(director) if isinstance(main, Release) else MovementStep(director, step)
