"""One performance of a plan, as a living body gives it. No two are alike.

The trunk leads and the wrists trail, a stroke is prepared and overshoots, a hold drifts, and the weight goes with the
hands. A hand that touches or is pinned keeps its place. It begins and ends as the plan does, and
nothing moves faster than the plan's own quickest moment.
"""

import numpy as np

from pamor_core.arrays import Array, smoothstep
from pamor_core.motion.window import FPS
from pamor_core.robot.arm_ik import SHOULDERS
from pamor_core.robot.ik import cross
from pamor_core.robot.rotations import from_euler, to_matrix, turn
from pamor_generator.model.features import ramp
from pamor_generator.plan.channels import (
    HANDS,
    HEIGHT,
    LEAN,
    PLACES,
    POSTURE,
    ROLL,
    STANDING_CHANNELS,
    TRUNK,
    YAW,
    Plan,
    smoothed,
)
from pamor_generator.plan.restyle import looseness, lowest_nearby
from pamor_generator.plan.timing import rows_at, slowed_times

_FADE_FRAMES = 8  # at either end
_TRUNK_LEAD = 2.0  # frames
_WRIST_LAG = 1.5  # frames
_LATEST_HAND = 1.5  # frames by which one hand may follow the other
_HURRY = 0.3  # the most by which the logarithm of the pace wanders
_LINGERING = 1.0  # and the most by which that of a hold's length does
_ATTACK = 0.2  # by which it is higher as a stroke gathers speed, and lower as it settles
_STRAYING = 0.028  # m by which a free hand may be off its place, on each axis
_DRIFT = 0.005  # m, likewise, within a hold
_STRETCHED = (0.36, 0.43)  # m from the shoulder, at which an arm begins to be stretched, and is
_STRETCHED_SHARE = 0.45
_TWISTING = 0.2  # rad by which it may turn about its fingers
_DRAG = 0.25  # rad by which the fingers trail, for each m/s of the hand
_OVERSHOOT = 0.03  # m, at most
_TRUNK_OVERSHOOT = 0.03  # rad, at most
_SWAYING = np.array([0.05, 0.0, 0.02])  # rad of yaw, lean and roll, at most. Lean is left to the mood.
_TRUNK_SIZE = 0.2  # the share by which the trunk's own movement may be larger or smaller
_TURN = 0.36  # rad for each m that one hand is further ahead than the other
_TILT = 0.07  # rad for each m that it is higher
_LEAN = 0.2  # rad for each m that a hand is ahead
_GIVE = 0.016  # m by which the knees give, for each m/s of a hand
_SLOWEST_LIMIT = 0.2  # m/s, which every `max_hand_speed` allows

_HANGING = STANDING_CHANNELS[PLACES].reshape(2, 3)
_HEAD = np.array([0.0, 0.0, 0.43])


def enlivened(plan: Plan, rng: np.random.Generator) -> Plan:
    """What the plan leaves free stays free."""
    if len(plan.frames) <= 2 * _FADE_FRAMES:
        return plan
    frames, count = plan.frames.copy(), len(plan.frames)
    fade = smoothstep(ramp(np.minimum(np.arange(count), np.arange(count)[::-1]), 0, _FADE_FRAMES))[:, None]
    is_given = ~np.isnan(frames[:, [hand.start for hand in HANDS]])
    loose = fade * is_given * lowest_nearby(looseness(_hands(frames), is_given)) * (1 - plan.pinned)

    _vary_hands(frames, loose, rng)
    # A trunk that goes further would take a hand off its aim, or off the knee.
    freedom = np.where(is_given, loose, fade).min(axis=1, keepdims=True)
    frames[:, TRUNK] *= 1 + _TRUNK_SIZE * freedom * _wandering(rng, count, 1, 2.5)
    _shift_weight(frames, loose, fade, rng)
    own_speeds = _speeds(plan.frames)
    times = _wandering_times(own_speeds, fade[:, 0], rng)
    frames = rows_at(_staggered(frames, loose, fade, rng), times)
    slower = slowed_times(np.maximum(_speeds(frames) / max(own_speeds.max(), _SLOWEST_LIMIT), 1))
    return Plan(rows_at(frames, slower), rows_at(rows_at(plan.pinned, times), slower))


def _vary_hands(frames: Array, loose: Array, rng: np.random.Generator) -> None:
    hands, vectors = _hands(frames), frames[:, :YAW].reshape(len(frames), 3, 2, 3)
    count, arms = len(frames), hands - SHOULDERS
    offsets = _STRAYING * _wandering(rng, count, 6, 2.5) + _DRIFT * _wandering(rng, count, 6, 0.6)
    offsets = offsets.reshape(hands.shape) + _follow_through(hands, _OVERSHOOT)
    # An arm at full stretch only swings from the shoulder, and less far, since it may be pointing.
    lengths = np.linalg.norm(arms, axis=2, keepdims=True) + 1e-9
    across = offsets - arms * (offsets * arms).sum(axis=2, keepdims=True) / lengths**2
    offsets += ramp(lengths, *_STRETCHED) * (_STRETCHED_SHARE * across - offsets)
    fingers, velocities = np.nan_to_num(vectors[:, 2]), np.gradient(hands, axis=0) * FPS
    spin = _TWISTING * _wandering(rng, count, 2, 2.0)[..., None] * fingers + _DRAG * cross(velocities, fingers)
    vectors[:, 0] += loose[..., None] * offsets
    directions = vectors[:, 1:] + cross((loose[..., None] * spin)[:, None], vectors[:, 1:])
    vectors[:, 1:] = directions / np.maximum(np.linalg.norm(directions, axis=3, keepdims=True), 1)
    frames[:, :YAW] = vectors.reshape(count, -1)


def _shift_weight(frames: Array, loose: Array, fade: Array, rng: np.random.Generator) -> None:
    """The trunk goes behind a hand that reaches, and away from one that is raised, unless the plan has bent it."""
    count, trunk, hands = len(frames), np.nan_to_num(frames[:, TRUNK]), _hands(frames)
    ahead, _, up = smoothed((hands - _HANGING).reshape(count, -1), 0.12).reshape(count, 2, 3).T
    turning, tilting, giving = rng.uniform(0.3, 1.5, 3)
    shift = np.c_[turning * _TURN * (ahead[1] - ahead[0]), _LEAN * ahead.max(axis=0), tilting * _TILT * (up[0] - up[1])]
    shift += _SWAYING * _wandering(rng, count, 3, 1.5)
    shift *= ramp(np.linalg.norm(trunk, axis=1, keepdims=True), 0.45, 0.15)
    shift[:, :2] += _follow_through(trunk[:, None, :2], _TRUNK_OVERSHOOT)[:, 0]
    shift *= fade * ~np.isnan(frames[:, TRUNK])
    speeds = np.linalg.norm(np.gradient(hands, axis=0), axis=2).max(axis=1, keepdims=True) * FPS
    frames[:, TRUNK] += shift
    frames[:, HEIGHT] -= giving * _GIVE * (fade * np.minimum(smoothed(speeds, 0.2), 1))[:, 0]
    # A free hand keeps its bearing in the room as the trunk turns.
    vectors = frames[:, :YAW].reshape(count, 3, 2, 3)
    vectors[..., :2] = turn(vectors[..., :2], -(shift[:, :1] * loose)[:, None])
    frames[:, :YAW] = vectors.reshape(count, -1)


def _staggered(frames: Array, loose: Array, fade: Array, rng: np.random.Generator) -> Array:
    """Each part on a clock of its own."""
    gap = rng.uniform(-_LATEST_HAND, _LATEST_HAND) * loose.min(axis=1, keepdims=True)
    hands = np.maximum(gap * [1, -1], 0)
    wrists = hands + _WRIST_LAG * loose
    lags = np.zeros(frames.shape)
    lags[:, :YAW], lags[:, POSTURE] = np.hstack([hands, wrists, wrists]).repeat(3, axis=1), -_TRUNK_LEAD * fade
    return rows_at(frames, np.arange(len(frames))[:, None] - lags)


def _wandering_times(speeds: Array, fade: Array, rng: np.random.Generator) -> Array:
    """When to read each frame of a plan whose steps have these `speeds`. Its length, and so its mean tempo, is kept."""
    count, pace = len(fade), smoothed(speeds[:, None], 0.15)[:, 0] / max(speeds.max(), 1e-6)
    hurry, lingering = _wandering(rng, count - 1, 2, 0.9).T * fade[1:]
    gathering = np.tanh(FPS * np.gradient(pace) / 2)
    lengths = np.exp(-_HURRY * hurry + _LINGERING * lingering * ramp(pace, 0.2, 0.05) - _ATTACK * gathering)
    knots = np.r_[0, np.cumsum(lengths)]
    times: Array = np.interp(np.linspace(0, knots[-1], count), knots, np.arange(count))
    return times


def _follow_through(places: Array, most: float) -> Array:
    """For places [T, N, axes]: a move the other way just before each stroke, and past its end just after it."""
    flat = places.reshape(len(places), -1)
    beyond = 1.5 * (flat - smoothed(flat, 0.3)).reshape(places.shape)
    speeds = smoothed(np.linalg.norm(np.gradient(places, axis=0), axis=2) * FPS, 0.12)
    is_pausing = ramp(speeds, 0.5 * speeds.max() + 1e-6, 0.1 * speeds.max())[..., None]  # which no swing does
    offsets: Array = is_pausing * beyond * most / np.hypot(most, np.linalg.norm(beyond, axis=2, keepdims=True))
    return offsets


def _wandering(rng: np.random.Generator, count: int, columns: int, seconds: float) -> Array:
    """Smooth noise [count, columns] from -1 to 1, which takes a new value about once in so many seconds."""
    times = np.arange(count) / (seconds * FPS) + rng.random()
    values = rng.uniform(-1, 1, (int(times[-1]) + 2, columns))
    return rows_at(values, np.floor(times) + smoothstep(times % 1))


def _hands(frames: Array) -> Array:
    """Their places [T, 2, 3]. One that is free hangs."""
    places = frames[:, PLACES].reshape(-1, 2, 3)
    return np.where(np.isnan(places), _HANGING, places)


def _speeds(frames: Array) -> Array:
    """m/s of the quickest of the hands and the head between each two frames [T - 1], with what the trunk adds."""
    trunk = to_matrix(from_euler(np.nan_to_num(frames[:, [ROLL, LEAN, YAW]])))
    points = np.concatenate([_hands(frames), np.tile(_HEAD, (len(frames), 1, 1))], axis=1) @ trunk.swapaxes(1, 2)
    speeds: Array = FPS * np.linalg.norm(np.diff(points, axis=0), axis=2).max(axis=1)
    return speeds
