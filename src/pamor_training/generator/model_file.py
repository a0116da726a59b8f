"""Between torch and the ONNX files in models/. The files hold every weight, so training can go on from them."""

from pathlib import Path
from typing import TypeVar

import onnx
import torch
from torch import nn

from pamor_core.body import JOINT_NAMES
from pamor_core.files import MODELS
from pamor_core.repertoire import GENERATOR_FORMAT_VERSION, GENERATOR_KIND, Repertoire
from pamor_core.window import FPS
from pamor_generator.features import FEATURE_COUNT, HISTORY_FRAMES
from pamor_generator.priors import FLAVOURS
from pamor_training.export import export_onnx
from pamor_training.generator.networks import LATENT_SIZE, TEXT_SIZE, Decoder, Denoiser, Encoder, Sampler

M = TypeVar("M", bound=nn.Module)
ENCODER_NAME = "motion_encoder.onnx"


def export_generator(sampler: Sampler, repertoire: Repertoire, path: Path) -> None:
    shapes = {
        "history": (HISTORY_FRAMES, FEATURE_COUNT),
        "text": (TEXT_SIZE,),
        "affect": (2,),
        "manner": (2 + FLAVOURS,),
        "guidance": (3,),
        "noise": (LATENT_SIZE,),
    }
    metadata = {
        "kind": GENERATOR_KIND,
        "format_version": GENERATOR_FORMAT_VERSION,
        "fps": FPS,
        "joint_names": JOINT_NAMES,
        "latent_size": LATENT_SIZE,
        **repertoire.to_metadata(),
    }
    examples = {name: torch.zeros(1, *shape) for name, shape in shapes.items()}
    export_onnx(sampler.cpu(), examples, path, metadata, dynamic_axes={name: {} for name in shapes})


def export_encoder(encoder: Encoder, path: Path) -> None:
    examples = {"window": torch.zeros(1, encoder.skip.in_features)}
    export_onnx(encoder.cpu(), examples, path, {"kind": "motion encoder", "format_version": 1})


def load_sampler(path: Path) -> Sampler:
    return _restored(Sampler(Denoiser(), Decoder()), path)


def load_encoder(generator: Path) -> Encoder:
    """The encoder beside a generator's file, or else the shipped one, which every taught model shares."""
    beside = generator.with_name(ENCODER_NAME)
    return _restored(Encoder(), beside if beside.exists() else MODELS / ENCODER_NAME).requires_grad_(False)


def _restored(module: M, path: Path) -> M:
    stored = {each.name: torch.tensor(onnx.numpy_helper.to_array(each)) for each in onnx.load(path).graph.initializer}
    # The encoder's deviation is for training the VAE alone, and is not in its graph.
    module.load_state_dict(
        {name: stored[name] if name != "log_deviation" else own for name, own in module.state_dict().items()}
    )
    return module
