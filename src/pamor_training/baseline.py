"""The benchmark's baseline: a model of the PAMoR paper's shape, with random weights, in eager PyTorch."""

import time

import torch
from torch import Tensor, nn

WIDTH, LAYERS, STEPS = 512, 8, 10
TOKENS = 5  # the step, the condition, two frames of history and the latent
GUIDANCE = (5.0, 2.0, 2.0)


def _prior() -> nn.Module:
    layer = nn.TransformerEncoderLayer(WIDTH, nhead=4, dim_feedforward=2 * WIDTH, activation="gelu", batch_first=True)
    return nn.TransformerEncoder(layer, LAYERS).eval()


class Baseline:
    """Three priors, each run with and without its condition at every step. Embedding and decoding are left out."""

    def __init__(self) -> None:
        self._priors = [_prior() for _ in GUIDANCE]
        self._context = torch.randn(2, TOKENS - 1, WIDTH)
        self.parameters = sum(weight.numel() for prior in self._priors for weight in prior.parameters())

    def window(self) -> Tensor:
        with torch.inference_mode():
            latent = torch.randn(1, 1, WIDTH)
            for step in range(STEPS):
                tokens = torch.cat([self._context, latent.expand(2, 1, WIDTH)], dim=1)
                pairs = [prior(tokens)[:, -1] for prior in self._priors]
                terms = [weight * (given - free) for weight, (free, given) in zip(GUIDANCE, pairs, strict=True)]
                latent = torch.lerp(latent, pairs[0][0] + torch.stack(terms).sum(0), 1 / (STEPS - step))
            return latent

    def milliseconds(self, windows: int) -> list[float]:
        """On one thread, after one window to warm up."""
        torch.set_num_threads(1)
        times = []
        for _ in range(windows + 1):
            began = time.perf_counter()
            self.window()
            times.append(1e3 * (time.perf_counter() - began))
        return times[1:]
