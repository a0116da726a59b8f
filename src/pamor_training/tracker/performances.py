"""What the generator will really ask of the tracker: actions, gestures, steering and speech, with the transitions."""

from pathlib import Path

import numpy as np
from rich.progress import track

from pamor_core.affect.point import Mood
from pamor_core.motion.actions import ACTIONS
from pamor_core.motion.motion import Motion
from pamor_core.speech.mood import labelled_sentences
from pamor_generator.settings import GeneratorSettings
from pamor_offline.evaluation.ground import standing_performance
from pamor_offline.evaluation.steering import steer_at_random
from pamor_offline.formats.load import load
from pamor_offline.simulation.generate import generate_timeline
from pamor_offline.simulation.stack import OfflineStack
from pamor_offline.speech.speak import speak

FIRST_TRAINING_SEED = 1_000_000  # evaluation counts up from 0, or draws from 10 ** 9 on
SECONDS = 20.0
_SENTENCES = 3


def _mood(rng: np.random.Generator) -> Mood:
    """Often on a face of the cube, where the robot is likeliest to fall."""
    return Mood(*np.clip(rng.uniform(-1.3, 1.3, 3), -1, 1).tolist())


def acting(seed: int) -> Motion:
    """A new action and mood every 3 to 7 s. Those that need the legs are drawn twice as often."""
    rng = np.random.default_rng(seed)
    names = [*ACTIONS, *(name for name, action in ACTIONS.items() if action.needs_legs)]
    starts = np.cumsum(np.r_[0, rng.uniform(3, 7, round(SECONDS / 3))])
    steps = [(start, names[rng.integers(len(names))], _mood(rng)) for start in starts[starts < SECONDS].tolist()]
    return generate_timeline(steps, SECONDS, seed)


def steering(seed: int) -> Motion:
    rng, stack = np.random.default_rng(seed), OfflineStack(GeneratorSettings(seed=seed))
    stack.director.target = _mood(rng)
    while stack.now < SECONDS:
        stack.run(rng.uniform(1, 4), steer_at_random(stack.director, stack.now, rng))
    return stack.generated


def speaking(seed: int) -> Motion:
    rng = np.random.default_rng(seed)
    text = " ".join(rng.choice(list(labelled_sentences()), _SENTENCES))
    return speak(text, emotion=_mood(rng), action="walk" if rng.random() < 0.3 else None, seed=seed).motion


KINDS = (*[acting] * 5, *[standing_performance] * 2, *[steering] * 2, speaking)


def generated(cache: Path, count: int) -> list[Motion]:
    """Random performances by the generator that ships."""
    motions = []
    for seed in track(range(FIRST_TRAINING_SEED, FIRST_TRAINING_SEED + count), "Generating", transient=True):
        kind = KINDS[seed % len(KINDS)]
        cached = cache / "tracker" / "generated" / f"{kind.__name__}_{seed}.npz"
        if not cached.exists():
            kind(seed).save(cached)
        motions.append(load(cached))
    return motions
