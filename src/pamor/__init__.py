"""Body language for robots. Text says what a robot does; a point on the valence-arousal plane says how."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from pamor_core.affect.point import Affect
from pamor_core.errors import PamorError

if TYPE_CHECKING:
    from pamor.client.connection import connect
    from pamor.client.goal import Goal
    from pamor.client.reachy import Reachy
    from pamor.client.robot import Robot
    from pamor_core.affect.scales import Measurement, measure
    from pamor_core.commands.result import Result
    from pamor_core.motion.motion import Motion
    from pamor_generator.plan.clip_mood import restyle
    from pamor_offline.formats.load import load
    from pamor_offline.render.g1 import render
    from pamor_offline.simulation.generate import generate
    from pamor_offline.simulation.perform import perform
    from pamor_offline.simulation.simulate import Run, simulate
    from pamor_tracker.sim.physics import Conditions

# Imported on first use, so that the command line starts at once and `generate` needs no MuJoCo.
_HOMES = {
    "Conditions": "pamor_tracker.sim.physics",
    "Goal": "pamor.client.goal",
    "Measurement": "pamor_core.affect.scales",
    "Motion": "pamor_core.motion.motion",
    "Reachy": "pamor.client.reachy",
    "Result": "pamor_core.commands.result",
    "Robot": "pamor.client.robot",
    "Run": "pamor_offline.simulation.simulate",
    "connect": "pamor.client.connection",
    "generate": "pamor_offline.simulation.generate",
    "load": "pamor_offline.formats.load",
    "measure": "pamor_core.affect.scales",
    "perform": "pamor_offline.simulation.perform",
    "render": "pamor_offline.render.g1",
    "restyle": "pamor_generator.plan.clip_mood",
    "simulate": "pamor_offline.simulation.simulate",
}
__all__ = [
    "Affect",
    "Conditions",
    "Goal",
    "Measurement",
    "Motion",
    "PamorError",
    "Reachy",
    "Result",
    "Robot",
    "Run",
    "connect",
    "generate",
    "load",
    "measure",
    "perform",
    "render",
    "restyle",
    "simulate",
]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'pamor' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return __all__
