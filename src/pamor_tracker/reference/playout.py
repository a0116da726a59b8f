"""Windows in, one smooth reference out at the control rate, whatever the windows do."""

import math
from collections import deque

import numpy as np

from pamor_core.arrays import Array, clip, smoothstep
from pamor_core.errors import PamorError
from pamor_core.motion.window import FPS, REFERENCE_SPEED_LIMIT, Window
from pamor_core.robot import body, kinematics, rotations
from pamor_core.robot.odometry import HIGHEST_VELOCITY, LOWEST_VELOCITY, Velocity
from pamor_tracker.control.robot import CONTROL_PERIOD
from pamor_tracker.reference.sample import LOOKAHEAD, Reference
from pamor_tracker.reference.segment import (
    JOINTS,
    POSTURE_SIZE,
    TRAVEL,
    YAW,
    Segment,
    begins_at_a_stand,
    checked_frames,
    frames_of,
    reference_of,
)
from pamor_tracker.reference.sender_clock import SenderClock, StaleWindow

OVERSHOOT = 1 / FPS  # s that a segment is followed past its last frame
HOLD_OFF = 0.3  # s after a reset, for windows of an unnamed stream that are still on their way
RESET_PERIOD = 1.0  # s between resets while windows keep being refused
CATCH_UP, MAX_TEMPO_CHANGE, MAX_LAG = 0.03, 0.1, 0.1  # share of the lag made up each step; its limit; s
MAX_HEADING_ERROR = 0.8  # rad: a robot that is carried round does not unwind all the way
_HEADING_GAIN, _MOST_HEADING_LAG = 2.0, 0.2  # 1/s; rad
_SLOWEST_GLIDE, _FASTEST_GLIDE = np.array([LOWEST_VELOCITY, HIGHEST_VELOCITY])
_STANDING, _STILL = 1e-3, 0.01  # rad; m/s or rad/s
CROUCH_SECONDS = 2.0
_CROUCH = {"hip_pitch": -1.2, "knee": 1.65, "ankle_pitch": -0.75}  # rad; the pelvis leans to keep the soles flat

_LOWEST, _HIGHEST, _LONGEST_STEP = np.outer((-1, 1, 1), np.full(POSTURE_SIZE, np.inf))  # only joints are limited
_LOWEST[JOINTS], _HIGHEST[JOINTS], _LONGEST_STEP[JOINTS] = (
    body.LOWER,
    body.UPPER,
    REFERENCE_SPEED_LIMIT * CONTROL_PERIOD,
)
_QUICK_RATES = np.full(POSTURE_SIZE, 20.0)  # 1/s
_GENTLE_RATES = np.full(POSTURE_SIZE, 7.0)
_GENTLE_RATES[JOINTS][body.ARMS] = 5.0


def _way_down() -> Array:
    """Postures from the stand to the crouch, one a control step."""
    crouch = body.DEFAULT_POSE.copy()
    for name, angle in _CROUCH.items():
        crouch[[body.INDEX[f"left_{name}"], body.INDEX[f"right_{name}"]]] = angle
    shares = smoothstep(np.linspace(0, 1, round(CROUCH_SECONDS / CONTROL_PERIOD)))[:, None]
    qpos = np.tile(kinematics.STANDING, (len(shares), 1))
    qpos[:, body.ANGLES] += shares * (crouch - body.DEFAULT_POSE)
    qpos[:, body.QUATERNION] = rotations.from_euler(shares * (0, -sum(_CROUCH.values()), 0))
    return frames_of(kinematics.grounded(qpos))


_WAY_DOWN = _way_down()


class _Fade:
    """An offset that dies away, critically damped, so that a change of source shows in neither pose nor speed."""

    def __init__(self, rates: Array) -> None:
        self._rates = rates * CONTROL_PERIOD
        self._decay = np.exp(-self._rates)
        self._offset = self._pull = np.zeros(POSTURE_SIZE)  # pull = speed + rate x offset, in one step

    def shift(self, offset: Array) -> None:
        self._offset, self._pull = self._offset + offset, self._pull + self._rates * offset

    def push(self, speed: Array) -> None:
        """The speed is a change in one control step."""
        self._pull = self._pull + speed

    def step(self) -> Array:
        self._offset, self._pull = (self._offset + self._pull) * self._decay, self._pull * self._decay
        return self._offset

    def after(self, steps: int) -> Array:
        """The offset that many control steps from now, unless the source changes again."""
        offset: Array = (self._offset + steps * self._pull) * self._decay**steps
        return offset


class Playout:
    """Follows a stream of windows that begins at a stand, and otherwise stands.

    `resets` counts the times that a stream was given up, which asks its sender to begin again. A stream that
    names itself is never joined a second time, so no late window can resume what was stopped.
    """

    def __init__(self, max_root_speed: float = 3.0, gap_seconds: float = 0.5) -> None:
        self._max_root_speed, self._gap_seconds = max_root_speed, gap_seconds
        self.resets = 0
        self.trouble = ""  # why the last stream was given up, until another is followed
        self._stream = ""
        self._abandoned: deque[str] = deque(maxlen=16)
        self.begin(kinematics.STANDING)

    def begin(self, qpos: Array) -> None:
        """Start from that pose and heading, and come to a stand."""
        frame = frames_of(qpos[None])[0]
        self._heading = float(frame[YAW])
        frame[TRAVEL], frame[JOINTS] = 0, np.clip(frame[JOINTS], body.LOWER, body.UPPER)
        self.stop()
        self._quick, self._gentle = _Fade(_QUICK_RATES), _Fade(_GENTLE_RATES)
        self._gentle.shift(frame - _WAY_DOWN[0])
        self._source: Segment | None = None
        self._playhead, self._depth, self._crouching = 0.0, 0, False
        self._target, self._heading_lag = _WAY_DOWN[0], 0.0
        self._shown, self.qpos = frame, qpos

    def stop(self) -> None:
        """Come to a stand."""
        if self._stream:
            self._abandoned.append(self._stream)
        self._stream = ""
        self._segments: list[Segment] = []
        self._clock: SenderClock | None = None
        self._sent_heading: float | None = None
        self._reset_at: float | None = None
        self._refused_since: float | None = None
        self._joining, self.trouble = False, ""

    def crouch(self) -> None:
        self.stop()
        self._crouching = True

    @property
    def following(self) -> bool:
        return self._clock is not None

    @property
    def delay(self) -> float:
        return self._clock.delay if self._clock else 0.0

    @property
    def glide(self) -> Velocity:
        """The velocity of a root that moves over standing legs, which asks another controller to do the walking."""
        legs = self._target[JOINTS][body.LEGS] - body.DEFAULT_POSE[body.LEGS]
        velocity = clip(self._target[TRAVEL], _SLOWEST_GLIDE, _FASTEST_GLIDE)
        if not (self.following and self._source) or np.abs(legs).max() > _STANDING or np.abs(velocity).max() < _STILL:
            return Velocity()
        return Velocity(*velocity.tolist())

    def receive(self, window: Window, now: float) -> None:
        """Take a window that arrived now, or raise the reason for refusing it."""
        if window.stream in self._abandoned:
            if not self.following:
                self.refuse("The generator has not started again since the robot stopped", now)
            return
        if not window.stream and self._reset_at is not None and now - self._reset_at < HOLD_OFF:
            return
        try:
            if not math.isfinite(window.stamp):
                raise PamorError("A window's stamp is not finite")
            frames = checked_frames(window.qpos, self._max_root_speed)
            if self._clock is None or window.stream != self._stream:
                self._join(window, frames, now)
            else:
                segment = self._segments[-1].followed_by(self._clock.place(window.stamp, now), frames)
                self._clock.learn(segment.start, now)
                self._segments = [*(old for old in self._segments if old.start < segment.start), segment]
        except StaleWindow:
            raise  # the buffered frames play on, and if no better window comes they run out
        except PamorError as error:
            self.refuse(str(error), now)
            raise

    def _join(self, window: Window, frames: Array, now: float) -> None:
        if not begins_at_a_stand(frames, and_stays=self._reset_at is not None and not window.stream):
            raise PamorError("A stream of windows must begin at rest, near the standing pose")
        self.stop()
        self._clock, self._segments, self._joining = SenderClock(window.stamp, now), [Segment(now, frames)], True
        self._stream = window.stream

    def refuse(self, reason: str, now: float) -> None:
        """A window was unfit: give up the stream, and go on asking for a new one while that lasts."""
        if self._refused_since is None:
            self._refused_since = now
        if self.following or now - self._refused_since >= RESET_PERIOD:
            self._reset(reason, now)

    def _reset(self, reason: str, now: float) -> None:
        self.stop()
        self.resets += 1
        self.trouble, self._reset_at = reason, now

    def step(self, now: float, robot_heading: float | None = None) -> Reference:
        """The reference for this control step. Given the robot's heading, it is in the frame of the robot's IMU."""
        if robot_heading is not None:
            error = 0.0 if self._joining else math.remainder(self._heading - robot_heading, math.tau)
            self._heading = robot_heading + min(max(error, -MAX_HEADING_ERROR), MAX_HEADING_ERROR)
        self._advance(now)
        previous, posture = self._shown, self._target + self._quick.step() + self._gentle.step()
        posture = clip(clip(posture, previous - _LONGEST_STEP, previous + _LONGEST_STEP), _LOWEST, _HIGHEST)
        posture[YAW] += _HEADING_GAIN * self._heading_lag
        self._heading += posture.item(YAW) * CONTROL_PERIOD
        self._compare_headings(posture.item(YAW) * CONTROL_PERIOD)
        reference = reference_of(posture, (posture - previous) / CONTROL_PERIOD, self._heading)
        reference.future = tuple(self._expected(steps) for steps in LOOKAHEAD)
        self._shown, self.qpos = posture, reference.qpos
        return reference

    def _expected(self, steps: int) -> Reference:
        """The reference that many control steps from now, by the windows at hand. Its heading is the present one.

        Where the windows end, the motion runs straight on for two frames, and then keeps that pose.
        """
        time = self._playhead + steps * CONTROL_PERIOD
        due = [segment for segment in self._segments if segment.start <= time]
        source = due[-1] if self._source and due else self._source
        before, posture = (self._posture_after(source, ahead) for ahead in (steps - 1, steps))
        return reference_of(posture, (posture - before) / CONTROL_PERIOD, self._heading)

    def _posture_after(self, source: Segment | None, steps: int) -> Array:
        if source:
            target = source.posture(self._playhead + steps * CONTROL_PERIOD)
        else:
            target = _WAY_DOWN[min(self._depth + self._crouching * steps, len(_WAY_DOWN) - 1)]
        return clip(target + self._quick.after(steps) + self._gentle.after(steps), _LOWEST, _HIGHEST)

    def _compare_headings(self, turned: float) -> None:
        """What is blended is the rate of turn, and its errors would add up. So the sender's own heading is followed."""
        before, self._sent_heading = self._sent_heading, self._source.heading(self._playhead) if self._source else None
        if before is None or self._sent_heading is None:
            self._heading_lag = 0.0
        else:
            lag = self._heading_lag + math.remainder(self._sent_heading - before, math.tau) - turned
            self._heading_lag = min(max(lag, -_MOST_HEADING_LAG), _MOST_HEADING_LAG)

    def _advance(self, now: float) -> None:
        """Move the playhead, and hide any change of source in the fades."""
        expected = self._playhead + CONTROL_PERIOD
        lag = now - self.delay - expected
        skips = self._joining or abs(lag) > MAX_LAG
        limit = MAX_TEMPO_CHANGE * CONTROL_PERIOD
        self._playhead = expected + (lag if skips else min(max(CATCH_UP * lag, -limit), limit))
        is_joining, self._joining = self._joining, False
        self._depth = min(self._depth + self._crouching, len(_WAY_DOWN) - 1)

        old, before = self._source, self._target
        self._source = self._segment_due(now)
        self._target = self._posture(self._source, self._playhead)
        if self._source is old and not (skips and old):
            return
        jump = before - self._posture(self._source, self._playhead - CONTROL_PERIOD)
        swerve = self._posture(old, expected) - self._target - jump
        swerve[TRAVEL] = 0
        (self._quick if old and self._source and not is_joining else self._gentle).shift(jump)
        self._quick.push(swerve)

    def _segment_due(self, now: float) -> Segment | None:
        while len(self._segments) > 1 and self._segments[1].due <= self._playhead:
            del self._segments[0]
        if self._segments and self._playhead > self._segments[-1].end + self._gap_seconds:
            self._reset("Windows have stopped. Check the generator and the network", now)
        if self._segments and self._playhead <= self._segments[0].end + OVERSHOOT:
            return self._segments[0]
        return None

    def _posture(self, source: Segment | None, time: float) -> Array:
        posture: Array = source.posture(time) if source else _WAY_DOWN[self._depth]
        return posture
