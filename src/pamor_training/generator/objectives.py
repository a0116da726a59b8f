"""What the VAE and the denoiser are trained to do."""

import math
from pathlib import Path

import torch
from torch import Tensor, nn

from pamor_core.motion.window import FPS
from pamor_generator.model import features
from pamor_training.generator.examples import Batch, Examples
from pamor_training.generator.fitting import fit
from pamor_training.generator.networks import LATENT_SIZE, SIGNAL_SHARES, TERMS, Decoder, Denoiser, Encoder, carried

BATCH, RATE = 512, 3e-3
CHAINED = torch.eye(len(TERMS))
# How often each of the `TERMS` is hidden, independently. A hidden dominance would look like a neutral one, and the
# model would learn to keep the last emotion's pose in a mood that has none.
DROPPED = (0.04, 0.04, 0.04, 0.0, 0.02)
_PLAN_WEIGHT = 0.35  # a plan leaves much unsaid, and that noise would cost the actions their precision
_COARSE_SHARE = 0.85  # of the steps; the last ones need full precision to keep a still pose still
_KL_WEIGHT = 1e-4


def fit_vae(examples: Examples, steps: int, device: torch.device, checkpoint: Path | None) -> tuple[Encoder, Decoder]:
    encoder, decoder = Encoder().to(device), Decoder().to(device)
    _start_from_pca(encoder, decoder, *_varied(examples.draw(20_000)))

    def loss() -> Tensor:
        history, window = _varied(examples.draw(BATCH))
        mean, deviation = encoder.mean(history, window), encoder.log_deviation.exp()
        error = decoder.window(history, mean + deviation * torch.randn_like(mean)) - window
        divergence = 0.5 * (mean**2 + deviation**2 - 1) - encoder.log_deviation
        return error.square().mean() + error.diff(dim=1).square().mean() + _KL_WEIGHT * divergence.mean()

    fit("Motion VAE", nn.ModuleList([encoder, decoder]), loss, steps, 3e-4, checkpoint)
    return encoder.requires_grad_(False), decoder.requires_grad_(False)


def _varied(batch: Batch) -> tuple[Tensor, Tensor]:
    """Swing the joints of a quarter of the windows at random, so that the frozen VAE can hold actions taught later."""
    frames = torch.cat([batch.history, batch.window], dim=1)
    joints = frames[: len(frames) // 4, :, features.JOINTS]
    offset, size, hertz, phase = torch.rand(4, len(joints), 1, joints.shape[2], device=frames.device)
    times = torch.arange(frames.shape[1], device=frames.device)[:, None] / FPS
    joints += 2 * offset - 1 + size**2 * torch.sin(2 * math.pi * (1.5 * hertz * times + phase))
    return frames[:, : features.HISTORY_FRAMES], frames[:, features.HISTORY_FRAMES :]


@torch.no_grad()
def _start_from_pca(encoder: Encoder, decoder: Decoder, history: Tensor, window: Tensor) -> None:
    """Not whitened, so that an error in the latent weighs what it does in the motion."""
    rest = (window - carried(history)).flatten(1)
    mean = rest.mean(dim=0)
    variances, directions = (each[..., -LATENT_SIZE:] for each in torch.linalg.eigh(torch.cov(rest.T)))
    spread = variances.mean().sqrt()
    encoder.skip.weight[:], encoder.skip.bias[:] = directions.T / spread, -mean @ directions / spread
    decoder.skip.weight[:], decoder.skip.bias[:] = directions * spread, mean


def _denoising_loss(denoiser: Denoiser, batch: Batch, latent: Tensor, dropout: Tensor) -> Tensor:
    count, device = len(latent), latent.device
    signal = torch.tensor(SIGNAL_SHARES, device=device)[torch.randint(len(SIGNAL_SHARES), (count, 1))]
    noisy = signal.sqrt() * latent + (1 - signal).sqrt() * torch.randn_like(latent)
    known = (torch.rand(count, len(TERMS), device=device) > latent.new_tensor(DROPPED)).float() @ dropout.to(device)
    clean = denoiser(noisy, signal, *batch.conditions(known))
    # A norm, not its square: the windows that cannot be told from their conditions must not drown those that can.
    errors = ((clean - latent).square().mean(dim=1) + 1e-5).sqrt()
    loss: Tensor = (errors * torch.where(batch.has_plan, _PLAN_WEIGHT, 1.0)).mean()
    return loss


def fit_denoiser(
    denoiser: Denoiser,
    encoder: Encoder,
    examples: Examples,
    steps: int,
    rate: float,
    checkpoint: Path | None,
    dropout: Tensor = CHAINED,
    batch_size: int = BATCH,
) -> None:
    """Row i of `dropout` [5, 5] marks the terms that the i-th random draw hides or shows together. A smaller
    matrix is for the first terms alone.
    """

    dropout = torch.block_diag(dropout, torch.eye(len(TERMS) - len(dropout)))

    def loss() -> Tensor:
        with torch.autocast(examples.device.type, enabled=False):  # the targets are exact throughout
            batch = examples.draw(batch_size)
            latent = encoder.mean(batch.history, batch.window)
        return _denoising_loss(denoiser, batch, latent, dropout)

    fit("Priors", denoiser, loss, steps, rate, checkpoint, _COARSE_SHARE)
