"""SOAP (Vyas et al., arXiv 2409.11321): Adam, run in the eigenbasis of each weight matrix's gradients.

Both networks are precise regressions on correlated inputs, where it needs far fewer steps than Adam does.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

_HAS_BFLOAT16 = "avx512_bf16" in Path("/proc/cpuinfo").read_text()
_MOMENTUM, _MEMORY = 0.95, 0.99
_OBSERVE_EVERY, _REFRESH_EVERY = 4, 100  # steps; the two costly parts change slowly


def in_bfloat16(device: torch.device, enabled: bool = True) -> torch.autocast:
    """Multiplies matrices in bfloat16 on a processor that does so natively, where it is four times as fast."""
    is_native = device.type == "cpu" and _HAS_BFLOAT16
    return torch.autocast(device.type, torch.bfloat16, enabled and is_native, cache_enabled=False)


class Soap(torch.optim.Optimizer):
    def __init__(self, parameters: Iterable[nn.Parameter], rate: float, weight_decay: float = 0.01) -> None:
        super().__init__(parameters, {"lr": rate, "weight_decay": weight_decay})

    def set_rate(self, rate: float) -> None:
        self.param_groups[0]["lr"] = rate

    @torch.no_grad()
    def step(self, closure: None = None) -> None:  # type: ignore[override]
        (group,) = self.param_groups
        for parameter in group["params"]:
            if parameter.grad is not None:
                direction = _direction(parameter.grad, self.state[parameter])
                parameter.mul_(1 - group["lr"] * group["weight_decay"]).sub_(direction, alpha=group["lr"])


def _direction(gradient: Tensor, state: dict[str, Any]) -> Tensor:
    if not state:
        state.update(steps=0, mean=torch.zeros_like(gradient), square=torch.zeros_like(gradient))
    if gradient.ndim == 2:
        _follow_basis(gradient, state)
        gradient = _turned(state["left"].T, gradient, state["right"])
    state["steps"] += 1
    mean = state["mean"].lerp_(gradient, 1 - _MOMENTUM)
    square = state["square"].lerp_(gradient.square(), 1 - _MEMORY)
    unbiased = (1 - _MEMORY ** state["steps"]) ** 0.5 / (1 - _MOMENTUM ** state["steps"])
    direction: Tensor = mean.div(square.sqrt().add_(1e-9)).mul_(unbiased)
    return _turned(state["left"], direction, state["right"].T) if gradient.ndim == 2 else direction


def _turned(left: Tensor, matrix: Tensor, right: Tensor) -> Tensor:
    with in_bfloat16(matrix.device):
        return (left @ matrix @ right).float()


def _follow_basis(gradient: Tensor, state: dict[str, Any]) -> None:
    steps = state["steps"]
    if steps % _OBSERVE_EVERY == 0:
        for name, product in (("rows", gradient @ gradient.T), ("columns", gradient.T @ gradient)):
            state.setdefault(name, product).lerp_(product, 0.04)
    if steps % (_REFRESH_EVERY if steps > 5 * _REFRESH_EVERY else 3 * _OBSERVE_EVERY):
        return
    left, right = _eigenbasis(state["rows"]), _eigenbasis(state["columns"])
    if steps:  # carry both moments into the new basis
        across, along = left.T @ state["left"], state["right"].T @ right
        state["mean"] = across @ state["mean"] @ along
        state["square"] = across.square() @ state["square"] @ along.square()
    state["left"], state["right"] = left, right


def _eigenbasis(covariance: Tensor) -> Tensor:
    scaled = covariance / (covariance.trace() + 1e-30)
    basis: Tensor = torch.linalg.eigh(scaled + 1e-8 * torch.eye(len(scaled), device=scaled.device)).eigenvectors
    return basis
