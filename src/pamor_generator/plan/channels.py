"""A plan: where the hands, trunk and pelvis go, frame by frame. The generator fills in the rest of the body.

Hands, palms and fingers are in the trunk's frame, which is the torso link's: its origin is at the waist, 4 cm above
the pelvis, with x forward, y to the left and z up the spine. The hand's place is the keypoint `left_hand` or
`right_hand`, in the middle of the palm.
"""

import math
from dataclasses import dataclass, field

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from pamor_core.arrays import Array
from pamor_core.errors import PamorError
from pamor_core.motion.window import FPS
from pamor_core.robot import body, kinematics
from pamor_core.robot.rotations import to_euler, wrap

# Each pair is left, then right.
HANDS = (slice(0, 3), slice(3, 6))  # m
PALMS = (slice(6, 9), slice(9, 12))  # unit vectors, the way that the palm faces
FINGERS = (slice(12, 15), slice(15, 18))  # unit vectors, from the wrist to the fingertips
# rad, of the trunk against the feet's heading and the vertical. Positive turns left, leans forward and tips right.
YAW, LEAN, ROLL = 18, 19, 20
TRUNK = slice(YAW, ROLL + 1)
HEIGHT = 21  # m of the pelvis above its standing height; a crouch is negative
VELOCITY = slice(22, 25)  # of the pelvis: m/s forward, m/s to the left, rad/s to the left
CHANNEL_COUNT = VELOCITY.stop
PLACES = slice(HANDS[0].start, HANDS[1].stop)  # of both hands
POSTURE = slice(TRUNK.start, HEIGHT + 1)
VECTORS = (*HANDS, *PALMS, *FINGERS)
# Each group is given whole, or left free.
GROUPS = (*VECTORS, *(slice(channel, channel + 1) for channel in range(YAW, HEIGHT + 1)), VELOCITY)
LONGEST_SECONDS = 600.0
COARSE_SECONDS, COARSE_VELOCITY_SECONDS = 0.075, 0.4  # the deviations of the Gaussians that make a motion a plan

TORSO = body.INDEX["waist_pitch"]
_WRISTS = [body.INDEX["left_wrist_yaw"], body.INDEX["right_wrist_yaw"]]
_ANKLES = [body.INDEX["left_ankle_roll"], body.INDEX["right_ankle_roll"]]
_HAND = np.r_[body.KEYPOINTS["left_hand"][1], 1]
_INWARD = np.array([[-1.0], [1.0]])  # along each wrist link's y
_MIRROR_ORDER = np.r_[HANDS[1], HANDS[0], PALMS[1], PALMS[0], FINGERS[1], FINGERS[0], YAW:CHANNEL_COUNT]
_MIRROR_SIGN = np.array([*(1, -1, 1) * len(VECTORS), -1, 1, -1, 1, 1, -1, -1])


@dataclass(frozen=True, eq=False)
class Plan:
    """`frames` is [T, CHANNEL_COUNT] at 20 Hz, with NaN for what is left free.

    `pinned` [T, 2] is 1 where a mood may not move the left or right hand, as when it points, and 0 where it may.
    A hand that touches the body or the other hand is held in place without it.
    """

    frames: Array
    pinned: Array = field(default_factory=lambda: np.zeros(2))

    def __post_init__(self) -> None:
        frames = np.array(self.frames, dtype=float)
        if frames.ndim != 2 or frames.shape[1] != CHANNEL_COUNT or not 0 < len(frames) <= LONGEST_SECONDS * FPS:
            raise PamorError(
                f"A plan has 1 to {LONGEST_SECONDS * FPS:.0f} frames of {CHANNEL_COUNT} channels, "
                f"not the shape {list(frames.shape)}"
            )
        free = np.isnan(frames)
        if np.isinf(frames).any() or any(np.ptp(free[:, vector].astype(int), axis=1).any() for vector in GROUPS):
            raise PamorError("A plan holds no infinity, and gives all three numbers of a vector or none")
        pinned = np.clip(np.nan_to_num(np.broadcast_to(self.pinned, (len(frames), 2))), 0.0, 1.0)
        for name, values in (("frames", frames), ("pinned", pinned)):
            values.flags.writeable = False
            object.__setattr__(self, name, values)

    @property
    def seconds(self) -> float:
        return len(self.frames) / FPS

    def mirrored(self) -> "Plan":
        return Plan(mirrored_channels(self.frames), self.pinned[:, ::-1])

    def followed_by(self, other: "Plan") -> "Plan":
        return Plan(np.vstack([self.frames, other.frames]), np.vstack([self.pinned, other.pinned]))


def free_frames(count: int) -> Array:
    """Frames [count, CHANNEL_COUNT] that ask for nothing, to be filled in."""
    return np.full((count, CHANNEL_COUNT), np.nan)


def mirrored_channels(frames: Array) -> Array:
    reflection: Array = frames[..., _MIRROR_ORDER] * _MIRROR_SIGN
    return reflection


def hand_vectors(links: Array) -> Array:
    """`link_frames` [T, 30, 4, 4] to places, palms and fingers in the world's frame [T, 3, left and right, 3]."""
    wrists = links[:, _WRISTS]
    return np.stack([(wrists @ _HAND)[..., :3], _INWARD * wrists[..., :3, 1], wrists[..., :3, 0]], axis=1)


def read_channels(qpos: Array) -> Array:
    """qpos [T, 36] at 20 Hz to every channel [T, CHANNEL_COUNT], unsmoothed. A single frame has no velocity."""
    links = kinematics.link_frames(qpos)
    torso, vectors = links[:, TORSO], hand_vectors(links)
    vectors[:, 0] -= torso[:, None, :3, 3]
    channels = np.zeros((len(qpos), CHANNEL_COUNT))
    channels[:, :YAW] = (vectors @ torso[:, None, :3, :3]).reshape(len(qpos), -1)

    across_feet = links[:, _ANKLES][..., :2, 1].sum(axis=1)  # the ankles' y, which stays level as a foot pitches
    heading = np.arctan2(-across_feet[:, 0], across_feet[:, 1])
    channels[:, YAW] = wrap(np.arctan2(torso[:, 1, 0], torso[:, 0, 0]) - heading)
    channels[:, LEAN] = -np.arcsin(np.clip(torso[:, 2, 0], -1, 1))
    channels[:, ROLL] = np.arctan2(torso[:, 2, 1], torso[:, 2, 2])
    channels[:, HEIGHT] = qpos[:, 2] - kinematics.soles(links)[..., 2].min(axis=1) - kinematics.STANDING[2]
    if len(qpos) > 1:
        yaw = np.unwrap(to_euler(qpos[:, body.QUATERNION])[:, 2])
        velocity = np.gradient(qpos[:, 0] + 1j * qpos[:, 1]) * np.exp(-1j * yaw)
        channels[:, VELOCITY] = FPS * np.c_[velocity.real, velocity.imag, np.gradient(yaw)]
    return channels


def smoothed(frames: Array, seconds: float) -> Array:
    """Frames [T, N] through a Gaussian with that deviation. What is NaN stays so, and does not spread."""
    reach = math.ceil(3 * seconds * FPS)
    kernel = np.exp(-0.5 * (np.arange(-reach, reach + 1) / (seconds * FPS)) ** 2)
    padded = frames[np.clip(np.arange(-reach, len(frames) + reach), 0, len(frames) - 1)]
    given = ~np.isnan(padded)
    terms = np.concatenate([np.where(given, padded, 0), given], axis=1)
    sums, weights = np.hsplit(sliding_window_view(terms, len(kernel), axis=0) @ kernel, 2)
    return np.where(np.isnan(frames), np.nan, sums / np.maximum(weights, 1e-9))


def coarse(frames: Array) -> Array:
    """Channels [T, CHANNEL_COUNT] as the model is shown them: without the detail that it adds itself."""
    pose, velocity = np.split(frames, [VELOCITY.start], axis=1)
    return np.hstack([smoothed(pose, COARSE_SECONDS), smoothed(velocity, COARSE_VELOCITY_SECONDS)])


STANDING_CHANNELS = read_channels(kinematics.STANDING[None])[0]
