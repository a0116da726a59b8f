"""From a typed command to the G1's action or recipe, on its side, counted, and with its end."""

import math
from dataclasses import replace
from difflib import get_close_matches

from msgspec.structs import replace as changed

from pamor_core.commands.commands import GoTo, Perform, Step, Together, Turn, Wait, Walk
from pamor_core.errors import PamorError
from pamor_core.gestures.library import Gesture
from pamor_core.gestures.recipe import BodyRecipe, parse_body_recipe
from pamor_core.language import shaping
from pamor_core.language.catalogue import ONCE, Catalogue
from pamor_core.language.directions import BOTH, BOTH_ARMS, LEFT, RIGHT
from pamor_core.language.routine import RoutineStep
from pamor_core.language.understood import RECIPE, Intent
from pamor_core.motion.actions import STAND, Action

# Where an action must end and nothing says when.
USUAL_DISTANCE = 1.0  # m
USUAL_ANGLE = math.pi / 2  # rad
USUAL_SECONDS = 4.0

_USUAL_TRAVEL: dict[str, Walk | Turn] = {
    "walk": Walk(USUAL_DISTANCE),
    "jog": Walk(USUAL_DISTANCE, jog=True),
    "walk backward": Walk(-USUAL_DISTANCE),
    "sidestep left": Walk(left=USUAL_DISTANCE),
    "sidestep right": Walk(left=-USUAL_DISTANCE),
    "turn left": Turn(USUAL_ANGLE),
    "turn right": Turn(-USUAL_ANGLE),
}


def step_of(command: Step, catalogue: Catalogue, finite: bool) -> RoutineStep:
    """With `finite`, an action that would go on until the next command gets its usual end."""
    if isinstance(command, Together):
        return _together(command, catalogue, finite)
    step = RoutineStep(intent_of(command, catalogue), command=command)
    if isinstance(command, Perform) and finite and not step.ends:
        return step_of(_ended(command, step.intent, catalogue), catalogue, finite=False)
    if isinstance(command, Perform) and not command.side and (side := _own_side(step.intent)):
        return replace(step, command=changed(command, side=side))  # or "the other hand" could not tell which that is
    return step


def intent_of(command: Step, catalogue: Catalogue) -> Intent:
    """A command that needs the robot's pose gives `stand`, and the generator carries it out."""
    if isinstance(command, Perform):
        return _performance(command, catalogue)
    if isinstance(command, Turn):
        action = _action(f"turn {LEFT if command.angle > 0 else RIGHT}", catalogue)
        return Intent(action.name, action, mood=command.mood, tempo=command.tempo, angle=abs(command.angle))
    if isinstance(command, Walk) and not (command.distance and command.left):
        action, distance = _action(_gait(command), catalogue), abs(command.distance or command.left)
        return Intent(action.name, action, mood=command.mood, tempo=command.tempo, distance=distance)
    seconds = command.seconds if isinstance(command, Wait) else None
    mood, tempo = getattr(command, "mood", None), getattr(command, "tempo", 1.0)
    return Intent(STAND, catalogue.known[STAND], mood=mood, tempo=tempo, seconds=seconds)


def _gait(walk: Walk) -> str:
    if walk.jog and walk.distance <= 0:
        raise PamorError("The robot jogs only forward")
    if walk.left:
        return f"sidestep {LEFT if walk.left > 0 else RIGHT}"
    return "jog" if walk.jog else "walk" if walk.distance > 0 else "walk backward"


def _action(name: str, catalogue: Catalogue) -> Action:
    if name not in catalogue.actions and name != STAND:
        nearest = get_close_matches(name[:60], [*catalogue.actions, *catalogue.gestures], 3, cutoff=0)
        raise PamorError(f"The robot cannot do {name[:60]!r}. The nearest actions are: {', '.join(nearest)}")
    return catalogue.known[name]


def _together(command: Together, catalogue: Catalogue, finite: bool) -> RoutineStep:
    main, over = intent_of(command.main, catalogue), intent_of(command.over, catalogue)
    is_gait = isinstance(command.main, Walk | GoTo) or (main.action and (main.action.travels or main.action.steps))
    if not is_gait or (over.action and (over.action.needs_legs or over.name == STAND)):
        raise PamorError(f"The robot cannot {main.name} and {over.name} at once: join them with 'then'")
    if over.cycles or (main.cycles and over.action):
        raise PamorError(f"The robot cannot count while it does both {main.name} and {over.name}: give seconds")
    if main.ends or not isinstance(command.main, Perform):
        return RoutineStep(main, over, command=command)
    if over.seconds:
        return RoutineStep(replace(main, seconds=over.seconds), over, command=command)
    if finite and not over.ends:
        return _together(changed(command, main=_ended(command.main, main, catalogue)), catalogue, finite=False)
    return RoutineStep(main, over, ends_with_over=over.ends, command=command)


def _ended(command: Perform, intent: Intent, catalogue: Catalogue) -> Perform | Walk | Turn:
    assert intent.action
    if travel := _USUAL_TRAVEL.get(intent.name):
        return changed(travel, tempo=command.tempo, mood=command.mood)
    if intent.action.strikes:
        return changed(command, count=1)
    if not intent.is_hazardous and f"{intent.name}{ONCE}" in catalogue.gestures:
        return changed(command, name=f"{intent.name}{ONCE}")
    return changed(command, seconds=USUAL_SECONDS)


def _own_side(intent: Intent) -> str | None:
    if intent.recipe and intent.name.endswith((LEFT, RIGHT)):
        return intent.name.rpartition(" ")[2]
    return LEFT if intent.recipe and intent.recipe.side == LEFT else None


def _performance(command: Perform, catalogue: Catalogue) -> Intent:
    if command.angle:
        raise PamorError(f"{command.name or RECIPE!r} takes no angle: send a turn")
    if command.recipe:
        return _played(command, None, parse_body_recipe(command.recipe))
    name = _variant(command, catalogue)
    if gesture := catalogue.gestures.get(name):
        return _played(command, gesture, gesture.recipe)
    return _looped(command, _action(name, catalogue))


def _variant(command: Perform, catalogue: Catalogue) -> str:
    """The twin for the side asked; and for what a loop cannot do, the gesture that performs the action once."""
    name, side = command.name, command.side
    base, _, last = name.rpartition(" ")
    if last in (LEFT, RIGHT) and f"{base} {side}" in (*catalogue.gestures, *catalogue.actions):
        return f"{base} {side}"
    if name in catalogue.guarded or catalogue.looping(name) not in catalogue.actions:
        return name
    one_arm = catalogue.looping(name).removesuffix(f" {BOTH_ARMS}")
    action = catalogue.looping(name) if side is None else one_arm
    if side == BOTH and f"{one_arm} {BOTH_ARMS}" in catalogue.actions:
        action, side = f"{one_arm} {BOTH_ARMS}", None
    is_shaped = side or command.count or command.hold or command.tempo != 1 or command.size != 1
    once = [twin for twin in (f"{action}{ONCE}", f"{one_arm}{ONCE}") if twin in catalogue.gestures]
    return once[0] if once and (is_shaped or name.endswith(ONCE)) else action


def _looped(command: Perform, action: Action) -> Intent:
    if command.steps and not action.steps:
        raise PamorError(f"{action.name!r} is not measured in steps")
    if [command.count, command.steps, command.seconds].count(None) < 2:
        raise PamorError(f"Give {action.name!r} one amount: a count, steps or seconds")
    count = None if action.name == STAND else command.count
    is_sided = command.side is None or action.name.endswith(BOTH_ARMS if command.side == BOTH else command.side)
    unapplied = {str(command.side): not is_sided, "size": command.size != 1, "hold": command.hold}
    return Intent(
        action.name,
        action,
        side=command.side,
        mood=command.mood,
        tempo=command.tempo,
        count=count,
        ignored=tuple(word for word, is_ignored in unapplied.items() if is_ignored),
        seconds=command.seconds,
        cycles=command.steps / 2 if command.steps else count,
    )


def _played(command: Perform, gesture: Gesture | None, recipe: BodyRecipe) -> Intent:
    name, ignored, seconds = gesture.name if gesture else RECIPE, list[str](), None
    if command.steps:
        raise PamorError(f"{name!r} is not measured in steps")
    if command.side and not name.endswith(BOTH_ARMS + ONCE if command.side == BOTH else command.side):
        sided = shaping.on_side(recipe, command.side)
        recipe, ignored = sided or recipe, [] if sided else [command.side]
    if command.size != 1:
        recipe = shaping.at_size(recipe, command.size)
    if command.count:
        recipe = shaping.repeated(recipe, command.count)
    if command.seconds and not command.count and (lasting := shaping.lasting(recipe, command.seconds)):
        recipe, seconds = lasting, command.seconds
    elif command.seconds:
        ignored += [f"{command.seconds:g}", "seconds"]
    tempo = min(command.tempo, shaping.fastest_tempo(recipe))
    return Intent(
        name,
        gesture=gesture,
        recipe=shaping.at_tempo(recipe, tempo),
        side=command.side,
        mood=command.mood,
        tempo=tempo,
        count=command.count,
        ignored=tuple(ignored),
        seconds=seconds,
        hold=command.hold,
        size=command.size,
    )
