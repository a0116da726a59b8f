"""Follows a stream of poses with the arms and trunk, within the envelope."""

import math
from collections import deque
from collections.abc import Mapping

import numpy as np

from pamor_core.arrays import Array
from pamor_core.errors import PamorError
from pamor_core.motion.window import FPS, WINDOW_FRAMES
from pamor_core.robot import body, kinematics
from pamor_generator.plan.channels import HANDS, PALMS, STANDING_CHANNELS, TRUNK, Plan, free_frames, read_channels
from pamor_generator.plan.offences import BLOW, STRIKE_SPEED, offences
from pamor_generator.requests.envelope import MIRROR, Envelope
from pamor_generator.steering.inputs import Streamed

LAPSE = 0.4  # s
_FOLLOWED = slice(0, TRUNK.stop)  # hands and trunk; the height and the feet are left alone
_TURNING_SPEED = 6.0  # rad/s of a palm or its fingers
_TRUNK_SPEED = 1.5  # rad/s
_TRUNK_LEAD = 3  # frames by which the trunk is asked for ahead, as the model eases into a turn or a lean
_MOST_LEAD = 0.15  # rad
_TRUNK_LEVER = 0.5  # m that a hand is carried by a radian of the trunk, at most
_REMEMBERED_FRAMES = 14  # a shape can take this long to offend
_PLANNED_FRAMES = WINDOW_FRAMES + round(LAPSE * FPS)
_MOST_PAST_LIMIT = 0.1  # rad


class Mirroring:
    def __init__(self, envelope: Envelope) -> None:
        self._envelope, self._goal = envelope, Streamed[Array](LAPSE)
        self._shown: deque[Array] = deque(maxlen=_REMEMBERED_FRAMES)  # qpos, one for each frame
        self._shown_at = -math.inf
        self._planned: tuple[int, Array] | None = None  # the last plan's first frame, and its frames
        self._is_new = False

    def hear(self, now: float, joints: Mapping[str, float]) -> None:
        """Angles in rad, by name, of the pose to follow. With none, it lets go."""
        if not joints:
            self.stop()
            return
        self._envelope.check_allowed(MIRROR)
        qpos = _posed(joints)
        self._check_shape(now, qpos)
        earlier, goal = read_channels(np.array([self._shown[-min(_TRUNK_LEAD + 1, len(self._shown))], qpos]))
        goal[TRUNK] += np.clip(goal - earlier, -_MOST_LEAD, _MOST_LEAD)[TRUNK]
        self._goal.hear(now, goal)
        self._is_new = True

    def stop(self) -> None:
        self._goal.drop()

    def is_following(self, now: float) -> bool:
        return self._goal.get(now) is not None

    def next(self, now: float) -> tuple[float, Plan] | None:
        """A plan and the time of its first frame, if a pose has come since the last."""
        goal, first = self._goal.get(now), math.floor(now * FPS) + 1
        if goal is None or not self._is_new:
            return None
        channels = STANDING_CHANNELS
        if self._planned and first - self._planned[0] < _PLANNED_FRAMES:
            began, frames = self._planned
            channels = frames[np.clip(first - began - 1, 0, len(frames) - 1)]
        frames = free_frames(_PLANNED_FRAMES)
        for frame in frames:
            channels = frame[_FOLLOWED] = self._stepped(channels[_FOLLOWED], goal[_FOLLOWED])
        self._planned, self._is_new = (first, frames), False
        return first / FPS, Plan(frames)

    def _stepped(self, channels: Array, goal: Array) -> Array:
        """One frame on the way to the goal. No hand is as quick as a blow."""
        change = goal - channels
        turn = change[TRUNK] = np.clip(change[TRUNK], -_TRUNK_SPEED / FPS, _TRUNK_SPEED / FPS)
        hand_step = self._envelope.settings.reference_hand_speed / FPS
        carried = _TRUNK_LEVER * math.hypot(*turn)
        if carried > hand_step / 2:
            change[TRUNK] *= hand_step / 2 / carried
        hand_step = min(hand_step - min(carried, hand_step / 2), STRIKE_SPEED / FPS)
        places, directions = change[: HANDS[1].stop].reshape(-1, 3), change[PALMS[0].start : TRUNK.start].reshape(-1, 3)
        for vectors, step in ((places, hand_step), (directions, _TURNING_SPEED / FPS)):
            vectors *= step / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), step)
        stepped: Array = channels + change
        return stepped

    def _check_shape(self, now: float, qpos: Array) -> None:
        if now - self._shown_at > LAPSE:
            self._shown.clear()
        frames = math.floor(now * FPS) - math.floor(self._shown_at * FPS) if self._shown else 1
        self._shown.extend([qpos] * frames)
        self._shown_at = now
        for shape, flags in offences(np.array(self._shown)).items():
            if shape != BLOW and flags.any():
                self.stop()
                raise PamorError(f"The mirrored pose is not followed, as it would look like {shape}")


def _posed(joints: Mapping[str, float]) -> Array:
    """The standing qpos with those joints of the waist and arms. The legs' are passed over."""
    qpos = kinematics.STANDING.copy()
    for name, angle in joints.items():
        if name not in body.JOINT_NAMES:
            raise PamorError(f"mirror names {name[:40]!r}, which is no joint of the G1")
        joint = body.JOINT_NAMES.index(name)
        if not body.LOWER[joint] - _MOST_PAST_LIMIT <= angle <= body.UPPER[joint] + _MOST_PAST_LIMIT:
            raise PamorError(f"mirror has {angle:g} for {name}, which is outside its range in rad")
        if joint >= body.UPPER_BODY.start:
            qpos[body.ANGLES.start + joint] = angle
    return qpos
