"""The corpus stage: every action's labelled clips, cached by what they were made from."""

import hashlib
import inspect
import pickle
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

import numpy as np
from rich.progress import track

from pamor_core.affect.cues import frame_cues
from pamor_core.arrays import Array
from pamor_core.io.files import atomic_path
from pamor_core.motion.actions import Action
from pamor_core.motion.motion import Motion
from pamor_core.motion.repertoire import Repertoire, Skill
from pamor_core.motion.window import FPS
from pamor_generator.model.features import to_features
from pamor_generator.steering.pilot import REACH
from pamor_training.cores import on_every_core
from pamor_training.corpus.labelled import Clip, Labelled, absolute_scale, drawn_moods, label, restyle
from pamor_training.corpus.steered import Passage, passages
from pamor_training.corpus.takes import Material, read_material, retargeted
from pamor_training.corpus.wording import distinct, sentence_embeddings
from pamor_training.split import is_held_out

_EVERYDAY_CLIPS, _ABSOLUTE_SHARE = 120, 10  # clips from the folder, and of each action, behind the absolute scale
_AFFECT = Path(inspect.getfile(frame_cues)).parent
_MODULES = "arms", "footfalls", "gait", "labelled", "loop", "steered", "style"
_SOURCES = [  # a clip that was cached by other code is made again
    *(_AFFECT / name for name in ("cues.py", "manner.py", "manners.yaml")),
    *(Path(__file__).with_name(f"{name}.py") for name in _MODULES),
    Path(inspect.getfile(to_features)),
]


@dataclass(frozen=True)
class Corpus:
    repertoire: Repertoire
    clips: dict[str, list[Clip]]
    held_out: list[Clip]
    passages: dict[str, list[Passage]] = field(default_factory=dict)  # the gaits, steered and from a stand


def build_corpus(mocap: Path, cache: Path, actions: Mapping[str, Action], variants: int) -> Corpus:
    """On every core. Only the actions whose entry or clips have changed are built again."""
    build = partial(_built, actions=actions, mocap=mocap, cache=cache, variants=variants)
    made = dict(zip(actions, on_every_core(build, list(actions.values()), "Building the corpus"), strict=True))
    built = {name: (material, labelled) for name, (material, labelled, _) in made.items()}
    steered = {name: clips for name, (_, _, clips) in made.items() if clips}

    embeddings = distinct(sentence_embeddings(list(actions.values())))
    skills = {name: skill_of(*built[name], embedding) for name, embedding in zip(built, embeddings, strict=True)}
    for name, passed in steered.items():
        rates = [*skills[name].cycles_per_second, *(clip.cycles_per_second for clip in passed)]
        skills[name] = replace(skills[name], cycles_per_second=(min(rates), max(rates)), steers=True)
    own = [labelled.mean_cues[:_ABSOLUTE_SHARE] for _, labelled in built.values()]
    absolute = absolute_scale(np.concatenate([*own, *_everyday_cues(mocap, cache)]))
    clips = {name: labelled.clips for name, (_, labelled) in built.items()}
    held_out = [clip for _, each in built.values() for clip in each.held_out]
    return Corpus(Repertoire(skills, absolute), clips, held_out, steered)


def _built(
    action: Action, actions: Mapping[str, Action], mocap: Path, cache: Path, variants: int
) -> tuple[Material, Labelled, list[Passage]]:
    material = read_material(action, actions, mocap, cache)
    code = hashlib.sha256(b"".join(path.read_bytes() for path in _SOURCES)).digest()
    recipe = pickle.dumps((material.takes, material.steps, variants, REACH.get(action.name)))
    cached = cache / "labelled" / f"{hashlib.sha256(code + recipe).hexdigest()[:20]}.pickle"
    if not cached.exists():
        _write_performances(material, cache / "performances")
        with atomic_path(cached) as scratch:
            scratch.write_bytes(pickle.dumps((label(material, variants), passages(material, variants))))
    labelled, passed = pickle.loads(cached.read_bytes())
    return material, labelled, passed


def _everyday_cues(mocap: Path, cache: Path) -> Iterator[Array]:
    """Mean cues [N, 7] of every 3 s in a spread of the folder's clips."""
    paths = [path for path in sorted(mocap.rglob("*.bvh*")) if not is_held_out(path.relative_to(mocap).as_posix())]
    width = round(3 * FPS)
    for path in track(paths[:: len(paths) // _EVERYDAY_CLIPS + 1], "Setting the absolute scale"):
        qpos = retargeted(path, None, cache).qpos
        for start in range(0, min(len(qpos) - width + 1, 4 * width), width):
            yield frame_cues(qpos[start : start + width]).mean(axis=0, keepdims=True)


def skill_of(material: Material, labelled: Labelled, embedding: Array) -> Skill:
    rates = [clip.cycles_per_second for clip in labelled.clips]
    return Skill(
        action=material.action,
        scale=labelled.scale,
        embedding=tuple(np.round(embedding.astype(float), 4).tolist()),
        takes=1 + max(clip.take for clip in labelled.clips),
        cycles_per_second=(min(rates), max(rates)),
        steps=material.steps,
        speeds=labelled.speeds,
    )


def _write_performances(material: Material, folder: Path, count: int = 8, seconds: float = 8.0) -> None:
    """Plain motion files of each take, for the tracker to train on."""
    rng = np.random.default_rng(0)
    for index, take in enumerate(material.takes):
        for variant, (mood, shares) in enumerate(zip(*drawn_moods(count, rng), strict=True)):
            loop = restyle(material, take, mood, shares)
            name = f"{material.action.name}-{index}-{variant}.npz"
            motion = Motion(loop.play(np.arange(seconds * FPS) / FPS / loop.seconds), FPS, material.action.name)
            motion.save(folder / ("held_out" if take.held_out else "train") / name)
