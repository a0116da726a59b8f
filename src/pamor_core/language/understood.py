"""One action or gesture of the G1, ready to be performed."""

import math
from dataclasses import dataclass, replace

from pamor_core.affect.point import Mood
from pamor_core.gestures.library import Gesture
from pamor_core.gestures.recipe import BodyRecipe
from pamor_core.language import shaping
from pamor_core.language.catalogue import ONCE
from pamor_core.language.directions import BOTH
from pamor_core.motion.actions import Action

RECIPE = "recipe"


@dataclass(frozen=True)
class Intent:
    """Either a looping `action`, or a `recipe` to play once, which is already on its side, counted and at its tempo.

    `mood` takes the place of the mood in force, for this performance alone. A side, count or tempo that could not be
    applied is still given, and its words are in `ignored`.
    """

    name: str  # of the action or gesture, or "recipe"
    action: Action | None = None
    gesture: Gesture | None = None
    recipe: BodyRecipe | None = None
    side: str | None = None  # "left", "right" or "both"
    mood: Mood | None = None
    tempo: float = 1.0
    count: int | None = None
    ignored: tuple[str, ...] = ()
    # At most one of these gives an action its end.
    distance: float | None = None  # m, the way that the action goes
    angle: float | None = None  # rad, the way that the action turns
    seconds: float | None = None
    cycles: float | None = None  # of its loop
    hold: bool = False  # keep the recipe's last pose until it is released
    size: float = 1.0

    def at_usual_tempo(self) -> "Intent":
        """Where the tempo cannot be kept to. It is reported as ignored."""
        recipe = self.recipe and shaping.at_tempo(self.recipe, 1 / self.tempo)
        word = "quickly" if self.tempo > 1 else "slowly"
        return replace(self, recipe=recipe, tempo=1.0, ignored=(*self.ignored, word))

    @property
    def is_hazardous(self) -> bool:
        """Whether it steps or strikes."""
        return bool(self.action and self.action.is_hazardous)

    @property
    def ends(self) -> bool:
        """Whether it is over at some point, with no further command."""
        return bool(self.recipe or self.distance or self.angle or self.seconds or self.cycles)

    @property
    def understood(self) -> str:
        """For a person to read: "nod, 2 times, at 0.7 of its speed"."""
        parts = [self.recipe.text if self.recipe and not self.gesture else self.name]
        if self.count:
            parts[0] = parts[0].removesuffix(ONCE)
        if self.recipe and self.gesture and self.side and self.side not in (*self.ignored, *self.name.split()):
            parts.append("both hands" if self.side == BOTH else f"on the {self.side}")
        if (self.recipe or self.cycles) and self.count:
            parts.append("once" if self.count == 1 else f"{self.count} times")
        elif self.cycles:
            parts.append(f"{2 * self.cycles:g} steps")
        if self.distance:
            parts.append(f"{self.distance:.3g} m")
        if self.angle:
            parts.append(f"{math.degrees(self.angle):.4g} degrees")
        if self.seconds:
            parts.append(f"for {self.seconds:g} s")
        if self.recipe and self.tempo != 1:
            parts.append(f"at {self.tempo:.2g} of its speed")
        if self.size != 1:
            parts.append(f"at {self.size:.2g} of its size")
        if self.hold:
            parts.append("held")
        if self.mood:
            parts.append(f"valence {self.mood.valence:+.2f}, arousal {self.mood.arousal:+.2f}")
        if self.mood and self.mood.dominance:
            parts.append(f"dominance {self.mood.dominance:+.2f}")
        return ", ".join(parts)
