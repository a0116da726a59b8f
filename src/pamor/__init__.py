"""Body language for robots. Text says what a robot does; a point on the valence-arousal plane says how."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from pamor_core.affect import Affect
from pamor_core.errors import PamorError

if TYPE_CHECKING:
    from pamor_core.motion import Motion
    from pamor_core.scales import Measurement, measure
    from pamor_offline.generate import generate
    from pamor_offline.load import load
    from pamor_offline.perform import perform
    from pamor_offline.render import render
    from pamor_offline.simulate import Run, simulate
    from pamor_tracker.physics import Conditions

# Imported on first use, so that the command line starts at once and `generate` needs no MuJoCo.
_HOMES = {
    "Conditions": "pamor_tracker.physics",
    "Measurement": "pamor_core.scales",
    "Motion": "pamor_core.motion",
    "Run": "pamor_offline.simulate",
    "generate": "pamor_offline.generate",
    "load": "pamor_offline.load",
    "measure": "pamor_core.scales",
    "perform": "pamor_offline.perform",
    "render": "pamor_offline.render",
    "simulate": "pamor_offline.simulate",
}
__all__ = [
    "Affect",
    "Conditions",
    "Measurement",
    "Motion",
    "PamorError",
    "Run",
    "generate",
    "load",
    "measure",
    "perform",
    "render",
    "simulate",
]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'pamor' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return __all__
