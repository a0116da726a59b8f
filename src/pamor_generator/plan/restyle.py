"""A plan in a mood. A plan fixes span and speed, so the mood must reshape it before the model sees it.

The mood's `Manner` gives the trunk, the height, the tempo, the size of swings, and the pose of an idle hand.
A hand that touches the body or the other hand keeps its place, and one that is pinned keeps its aim.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from pamor_core.affect.manner import BEATS_PER_SECOND, idle_arms, manner_of
from pamor_core.arrays import Array, smoothstep
from pamor_core.motion.window import FPS
from pamor_core.robot import body, kinematics
from pamor_core.robot.arm_ik import ARM, SHOULDERS, hand_poses
from pamor_core.robot.ik import SIDES
from pamor_generator.model.features import ramp
from pamor_generator.plan import channels
from pamor_generator.plan.channels import (
    HANDS,
    HEIGHT,
    LEAN,
    PLACES,
    POSTURE,
    ROLL,
    STANDING_CHANNELS,
    TRUNK,
    VELOCITY,
    YAW,
    Plan,
    smoothed,
)
from pamor_generator.plan.timing import rows_at

TEMPO, SWING = 1.27, 1.15  # factors at a manner's `tempo` and `size` of 1; they divide at -1
_QUICKEST = 1.2  # of a manner's `tempo`; a plan's speeds are checked with room for this much
_SPREAD = 0.12  # a free hand's share further out at an `openness` of 1
_DROOP = 0.2  # rad by which it hangs lower at -1
_REACHING = np.array([0.12, 0.14])  # a free hand's share further ahead and further out at `elbows` of 1
_BEAT = 0.5  # the share of a manner's bounce, sway and pump that a plan takes
_BEATS_TO_A_SWAY = 3
_THIGH_ROOM = np.array([0.0, 0.03, 0.0])  # m more for a hanging hand; a trunk that turns takes it towards a thigh
_BREATH, _BREATH_SECONDS = 0.008, 3.6  # rad of lean, so that a held pose is not frozen
_MOST_YAW, _MOST_ROLL = 1.1, 0.4  # rad
# The least and the most yaw, lean, roll and height, in rad and m, that the tracker holds on planted feet
_POSTURES = (-_MOST_YAW, -0.3, -_MOST_ROLL, -0.24), (_MOST_YAW, 0.85, _MOST_ROLL, 0.005)
_EASING_FRAMES = 14  # between a free channel's rest and its first or last given value

_LONGEST_REACH = 0.42  # m from the shoulder, past which no mood stretches an arm
_ARM_LENGTH = 0.47  # m


def _body_in_trunk_frame() -> tuple[Array, Array]:
    """Centres [N, 3] and radii [N] of spheres along the standing body's capsules."""
    links = kinematics.link_frames(kinematics.STANDING)
    spheres = [(link, end, radius) for link, *ends, radius in body.CAPSULES for end in ends]
    centres = kinematics.Points((link, end) for link, end, _ in spheres)(links)
    return centres - links[channels.TORSO, :3, 3], np.array([radius for *_, radius in spheres])


_CENTRES, _RADII = _body_in_trunk_frame()


def tempo(moods: Array) -> Array:
    """The plan's frames that pass in one frame of motion, in moods [..., 3]."""
    return np.power(TEMPO, np.minimum(manner_of(moods).tempo, _QUICKEST))


class Restyler:
    """One standing plan, to be read at any time in any mood. Its first frame is at the time `first_frame`.

    A free hand goes the share `yields` of the way to an emotion's own pose. That suits a place that means nothing.
    """

    def __init__(self, plan: Plan, first_frame: int = 0, yields: float = 0.0) -> None:
        frames, self._yields = plan.frames, yields
        given = ~np.isnan(frames)
        filled = np.where(given, frames, STANDING_CHANNELS)
        for channel in np.flatnonzero(given.any(axis=0) & ~given.all(axis=0)):
            known = np.flatnonzero(given[:, channel])
            filled[:, channel] = np.interp(np.arange(len(frames)), known, frames[known, channel])
        filled = _within_reach(filled)
        pinned = smoothed(plan.pinned, 0.15)
        hands = filled[:, PLACES].reshape(-1, 2, 3)
        loose = lowest_nearby(looseness(hands, given[:, [hand.start for hand in HANDS]]))
        # A hand that swings about one place, as in a wave, is held there too.
        steady = smoothed(filled, 0.3)
        centres = steady[:, PLACES].reshape(-1, 2, 3)
        speeds = np.linalg.norm(np.diff(centres, axis=0, prepend=centres[:1], append=centres[-1:]), axis=2) * FPS
        still = smoothed(ramp(np.maximum(speeds[1:], speeds[:-1]), 0.6, 0.2), 0.1)
        # 1 where a channel is given, falling to 0 away from there. A direction has no rest, so it is trusted later.
        presence = ramp(frames_from(given), _EASING_FRAMES, 0)
        trust = ramp(frames_from(~given[:, : TRUNK.start : 3]), 1, 7)
        self._tracks = {
            "values": filled,
            "swings": filled - steady,
            "presence": smoothstep(presence),
            "freedom": loose * (1 - pinned),
            "aim": loose * pinned,
            "low touch": (1 - loose) * ramp(hands[..., 2], 0.05, -0.05),
            "held": trust * np.tile(still, 3),
        }
        self.first_frame, self.last_frame = first_frame, first_frame + len(frames) - 1

    def held(self, times: Array) -> Array:
        """How firmly each of the plan's `VECTORS` is held [N, 6], from 0 to 1, at `times` [N] in the plan's frames."""
        return self._read("held", times)

    def frames(self, times: Array, moods: Array) -> Array:
        """The channels [N, 25] at `times` [N], in `moods` [N, 3]. Only palms and fingers can still be free."""
        manner = manner_of(moods)
        frames, presence = self._read("values", times), self._read("presence", times)
        freedom, aim, low_touch = (self._read(name, times) for name in ("freedom", "aim", "low touch"))
        size = SWING ** manner.size[:, None]
        swings = (size - 1) * self._read("swings", times)
        beats = 2 * np.pi * BEATS_PER_SECOND * times / FPS
        beat, sway = _BEAT * np.cos(beats), _BEAT * np.sin(beats / _BEATS_TO_A_SWAY)
        breath = _BREATH * size[:, 0] * np.sin(2 * np.pi * times / FPS / _BREATH_SECONDS)

        frames[:, TRUNK] += swings[:, TRUNK]
        frames[:, POSTURE] *= presence[:, POSTURE]
        # A turn or a tilt of the trunk would take a hand off its aim, or off the thigh.
        may_turn = 1 - np.maximum(aim, low_touch).max(axis=1)
        frames[:, YAW] += may_turn * manner.twist
        frames[:, ROLL] += may_turn * (manner.roll + sway * manner.sway)
        frames[:, LEAN] += manner.lean + breath
        frames[:, HEIGHT] += manner.height - manner.bounce * (_BEAT + beat) / 2
        frames[:, POSTURE] = np.clip(frames[:, POSTURE], *_POSTURES)
        frames[:, VELOCITY] = 0

        stoop, openness = manner.lean[:, None], manner.openness[:, None]
        placed = frames[:, PLACES].reshape(-1, 2, 3)
        # The thighs stay behind as the waist bends, and so must a hand that rests on one.
        hands = _raised(placed, 0.7 * stoop * low_touch)
        hands += freedom[..., None] * swings[:, PLACES].reshape(-1, 2, 3)
        hands[..., 1] *= 1 + _SPREAD * openness * freedom
        hands[..., :2] *= 1 + _REACHING * (np.clip(manner.elbows, -1, 1)[:, None] * freedom)[..., None]
        # A glad arm is wider but never higher, which could make a salute of an arm held ahead.
        droop = _DROOP * np.minimum(openness, 0) * freedom * ramp(hands[..., 2], -0.1, 0.1)
        arms = _raised(hands - SHOULDERS, droop + np.where(stoop > 0, 0.0, freedom) * stoop + stoop * aim)
        longest = np.maximum(_length(placed - SHOULDERS), _LONGEST_REACH)
        hands = SHOULDERS + arms * np.minimum(longest / _length(arms), 1)

        angles = idle_arms(manner, frames[:, LEAN], frames[:, ROLL], beat)
        idle = SIDES * hand_poses(ARM.frames(angles.reshape(-1, angles.shape[-1]))).places.reshape(-1, 2, 3)
        idle += SIDES * _THIGH_ROOM * ramp(idle[..., 2:], 0.0, -0.1) * (1 + 4 * np.abs(frames[:, YAW, None, None]))
        shares = presence[:, [hand.start for hand in HANDS]] * (1 - self._yields * manner.strength[:, None] * freedom)
        frames[:, PLACES] = on_the_way(idle, hands, shares).reshape(len(times), -1)
        directions = slice(PLACES.stop, TRUNK.start)
        frames[:, directions][presence[:, directions] < 1 - 1e-9] = np.nan
        return frames

    def _read(self, name: str, times: Array) -> Array:
        return rows_at(self._tracks[name], times - self.first_frame)


def on_the_way(start: Array, end: Array, shares: Array) -> Array:
    """Both hands [..., 2, 3], `shares` [..., 2] of the way. They go round the shoulders, in front and to the side."""
    shares, first, last = shares[..., None], start - SHOULDERS, end - SHOULDERS
    reach = (1 - shares) * _length(first) + shares * _length(last)
    first, last = first / _length(first), last / _length(last)
    apart, behind = 1 - (first * last).sum(axis=-1, keepdims=True), np.maximum(-first[..., :1], 0)
    detour = SIDES * (apart * [1.2, 0.7, 0] + behind * [0, 3, 0])  # wider from the back, to pass the hip
    direction = (1 - shares) * first + shares * last + shares * (1 - shares) * detour
    places: Array = SHOULDERS + reach * direction / _length(direction)
    return places


def _within_reach(frames: Array) -> Array:
    """Whatever a plan asks for, the model is shown nothing that a body could not do."""
    most = np.r_[np.ones(TRUNK.start), _MOST_YAW, 1, _MOST_ROLL, np.ones(channels.CHANNEL_COUNT - HEIGHT)]
    frames = np.clip(frames, -most, most)
    arms = frames[:, PLACES].reshape(-1, 2, 3) - SHOULDERS
    frames[:, PLACES] = (SHOULDERS + arms * np.minimum(_ARM_LENGTH / _length(arms), 1)).reshape(len(frames), -1)
    return frames


def _raised(vectors: Array, angles: Array) -> Array:
    """Vectors [N, 2, 3] swung forward and up about y."""
    swung = (vectors[..., 0] + 1j * vectors[..., 2]) * np.exp(1j * angles)
    return np.stack([swung.real, vectors[..., 1], swung.imag], axis=-1)


def _length(vectors: Array) -> Array:
    length: Array = np.sqrt((vectors * vectors).sum(axis=-1, keepdims=True) + 1e-12)
    return length


def looseness(hands: Array, given: Array) -> Array:
    """[T, 2]: 0 for a hand at the body or at the other hand, and 1 for one that is well clear."""
    to_body = (_length(hands[:, :, None] - _CENTRES)[..., 0] - _RADII).min(axis=2)
    apart = np.where(given.all(axis=1, keepdims=True), _length(hands[:, 0] - hands[:, 1]), np.inf)
    return np.minimum(ramp(to_body, 0.1, 0.18), ramp(apart, 0.17, 0.28))


def lowest_nearby(values: Array) -> Array:
    """Smooth, and 0 throughout a clap or a pat, where the hand touches only now and then."""
    lowest = sliding_window_view(np.pad(values, ((5, 5), (0, 0)), mode="edge"), 11, axis=0).min(axis=2)
    return smoothed(lowest, 0.1)


def frames_from(marked: Array) -> Array:
    """How far each frame is from the nearest that is marked [T, N], in each column."""
    index = np.arange(len(marked), dtype=float)[:, None]
    before = np.maximum.accumulate(np.where(marked, index, -np.inf))
    after = np.minimum.accumulate(np.where(marked, index, np.inf)[::-1])[::-1]
    distance: Array = np.minimum(index - before, after - index)
    return distance
