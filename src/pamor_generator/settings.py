"""The generator's parameters."""

from dataclasses import dataclass
from typing import NamedTuple

from pamor_core.motion.limits import MotionLimits
from pamor_core.robot.shapes import HAND_SHAPES, RUBBER
from pamor_core.settings import setting


class Guidance(NamedTuple):
    """The weight of each prior's guidance term."""

    text: float = 1.0
    valence: float = 1.0
    arousal: float = 1.0
    dominance: float = 1.0
    plan: float = 1.0


LARGEST_SEED = 2**63 - 1
LIVE = ("closed_loop", "intensity", "max_speed", "max_hand_speed", "max_drift", "allowed_actions", "expressive_idle")
_WEIGHTS = (0.0, 2.0)
_DEFAULT = Guidance()


@dataclass(frozen=True)
class GeneratorSettings(MotionLimits):
    model: str = setting("", "A generator model file; empty for the one that ships")
    provider: str = setting("cpu", "Where ONNX Runtime runs the model", choices=("cpu", "cuda", "tensorrt"))
    seed: int = setting(-1, "Seed of the sampling; -1 for a new one each run", (-1, LARGEST_SEED))
    closed_loop: bool = setting(True, "Correct the conditions from affect/executed")
    text_weight: float = setting(_DEFAULT.text, "Weight of the text prior's guidance term", _WEIGHTS)
    valence_weight: float = setting(_DEFAULT.valence, "Weight of the valence prior's guidance term", _WEIGHTS)
    arousal_weight: float = setting(_DEFAULT.arousal, "Weight of the arousal prior's guidance term", _WEIGHTS)
    intensity: float = setting(1.0, "Scales every movement but a step, and caps arousal", (0.0, 1.0))
    allowed_actions: str = setting("", "Comma-separated actions and gestures, or gentle; empty for all")
    arms_only: bool = setting(False, "Move only the arms, and refuse what needs more")
    travel_timeout: float = setting(0.0, "s until a travelling action lapses unless sent again; 0 never", (0.0, 3600.0))
    dominance_weight: float = setting(_DEFAULT.dominance, "Weight of the dominance prior's guidance term", _WEIGHTS)
    plan_weight: float = setting(_DEFAULT.plan, "Weight of the plan's guidance term", _WEIGHTS)
    gestures: str = setting("", "Comma-separated YAML files of your own gestures")
    recipe_endpoint: str = setting("", "An OpenAI-compatible API that writes a recipe where no gesture fits")
    recipe_model: str = setting("", "The model that the endpoint is asked for")
    recipe_timeout: float = setting(10.0, "How long the endpoint may take, in s", (0.1, 120.0))
    cmd_vel_stamped: bool = setting(False, "cmd_vel is a TwistStamped, and not a Twist")
    expressive_idle: bool = setting(False, "A standing robot breathes, shifts, glances and shows its mood")
    places: str = setting("", "A YAML file of named places")
    hands: str = setting(RUBBER, "The hands that are kept clear of the body", choices=tuple(HAND_SHAPES))

    @property
    def guidance(self) -> Guidance:
        weights = self.text_weight, self.valence_weight, self.arousal_weight, self.dominance_weight, self.plan_weight
        return Guidance(*weights)
