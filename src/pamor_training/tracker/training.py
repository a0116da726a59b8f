"""One command's worth: gather the motions, fit the arms, reinforce and coach the legs and waist, and export."""

import hashlib
import importlib.util
import math
import pickle
import time
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from pamor_core.errors import PamorError
from pamor_core.io.files import atomic_path
from pamor_core.motion.motion import Motion
from pamor_offline.formats.load import load
from pamor_training.tracker.arms import fit_arms
from pamor_training.tracker.clips import MIN_SECONDS, captured, liveliness
from pamor_training.tracker.config import Config, default_config
from pamor_training.tracker.drills import drill
from pamor_training.tracker.environment import Environment
from pamor_training.tracker.episodes import Episodes, Source
from pamor_training.tracker.imitation import Imitation
from pamor_training.tracker.learner import Learner, Report
from pamor_training.tracker.library import draw_library
from pamor_training.tracker.performances import generated
from pamor_training.tracker.ppo import Ppo
from pamor_training.tracker.simulator import Build, MujocoSimulator, Simulator, draw_builds

LIVELY_SHARE = 0.35  # of the captured clips; falls gather in them, so they are practised more
SAVE_PERIOD = 60.0  # s


def held_out(mocap: Path, cache: Path) -> list[Motion]:
    """The captured clips that training never sees."""
    return captured(mocap, cache, held_out=True)


def train(
    mocap: Path,
    cache: Path,
    output: Path,
    minutes: float = 30.0,
    start: Path | None = None,
    seed: int = 0,
    config: Config | None = None,
) -> Path:
    """Train for `minutes` in all, and export to `output`. Returns the checkpoint, from which the same call resumes.

    `start` is an exported tracker, or a checkpoint, which also has the critic.
    """
    if not 0 < minutes < np.inf:
        raise PamorError(f"The training time must be a positive number of minutes, not {minutes}")
    has_gpu = torch.cuda.is_available()
    config = config or default_config(has_gpu, has_start=start is not None)
    with torch.device("cuda") if has_gpu else nullcontext():
        learner = _learner(start, seed)
        run = hashlib.sha256((start.read_bytes() if start else b"") + repr((mocap.resolve(), seed, config)).encode())
        checkpoint = cache / "tracker" / "checkpoints" / f"{run.hexdigest()[:16]}.pt"
        if checkpoint.exists():
            learner.load_state_dict(torch.load(checkpoint, map_location="cpu"))
        torch.manual_seed(seed + int(learner.steps))
        simulator_type = _warp_simulator() if has_gpu else MujocoSimulator
        library = _library(mocap, cache, config, seed + int(learner.steps))
        if not learner.policy.arms.count:
            fit_arms(learner.policy.arms, library, config.arm_steps)
            learner.begin()
        builds = draw_builds(config.builds, config.worlds)
        environment = Environment(simulator_type(builds), builds, library, config)
        seconds = 60 * minutes
        reinforced = (1 - config.imitation.share) * seconds
        for method, begins, ends in ((Ppo, 0.0, reinforced), (Imitation, reinforced, seconds)):
            stage = method(learner, environment, config)
            while learner.seconds < ends:
                _train_awhile(stage, learner, begins, ends)
                with atomic_path(checkpoint) as scratch:
                    torch.save(learner.state_dict(), scratch)
        learner.blended(config.imitation.taken).export(output)
    return checkpoint


def _learner(start: Path | None, seed: int) -> Learner:
    torch.manual_seed(seed)
    learner = Learner()
    if start and start.suffix == ".pt":
        try:
            stored = torch.load(start, map_location="cpu")
            unknown = learner.load_state_dict(stored, strict=False).unexpected_keys
        except (OSError, EOFError, RuntimeError, TypeError, pickle.UnpicklingError) as error:
            raise PamorError(f"Cannot read the checkpoint {start}: {error}") from error
        if unknown:
            raise PamorError(f"{start} is not a checkpoint of `pamor train tracker`")
    elif start:
        learner.policy.load(start)
    learner.begin()
    return learner


def _warp_simulator() -> Callable[[Sequence[Build]], Simulator]:
    if not importlib.util.find_spec("mujoco_warp"):
        raise PamorError(
            "Training on a GPU needs the `warp` extra. Install it, or hide the GPU with CUDA_VISIBLE_DEVICES="
        )
    from pamor_training.tracker.warp import WarpSimulator

    return WarpSimulator


def _train_awhile(stage: Ppo | Imitation, learner: Learner, begins: float, ends: float) -> None:
    """Until the next checkpoint is due, and then print how it went. The stage's times are in s of the run."""
    until, reports = min(float(learner.seconds) + SAVE_PERIOD, ends), list[Report]()
    while not reports or learner.seconds < until:
        began = time.monotonic()
        reports.append(stage.iterate(share_done=(float(learner.seconds) - begins) / (ends - begins)))
        learner.seconds += time.monotonic() - began
    report = Report(*np.mean(reports, axis=0))
    print(
        f"{learner.seconds / 60:5.1f} min, {learner.steps / 1e6:.2f} million steps: reward {report.reward:.3f}, "
        f"{report.falls_per_minute:.2f} falls a minute, joint error {report.joint_error:.4f} rad, "
        f"drift {report.drift:.4f} m, noise passed {report.noise_passed:.3f}",
        flush=True,
    )


def _library(mocap: Path, cache: Path, config: Config, seed: int) -> Tensor:
    rng = np.random.default_rng(seed)
    if not (clips := captured(mocap, cache)):
        raise PamorError(f"{mocap} has no training clip that a G1 can follow on its feet")
    lively = sorted(clips, key=liveliness, reverse=True)[: math.ceil(LIVELY_SHARE * len(clips))]
    sources = [
        Source(generated(cache, config.performances), weight=1.2),
        Source(clips, weight=0.4),
        Source(lively, weight=0.4),
        Source(lively[: math.ceil(len(lively) / 2)], weight=0.4, pace=(1.0, 1.5)),  # too much, so it learns to do less
        Source([drill(rng) for _ in range(config.drills)], weight=0.12),
    ]
    if takes := [load(path) for path in sorted(cache.glob("performances/train/*.npz"))]:  # the generator's corpus
        sources.append(Source([take for take in takes if take.seconds >= MIN_SECONDS], weight=0.8))
    return draw_library(Episodes([source for source in sources if source.motions], rng), config.episodes)
