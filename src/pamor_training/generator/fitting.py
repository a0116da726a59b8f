"""One resumable training loop, on a CPU, a GPU, or several of either under torchrun."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import torch
from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn
from torch import Tensor, distributed, nn

from pamor_core.io.files import atomic_path
from pamor_training.optimiser import Soap, in_bfloat16

_SAVE_EVERY = 500


def start_process(seed: int) -> torch.device:
    """This process's device. Under torchrun it joins the others, and draws other batches than they do."""
    cuda = torch.cuda.is_available()
    device = torch.device("cuda", int(os.environ.get("LOCAL_RANK", 0))) if cuda else torch.device("cpu")
    if cuda:
        torch.cuda.set_device(device)
    if distributed.is_torchelastic_launched() and not distributed.is_initialized():
        distributed.init_process_group("nccl" if cuda else "gloo")
    torch.manual_seed(seed + _rank())
    return device


def is_first_process() -> bool:
    return _rank() == 0


def _rank() -> int:
    return distributed.get_rank() if distributed.is_initialized() else 0


@contextmanager
def _denormals_flushed() -> Iterator[None]:
    """They slow a CPU down. The switch holds for all of the thread's arithmetic, so the caller gets it back."""
    torch.set_flush_denormal(True)
    try:
        yield
    finally:
        torch.set_flush_denormal(False)


@_denormals_flushed()
def fit(
    title: str,
    module: nn.Module,
    loss: Callable[[], Tensor],
    steps: int,
    rate: float,
    checkpoint: Path | None,
    coarse_share: float = 0.0,
) -> None:
    """The rate is warmed up, held, and then brought down to nothing. `checkpoint` is resumed if it exists.

    The first `coarse_share` of the steps may be taken in bfloat16.
    """
    parameters = list(module.parameters())
    optimiser = Soap(parameters, rate)
    done = 0
    if checkpoint and checkpoint.exists():
        saved = torch.load(checkpoint, map_location=parameters[0].device)
        module.load_state_dict(saved["module"])
        optimiser.load_state_dict(saved["optimiser"])
        done = saved["done"]
        torch.manual_seed(torch.initial_seed() + 1000 * done)
    if distributed.is_initialized():
        for parameter in parameters:
            distributed.broadcast(parameter.data, 0)

    columns = (TextColumn(title), BarColumn(), TextColumn("loss {task.fields[loss]:.3g}"), TimeRemainingColumn())
    with Progress(*columns, disable=not is_first_process()) as progress:
        bar, recent = progress.add_task(title, total=steps, completed=done, loss=0.0), 0.0
        for step in range(done + 1, steps + 1):
            optimiser.set_rate(rate * min(step / 100, 1, (steps + 1 - step) / (0.7 * steps)))
            optimiser.zero_grad()
            with in_bfloat16(parameters[0].device, enabled=step < coarse_share * steps):
                value = loss()
            value.backward()
            _share_gradients(parameters)
            nn.utils.clip_grad_norm_(parameters, 1.0, foreach=True)
            optimiser.step()
            recent += (value.item() - recent) / min(step - done, 100)
            progress.update(bar, completed=step, loss=recent)
            if checkpoint and is_first_process() and (step % _SAVE_EVERY == 0 or step == steps):
                with atomic_path(checkpoint) as scratch:
                    state = {"module": module.state_dict(), "optimiser": optimiser.state_dict()}
                    torch.save({**state, "done": step, "loss": recent}, scratch)


def _share_gradients(parameters: list[nn.Parameter]) -> None:
    if distributed.is_initialized():
        for gradient in (parameter.grad for parameter in parameters if parameter.grad is not None):
            distributed.all_reduce(gradient)
            gradient /= distributed.get_world_size()
