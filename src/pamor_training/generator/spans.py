"""All the training motion in one table of frames, cut into spans in which a window may begin."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from pamor_core.arrays import Array
from pamor_core.motion.repertoire import Repertoire
from pamor_core.robot.kinematics import STANDING
from pamor_generator.model.features import to_qpos
from pamor_generator.model.priors import AFFECT_SIZE, TEXT_SIZE, VARIATIONS
from pamor_generator.plan import channels
from pamor_training.corpus.labelled import TAIL_FRAMES, Clip
from pamor_training.corpus.steered import Passage
from pamor_training.generator.capture import CapturedClip

ACTION, STEERED, CAPTURE = range(3)  # the kinds of span
SHARES = {"actions": 0.61, "steered": 0.14, "starts": 0.04, "gestures": 0.2, "walks": 0.01}  # of the windows
_CAPTURED_FRAMES = 10  # in a span
_CELL = 0.1  # m; places of the hand are counted in cubes of this size


class _Span(NamedTuple):
    kind: int
    start: int  # in the table, as is `end`, where its clip or recording stops
    end: int
    length: int  # frames in which a window may begin; `TAIL_FRAMES` more follow
    steps: bool
    from_rest: bool = False  # a gait's start
    has_start: bool = False  # a gait that sets off by one, and never by a blend
    action: int = -1
    take: int = 0
    rate: float = 0.0
    affect: tuple[float, ...] = (0.0,) * AFFECT_SIZE
    variation: tuple[float, ...] = (0.0,) * VARIATIONS


class Spans:
    """A span is one cycle of an action's clip, or half a second of capture, which has no text, affect or phase."""

    def __init__(
        self,
        repertoire: Repertoire,
        clips: Mapping[str, Sequence[Clip]],
        emphasis: Mapping[str, float],
        passages: Mapping[str, Sequence[Passage]],
        capture: Sequence[CapturedClip],
        device: torch.device,
    ) -> None:
        def tensor(values: object) -> Tensor:
            array = np.asarray(values)
            return torch.as_tensor(array, dtype=torch.float32 if array.dtype.kind == "f" else None, device=device)

        spans: list[_Span] = []
        pools, weights, features, plans, start = [], [], [], [], 0
        steered, starts = (
            {name: [each for each in passages[name] if each.from_rest == from_rest] for name in passages}
            for from_rest in (False, True)
        )
        for pool, source in (("actions", clips), ("steered", steered), ("starts", starts)):
            for name, clip in ((key, each) for key in source for each in source[key]):
                end, rate = start + len(clip.features), clip.cycles_per_second
                velocity = clip.velocity if isinstance(clip, Passage) else None
                gait = repertoire.skills[name].steps, pool == "starts", name in passages
                labels = list(clips).index(name), clip.take, rate, tuple(clip.affect), tuple(clip.variation)
                kind = ACTION if velocity is None else STEERED
                spans.append(_Span._make((kind, start, end, end - start - TAIL_FRAMES, *gait, *labels)))
                pools.append(pool)
                # Takes are drawn about equally often; gaits and long cycles, with more to learn, a little more.
                weights.append(emphasis.get(name, 1.0) * (1.5 if repertoire.skills[name].steps else 1.0) * rate**-0.3)
                features.append(clip.features)
                plans.append(_own_plan(clip, velocity) if capture else channels.free_frames(0))
                start = end
        for recording in capture:
            end = start + len(recording.features)
            for first in _sound_starts(recording):
                spans.append(_Span(CAPTURE, start + first, end, _CAPTURED_FRAMES, steps=recording.walks))
                pools.append("walks" if recording.walks else "gestures")
                weights.append(1.0)
            features.append(recording.features)
            plans.append(recording.plan)
            start = end

        table = np.concatenate(plans, dtype=np.float32)
        self.features, self.plans = tensor(np.concatenate(features)), tensor(table)
        columns = [tensor(column) for column in zip(*spans, strict=True)]
        self.kinds, self.starts, self.ends, self.lengths, steps, self.from_rest, self.has_start = columns[:7]
        self.actions, takes, *labelled = columns[7:]
        self.takes, (self.rates, self.affects, self.variations) = takes.float(), labelled
        self.texts = tensor([*(repertoire.skills[name].embedding for name in clips), np.zeros(TEXT_SIZE)])

        pooled, chances = np.array(pools), np.array(weights)
        gestures = pooled == "gestures"
        if gestures.any():
            chances[gestures] = _rarity(table[self.starts.cpu().numpy()[gestures] + _CAPTURED_FRAMES])
        for pool in set(pools):
            chances[pooled == pool] *= SHARES[pool] / chances[pooled == pool].sum()
        self._runs = torch.cat([self.actions[:1] * 0, (self.actions.diff() != 0).cumsum(0)])
        in_step = (steps & ~self.from_rest & (self.kinds != CAPTURE)).cpu().numpy()
        self._all, self._gestures, self._gaits, self._standing = (
            tensor(np.cumsum(chances * among)) for among in (True, gestures, in_step, ~steps.cpu().numpy())
        )

    def draw(self, count: int) -> Tensor:
        return _drawn(self._all, count)

    def draw_before(self, spans: Tensor) -> Tensor:
        """For each, what the body may have been doing. A start follows a stand, and the rest of its gait another."""
        among_any, gaits, standing = (_drawn(each, len(spans)) for each in (self._all, self._gaits, self._standing))
        return torch.where(self.from_rest[spans], standing, torch.where(self.has_start[spans], gaits, among_any))

    def draw_alike(self, spans: Tensor) -> Tensor:
        """For each, any span of the same action."""
        first, end = (torch.searchsorted(self._runs, self._runs[spans], right=right) for right in (False, True))
        return first + (torch.rand(len(spans), device=spans.device) * (end - first)).long()

    def draw_gestures(self, count: int) -> Tensor:
        """From the capture on planted legs."""
        return _drawn(self._gestures, count)


def _drawn(cumulative: Tensor, count: int) -> Tensor:
    return torch.searchsorted(cumulative, (1 - torch.rand(count, device=cumulative.device)) * cumulative[-1])


def _own_plan(clip: Clip, velocity: Array | None) -> Array:
    plan = channels.coarse(channels.read_channels(to_qpos(clip.features.astype(float), STANDING)))
    plan[:, channels.VELOCITY] = np.nan if velocity is None else velocity
    return plan


def _sound_starts(recording: CapturedClip) -> Iterator[int]:
    reach = _CAPTURED_FRAMES + TAIL_FRAMES
    for first in range(0, len(recording.sound) - reach, _CAPTURED_FRAMES):
        if recording.sound[first : first + reach - _CAPTURED_FRAMES].all():
            yield first


def _rarity(plans: Array) -> Array:
    """Most captured hands hang at the side, and gestures happen elsewhere. Weights [N] that favour rare places."""
    counts = []
    for hand in channels.HANDS:
        _, cell, count = np.unique(plans[:, hand] // _CELL, axis=0, return_inverse=True, return_counts=True)
        counts.append(count[cell.ravel()])
    weights: Array = (np.minimum(*counts) + 20.0) ** -0.6
    return weights
