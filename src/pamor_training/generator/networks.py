"""The motion VAE, the denoiser that holds the priors, and the sampler that joins them."""

import math

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from pamor_core.affect.manner import EMOTIONS
from pamor_core.motion.window import FPS, WINDOW_FRAMES
from pamor_core.robot import body
from pamor_generator.model import features
from pamor_generator.model.features import FEATURE_COUNT, HISTORY_FRAMES
from pamor_generator.model.priors import AFFECT_SIZE, PLAN_FRAMES, TEXT_SIZE, VARIATIONS
from pamor_generator.plan import channels
from pamor_training.corpus.takes import MOST_TAKES

LATENT_SIZE = 96
SIGNAL_SHARES = (0.0, 0.05, 0.2, 0.5)  # of the latent's variance, at each denoising step
TERMS = TEXT, VALENCE, AROUSAL, DOMINANCE, PLAN = range(5)  # the columns of `known` and of `guidance`
SETTLING_RATE = 6.5  # rad/s of the critically damped way from any pose into an action
_HARMONICS = torch.arange(1, 15)
_WINDOW_SIZE = WINDOW_FRAMES * FEATURE_COUNT


def _feature_units() -> tuple[Tensor, Tensor]:
    """The origin of each feature, and the error in it that matters as much as in any other."""
    origin, unit = np.zeros(FEATURE_COUNT), np.empty(FEATURE_COUNT)
    origin[features.JOINTS], origin[features.CONTACTS] = body.DEFAULT_POSE, 1
    unit[features.TILT], unit[features.YAW_STEP], unit[features.STEP] = 0.1, 0.08, 0.06
    unit[features.CLEARANCE], unit[features.CONTACTS], unit[features.LOG_RATE] = 0.04, 2.5, 0.5
    unit[features.JOINTS] = 0.15
    unit[features.JOINTS][body.ARMS] = 0.35
    return torch.tensor(origin).float(), torch.tensor(unit).float()


ORIGIN, UNIT = _feature_units()


def fading(frames: Tensor) -> Tensor:
    """How much of each history frame is left `frames` [...] after the last, as [..., 2, 38].

    A difference from the action dies away with critical damping. Contacts and the rate switch at once.
    """
    ratio, steps = math.exp(-SETTLING_RATE / FPS), frames[..., None, None].float()
    lasting = torch.ones(FEATURE_COUNT)
    lasting[features.CONTACTS] = lasting[features.LOG_RATE] = 0
    return torch.cat([-steps * ratio, 1 + steps], dim=-2) * ratio**steps * lasting.to(frames.device)


_CARRIED = fading(torch.arange(1, WINDOW_FRAMES + 1))


def carried(history: Tensor) -> Tensor:
    """What a window [B, 8, 38] owes to its history [B, 2, 38] alone. The latent stands for the rest."""
    return (history[:, None] * _CARRIED.to(history.device)).sum(dim=2)


def _zeroed(layer: nn.Linear) -> nn.Linear:
    """A layer that adds nothing until it is trained, so that a model without it is a model with it."""
    for parameter in layer.parameters():
        nn.init.zeros_(parameter)
    return layer


def no_plan(history: Tensor) -> Tensor:
    """A plan [B, 7, 25] that leaves everything free."""
    return history.new_full((len(history), len(PLAN_FRAMES), channels.CHANNEL_COUNT), torch.nan)


def _padded(values: Tensor, width: int, fill: float) -> Tensor:
    """A caller may leave out the last columns, which are for dominance, the emotions and the plan."""
    return torch.cat([values, values.new_full((values.shape[0], width), fill)], dim=1)[:, :width]


class _Coder(nn.Module):
    def __init__(self, inputs: int, outputs: int, width: int = 256) -> None:
        super().__init__()
        self.skip = nn.Linear(inputs, outputs)
        self.hidden, self.out = nn.Linear(inputs, width), _zeroed(nn.Linear(width, outputs))

    def forward(self, values: Tensor) -> Tensor:
        coded: Tensor = self.skip(values) + self.out(functional.silu(self.hidden(values)))
        return coded


class Encoder(_Coder):
    def __init__(self) -> None:
        super().__init__(_WINDOW_SIZE, LATENT_SIZE)
        self.log_deviation = nn.Parameter(torch.full((LATENT_SIZE,), -4.0))

    def mean(self, history: Tensor, window: Tensor) -> Tensor:
        return self.forward((window - carried(history)).flatten(1))


class Decoder(_Coder):
    def __init__(self) -> None:
        super().__init__(LATENT_SIZE, _WINDOW_SIZE)

    def window(self, history: Tensor, latent: Tensor) -> Tensor:
        return carried(history) + self.forward(latent).reshape(-1, WINDOW_FRAMES, FEATURE_COUNT)


class _Block(nn.Module):
    def __init__(self, width: int, conditions: int) -> None:
        super().__init__()
        self.gain = nn.Linear(conditions, width)
        self.up, self.down = nn.Linear(width, width), _zeroed(nn.Linear(width, width))

    def forward(self, hidden: Tensor, conditions: Tensor) -> Tensor:
        raised = functional.silu(self.up(functional.layer_norm(hidden, (self.up.in_features,))))
        result: Tensor = hidden + self.down(raised * (1 + self.gain(conditions)))
        return result


class _PlanEncoder(nn.Module):
    """What a plan [B, 7, 25] adds to the denoiser's context and conditions. A plan that is all NaN adds nothing."""

    _ORIGIN = torch.tensor(channels.STANDING_CHANNELS).float()
    _UNIT = torch.tensor([*[0.15] * 6, *[1.0] * 12, 0.2, 0.2, 0.15, 0.06, 0.3, 0.2, 0.4])  # by channel
    _GROUPS = torch.tensor([group.start for group in channels.GROUPS])

    def __init__(self, width: int, outputs: int) -> None:
        super().__init__()
        inputs = len(PLAN_FRAMES) * (channels.CHANNEL_COUNT + len(channels.GROUPS)) + HISTORY_FRAMES * FEATURE_COUNT
        self.first, self.second = nn.Linear(inputs, width), nn.Linear(width, width)
        self.out = _zeroed(nn.Linear(width, outputs))

    def forward(self, plan: Tensor, history: Tensor, known: Tensor) -> Tensor:
        free = plan.isnan()
        values = torch.where(free, 0.0, (plan - self._ORIGIN.to(plan.device)) / self._UNIT.to(plan.device))
        given = 1 - free.float()[..., self._GROUPS.to(plan.device)].flatten(1)
        moving = [0.5 * history[:, 1], 2 * (history[:, 1] - history[:, 0])]
        hidden = functional.silu(self.first(torch.cat([0.5 * values.flatten(1), 0.5 * given, *moving], dim=1)))
        added: Tensor = self.out(hidden + functional.silu(self.second(hidden)))
        return added * known * given.amax(dim=1, keepdim=True)


class Denoiser(nn.Module):
    """Predicts the clean latent. `known` [B, 5] says which of the `TERMS` it may see."""

    def __init__(self, width: int = 256, depth: int = 7, conditions: int = 128) -> None:
        super().__init__()
        self.plan = _PlanEncoder(width * 3 // 2, width + conditions)
        self.dominance = _zeroed(nn.Linear(1, conditions, bias=False))
        self.emotions = _zeroed(nn.Linear(len(EMOTIONS), conditions + width, bias=False))
        self.text = nn.Linear(TEXT_SIZE, conditions, bias=False)
        self.takes = nn.Linear(TEXT_SIZE, MOST_TAKES * 32, bias=False)
        self.mood = nn.Linear(2 + 3 + VARIATIONS + 32, conditions)
        self.mix = nn.Linear(conditions, conditions)
        self.context = nn.Linear(HISTORY_FRAMES * FEATURE_COUNT + 2 * len(_HARMONICS) + conditions, width)
        self.noisy = nn.Linear(LATENT_SIZE + 1, width, bias=False)
        self.blocks = nn.ModuleList(_Block(width, conditions) for _ in range(depth))
        self.out = nn.Linear(width, LATENT_SIZE)
        nn.init.normal_(self.text.weight, std=0.7)
        nn.init.normal_(self.takes.weight, std=0.7)
        for layer in (self.noisy, self.out):
            nn.init.zeros_(layer.weight)

    def condition(
        self, history: Tensor, text: Tensor, affect: Tensor, manner: Tensor, known: Tensor, plan: Tensor | None = None
    ) -> tuple[Tensor, Tensor]:
        """The part of the work that every denoising step shares. `manner` is take, phase and variation."""
        affect, known = _padded(affect, AFFECT_SIZE, 0), _padded(known, len(TERMS), 1)
        planned = self.plan(no_plan(history) if plan is None else plan, history, known[:, PLAN:])
        # Affect is relative to an action, and means nothing without one.
        known = known[:, :PLAN] * (text.abs().amax(dim=1, keepdim=True) > 0)
        width = self.context.out_features
        emotion = self.emotions(4 * affect[:, 3:] * known[:, DOMINANCE:])  # part of the last term of the mood
        text, affect = text * known[:, :VALENCE], 2 * affect[:, :3] * known[:, VALENCE:]
        chosen = manner[:, :1] == torch.arange(MOST_TAKES, device=manner.device)
        take = (self.takes(text).reshape(-1, MOST_TAKES, 32) * chosen[..., None]).sum(dim=1)
        mood = self.mood(torch.cat([affect[:, :2], known[:, :DOMINANCE], manner[:, 2:], take], dim=1))
        conditions = self.mix(
            functional.silu(self.text(text) + mood + self.dominance(affect[:, 2:]) + emotion[:, width:])
        )
        harmonics = _HARMONICS.to(manner.device)
        angles, loudness = 2 * math.pi * manner[:, 1:2] * harmonics, 3 / harmonics**0.75
        moving = [0.1 * history[:, 1], 0.2 * (history[:, 1] - history[:, 0])]
        context = torch.cat([*moving, angles.sin() * loudness, angles.cos() * loudness, conditions], dim=1)
        return self.context(context) + (planned + emotion)[:, :width], conditions + planned[:, width:]

    def denoise(self, noisy: Tensor, signal: Tensor, context: Tensor, conditions: Tensor) -> Tensor:
        hidden = context.float() + self.noisy(torch.cat([noisy * signal.sqrt(), signal], dim=1))
        for block in self.blocks:
            hidden = block(hidden, conditions)
        latent: Tensor = self.out(hidden)
        return latent

    def forward(self, noisy: Tensor, signal: Tensor, *conditions: Tensor) -> Tensor:
        return self.denoise(noisy, signal, *self.condition(*conditions))


class Sampler(nn.Module):
    """One window, from features to features: the graph that ships.

    Each guidance term is what one more condition changes, in the order plan, text, valence, arousal, dominance:
    z = D() + w_plan (D(plan) - D()) + w_text (D(plan, text) - D(plan)) + ...
    An axis of the mood is neutral until its turn, and not hidden. The history would give a hidden one away, and its
    term would vanish.
    """

    ORDER = torch.eye(len(TERMS))[[PLAN, TEXT, VALENCE, AROUSAL, DOMINANCE]]
    _REACHED = torch.cat([torch.zeros(1, len(TERMS)), ORDER.cumsum(dim=0)])
    KNOWN = _REACHED[:, [TEXT, TEXT, TEXT, TEXT, PLAN]]
    STATED = _REACHED[:, [VALENCE, AROUSAL, DOMINANCE] + [DOMINANCE] * len(EMOTIONS)]

    def __init__(self, denoiser: Denoiser, decoder: Decoder) -> None:
        super().__init__()
        self.denoiser, self.decoder = denoiser, decoder

    def forward(
        self,
        history: Tensor,
        text: Tensor,
        affect: Tensor,
        manner: Tensor,
        guidance: Tensor,
        noise: Tensor,
        plan: Tensor | None = None,
    ) -> Tensor:
        history = (history - ORIGIN) / UNIT
        priors = self.conditioned(history, text, affect, manner, no_plan(history) if plan is None else plan)
        latent = torch.zeros(1, LATENT_SIZE)
        for signal in SIGNAL_SHARES:
            noisy = math.sqrt(signal) * latent + math.sqrt(1 - signal) * noise
            clean = torch.cat([prior.denoise(noisy, torch.full((1, 1), signal), *shared) for prior, *shared in priors])
            latent = self.guided(clean, _padded(guidance, len(TERMS), 1))
            noise = (noisy - math.sqrt(signal) * latent) / math.sqrt(1 - signal)
        return self.decoder.window(history, latent) * UNIT + ORIGIN

    def conditioned(self, *conditions: Tensor) -> list[tuple[Denoiser, Tensor, Tensor]]:
        """Each network with what its steps share. Here one network serves every term, in a batch of six."""
        history, text, affect, manner, plan = (torch.cat([each] * self.KNOWN.shape[0]) for each in conditions)
        affect = _padded(affect, AFFECT_SIZE, 0) * self.STATED
        return [(self.denoiser, *self.denoiser.condition(history, text, affect, manner, self.KNOWN, plan))]

    def guided(self, clean: Tensor, guidance: Tensor) -> Tensor:
        return clean[:1] + guidance @ self.ORDER.T @ (clean[1:] - clean[:-1])
