"""The chained priors and a single joint prior, trained alike and briefly, for `pamor evaluate` to compare."""

from pathlib import Path

import torch
from torch import Tensor

from pamor_core.motion.repertoire import GENERATOR_MODEL
from pamor_training.corpus.build import Corpus
from pamor_training.generator.examples import Examples
from pamor_training.generator.fitting import start_process
from pamor_training.generator.model_file import export_generator, load_encoder, load_sampler
from pamor_training.generator.networks import TERMS, TEXT, Denoiser, Sampler
from pamor_training.generator.objectives import CHAINED, RATE, fit_denoiser


class _JointSampler(Sampler):
    """z = D() + w (D(every condition) - D()). Its one weight is the text's."""

    KNOWN, STATED = Sampler.KNOWN[[0, -1]], Sampler.STATED[[0, -1]]

    def guided(self, clean: Tensor, guidance: Tensor) -> Tensor:
        return clean[:1] + guidance[:, TEXT] * (clean[1:] - clean[:1])


_JOINT = torch.outer(CHAINED[TEXT], torch.ones(len(TERMS)))  # one draw hides every condition, or none
_ARRANGEMENTS = {"chained": (Sampler, CHAINED), "joint": (_JointSampler, _JOINT)}


def train_ablations(corpus: Corpus, folder: Path, steps: int) -> None:
    """From the same random weights, on the shipped VAE and without plans. A model that is in `folder` is kept."""
    for name, (sampler, dropout) in _ARRANGEMENTS.items():
        if (folder / f"{name}.onnx").exists():
            continue
        device = start_process(0)
        denoiser, encoder = Denoiser().to(device), load_encoder(GENERATOR_MODEL).to(device)
        fit_denoiser(denoiser, encoder, Examples(corpus.repertoire, corpus.clips, device), steps, RATE, None, dropout)
        decoder = load_sampler(GENERATOR_MODEL).decoder
        export_generator(sampler(denoiser, decoder), corpus.repertoire, folder / f"{name}.onnx")
