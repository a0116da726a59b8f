"""What a generator model can perform, and the scale of affect for each action. All of it is in the model's file."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from pamor_core.affect import cues
from pamor_core.arrays import Array
from pamor_core.io.files import MODELS
from pamor_core.io.onnx_model import OnnxModel
from pamor_core.motion.actions import ACTIONS, UNMEASURED, Action

GENERATOR_MODEL = MODELS / "generator.onnx"
GENERATOR_KIND, GENERATOR_FORMAT_VERSION = "generator", 3
SPEED_AROUSALS = np.linspace(-2.1, 1.4, 6)
_STILLNESS = np.array([0.01, 0.05])  # m/s, m/s^2: keeps the logarithm finite, and sensor noise from reading as arousal
# What each of the `CUES` adds to dominance, with the energy cues as logarithms: a body that is tall, sharp (it
# accelerates much for its speed), forward, and broad at the elbows. The last number is the constant term.
COMMON_DOMINANCE = (0.0, 6.0, 0.0, -0.4, 0.4, 5.0, 4.0, -7.1)
# With no action to go by, a lean may be a sad stoop or a bow, so `upright` takes back half of what it adds.
ABSOLUTE_DOMINANCE = (0.0, 6.0, 1.2, -0.4, 0.4, 5.0, 4.0, -6.9)


@dataclass(frozen=True)
class Scale:
    """Valence is a weighted sum of the posture cues less their centres, and arousal of the energy cues."""

    centre: tuple[float, ...]
    weights: tuple[float, ...]
    logarithmic: bool  # whether the energy cues enter as logarithms
    seconds: float = 3.0  # how long a live reading averages; slow actions need longer
    dominance: tuple[float, ...] = ABSOLUTE_DOMINANCE  # a model that was trained without dominance stores none

    def affect(self, mean_cues: Array) -> Array:
        """Cues averaged over time [..., 7] to valence and arousal [..., 2], not clipped."""
        values = (log_energy(mean_cues) if self.logarithmic else mean_cues)[..., : cues.ENERGY.stop]
        return np.add.reduceat((values - self.centre) * self.weights, (cues.POSTURE.start, cues.ENERGY.start), axis=-1)

    def mood(self, mean_cues: Array) -> Array:
        """The same with dominance [..., 3]."""
        dominance = log_energy(mean_cues) @ self.dominance[:-1] + self.dominance[-1]
        return np.concatenate([self.affect(mean_cues), dominance[..., None]], axis=-1)


def log_energy(mean_cues: Array) -> Array:
    values = np.array(mean_cues, dtype=float)
    values[..., cues.ENERGY] = np.log(values[..., cues.ENERGY] + _STILLNESS)
    return values


@dataclass(frozen=True)
class Skill:
    """One action, as a model has learned it."""

    action: Action
    scale: Scale
    embedding: tuple[float, ...]  # the text prior's condition
    takes: int  # how many distinct performances there are to choose from
    cycles_per_second: tuple[float, float]  # slowest and fastest
    steps: bool  # a gait, whose cycle begins as the left foot lifts
    speeds: tuple[float, ...]  # m/s over the floor, at most, at each of `SPEED_AROUSALS`
    # What the model's own motion measures when it is given each of `SPEED_AROUSALS`; empty if that was never measured.
    shown_arousals: tuple[float, ...] = ()
    steers: bool = False  # a gait that has learned to go at any velocity within its reach


@dataclass(frozen=True)
class Repertoire:
    skills: Mapping[str, Skill]
    absolute: Scale

    @property
    def actions(self) -> dict[str, Action]:
        return {name: skill.action for name, skill in self.skills.items()}

    def to_metadata(self) -> dict[str, Any]:
        skills = {name: asdict(skill) for name, skill in self.skills.items()}
        for skill in skills.values():
            skill["action"]["corpus"] = {}
        return {"skills": skills, "absolute": asdict(self.absolute)}

    @classmethod
    def from_metadata(cls, metadata: Mapping[str, Any]) -> "Repertoire":
        skills = {}
        for name, stored in metadata["skills"].items():
            # The catalogue's phrases can grow without a new model. A taught action has only its own.
            fields = UNMEASURED | stored["action"] | {"phrases": tuple(stored["action"]["phrases"])}
            action = ACTIONS.get(name) or Action(**fields)
            # Only a model that was trained to change takes can do so.
            action = replace(action, mixes_takes=stored["action"].get("mixes_takes", False))
            skills[name] = Skill(**{**stored, "action": action, "scale": Scale(**stored["scale"])})
        return cls(skills, Scale(**metadata["absolute"]))


@cache
def load_repertoire(model: str | Path | None = None) -> Repertoire:
    """The repertoire of a generator model; by default, of the one that ships."""
    return Repertoire.from_metadata(
        OnnxModel(model or GENERATOR_MODEL, GENERATOR_KIND, GENERATOR_FORMAT_VERSION).metadata
    )
