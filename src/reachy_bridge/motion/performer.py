"""Reachy's desired pose at each moment: one move at a time, or the idle, cross-faded and shaped by affect."""

import math
from dataclasses import dataclass

import numpy as np

from pamor_core.affect.point import Affect, Mood
from pamor_core.arrays import Array
from reachy_bridge.motion.expression import Move, idle_pose, tempo
from reachy_bridge.motion.gaze import HeadAim
from reachy_bridge.motion.idle import Liveliness
from reachy_bridge.motion.move_file import RecordedMove
from reachy_bridge.motion.signals import ease, frame_times
from reachy_bridge.robot.pose import PITCH, STREAM_RATE, YAW
from reachy_bridge.robot.projection import project_frames

FADE_IN_SECONDS = 0.4
FADE_OUT_SECONDS = 1.2
AFFECT_LAG_SECONDS = 0.25
_NEUTRAL_AFFECT = Affect()
_WANDER_WHILE_LOOKING = 0.15  # of the idle's pitch and yaw


@dataclass
class _Layer:
    move: Move | None  # None is the idle
    fade_seconds: float
    age: float = 0.0
    position: float = 0.0  # seconds of the move, which pass at its tempo


class Performer:
    """Set `affect`, and aim the `gaze`, at any time; the motion follows them smoothly."""

    def __init__(self, seed: int = 0, affect: Affect | Mood = _NEUTRAL_AFFECT, move: Move | None = None) -> None:
        self.affect, self.gaze = affect, HeadAim()
        self._eased = (move and move.mood) or Mood(*affect)
        self._liveliness = Liveliness(seed)
        self._idle_position = 0.0
        self._layers = [_Layer(move, FADE_IN_SECONDS)]

    @property
    def move(self) -> Move | None:
        return self._layers[-1].move

    @property
    def position(self) -> float:
        """Seconds of the move that have been played."""
        return self._layers[-1].position

    @property
    def is_idle(self) -> bool:
        """Whether the last move has faded out."""
        return not any(layer.move for layer in self._layers)

    def play(self, move: Move | None) -> None:
        """Cross-fade from whatever is playing to `move`, or to the idle."""
        if move or self.move:
            self._layers.append(_Layer(move, FADE_IN_SECONDS if move else FADE_OUT_SECONDS))

    def advance(self, seconds: float) -> Array:
        """The pose [9] after that much more time, not yet projected."""
        share = 1 - math.exp(-seconds / AFFECT_LAG_SECONDS)
        mood = (self.move and self.move.mood) or Mood(*self.affect)
        self._eased = Mood(*(now + share * (goal - now) for now, goal in zip(self._eased, mood, strict=True)))
        aim = self.gaze.advance(seconds)
        played = seconds * tempo(self._eased)
        self._idle_position += played
        for layer in self._layers:
            layer.age += seconds
            layer.position += played
        while any(layer.age >= layer.fade_seconds for layer in self._layers[1:]):
            del self._layers[0]
        pose = self._pose(self._layers[0])
        for layer in self._layers[1:]:
            pose += (self._pose(layer) - pose) * ease(layer.age / layer.fade_seconds)
        if self.move and self._layers[-1].position >= self.move.seconds:
            self.play(self.move.then)
        return pose + aim

    def _pose(self, layer: _Layer) -> Array:
        if layer.move is None:
            pose = idle_pose(self._idle_position, self._eased, self._liveliness)
            pose[[PITCH, YAW]] *= 1 - (1 - _WANDER_WHILE_LOOKING) * self.gaze.attention
            return pose
        return layer.move.pose(layer.position, self._eased, self._liveliness)


def record(move: Move | None, affect: Affect | Mood, seed: int = 0, seconds: float | None = None) -> RecordedMove:
    """A move, or the idle, as the bridge performs it at a steady affect: projected, at 50 Hz.

    It lasts `seconds`; by default as long as the move and those that follow it, or 10 s of idle.
    """
    performer = Performer(seed, affect, move)
    times = frame_times(seconds or (_duration(move, affect) if move else 10.0), STREAM_RATE)
    frames = np.array([performer.advance(step) for step in np.diff(times, prepend=0.0).tolist()])
    return RecordedMove(move.name if move else "idle", times, project_frames(frames, STREAM_RATE))


def _duration(move: Move, affect: Affect | Mood) -> float:
    return move.seconds / tempo(move.mood or affect) + (_duration(move.then, affect) if move.then else 0.0)
