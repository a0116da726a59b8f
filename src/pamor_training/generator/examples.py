"""Training windows, drawn from the actions' clips and from capture, with blends and layers made on the spot."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from pamor_core.motion.repertoire import Repertoire
from pamor_core.motion.window import FPS, WINDOW_FRAMES
from pamor_core.robot import body
from pamor_generator.model.features import HISTORY_FRAMES, JOINTS
from pamor_generator.model.priors import PLAN_FRAMES
from pamor_generator.plan import channels
from pamor_training.corpus.labelled import Clip
from pamor_training.corpus.steered import Passage
from pamor_training.generator.capture import CapturedClip
from pamor_training.generator.networks import ORIGIN, UNIT, fading, no_plan
from pamor_training.generator.spans import ACTION, CAPTURE, STEERED, Spans

# Shares of the windows. With fewer from another mood, the model would go by its history and cling to the last mood.
FROM_ANOTHER_ACTION, FROM_ANOTHER_MOOD, NOISY_HISTORY = 0.25, 0.5, 0.4
PLANNED_ACTION = 0.07  # of the actions' windows, which have a plan laid over them
_FROM_ANOTHER_TAKE = 0.35  # of the blends from another mood
_LONGEST_BLEND = 20  # frames
# How often each of the plan's groups is shown: hands, palms, fingers, yaw, lean, roll, height and velocity.
_SHOWN = {
    ACTION: (0.15, 0.15, 0.05, 0.05, 0.05, 0.05, 0.2, 0.2, 0.2, 0.2, 0),
    STEERED: (0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1),
    CAPTURE: (0.93, 0.93, 0.6, 0.6, 0.45, 0.45, 0.95, 0.95, 0.95, 0.95, 1),
}
# Left arm, right arm and waist: how often each is taken from another recording.
_LAYERED = {ACTION: (0.55, 0.55, 0.25), STEERED: (0.12, 0.12, 0.02), CAPTURE: (0.15, 0.15, 0)}
_SWITCHED = 0.15  # how often a group of a captured plan is shown only before some moment, or only after it
_WAIST_YAW = JOINTS.start + body.INDEX["waist_yaw"]


@dataclass(frozen=True)
class Batch:
    """Features are in the networks' units."""

    history: Tensor  # [B, 2, 38]
    window: Tensor  # [B, 8, 38]
    text: Tensor
    affect: Tensor
    manner: Tensor
    plan: Tensor | None = None  # [B, 7, 25], NaN where it is free

    @property
    def has_plan(self) -> Tensor:
        """Whether a plan places a part of the body. A velocity alone does not count."""
        plan = no_plan(self.history) if self.plan is None else self.plan
        return ~plan[..., : channels.VELOCITY.start].isnan().flatten(1).all(dim=1)

    def conditions(self, known: Tensor) -> tuple[Tensor | None, ...]:
        """The arguments of `Denoiser.condition`."""
        return self.history, self.text, self.affect, self.manner, known, self.plan


class Examples:
    """Without `capture`, no window has a plan, and the `passages` are left out."""

    def __init__(
        self,
        repertoire: Repertoire,
        clips: Mapping[str, Sequence[Clip]],
        device: torch.device,
        emphasis: Mapping[str, float] | None = None,
        capture: Sequence[CapturedClip] = (),
        passages: Mapping[str, Sequence[Passage]] | None = None,
    ) -> None:
        self._spans = Spans(repertoire, clips, emphasis or {}, (passages or {}) if capture else {}, capture, device)
        self._frames = (self._spans.features - ORIGIN.to(device)) / UNIT.to(device)
        self._has_plans, self.device = bool(capture), device
        self._shown, self._layered = (
            torch.tensor([table[kind] for kind in sorted(table)], device=device) for table in (_SHOWN, _LAYERED)
        )
        sizes = [group.stop - group.start for group in channels.GROUPS]
        self._group_of = torch.tensor(np.repeat(np.arange(len(sizes)), sizes), device=device)
        self._ahead = torch.tensor(PLAN_FRAMES, device=device)

    def draw(self, count: int) -> Batch:
        spans = self._spans
        span, blend = spans.draw(count), self._uniform(count)
        from_rest, has_start = spans.from_rest[span], spans.has_start[span]
        other_action = from_rest | (blend < FROM_ANOTHER_ACTION)
        other_mood = ~other_action & (blend < FROM_ANOTHER_ACTION + FROM_ANOTHER_MOOD) & (spans.kinds[span] != CAPTURE)
        # An action is entered at its start, unless one gait takes over from another.
        at_its_start = from_rest | (other_action & ~has_start & (self._uniform(count) < 0.6))
        entry = torch.where(at_its_start, 0, self._places(span))
        phase = entry * spans.rates[span] / FPS

        neighbour = (span + torch.randint(-20, 21, span.shape, device=self.device)).clamp(0, len(spans.starts) - 1)
        neighbour = torch.where(self._uniform(count) < _FROM_ANOTHER_TAKE, spans.draw_alike(span), neighbour)
        source = torch.where(other_action, spans.draw_before(span), torch.where(other_mood, neighbour, span))
        in_step = (phase % 1 * FPS / spans.rates[source].clamp(min=1e-3)).round().long().minimum(spans.lengths[source])
        keeps_step = other_mood | (other_action & has_start & ~from_rest)
        departure = torch.where(keeps_step, in_step, torch.where(other_action, self._places(source), entry))
        gap = self._read(source, departure, HISTORY_FRAMES) - self._read(span, entry, HISTORY_FRAMES)
        size = (self._uniform(count) < NOISY_HISTORY) * self._uniform(count) ** 2
        size = size * torch.where(spans.kinds[span] == CAPTURE, 2.5, 1.0)  # or an odd elbow or wrist would stay so
        gap = gap + size[:, None, None] * (0.3 * torch.randn_like(gap[:, :1]) + 0.08 * torch.randn_like(gap))

        longest = torch.where(from_rest, spans.lengths[span], _LONGEST_BLEND)
        elapsed = (self._uniform(count) ** 2 * longest).long() * (other_action | other_mood)
        steps = elapsed[:, None] + torch.arange(1 - HISTORY_FRAMES, WINDOW_FRAMES + 1, device=self.device)
        offsets = (fading(steps) * gap[:, None]).sum(dim=2)
        offsets[:, :HISTORY_FRAMES] = torch.where(elapsed[:, None, None] == 0, gap, offsets[:, :HISTORY_FRAMES])
        frames, plan = self._with_plan(span, entry + elapsed)
        phase = (phase + elapsed * spans.rates[span] / FPS) % 1
        manner = torch.cat([spans.takes[span, None], phase[:, None], spans.variations[span]], dim=1)
        history, window = (frames + offsets).split([HISTORY_FRAMES, WINDOW_FRAMES], dim=1)
        return Batch(history, window, spans.texts[spans.actions[span]], spans.affects[span], manner, plan)

    def _with_plan(self, span: Tensor, first: Tensor) -> tuple[Tensor, Tensor]:
        """Frames [B, 10, 38], and the part of their plan that is shown.

        Hands are planned in the trunk's frame, so an arm and its plan can be put on any other body. That teaches a
        gesture over a gait, and one hand apart from the other.
        """
        count, kind = len(span), self._spans.kinds[span]
        frames = self._read(span, first, HISTORY_FRAMES + WINDOW_FRAMES)
        if not self._has_plans:
            return frames, no_plan(frames)
        plan, ahead = self._plan(span, first, self._ahead), self._ahead
        planned = ((kind != ACTION) | (self._uniform(count) < PLANNED_ACTION))[:, None]
        shown = planned & (self._uniform(count, len(channels.GROUPS)) < self._shown[kind])
        layered = planned & (self._uniform(count, 3) < self._layered[kind])

        donor = self._spans.draw_gestures(count)
        at = self._places(donor)
        lent_frames, lent_plan = self._read(donor, at, frames.shape[1]), self._plan(donor, at, ahead)
        for side, arm in enumerate((body.LEFT_ARM, body.RIGHT_ARM)):
            rows = layered[:, side]
            frames[..., JOINTS][rows, :, arm] = lent_frames[..., JOINTS][rows, :, arm]
            for vector in channels.VECTORS[side::2]:
                plan[rows, :, vector] = lent_plan[rows, :, vector]
            shown[rows, side] = True
            shown[rows, side + 2 : len(channels.VECTORS) : 2] = self._uniform(count, 2)[rows] < 0.6
        turns = layered[:, 2:]
        every_frame = torch.arange(1 - HISTORY_FRAMES, WINDOW_FRAMES + 1, device=self.device)
        frames[..., _WAIST_YAW] += turns * self._plan(donor, at, every_frame)[..., channels.YAW] / UNIT[_WAIST_YAW]
        plan[..., channels.YAW] += turns * lent_plan[..., channels.YAW]
        shown[:, len(channels.VECTORS), None] |= turns

        groups = (count, 1, len(channels.GROUPS))
        switched = (kind == CAPTURE)[:, None, None] & (self._uniform(*groups) < _SWITCHED)
        switched[..., len(channels.VECTORS) :] = False
        late = ahead[:, None] > self._uniform(*groups) * PLAN_FRAMES[-1]
        hidden = ~shown[:, None] | switched & (late ^ (self._uniform(*groups) < 0.5))
        return frames, plan.masked_fill(hidden[..., self._group_of], torch.nan)

    def _uniform(self, *shape: int) -> Tensor:
        return torch.rand(shape, device=self.device)

    def _places(self, span: Tensor) -> Tensor:
        return (self._uniform(len(span)) * self._spans.lengths[span]).long()

    def _read(self, span: Tensor, first: Tensor, count: int) -> Tensor:
        return self._frames[(self._spans.starts[span] + first)[:, None] + torch.arange(count, device=self.device)]

    def _plan(self, span: Tensor, first: Tensor, ahead: Tensor) -> Tensor:
        spans = self._spans
        frames = (spans.starts[span] + first + HISTORY_FRAMES - 1)[:, None] + ahead
        return spans.plans[frames.minimum(spans.ends[span, None] - 1)]
