"""Generator, tracker and physics in one process, with the affect loop closed as on the robot."""

from collections.abc import Sequence
from dataclasses import replace

from pamor_core.motion.motion import Motion
from pamor_core.motion.window import FPS
from pamor_offline.simulation.generate import (
    RELATIVE,
    Files,
    Model,
    Step,
    checked_prompt,
    follow,
    frame_count,
    given_mood,
    load_priors,
    on_scale,
    settings_for,
)
from pamor_offline.simulation.simulate import Run
from pamor_offline.simulation.simulated_robot import SimulatedRobot
from pamor_offline.simulation.stack import OfflineStack
from pamor_offline.simulation.style import Style
from pamor_tracker.sim.physics import IDEAL, Conditions


def perform(
    text: str | None = None,
    valence: float = 0.0,
    arousal: float = 0.0,
    seconds: float | None = None,
    seed: int = 0,
    closed_loop: bool = True,
    conditions: Conditions = IDEAL,
    model: Model = None,
    *,
    emotion: str | None = None,
    dominance: float | None = None,
    recipe: str | None = None,
    style: Motion | None = None,
    gestures: Files = (),
    scale: str = RELATIVE,
) -> Run:
    """What the simulated G1 does when told `text`, or a `recipe`, in a mood, from standing. See `generate`."""
    prompt, manner = checked_prompt(text, recipe), None if style is None else Style(style, load_priors(model))
    mood = given_mood(valence, arousal, dominance, emotion, manner)
    steps = [(0.0, prompt, on_scale(scale, prompt, mood, seconds, model, gestures))]
    run = perform_timeline(steps, seconds, seed, closed_loop, conditions, model, gestures, style=manner)
    return replace(run, motion=replace(run.motion, prompt=prompt, affect=mood.affect, dominance=mood.dominance))


def perform_timeline(
    steps: Sequence[Step],
    seconds: float | None,
    seed: int = 0,
    closed_loop: bool = True,
    conditions: Conditions = IDEAL,
    model: Model = None,
    gestures: Files = (),
    *,
    style: Style | None = None,
    expressive_idle: bool = False,
) -> Run:
    settings = replace(settings_for(seed, bool(closed_loop), gestures, model), expressive_idle=expressive_idle)
    stack = OfflineStack(settings, SimulatedRobot(conditions, seed, model), style)
    follow(stack, steps, seconds)
    frames = round(stack.now * FPS) if seconds is None else frame_count(seconds)
    return Run(Motion(stack.executed.resampled(FPS).qpos[:frames], FPS), stack.fell)
