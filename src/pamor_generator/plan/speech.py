"""The G1's gestures for a score of speech: strokes on strong stresses, poses for cue words, and rest in long pauses.

Each movement is a smooth blend from wherever the earlier ones leave the body, so one can be added at any moment
without a jump, and the hands never leave the space that the poses below span.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pamor_core.affect.point import Mood
from pamor_core.arrays import Array, smoothstep
from pamor_core.motion.window import FPS
from pamor_core.robot.body import Vector
from pamor_core.robot.ik import SIDES
from pamor_core.speech.cues import KINDS
from pamor_core.speech.score import DELAY, HOLD, STRONG, Accent, Cue, Direction, Score
from pamor_generator.plan.channels import (
    CHANNEL_COUNT,
    FINGERS,
    HANDS,
    HEIGHT,
    LEAN,
    PALMS,
    PLACES,
    POSTURE,
    ROLL,
    STANDING_CHANNELS,
    TRUNK,
    YAW,
    Plan,
    free_frames,
)
from pamor_generator.plan.timing import rows_at

SPEECH = "speech"  # the name of these gestures in allowed_actions


class Pose(NamedTuple):
    """Of one hand, as (ahead, out, up) from the waist, like a recipe's. No direction leaves it to the generator."""

    place: Vector
    palm: Vector | None = None
    fingers: Vector | None = None


_UP, _DOWN, _IN, _AHEAD, _BACK = (0, 0, 1), (0, 0, -1), (0, -1, 0), (1, 0, 0), (-1, 0, 0)
_HANGING, _LOW, _READY = Pose((0.06, 0.305, -0.16)), Pose((0.21, 0.245, -0.01)), Pose((0.22, 0.2, 0.21))
_STROKES = (
    Pose((0.32, 0.17, 0.04), _IN),
    Pose((0.37, 0.2, 0.1), (0, -0.4, 0.9)),
    Pose((0.24, 0.41, 0.09), (0.3, -0.3, 0.9)),
    Pose((0.31, 0.31, 0.05), (0, -0.7, 0.7)),
    Pose((0.3, 0.23, 0.03), (0, -0.5, -0.85)),
    Pose((0.39, 0.15, 0.18), _IN),
    Pose((0.25, 0.42, 0.24), (0.3, -0.6, 0.7)),
    Pose((0.27, 0.27, 0.31), (0, -0.9, 0.4)),
)


class _Shape(NamedTuple):
    """A cue word's gesture. A swing adds one of the two ends in turn, and begins before the word."""

    pose: Pose | None
    both_hands: bool = False
    trunk: Vector = (0.0, 0.0, 0.0)  # rad of yaw towards the hand, lean and roll
    swing_out: float = 0.0  # m
    swing_trunk: Vector = (0.0, 0.0, 0.0)
    side: int | None = None  # 0 for the left hand, 1 for the right, or None for the one that moved last


_SHAPES = {
    "greeting": _Shape(Pose((0.19, 0.31, 0.35), _AHEAD, _UP), swing_out=0.07),
    "yes": _Shape(None, trunk=(0, 0.09, 0), swing_trunk=(0, 0.1, 0)),
    "no": _Shape(Pose((0.28, 0.2, 0.17), (0.8, 0, -0.6)), swing_out=0.05, swing_trunk=(0.2, 0, 0)),
    "me": _Shape(Pose((0.19, 0.07, 0.17), _BACK, (0, -0.8, 0.6)), trunk=(0, -0.04, 0)),
    "you": _Shape(Pose((0.41, 0.13, 0.15), (0, -0.5, 0.85), _AHEAD), trunk=(-0.08, 0.07, 0)),
    "big": _Shape(Pose((0.23, 0.47, 0.22), (0.4, -0.9, 0)), both_hands=True, trunk=(0, -0.05, 0)),
    "small": _Shape(Pose((0.28, 0.075, 0.19), _IN, (0.9, 0, 0.4)), both_hands=True, trunk=(0, 0.1, 0)),
    "here": _Shape(Pose((0.29, 0.14, -0.03), _IN, (0.7, 0, -0.7)), trunk=(0, 0.12, 0)),
    "there": _Shape(Pose((0.27, 0.47, 0.22), (0.5, -0.5, 0.7), (0.65, 0.75, 0)), trunk=(0.25, 0, 0)),
}
_SHAPES |= {"left": _SHAPES["there"]._replace(side=0), "right": _SHAPES["there"]._replace(side=1)}

_LEAD = 0.07  # s by which a planned stroke is at its fastest before its stress; the robot follows a little later
_HAND_SPEED, _SHORTEST_STROKE = 0.72, 0.28  # m/s on average, and s
_STROKE_GAP, _CUE_GAP, _CUE_HOLD = 0.4, 0.5, 0.55  # s
_ECHO = (0.35, 0.6)  # the least and the most share of a stroke that the other hand makes, when one leads
_STROKE_TURN = (0.03, 0.17)  # rad by which the trunk turns behind a leading hand, likewise
_STROKE_LEAN = (0.03, 0.11)  # rad
_STROKE_ROLL = 0.06  # rad to either side, at most
_STROKE_DIP = 0.2  # m by which the knees give, for each rad of a stroke's lean
_NUDGE_METRES, _NUDGE_SECONDS, _NUDGE_GAP = 0.07, 0.7, 0.7
_PRONOUN_GAP = 6.0  # s; "I" and "you" come too often to show each
_SWING_SECONDS, _SWINGS = 0.3, (-1, 0.8, -0.2)
_RECOIL_SECONDS, _LIFT_SECONDS, _REST_SECONDS, _MERGE_SECONDS = 1.1, 1.1, 0.75, 0.45
_RETRACTION_SECONDS = 1.25  # into a pause; a quicker one would look like a stroke
_LINGER_SECONDS, _DROP_SECONDS = 3.5, 1.5  # the hands rest low in front, ready for more, before they hang
_PLAN_SECONDS = (1.5, 3.0)  # at least, as the generator looks ahead, and at most
_SAME_WORD = 0.2  # s by which a stress may come before its cue
_NEXT_WORD = 0.4  # s by which it may come after

# A state is the channels, and then how far each is given rather than free.
_REST = np.r_[STANDING_CHANNELS[: TRUNK.start], np.zeros(2 * CHANNEL_COUNT - TRUNK.start)]
_REST[HANDS[0]], _REST[HANDS[1]] = SIDES * _HANGING.place

Event = Accent | Cue | Direction


@dataclass(frozen=True, eq=False)
class _Move:
    start: float
    seconds: float
    target: Array  # states [T, 50] at 20 Hz from the start, of which the last is held; NaN leaves a channel alone

    @property
    def end(self) -> float:
        return self.start + max(self.seconds, len(self.target) / FPS)

    def apply(self, times: Array, states: Array) -> None:
        elapsed = np.maximum(times - self.start, 0)
        change = rows_at(self.target, elapsed * FPS) - states
        states += smoothstep(np.minimum(elapsed / self.seconds, 1))[:, None] * np.nan_to_num(change)


class _Begun(NamedTuple):
    """What the gestures so far ask of the next."""

    time: float = -math.inf  # of the last event
    free_at: float = -math.inf  # for a stroke
    cue_free_at: float = -math.inf  # for a cue, which may cut the last one short
    hands: tuple[int, ...] = (0, 1)
    pronoun_at: float = -math.inf
    is_resting: bool = True


class SpeechPlanner:
    """`plan_of` gives a stage direction's plan, or None if it is not to be performed."""

    def __init__(self, seed: int, plan_of: Callable[[str], Plan | None]) -> None:
        self._seed, self._plan_of = seed, plan_of
        self.clear()

    def clear(self) -> None:
        self._base, self._begun = _REST.copy(), _Begun()
        self._moves: list[_Move] = []  # of the events that have begun
        self._steps: list[tuple[list[_Move], _Begun]] = []
        self._turn = ""

    def update(self, now: float, score: Score, mood: Mood) -> None:
        """Keep what has begun, and plan the rest anew. An empty score brings the hands to rest."""
        while self._steps and self._steps[0][0][0].start <= now:
            moves, self._begun = self._steps.pop(0)
            self._moves = _followed(self._moves, moves)
        while self._moves and self._moves[0].end < now:
            self._moves.pop(0).apply(np.array([now]), self._base[None])
        if score.turn != self._turn:
            self._turn, self._begun = score.turn, self._begun._replace(time=-math.inf, free_at=now, cue_free_at=now)
        self._steps = []
        for step in self._planned(now, score, mood):
            self._steps.append(step)

    def plan(self, start: float) -> Plan | None:
        """The next few seconds from that time; None if the hands hang throughout."""
        end = max((move.end for move in self._all_moves()), default=-math.inf)
        if end <= start:
            return None
        states = self._states(start + np.arange(math.ceil(np.clip(end - start + 0.1, *_PLAN_SECONDS) * FPS)) / FPS)
        frames, given = np.hsplit(states, 2)
        for direction in (*PALMS, *FINGERS):
            frames[:, direction] /= np.linalg.norm(frames[:, direction], axis=1, keepdims=True) + 1e-9
        least = np.full(CHANNEL_COUNT, 1e-6)
        least[PALMS[0].start : TRUNK.start] = 0.5
        return Plan(np.where(given > least, frames, np.nan))

    def _all_moves(self) -> list[_Move]:
        moves = self._moves
        for own, _ in self._steps:
            moves = _followed(moves, own)
        return moves

    def _states(self, times: Array) -> Array:
        states = np.tile(self._base, (len(times), 1))
        for move in self._all_moves():
            if move.start < times[-1]:
                move.apply(times, states)
        return states

    def _planned(self, now: float, score: Score, mood: Mood) -> Iterator[tuple[list[_Move], _Begun]]:
        """Each event's moves, which see those of the events before. Talk that pauses briefly is one stretch."""
        begun, events = self._begun, _events(score)
        for start, end in _stretches(score):
            if begun.is_resting and end > max(now, begun.time):
                begun = begun._replace(is_resting=False)
                yield [_Move(max(start - DELAY, now), _LIFT_SECONDS, _target({0: _LOW, 1: _LOW}))], begun
            for event in (each for each in events if start <= each.time <= end):
                is_past = event.time + (event.seconds / 2 if isinstance(event, Direction) else 0.0) < now
                if not is_past and event.time > begun.time + 1e-3 and (step := self._step(now, event, begun, mood)):
                    yield step
                    begun = step[1]
            rests_at = max(end + HOLD - DELAY, begun.free_at)
            if not begun.is_resting and rests_at > now:
                begun = begun._replace(is_resting=True)
                low = _Move(rests_at, _RETRACTION_SECONDS, _target({0: _LOW, 1: _LOW}))
                yield [low, _Move(rests_at + _LINGER_SECONDS, _DROP_SECONDS, _REST[None])], begun
        if not begun.is_resting:
            yield [_Move(now, _REST_SECONDS, _REST[None])], begun._replace(is_resting=True)

    def _step(self, now: float, event: Event, begun: _Begun, mood: Mood) -> tuple[list[_Move], _Begun] | None:
        rng = np.random.default_rng([self._seed, round(abs(event.time) * 50)])
        if isinstance(event, Direction):
            return self._direction(now, event, begun)
        if isinstance(event, Cue):
            return self._cue(now, event, begun, rng) if event.time >= begun.cue_free_at else None
        if event.time < begun.free_at:
            return None
        if event.strength < STRONG:
            return self._nudge(now, event, begun, rng) if event.time > begun.time + _NUDGE_GAP else None
        return self._stroke(now, event, begun, mood, rng)

    def _nudge(self, now: float, accent: Accent, begun: _Begun, rng: np.random.Generator) -> tuple[list[_Move], _Begun]:
        """For a weak stress: a dip of the trunk, while the hands drift towards another stroke's place."""
        start, pose = max(accent.time - _NUDGE_SECONDS / 2, now), _STROKES[rng.integers(len(_STROKES))]
        places, poses = self._places(start), {}
        for side in begun.hands:
            share = _NUDGE_METRES / max(float(np.linalg.norm(places[side] - pose.place)), _NUDGE_METRES)
            poses[side] = pose._replace(place=_between(places[side], pose.place, share))
        move = _Move(start, _NUDGE_SECONDS, _target(poses, (rng.uniform(-0.04, 0.04), rng.uniform(0, 0.04), 0)))
        return [move], begun._replace(time=accent.time)

    def _stroke(
        self, now: float, accent: Accent, begun: _Begun, mood: Mood, rng: np.random.Generator
    ) -> tuple[list[_Move], _Begun]:
        size = (
            (0.6 + 0.45 * accent.loudness + 0.3 * (accent.strength - STRONG))
            * 1.25**mood.arousal
            * 1.12**mood.dominance
        )
        size, hands = min(size, 1.15), begun.hands
        if rng.random() < 0.5:
            hands = (0, 1) if rng.random() < 0.55 + 0.25 * mood.arousal else (int(rng.random() < 0.65),)
        ready = np.array(_READY.place) + rng.uniform(-0.03, 0.03, 3)
        places = self._places(accent.time - _LEAD - _SHORTEST_STROKE / 2)[list(hands)]
        poses = [pose._replace(place=_between(ready, pose.place, size)) for pose in _STROKES]
        misfits = [abs(np.linalg.norm(places - pose.place, axis=1).mean() - 0.24 * size) for pose in poses]
        pose = poses[int(np.argmin(misfits + rng.uniform(0, 0.06, len(poses))))]

        behind = rng.uniform(-0.5, 0.5) if len(hands) == 2 else -SIDES[hands[0], 1]
        roll = rng.uniform(-_STROKE_ROLL, _STROKE_ROLL)
        trunk = size * np.array([behind * rng.uniform(*_STROKE_TURN), rng.uniform(*_STROKE_LEAN), roll])
        echo = Pose(_between(_between(_LOW.place, ready, 0.5), pose.place, rng.uniform(*_ECHO)))
        reached = {side: pose if side in hands else echo for side in (0, 1)}
        stroke = self._reaching(now, accent.time, reached, trunk, -_STROKE_DIP * trunk[1])
        recoil = {side: each._replace(place=_between(each.place, ready, 0.55)) for side, each in reached.items()}
        moves = [stroke, _Move(stroke.end, _RECOIL_SECONDS, _target(recoil, trunk * (0.7, 0, 0.7)))]
        return moves, begun._replace(time=accent.time, free_at=accent.time + _STROKE_GAP, hands=hands)

    def _cue(self, now: float, cue: Cue, begun: _Begun, rng: np.random.Generator) -> tuple[list[_Move], _Begun] | None:
        shape, is_pronoun = _SHAPES[cue.kind], cue.kind in ("me", "you")
        if is_pronoun and cue.time < begun.pronoun_at + _PRONOUN_GAP and rng.random() < 0.7:
            return None
        side = begun.hands[-1] if shape.side is None else shape.side
        hands = (0, 1) if shape.both_hands else (side,) if shape.pose else ()
        others = dict.fromkeys({0, 1} - set(hands), _LOW) if hands else {}
        mirror = np.array([SIDES[side, 1], 1, 1])

        def swung(way: float) -> tuple[dict[int, Pose], Array]:
            pose = shape.pose or _LOW
            pose = pose._replace(place=(pose.place[0], pose.place[1] + way * shape.swing_out, pose.place[2]))
            return dict.fromkeys(hands, pose) | others, mirror * (shape.trunk + way * np.array(shape.swing_trunk))

        moves = [self._reaching(now, cue.time, *swung(1))]
        if shape.swing_out or any(shape.swing_trunk):
            for way in _SWINGS:
                moves.append(_Move(moves[-1].end, _SWING_SECONDS, _target(*swung(way))))
        free_at = max(cue.time + _CUE_HOLD, moves[-1].end)
        cue_free_at = moves[min(len(moves) - 1, 1)].end
        relaxed = Pose(_between((shape.pose or _LOW).place, _READY.place, 0.5))
        moves.append(_Move(free_at - _SHORTEST_STROKE / 2, _RECOIL_SECONDS, _target(dict.fromkeys(hands, relaxed))))
        pronoun_at = cue.time if is_pronoun else begun.pronoun_at
        return moves, begun._replace(time=cue.time, free_at=free_at, cue_free_at=cue_free_at, pronoun_at=pronoun_at)

    def _direction(self, now: float, direction: Direction, begun: _Begun) -> tuple[list[_Move], _Begun] | None:
        if (plan := self._plan_of(direction.prompt)) is None:
            return None
        is_given = ~np.isnan(plan.frames)
        is_given[:, POSTURE.stop :] = False  # no velocity: speech never makes the robot travel
        states = np.c_[np.where(is_given, plan.frames, _REST[:CHANNEL_COUNT]), is_given]
        move = _Move(max(direction.time - DELAY, now), _MERGE_SECONDS, states)
        free_at = move.end - _REST_SECONDS / 2
        return [move], begun._replace(time=direction.time, free_at=free_at, cue_free_at=free_at)

    def _reaching(self, now: float, time: float, poses: dict[int, Pose], trunk: Array, height: float = 0.0) -> _Move:
        """A move that is at its fastest just before `time`, or as soon after as the hands can."""
        places = self._places(time - _LEAD - _SHORTEST_STROKE / 2)
        way = max((float(np.linalg.norm(places[side] - pose.place)) for side, pose in poses.items()), default=0.0)
        seconds = max(way / _HAND_SPEED, _SHORTEST_STROKE)
        return _Move(max(time - _LEAD - seconds / 2, now), seconds, _target(poses, trunk, height))

    def _places(self, time: float) -> Array:
        """Of both hands [2, 3], as (ahead, out, up)."""
        places: Array = SIDES * self._states(np.array([time]))[0, PLACES].reshape(2, 3)
        return places


def _followed(moves: list[_Move], event: list[_Move]) -> list[_Move]:
    """An event drops the moves that have yet to begin when it does."""
    return [*(move for move in moves if move.start <= event[0].start), *event]


def _target(poses: dict[int, Pose], trunk: Sequence[float] | Array = (0.0, 0.0, 0.0), height: float = 0.0) -> Array:
    values, given = free_frames(2)
    for side, pose in poses.items():
        for channels, vector in zip((HANDS[side], PALMS[side], FINGERS[side]), pose, strict=True):
            given[channels] = vector is not None
            values[channels] = SIDES[side] * (vector or np.nan)
    values[[YAW, LEAN, ROLL]], values[HEIGHT], given[POSTURE] = trunk, height, 1.0
    return np.r_[values, given][None]


def _between(start: Vector | Array, end: Vector | Array, share: float) -> Vector:
    ahead, out, up = np.add(start, share * np.subtract(end, start)).tolist()
    return ahead, out, up


def _events(score: Score) -> list[Event]:
    """In order. A cue takes the place of the stresses about it, and of a lesser cue."""
    cues: list[Cue] = []
    for cue in sorted((cue for cue in score.cues if cue.kind in _SHAPES), key=lambda cue: KINDS.index(cue.kind)):
        if all(abs(cue.time - other.time) > _CUE_GAP for other in cues):
            cues.append(cue._replace(time=_stress_of(cue, score.accents)))
    accents = [each for each in score.accents if not any(0 <= cue.time - each.time < _CUE_GAP for cue in cues)]
    events: list[Event] = [*(each for each in score.directions if each.prompt), *cues, *accents]
    return sorted(events, key=lambda event: event.time)


def _stress_of(cue: Cue, accents: Sequence[Accent]) -> float:
    """The time of the strongest stress in its word or just after, as in "my NAME"; or its own if there is none."""
    near = [accent for accent in accents if -_SAME_WORD < accent.time - cue.time < _NEXT_WORD]
    return max(near, key=lambda accent: accent.strength).time if near else cue.time


def _stretches(score: Score) -> list[tuple[float, float]]:
    """The spans of talk between long pauses."""
    moments = [cue.time for cue in score.cues] + [accent.time for accent in score.accents]
    spans = [*score.phrases, *((moment, moment) for moment in moments)]
    spans += [(each.time, each.time + each.seconds - HOLD) for each in score.directions if each.prompt]
    stretches: list[tuple[float, float]] = []
    for start, end in sorted(spans):
        if stretches and start - stretches[-1][1] < HOLD:
            start, end = stretches[-1][0], max(stretches.pop()[1], end)
        stretches.append((start, end))
    return stretches
