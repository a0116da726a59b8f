"""The generator's stages: corpus, VAE, priors, calibration, export."""

import hashlib
import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch

from pamor_core.motion.actions import STAND
from pamor_core.motion.repertoire import GENERATOR_MODEL
from pamor_generator.model.features import JOINTS
from pamor_generator.model.priors import Priors
from pamor_training.corpus.build import Corpus
from pamor_training.generator.calibration import calibrated
from pamor_training.generator.capture import CapturedClip
from pamor_training.generator.examples import Examples
from pamor_training.generator.fitting import is_first_process, start_process
from pamor_training.generator.model_file import export_generator, load_encoder, load_sampler
from pamor_training.generator.networks import UNIT, Decoder, Denoiser, Encoder, Sampler
from pamor_training.generator.objectives import RATE, fit_denoiser, fit_vae

_VAE_SHARE = 1 / 25
_MOST_EMPHASIS = 3.0


def train_generator(
    corpus: Corpus,
    cache: Path,
    output: Path,
    steps: int,
    seed: int = 0,
    start: Path | None = None,
    capture: Sequence[CapturedClip] = (),
) -> None:
    """Write the generator into the folder `output`. The same call again resumes.

    `start` is a generator whose priors are trained on, and whose VAE is kept.
    Without `capture` the model follows no plans.
    """
    device = start_process(seed)
    recipe = json.dumps([corpus.repertoire.to_metadata(), steps, seed, len(capture)]).encode()
    if start:
        Priors(start)  # refuses any other file
        recipe += start.read_bytes()
    checkpoints = cache / "generator" / hashlib.sha256(recipe).hexdigest()[:12]
    examples = Examples(corpus.repertoire, corpus.clips, device, _emphasis(corpus), capture, corpus.passages)
    if start:
        sampler = load_sampler(start).to(device)
        encoder, decoder = load_encoder(start).to(device), sampler.decoder.requires_grad_(False)
        denoiser = sampler.denoiser
    else:
        encoder, decoder = fit_vae(examples, max(round(steps * _VAE_SHARE), 1), device, checkpoints / "vae.pt")
        denoiser = Denoiser().to(device)
    if corpus.held_out and is_first_process():
        print(f"The VAE gives back held-out clips to {1000 * _joint_error(encoder, decoder, corpus, device):.1f} mrad")
    fit_denoiser(denoiser, encoder, examples, steps, RATE / 2 if start else RATE, checkpoints / "priors.pt")
    if is_first_process():
        sampler, draft = Sampler(denoiser, decoder), checkpoints / "uncalibrated.onnx"
        export_generator(sampler, corpus.repertoire, draft, bool(capture))
        export_generator(sampler, calibrated(Priors(draft)), output / GENERATOR_MODEL.name, bool(capture), encoder)


def _emphasis(corpus: Corpus) -> dict[str, float]:
    """Still actions are drawn more often, because the model's own wobble shows most in them."""
    speeds = {
        name: np.mean([np.abs(np.diff(clip.features[:, JOINTS], axis=0)).mean() for clip in clips])
        for name, clips in corpus.clips.items()
    }
    typical = np.median(list(speeds.values()))
    return {name: float(np.clip(np.sqrt(typical / speed), 1, _MOST_EMPHASIS)) for name, speed in speeds.items()}


def _joint_error(encoder: Encoder, decoder: Decoder, corpus: Corpus, device: torch.device) -> float:
    batch = Examples(corpus.repertoire, {STAND: corpus.held_out}, device).draw(2000)  # the VAE sees no text
    error = decoder.window(batch.history, encoder.mean(batch.history, batch.window)) - batch.window
    return float((error.cpu() * UNIT)[..., JOINTS].abs().mean())
