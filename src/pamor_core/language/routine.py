"""All that a prompt asks for: steps in order, each with its end, and perhaps a gesture over a walk."""

from dataclasses import dataclass, field, replace

from pamor_core.affect.point import Mood
from pamor_core.commands.commands import (
    Face,
    GoTo,
    LookAt,
    Mark,
    Perform,
    PointAt,
    Sequence,
    Step,
    Together,
    Wait,
    Walk,
)
from pamor_core.language.understood import Intent
from pamor_core.motion.actions import STAND


@dataclass(frozen=True)
class RoutineStep:
    """`over` is for the upper body, while `intent` has the legs."""

    intent: Intent
    over: Intent | None = None
    ends_with_over: bool = False  # "wave twice while walking"
    command: Step = field(default=Perform(STAND))  # in typed form

    @property
    def ends(self) -> bool:
        return self.intent.ends or self.ends_with_over or self.intent.name == STAND

    @property
    def needs_the_pose(self) -> bool:
        """Whether the generator carries it out from `command`, and `intent` is only `stand`."""
        main = self.command.main if isinstance(self.command, Together) else self.command
        return self.intent.name == STAND and not isinstance(main, Perform | Wait)

    @property
    def names(self) -> list[str]:
        """Of its action or gesture, and of any that goes over it."""
        main = _described(self.command) if self.needs_the_pose else self.intent.name
        return [main, self.over.name] if self.over else [main]

    @property
    def understood(self) -> str:
        main = _described(self.command) if self.needs_the_pose else self.intent.understood
        return f"{main}, with {self.over.understood}" if self.over else main


@dataclass(frozen=True)
class Routine:
    """Where there are several steps, each has an end."""

    steps: tuple[RoutineStep, ...]
    passed_over: tuple[str, ...] = ()  # the words of clauses that became no step

    @property
    def command(self) -> Step | Sequence:
        """The typed form."""
        commands = tuple(step.command for step in self.steps)
        return commands[0] if len(commands) == 1 else Sequence(commands)

    @property
    def intents(self) -> list[Intent]:
        return [intent for step in self.steps for intent in (step.intent, step.over) if intent]

    @property
    def ends(self) -> bool:
        return self.steps[-1].ends

    @property
    def is_hazardous(self) -> bool:
        """Whether it steps or strikes."""
        travels = any(isinstance(step.command, Walk | GoTo | Face | Together) for step in self.steps)
        return travels or any(intent.is_hazardous for intent in self.intents)

    @property
    def ignored(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys([*(word for intent in self.intents for word in intent.ignored), *self.passed_over]))

    @property
    def understood(self) -> str:
        """For a person to read: "turn left, 40 degrees; then wave, 2 times"."""
        return "; then ".join(step.understood for step in self.steps)

    def in_mood(self, mood: Mood) -> "Routine":
        """A step that names a mood of its own keeps it."""

        def felt(intent: Intent) -> Intent:
            return replace(intent, mood=intent.mood or mood)

        steps = (replace(step, intent=felt(step.intent), over=step.over and felt(step.over)) for step in self.steps)
        return replace(self, steps=tuple(steps))


def _described(command: Step) -> str:
    if isinstance(command, Together):
        return _described(command.main)
    if isinstance(command, Walk):
        return f"walk, {command.distance:.3g} m ahead and {command.left:.3g} m to the left"
    verb = command.kind.replace("_", " ")
    if isinstance(command, GoTo | Face | LookAt | PointAt):
        return f"{verb} {command.place or f'({command.x:g}, {command.y:g})'}"
    return f"{verb} {command.place}" if isinstance(command, Mark) else verb
