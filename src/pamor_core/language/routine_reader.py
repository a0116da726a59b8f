"""From a prompt or a typed command to the G1's routine: its steps in order, each with its end."""

from dataclasses import replace

from pamor_core.commands import limits
from pamor_core.commands.commands import Command, Do, GoTo, Perform, Sequence, Step, Together, Turn, Walk
from pamor_core.errors import PamorError
from pamor_core.language.grammar import Link, Prompt
from pamor_core.language.intent import Interpreter
from pamor_core.language.routine import Routine
from pamor_core.language.steps import step_of
from pamor_core.motion.actions import STAND

_GAITS = ("walk", "jog", "march")


class RoutineReader:
    """For a model that does not play gestures, a prompt means the nearest action."""

    def __init__(self, interpreter: Interpreter, plays_gestures: bool = True) -> None:
        self.interpreter, self._plays_gestures = interpreter, plays_gestures
        self._catalogue = interpreter.catalogue if plays_gestures else interpreter.only_actions

    def read(self, text: str, finite: bool = False) -> Routine:
        """With `finite`, even an action's bare order gets an end. It may wait for a model or a server."""
        routine = self.routine(Do(text), finite)
        assert routine
        return routine

    def routine(self, command: Command, finite: bool = False, quickly: bool = False) -> Routine | None:
        """For a prompt or a typed movement. With `quickly`, it is None in place of waiting for a model or a server."""
        if isinstance(command, Sequence):
            return self._routine(command.steps, finite)
        if isinstance(command, Step):
            return self._routine((command,), finite)
        if not isinstance(command, Do):
            raise PamorError(f"{command.kind} is no movement")
        if not (prompt := self.interpreter.prompt(command.text, quickly, only_actions=not self._plays_gestures)):
            return None
        steps, readings = self._steps(prompt), prompt.readings
        deciding = [each for each in readings if self._is_gait(each.command)] or readings  # of "walk and wave"
        lasts = deciding[0].lasts and len(readings) == len(prompt.parts)
        return replace(self._routine(steps, finite or not lasts), passed_over=prompt.ignored)

    def _routine(self, commands: tuple[Step, ...], finite: bool) -> Routine:
        if len(commands) > limits.STEPS.high:
            raise PamorError(f"A prompt has at most {limits.STEPS.high:g} steps, and this one has {len(commands)}")
        if not self._plays_gestures:
            for command in commands:
                self._check_is_no_gesture(command.over if isinstance(command, Together) else command)
        return Routine(tuple(step_of(each, self._catalogue, finite or len(commands) > 1) for each in commands))

    def _check_is_no_gesture(self, command: Step) -> None:
        if isinstance(command, Perform) and (command.recipe or command.name in self.interpreter.gestures):
            raise PamorError(
                f"{command.name or 'A recipe'!r} is a gesture, and this model was trained without them. "
                "Use the model that ships, or teach your actions to that one"
            )

    def _steps(self, prompt: Prompt) -> tuple[Step, ...]:
        steps: list[Step] = []
        for part in prompt.parts:
            if not part.reading:
                continue
            command = part.reading.command
            may_be_at_once = part.link is Link.WHILE or (part.link is Link.AND and len(prompt.parts) == 2)
            if steps and may_be_at_once and (together := self._together(steps[-1], command, part.link)):
                steps[-1] = together
            else:
                steps.append(command)
        return tuple(steps)

    def _together(self, first: Step, second: Step, link: Link) -> Together | None:
        """What "while" joins to a walk is done over it, and so is what "and" joins to a walk that has no end."""
        main, over = (first, second) if self._is_gait(first) else (second, first)
        if link is Link.WHILE and self._is_gait(over):
            raise PamorError("The robot cannot travel in two ways at once: join them with 'then'")
        if not (self._is_gait(main) and isinstance(main, Perform | Walk | Turn | GoTo) and isinstance(over, Perform)):
            return None
        is_open = isinstance(main, Perform) and main.name in _GAITS and not (main.seconds or main.steps)
        action = self._catalogue.known.get(over.name)
        is_for_the_arms = not action or not (action.needs_legs or action.name == STAND)
        return Together(main, over) if link is Link.WHILE or (is_open and is_for_the_arms) else None

    def _is_gait(self, command: Step | None) -> bool:
        action = self._catalogue.known.get(command.name) if isinstance(command, Perform) else None
        return isinstance(command, Walk | Turn | GoTo) or bool(action and (action.travels or action.steps))
