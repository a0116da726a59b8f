"""Between torch and the ONNX files in models/. The files hold every weight, so training can go on from them."""

from collections.abc import Iterable
from pathlib import Path
from typing import TypeVar

import onnx
import torch
from torch import Tensor, nn

from pamor_core.io.files import MODELS
from pamor_core.motion.repertoire import GENERATOR_FORMAT_VERSION, GENERATOR_KIND, Repertoire
from pamor_core.motion.window import FPS
from pamor_core.robot.body import JOINT_NAMES
from pamor_generator.model.features import FEATURE_COUNT, HISTORY_FRAMES
from pamor_generator.model.priors import AFFECT_SIZE, PLAN_FRAMES, TEXT_SIZE, VARIATIONS
from pamor_generator.plan.channels import CHANNEL_COUNT
from pamor_training.export import export_onnx
from pamor_training.generator.networks import LATENT_SIZE, TERMS, Decoder, Denoiser, Encoder, Sampler

M = TypeVar("M", bound=nn.Module)
ENCODER_NAME = "motion_encoder.onnx"


def export_generator(
    sampler: Sampler, repertoire: Repertoire, path: Path, follows_plans: bool = False, encoder: Encoder | None = None
) -> None:
    """The file carries the VAE's `encoder` beside its graph, for training to go on with."""
    shapes = {
        "history": (HISTORY_FRAMES, FEATURE_COUNT),
        "text": (TEXT_SIZE,),
        "affect": (AFFECT_SIZE,),
        "manner": (2 + VARIATIONS,),
        "guidance": (len(TERMS),),
        "noise": (LATENT_SIZE,),
        "plan": (len(PLAN_FRAMES), CHANNEL_COUNT),
    }
    metadata = {
        "kind": GENERATOR_KIND,
        "format_version": GENERATOR_FORMAT_VERSION,
        "fps": FPS,
        "joint_names": JOINT_NAMES,
        "latent_size": LATENT_SIZE,
        "follows_plans": follows_plans,
        **repertoire.to_metadata(),
    }
    examples = {name: torch.zeros(1, *shape) for name, shape in shapes.items()}
    kept = encoder.state_dict() if encoder else {}
    export_onnx(sampler.cpu(), examples, path, metadata, {name: {} for name in shapes}, for_training=kept)


def load_sampler(path: Path) -> Sampler:
    """A file of an earlier format version lacks some layers. They start at zero, which leaves its motion as it was."""
    stored = _weights(path)
    conditions, width = len(stored["denoiser.mix.bias"]), len(stored["denoiser.context.bias"])
    return _restored(Sampler(Denoiser(width, conditions=conditions), Decoder()), stored)


def load_encoder(generator: Path) -> Encoder:
    """The one that the file carries. Format versions 1 and 2 have theirs beside them, or else share the shipped one."""
    stored = _tensors(each for info in onnx.load(generator).training_info for each in info.initialization.initializer)
    if not stored:
        beside = generator.with_name(ENCODER_NAME)
        stored = _weights(beside if beside.exists() else MODELS / ENCODER_NAME)
    return _restored(Encoder(), stored).requires_grad_(False)


def _tensors(stored: Iterable[onnx.TensorProto]) -> dict[str, Tensor]:
    return {each.name: torch.tensor(onnx.numpy_helper.to_array(each)) for each in stored}


def _weights(path: Path) -> dict[str, Tensor]:
    graph = onnx.load(path).graph
    stored = _tensors(graph.initializer)
    # The exporter stores equal weights once.
    copies = (node for node in graph.node if node.op_type == "Identity" and node.input[0] in stored)
    return stored | {node.output[0]: stored[node.input[0]] for node in copies}


def _restored(module: M, stored: dict[str, Tensor]) -> M:
    module.load_state_dict({name: stored.get(name, own) for name, own in module.state_dict().items()})
    return module
