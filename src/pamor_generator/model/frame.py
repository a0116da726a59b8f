"""A generated frame, with all that is needed to generate again from there."""

from dataclasses import dataclass, field

import numpy as np

from pamor_core.arrays import Array
from pamor_core.motion.clip import PlayableClip
from pamor_core.motion.repertoire import Skill
from pamor_generator.model.playback import Playback
from pamor_generator.model.rendition import Rendition
from pamor_generator.model.schedule import Schedule
from pamor_generator.model.stance import Stance
from pamor_generator.plan.channels import Plan


@dataclass(eq=False)
class Performance:
    """Something that was asked for once: a looping action, a plan or a clip."""

    name: str
    content: Skill | Plan | PlayableClip
    take: int = 0
    waits: bool = False  # for the feet to come to rest


@dataclass(frozen=True)
class PlanProgress:
    source: Performance | Schedule
    rendition: Rendition
    time: float
    mood: Array


@dataclass(frozen=True)
class ClipProgress:
    source: Performance
    playback: Playback
    index: int


@dataclass(frozen=True)
class LoopProgress:
    source: Performance
    phase: float
    cycles: float = 0.0  # since it was asked for


@dataclass(frozen=True)
class Frame:
    qpos: Array
    features: Array  # the model's own, before any IK
    action: LoopProgress | None = None  # None where a plan or a clip has the whole body
    layer: PlanProgress | ClipProgress | LoopProgress | None = None
    finished: Performance | None = None  # the last plan or clip that has come to its end
    stance: Stance | None = None  # where the feet are planted
    stepping: bool = False
    velocity: Array | None = None  # that a gait was asked for: m/s forward, m/s to the left, rad/s
    age: int = 0  # frames since the action began
    guarded: int = 0  # how many more frames are to be kept out of the body
    target: Array | None = None  # the restyled channels that it follows
    trunk: Array = field(default_factory=lambda: np.zeros(3))  # yaw, lean and roll that are left for the waist to add
