"""The limits of one command. What is past them is refused, and never cut down to fit."""

import math
from dataclasses import dataclass

from pamor_core.errors import PamorError

_ROUNDING = 1e-9


@dataclass(frozen=True)
class Limit:
    """A range in the `unit` that people read. `scale` turns an SI value into that unit."""

    name: str
    low: float
    high: float
    unit: str = ""
    scale: float = 1.0

    def __str__(self) -> str:
        return f"{self.low:g} to {self.high:g} {self.unit}".strip()

    def check(self, value: float | None) -> None:
        """Raise PamorError for a NaN, or for a value out of range."""
        if value is not None and not self.low - _ROUNDING <= value * self.scale <= self.high + _ROUNDING:
            raise PamorError(f"{self.name} runs from {self}, not {value * self.scale:.4g}")

    def clip(self, value: float) -> float:
        return min(max(value, self.low / self.scale), self.high / self.scale)


DISTANCE = Limit("A distance", 0.05, 20, "m")
ANGLE = Limit("An angle", 5, 720, "degrees", 180 / math.pi)
HEADING = Limit("A heading", -720, 720, "degrees", 180 / math.pi)
COORDINATE = Limit("A coordinate", -1e6, 1e6, "m")
DURATION = Limit("A duration", 0.2, 600, "s")
COUNT = Limit("A count", 1, 20)
MARCH = Limit("A march", 1, 40, "steps")
TEMPO = Limit("A tempo", 0.25, 4)
SIZE = Limit("A size", 0.25, 2)
STEPS = Limit("A sequence", 1, 12, "steps")
