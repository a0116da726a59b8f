"""How affect reshapes motion.

Valence sets the ears and the pitch; arousal sets the tempo, the size and the height; dominance sets how far forward the
head is carried, and how squarely.
"""

from dataclasses import dataclass

import numpy as np
from scipy.interpolate import PchipInterpolator

from pamor_core.affect.point import Affect, Mood
from pamor_core.arrays import Array
from reachy_bridge.motion.idle import Liveliness
from reachy_bridge.motion.signals import frame_times, low_pass
from reachy_bridge.robot.pose import EARS, NEUTRAL, PITCH, STREAM_RATE, Z, channels

# What a full unit of affect does.
PERKED_EARS = -25.0  # degrees
DROOPED_EARS = 170.0  # degrees
EAR_PULL = 0.6  # the ears go this share of the way there
LIFT_DEGREES = 9.0
SAG_DEGREES = 14.0
RISE_MM = 5.0
SINK_MM = 10.0
COMMANDING = channels(x=10, z=2)
YIELDING = channels(x=-12, z=-4, roll=6)
TEMPO_FACTOR = 1.4
MOVE_SIZE_FACTOR = 1.4
IDLE_SIZE_FACTOR = 2.0
FIDGET = 0.8  # the share of the idle's sway that joins a move
_POSTURE_HERTZ = 0.3


def tempo(affect: Affect | Mood) -> float:
    """Seconds of a move that pass in one second."""
    return float(TEMPO_FACTOR**affect.arousal)


@dataclass(frozen=True)
class Move:
    """Frames [T, 9] at 50 Hz, split into a slow posture and the gesture on it, so that a mood keeps the gesture.

    Its own `mood` takes the place of the one in force, and the move `then` follows it.
    """

    name: str
    posture: Array
    gesture: Array
    mood: Mood | None = None
    then: "Move | None" = None

    @classmethod
    def of(cls, name: str, frames: Array, rate: float) -> "Move":
        times = np.arange(len(frames)) / rate
        frames = PchipInterpolator(times, frames)(frame_times(times[-1], STREAM_RATE))
        posture = low_pass(frames, _POSTURE_HERTZ, STREAM_RATE)
        return cls(name, posture, frames - posture)

    @property
    def seconds(self) -> float:
        return (len(self.posture) - 1) / STREAM_RATE

    def pose(self, seconds: float, affect: Affect | Mood, liveliness: Liveliness) -> Array:
        """The pose `seconds` into the move, whose last frame holds. Neutral affect leaves it as it is."""
        position = min(seconds, self.seconds) * STREAM_RATE
        index = min(int(position), len(self.posture) - 2)
        weights = np.array([index + 1 - position, position - index])
        posture, gesture = weights @ self.posture[index : index + 2], weights @ self.gesture[index : index + 2]
        pose: Array = _carriage(posture, affect) + gesture * MOVE_SIZE_FACTOR**affect.arousal
        if affect.arousal > 0:
            pose += FIDGET * affect.arousal * liveliness.sway(seconds)
        return pose


def idle_pose(seconds: float, affect: Affect | Mood, liveliness: Liveliness) -> Array:
    pose: Array = _carriage(NEUTRAL, affect) + liveliness.idle(seconds) * IDLE_SIZE_FACTOR**affect.arousal
    return pose


def _carriage(posture: Array, affect: Affect | Mood) -> Array:
    valence, arousal, dominance = Mood(*affect)
    carried: Array = posture + abs(dominance) * (COMMANDING if dominance > 0 else YIELDING)
    carried[EARS] += EAR_PULL * abs(valence) * ((PERKED_EARS if valence > 0 else DROOPED_EARS) - posture[EARS])
    carried[PITCH] -= valence * (LIFT_DEGREES if valence > 0 else SAG_DEGREES)
    carried[Z] += arousal * (RISE_MM if arousal > 0 else SINK_MM)
    return carried
