"""The trained model: text, valence and arousal priors and the VAE's decoder, sampled in one ONNX call."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from pamor_core.affect import Affect
from pamor_core.arrays import Array
from pamor_core.onnx_model import OnnxModel
from pamor_core.repertoire import GENERATOR_FORMAT_VERSION, GENERATOR_KIND, GENERATOR_MODEL, Repertoire, Skill
from pamor_generator.settings import Guidance

# The priors are trained past the plane's edge, which leaves the affect loop room there. Balancing adds movement
# of its own, so most room is needed at the calm end.
LOWEST_AFFECT, HIGHEST_AFFECT = Affect(-1.5, -2.1), Affect(1.4, 1.4)
FLAVOURS = 2


@dataclass(frozen=True)
class Conditions:
    """All that a window depends on, beside its history and its noise."""

    skill: Skill
    take: int  # which of the action's performances
    affect: Array  # valence and arousal
    flavour: Array  # [FLAVOURS] in [-1, 1]: differences of manner that leave the affect as it is
    phase: float  # cycles since the action began, at the last frame of the history


class Priors:
    def __init__(self, model: str | Path | None = None, provider: str = "cpu") -> None:
        self.path = model or GENERATOR_MODEL
        self._model = OnnxModel(self.path, GENERATOR_KIND, GENERATOR_FORMAT_VERSION, provider)
        self.repertoire = Repertoire.from_metadata(self._model.metadata)
        self.provider: str = self._model.session.get_providers()[0]
        self.latent_size: int = self._model.metadata["latent_size"]

    def sample(self, history: Array, conditions: Conditions, guidance: Guidance, noise: Array) -> Array:
        """The features [8, 38] that follow `history` [2, 38], from standard normal `noise` [latent_size]."""
        inputs = {
            "history": history,
            "text": conditions.skill.embedding,
            "affect": conditions.affect,
            "manner": (conditions.take, conditions.phase % 1, *conditions.flavour),
            "guidance": guidance,
            "noise": noise,
        }
        frames = self._model(**{name: np.array(value, dtype=np.float32)[None] for name, value in inputs.items()})
        return np.array(frames[0], dtype=float)
