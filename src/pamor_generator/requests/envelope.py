"""What the generator may plan. The tracker enforces the speeds, and seldom has to, since the plans keep to them."""

from concurrent.futures import Executor
from functools import lru_cache

import numpy as np

from pamor_core.errors import PamorError
from pamor_core.gestures.recipe import BodyRecipe
from pamor_core.language.catalogue import ONCE
from pamor_core.language.understood import RECIPE, Intent
from pamor_core.motion.actions import STAND
from pamor_core.motion.clip import CLIP, PlayableClip
from pamor_core.motion.recipe import RecipeError
from pamor_core.motion.repertoire import SPEED_AROUSALS, Repertoire
from pamor_generator.model.priors import HIGHEST_AFFECT
from pamor_generator.plan.channels import Plan
from pamor_generator.plan.recipes import plan_recipe
from pamor_generator.plan.speech import SPEECH
from pamor_generator.requests.clip_envelope import check_clip
from pamor_generator.requests.reader import gestures_of
from pamor_generator.settings import GeneratorSettings

LOOK = "look"  # allows look_at
MIRROR = "mirror"
ALL, GENTLE = "all", "gentle"
RUNNING_SPEED = 1.0  # m/s that an action passes at a neutral arousal, if it is a run

_CALM = -1.0  # the lowest arousal at which a gait is steered
_NEUTRAL_HAND_SPEED = 1.0  # m/s of max_hand_speed, under which arousal is kept negative
_AROUSAL_FOR_HAND_SPEED = 2.0  # for each m/s more


class Envelope:
    """A live generator has a `planner`, a worker for the plans that no request brings."""

    def __init__(self, settings: GeneratorSettings, repertoire: Repertoire, planner: Executor | None = None) -> None:
        self._skills, self.planner = repertoire.skills, planner
        self.configure(settings)

    def configure(self, settings: GeneratorSettings) -> None:
        """After a PamorError, the envelope is as it was."""
        names = (" ".join(name.lower().replace("_", " ").split()) for name in settings.allowed_actions.split(","))
        listed = {name for name in names if name} or {ALL}
        words = (ALL, GENTLE, RECIPE, CLIP, SPEECH, LOOK, MIRROR)
        if listed != {ALL} and (unknown := sorted(listed - {*self._skills, *words, *gestures_of(settings)})):
            raise PamorError(
                f"allowed_actions names {', '.join(unknown)}. It takes the names of gestures, "
                f"the words {', '.join(words)}, and the actions: {', '.join(self._skills)}"
            )
        self.settings, self._listed = settings, listed

    def allows(self, name: str) -> bool:
        """Whether `allowed_actions` has this action, gesture or word."""
        if self._listed & {ALL, name, name.removesuffix(ONCE)}:
            return True
        return GENTLE in self._listed and not self._strikes_or_runs(name)

    def check_allowed(self, name: str) -> None:
        if not self.allows(name):
            raise PamorError(f"{name!r} is not in allowed_actions: {', '.join(sorted(self._listed))}")

    def check(self, name: str) -> None:
        """Refuse an action outside the envelope. Standing is never refused."""
        skill, settings = self._skills[name], self.settings
        action = skill.action
        if name == STAND:
            return
        self.check_allowed(name)
        if settings.arms_only and action.needs_legs:
            raise PamorError(f"{name!r} needs the legs, and this is arms-only mode")
        if settings.intensity < 1 and action.lifts_feet and not action.travels:
            raise PamorError(f"{name!r} lifts a leg, which cannot be scaled, and intensity is {settings.intensity:g}")
        if skill.speeds[0] > settings.max_speed:
            raise PamorError(f"{name!r} needs {skill.speeds[0]:.2f} m/s, and max_speed is {settings.max_speed:g}")

    def check_clip(self, clip: PlayableClip) -> None:
        self.check_allowed(CLIP)
        check_clip(clip, self.settings)

    def planned(self, intent: Intent) -> Plan:
        """The plan of a gesture or a written recipe, or the reason that it is outside the envelope."""
        assert intent.recipe
        self.check_allowed(intent.name)
        needs = intent.gesture.needs if intent.gesture else "arms" if any(intent.recipe.hands_used) else "trunk"
        if self.settings.arms_only and needs != "arms":
            raise PamorError(f"{intent.name!r} needs the {needs}, and this is arms-only mode")
        plan = _planned(intent.recipe, self.settings.arms_only, self.settings.reference_hand_speed)
        if isinstance(plan, str):
            raise RecipeError(plan)
        return plan

    def highest_arousal(self, name: str, is_steered: bool = False) -> float:
        """A steered gait shortens its steps, but in a lively mood it surges past a low `max_speed`."""
        by_intensity = HIGHEST_AFFECT.arousal * (2 * self.settings.intensity - 1)
        highest = min(by_intensity, _AROUSAL_FOR_HAND_SPEED * (self.settings.max_hand_speed - _NEUTRAL_HAND_SPEED))
        skill, fastest = self._skills.get(name), self.settings.cruising_speed
        if skill is None or fastest >= skill.speeds[-1]:
            return highest
        by_speed = float(np.interp(fastest, skill.speeds, SPEED_AROUSALS))
        return min(max(by_speed, _CALM) if is_steered else by_speed, highest)

    def _strikes_or_runs(self, name: str) -> bool:
        if (skill := self._skills.get(name)) is None:
            return False
        return skill.action.strikes or bool(np.interp(0, SPEED_AROUSALS, skill.speeds) > RUNNING_SPEED)


@lru_cache(maxsize=128)
def _planned(recipe: BodyRecipe, arms_only: bool, hand_speed: float) -> Plan | str:
    """The plan, or why there is none. A worker finds out, and the request's later checks need only look it up."""
    try:
        return plan_recipe(recipe, arms_only, hand_speed)
    except RecipeError as error:
        return str(error)
