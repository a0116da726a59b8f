"""What a prompt was understood to ask of Reachy, and the motion that it becomes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from pamor_core.affect.point import Mood
from pamor_core.commands.commands import Perform, Step
from pamor_core.commands.commands import Sequence as Steps
from reachy_bridge.motion.expression import Move
from reachy_bridge.planning.library import Entry
from reachy_bridge.planning.plan import RATE
from reachy_bridge.planning.recipe import Recipe
from reachy_bridge.planning.renderer import Renderer
from reachy_bridge.planning.take import AS_WRITTEN, RecipeTake, Variation


@dataclass(frozen=True)
class Choice:
    """A recipe and where it came from. One from the library is varied at each take; any other plays as written.

    `mood` takes the place of the mood in force while it plays. `then` is the prompt's next step.
    """

    name: str
    recipe: Recipe
    source: str
    entry: Entry | None = None
    warning: str = ""
    mirrored: bool | None = None  # None leaves it to the take
    tempo: float = 1.0
    size: float = 1.0
    mood: Mood | None = None
    details: tuple[str, ...] = ()  # the side and the count, for a person to read
    ignored: tuple[str, ...] = ()  # of the whole prompt, on its first step
    then: "Choice | None" = None
    step: Step | None = None  # this one alone, in typed form

    @classmethod
    def of(cls, entry: Entry, source: str) -> "Choice":
        return cls(entry.name, entry.recipe, source, entry, mirrored=False if entry.has_side else None)

    @classmethod
    def in_order(cls, steps: Sequence["Choice"], ignored: Sequence[str] = ()) -> "Choice":
        first = None
        for step in reversed(steps):
            first = replace(step, then=first)
        assert first
        return replace(first, ignored=tuple(dict.fromkeys([*(w for step in steps for w in step.ignored), *ignored])))

    def steps(self) -> Iterator["Choice"]:
        yield self
        yield from self.then.steps() if self.then else ()

    @property
    def command(self) -> Step | Steps:
        """The typed form of this step and those that follow."""
        steps = tuple(each.step or Perform(recipe=each.recipe.text, tempo=each.tempo) for each in self.steps())
        return steps[0] if len(steps) == 1 else Steps(steps)

    @property
    def understood(self) -> str:
        """For a person to read: "nod, 2 times; then look left"."""
        parts = [self.recipe.text if self.source == "written" else self.name, *self.details]
        if self.tempo != 1:
            parts.append(f"at {self.tempo:.2g} of its speed")
        if self.size != 1:
            parts.append(f"at {self.size:.2g} of its size")
        if self.mood:
            parts.append(f"valence {self.mood.valence:+.2f}, arousal {self.mood.arousal:+.2f}")
        return ", ".join(parts) + (f"; then {self.then.understood}" if self.then else "")

    def render(self, renderer: Renderer, seed: int) -> Move:
        random = np.random.default_rng(seed)
        mirrored = self.entry is not None and seed % 2 == 1 if self.mirrored is None else self.mirrored
        variation = Variation.draw(random, mirrored) if self.entry else replace(AS_WRITTEN, mirrored=mirrored)
        if self.tempo != 1:  # a chance tempo on top could undo the one that was asked for
            variation = replace(variation, tempo=self.tempo)
        if self.size != 1:
            variation = replace(variation, amplitude=self.size)
        move = Move.of(self.name, RecipeTake.of(self.recipe, variation).render(renderer, random), RATE)
        following = self.then.render(renderer, seed + 1) if self.then else None
        return replace(move, mood=self.mood, then=following)
