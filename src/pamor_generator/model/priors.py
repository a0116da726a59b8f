"""The trained model: the priors for plan, text and affect and the VAE's decoder, sampled in one ONNX call."""

from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np

from pamor_core.affect.manner import EMOTIONS
from pamor_core.affect.point import Affect
from pamor_core.arrays import Array
from pamor_core.io.onnx_model import OnnxModel
from pamor_core.motion.repertoire import (
    GENERATOR_FORMAT_VERSION,
    GENERATOR_KIND,
    GENERATOR_MODEL,
    SPEED_AROUSALS,
    Repertoire,
    Skill,
)
from pamor_generator.plan.channels import VELOCITY, free_frames
from pamor_generator.settings import Guidance

# The priors are trained past the plane's edge, which leaves the affect loop room there. Balancing adds movement
# of its own, so most room is needed at the calm end.
LOWEST_AFFECT, HIGHEST_AFFECT = Affect(-1.5, -2.1), Affect(1.4, 1.4)
MOST_DOMINANCE = 1.25  # either way
AFFECT_SIZE = 3 + len(EMOTIONS)  # a mood, and the share of each emotion's own manner
VARIATIONS = 2
PLAN_FRAMES = (0, 2, 4, 6, 8, 10, 14)  # at which a window sees its plan, counted from the last frame of the history
TEXT_SIZE = 384


@dataclass(frozen=True)
class PriorInputs:
    """All that a window depends on, beside its history and its noise."""

    skill: Skill | None  # None for a plan alone, which then holds the mood too
    take: int  # which of the action's performances
    affect: Array  # valence, arousal and, optionally, dominance and then the `emotion_shares`
    variation: Array  # [VARIATIONS] in [-1, 1]: differences of manner that leave the affect as it is
    phase: float  # cycles since the action began, at the last frame of the history
    plan: Array | None = None  # `coarse` channels at `PLAN_FRAMES`, with NaN for what is free

    @property
    def is_steered(self) -> bool:
        """Whether it asks a gait for a velocity."""
        return bool(
            self.skill and self.skill.steps and self.plan is not None and np.isfinite(self.plan[:, VELOCITY]).any()
        )


class Priors:
    def __init__(self, model: str | Path | None = None, provider: str = "cpu") -> None:
        self.path = model or GENERATOR_MODEL
        self._model = OnnxModel(self.path, GENERATOR_KIND, GENERATOR_FORMAT_VERSION, provider)
        self.repertoire = Repertoire.from_metadata(self._model.metadata)
        self.provider: str = self._model.session.get_providers()[0]
        self.latent_size: int = self._model.metadata["latent_size"]
        self.follows_plans: bool = self._model.metadata.get("follows_plans", False)
        # Format version 1 has no plan and no dominance, and version 2 has no emotions.
        self._lengths = {each.name: each.shape[1] for each in self._model.session.get_inputs()}
        # A model that never learned to steer is steered with the shipped model's gaits.
        can_steer = any(skill.steers for skill in self.repertoire.skills.values())
        self._lender = _shipped() if model and self.follows_plans and not can_steer else None

    def sample(self, history: Array, conditions: PriorInputs, guidance: Guidance, noise: Array) -> Array:
        """The features [8, 38] that follow `history` [2, 38], from standard normal `noise` [latent_size]."""
        if self._lender and conditions.skill and conditions.is_steered:
            gait = self._lender.repertoire.skills[conditions.skill.action.name]
            lent = replace(conditions, skill=gait, take=conditions.take % gait.takes)
            return self._lender.sample(history, lent, guidance, noise)
        valence, arousal, *others = conditions.affect
        if conditions.skill and conditions.skill.shown_arousals:
            arousal = np.interp(arousal, conditions.skill.shown_arousals, SPEED_AROUSALS)
        inputs = {
            "history": history,
            "text": conditions.skill.embedding if conditions.skill else np.zeros(TEXT_SIZE),
            "affect": (valence, arousal, *others, *[0.0] * AFFECT_SIZE),
            "manner": (conditions.take, conditions.phase % 1, *conditions.variation),
            "guidance": (*guidance, 1.0, 1.0),
            "noise": noise,
            "plan": free_frames(len(PLAN_FRAMES)) if conditions.plan is None else conditions.plan,
        }
        frames = self._model(
            **{name: np.array(inputs[name], dtype=np.float32)[None, :length] for name, length in self._lengths.items()}
        )
        return np.array(frames[0], dtype=float)


@cache
def _shipped() -> Priors:
    return Priors()
