"""Training windows, drawn from the corpus with blends between actions and moods made on the spot."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from pamor_core.repertoire import Repertoire
from pamor_core.window import FPS, WINDOW_FRAMES
from pamor_generator.features import HISTORY_FRAMES
from pamor_training.corpus.labelled import TAIL_FRAMES, Clip
from pamor_training.generator.networks import ORIGIN, UNIT, fading

FROM_ANOTHER_ACTION, FROM_ANOTHER_MOOD, NOISY_HISTORY = 0.25, 0.15, 0.4
_LONGEST_BLEND = 20  # frames


@dataclass(frozen=True)
class Batch:
    """Features are in the networks' units."""

    history: Tensor  # [B, 2, 38]
    window: Tensor  # [B, 8, 38]
    text: Tensor
    affect: Tensor
    manner: Tensor


class Examples:
    def __init__(
        self,
        repertoire: Repertoire,
        clips: Mapping[str, Sequence[Clip]],
        device: torch.device,
        emphasis: Mapping[str, float] | None = None,
    ) -> None:
        def tensor(values: object) -> Tensor:
            return torch.as_tensor(np.array(values), dtype=torch.float32, device=device)

        rows = [(index, name, clip) for index, name in enumerate(clips) for clip in clips[name]]
        every = [clip for *_, clip in rows]
        self._frames = ((torch.from_numpy(np.concatenate([clip.features for clip in every])) - ORIGIN) / UNIT).to(
            device
        )
        lengths = tensor([len(clip.features) for clip in every]).long()
        self._starts, self._cycle_frames = lengths.cumsum(0) - lengths, lengths - TAIL_FRAMES
        self._actions = tensor([index for index, *_ in rows]).long()
        self._texts = tensor([repertoire.skills[name].embedding for name in clips])
        self._affects, self._flavours = (
            tensor([clip.affect for clip in every]),
            tensor([clip.flavour for clip in every]),
        )
        self._takes, self._rates = (
            tensor([clip.take for clip in every]),
            tensor([clip.cycles_per_second for clip in every]),
        )
        # Each take is drawn about equally often; gaits and long cycles, which have more to learn, a little more.
        weights = [
            (emphasis or {}).get(name, 1.0)
            * (1.5 if repertoire.skills[name].steps else 1.0)
            * clip.cycles_per_second**-0.3
            for _, name, clip in rows
        ]
        self._cumulative = tensor(np.cumsum(weights) / np.sum(weights))
        self._device = device

    def draw(self, count: int) -> Batch:
        clip, kind = self._clips(count), self._uniform(count)
        other_action = kind < FROM_ANOTHER_ACTION
        other_mood = ~other_action & (kind < FROM_ANOTHER_ACTION + FROM_ANOTHER_MOOD)
        # An action is entered at its start, unless one gait takes over from another.
        entry = torch.where(other_action & (self._uniform(count) < 0.6), 0, self._places(clip))
        phase = entry * self._rates[clip] / FPS

        neighbour = (clip + torch.randint(-20, 21, clip.shape, device=self._device)).clamp(0, len(self._starts) - 1)
        source = torch.where(other_action, self._clips(count), torch.where(other_mood, neighbour, clip))
        in_step = (phase % 1 * FPS / self._rates[source]).round().long()
        departure = torch.where(other_action, self._places(source), torch.where(other_mood, in_step, entry))
        gap = self._read(source, departure, HISTORY_FRAMES) - self._read(clip, entry, HISTORY_FRAMES)
        size = (self._uniform(count) < NOISY_HISTORY) * self._uniform(count) ** 2
        gap = gap + size[:, None, None] * (0.3 * torch.randn_like(gap[:, :1]) + 0.08 * torch.randn_like(gap))

        elapsed = (self._uniform(count) ** 2 * _LONGEST_BLEND).long() * (other_action | other_mood)
        steps = elapsed[:, None] + torch.arange(1 - HISTORY_FRAMES, WINDOW_FRAMES + 1, device=self._device)
        offsets = (fading(steps) * gap[:, None]).sum(dim=2)
        offsets[:, :HISTORY_FRAMES] = torch.where(elapsed[:, None, None] == 0, gap, offsets[:, :HISTORY_FRAMES])
        frames = self._read(clip, entry + elapsed, HISTORY_FRAMES + WINDOW_FRAMES) + offsets
        phase = (phase + elapsed * self._rates[clip] / FPS) % 1
        manner = torch.cat([self._takes[clip, None], phase[:, None], self._flavours[clip]], dim=1)
        history, window = frames.split([HISTORY_FRAMES, WINDOW_FRAMES], dim=1)
        return Batch(history, window, self._texts[self._actions[clip]], self._affects[clip], manner)

    def _uniform(self, count: int) -> Tensor:
        return torch.rand(count, device=self._device)

    def _clips(self, count: int) -> Tensor:
        return torch.searchsorted(self._cumulative, self._uniform(count)).clamp(max=len(self._starts) - 1)

    def _places(self, clip: Tensor) -> Tensor:
        return (self._uniform(len(clip)) * self._cycle_frames[clip]).long()

    def _read(self, clip: Tensor, first: Tensor, count: int) -> Tensor:
        return self._frames[(self._starts[clip] + first)[:, None] + torch.arange(count, device=self._device)]
