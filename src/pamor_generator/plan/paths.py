"""A recipe as frames of the whole body: through its keyframes, round the body, and back to rest."""

from dataclasses import dataclass, replace

import numpy as np

from pamor_core.arrays import Array
from pamor_core.gestures.recipe import RESTING, STROKES, WRIST_CHANNELS, BodyRecipe, Keyframe, Trunk
from pamor_core.motion.window import FPS
from pamor_core.robot.arm_ik import ARM, ELBOW, PITCH, WRIST, hand_poses, with_arms
from pamor_core.robot.arm_shapes import PLANNED
from pamor_generator.plan.keyposes import MARGIN, REST_ANGLES, solve_keyframes, solve_offsets, trunk_poses
from pamor_generator.plan.timing import monotone_cubic

_FADE_SECONDS = 0.2  # of an oscillation
_RETURN_SECONDS = 0.45  # and more for a long way:
_RETURN_PER_RADIAN, _RETURN_PER_DEGREE, _RETURN_PER_METRE = 0.3, 0.016, 3.5
_BESIDE = np.array([0.85, 0.75, -0.1, 0.25])  # shoulder and elbow, with the hand well clear of the hip
_DETOUR_ROUNDS, _DETOUR_FRAMES = 8, 2.5
_DETOUR_DAMPING = np.array([0.06, 0.06, 0.06, 0.06, 0.6, 0.12, 0.2])  # m^2: how hard each joint is to move aside
_TIGHT = 0.003  # m; a narrower gap takes a detour


@dataclass(frozen=True)
class BodyPath:
    """Frames at 20 Hz. The keyframes end with the return to rest."""

    keyframes: tuple[Keyframe, ...]
    segments: Array  # [T], the keyframe that each frame belongs to
    trunks: Array  # [T, 4], rows of `Trunk`
    arms: Array  # [T, 2, 7], as `arm_angles` gives them
    gaps: Array  # [T, 2], m from each arm to the body or the other arm
    qpos: Array  # [T, 36]


def trace_recipe(recipe: BodyRecipe) -> BodyPath:
    capsules = PLANNED.body_capsules(trunk_poses(np.array([key.trunk for key in recipe.keyframes])))
    keyframes, angles = _with_return(recipe.keyframes, solve_keyframes(recipe.keyframes, capsules))
    knots = np.cumsum([0, *(key.seconds for key in keyframes)])
    times = np.minimum(np.arange(1, np.ceil(knots[-1] * FPS - 1e-6) + 1) / FPS, knots[-1])
    segments = np.searchsorted(knots, times) - 1
    elapsed = times - knots[segments]

    rows = np.c_[angles.reshape(-1, 14), [key.trunk for key in keyframes]]
    curves = monotone_cubic(knots, np.r_[rows[[-1]], rows], times)
    arms, trunks = curves[:, :14].reshape(-1, 2, 7), curves[:, 14:]
    arms += _arcs(angles)[segments] * np.sin(np.pi * elapsed / np.diff(knots)[segments])[:, None, None] ** 2

    for index, strokes in _strokes(keyframes, angles, capsules).items():
        during = segments == index
        _oscillate(keyframes[index], strokes, elapsed[during], arms, trunks, during)
    qpos = trunk_poses(trunks)
    arms, gaps = _detoured(np.clip(arms, ARM.lower, ARM.upper), PLANNED.body_capsules(qpos))
    return BodyPath(keyframes, segments, trunks, arms, gaps, with_arms(qpos, arms))


def _with_return(keyframes: tuple[Keyframe, ...], angles: Array) -> tuple[tuple[Keyframe, ...], Array]:
    last = keyframes[-1]
    seconds = _RETURN_SECONDS + max(
        _RETURN_PER_RADIAN * np.linalg.norm(angles[-1, :, :5] - REST_ANGLES[:5], axis=1).max(),
        _RETURN_PER_DEGREE * max(map(abs, last.trunk)),
        _RETURN_PER_METRE * last.trunk.crouch,
    )
    home = replace(last, seconds=float(seconds), hands=(RESTING, RESTING), trunk=Trunk(), swing=None)
    return (*keyframes, home), np.r_[angles, np.tile(REST_ANGLES, (1, 2, 1))]


def _arcs(angles: Array) -> Array:
    """How far the arms leave the straight way between keyframes in mid-move [K, 2, 7], as a person's do."""
    before, arcs = np.roll(angles, 1, axis=0), np.zeros_like(angles)
    middle = (before + angles) / 2
    # An arm folds as it is lifted.
    lift = np.clip(np.abs(angles - before)[..., PITCH] - 0.9, 0, 1)
    arcs[..., ELBOW] = -lift * np.maximum(middle[..., ELBOW] + 0.5, 0)
    # A hand goes by the side on its way to or from behind the back.
    ahead, out, up = hand_poses(ARM.frames(angles.reshape(-1, 7))).places.T.reshape(3, -1, 2)
    is_behind = (ahead < -0.04) & (out < 0.2) & (up < 0.25)
    rounding = is_behind != np.roll(is_behind, 1, axis=0)
    arcs[rounding, : len(_BESIDE)] = _BESIDE - middle[rounding, : len(_BESIDE)]
    return arcs


def _strokes(keyframes: tuple[Keyframe, ...], angles: Array, capsules: Array) -> dict[int, Array]:
    """For each oscillation, the arms' change in angle at the ends of its sine and its cosine [2, 4, 7]."""
    swings = {index: key.swing for index, key in enumerate(keyframes) if key.swing}
    changes = {index: np.zeros((2, 4, 7)) for index in swings}
    ends = []
    for index, swing in swings.items():
        for side in np.flatnonzero(keyframes[index].swinging):
            if stroke := STROKES.get(swing.channel):
                size = -swing.amplitude if stroke.alternates and side == 0 else swing.amplitude
                offsets = size * np.array([stroke.sine, stroke.cosine]).repeat(2, axis=0) * [[1], [-1], [1], [-1]]
                ends += [(index, side, end, offset) for end, offset in enumerate(offsets) if offset.any()]
            else:
                joint = WRIST.start + WRIST_CHANNELS.index(swing.channel)
                changes[index][side, :2, joint] = np.radians([swing.amplitude, -swing.amplitude])
    if ends:
        keys, sides, _, offsets = map(np.array, zip(*ends, strict=True))
        start = angles[keys, sides]
        solved = solve_offsets(start, offsets, capsules[keys, sides])
        for (index, side, end, _), change in zip(ends, solved - start, strict=True):
            changes[index][side, end] = change
    return changes


def _oscillate(key: Keyframe, strokes: Array, elapsed: Array, arms: Array, trunks: Array, during: Array) -> None:
    assert key.swing
    fade = min(_FADE_SECONDS, key.seconds / 2)
    envelope = np.prod(np.sin(np.pi / 2 * np.clip([elapsed / fade, (key.seconds - elapsed) / fade], 0, 1)) ** 2, axis=0)
    phase = 2 * np.pi * elapsed / key.swing.period
    sine, cosine = envelope * np.sin(phase), envelope * np.cos(phase)
    if key.swing.channel in Trunk._fields:
        trunks[during, Trunk._fields.index(key.swing.channel)] += key.swing.amplitude * sine
    # A parabola through the middle and both ends.
    weights = np.stack([wave * (wave + end) / 2 for wave in (sine, cosine) for end in (1, -1)], axis=1)
    arms[during] += np.einsum("te,sej->tsj", weights, strokes)


def _detoured(arms: Array, capsules: Array) -> tuple[Array, Array]:
    """The arms [T, 2, 7] pushed out of the body and each other, smoothly in time, and the gaps that are left [T, 2]."""
    gaps, frames = np.zeros(arms.shape[:2]), np.arange(len(arms))
    changed = frames
    for remaining in range(_DETOUR_ROUNDS, -1, -1):
        obstacles, angles = PLANNED.with_other_arm(capsules[changed], arms[changed]), arms[changed].reshape(-1, 7)
        gaps[changed] = PLANNED.gaps(ARM.frames(angles), obstacles).reshape(-1, 2)
        depth = np.where(gaps[changed] < _TIGHT, MARGIN - gaps[changed], 0)
        if not remaining or not depth.any():
            break
        hits = depth.any(axis=1)
        rows, depth = hits.repeat(2), depth[hits]
        cleared = ARM.solve(PLANNED.clearance_task(obstacles[rows], MARGIN), angles[rows], 1, _DETOUR_DAMPING)
        step = (cleared - angles[rows]).reshape(-1, 2, 7)
        nearness = np.exp(-0.5 * ((frames[:, None] - changed[hits]) / _DETOUR_FRAMES) ** 2)
        spread = (nearness[..., None] * (depth > 0)).max(axis=1)
        mean = np.einsum("tc,csj->tsj", nearness, step * depth[..., None]) / (nearness @ depth + 1e-12)[..., None]
        changed = np.flatnonzero(spread.max(axis=1) > 0.01)
        arms[changed] = np.clip(arms + spread[..., None] * mean, ARM.lower, ARM.upper)[changed]
    return arms, gaps
