"""Reachy Mini's figures. docs/figures.md and models/reachy_renderer.md give the method of each."""

import statistics
import time
from collections.abc import Sequence
from functools import cache
from itertools import permutations, product
from pathlib import Path
from typing import Any

import numpy as np
from scipy.stats import spearmanr

from pamor_core.affect.point import Affect
from pamor_core.arrays import Array
from pamor_core.errors import PamorError
from pamor_offline.reachy.likeness import Identifier, spectrum, speeds
from pamor_offline.reachy.recordings import Recordings
from reachy_bridge.language.choice import Choice
from reachy_bridge.language.reader import MoveReader
from reachy_bridge.motion.expression import Move
from reachy_bridge.motion.measure import measure
from reachy_bridge.motion.performer import record
from reachy_bridge.planning.library import Entry, Library, first_sentence, shipped_entries
from reachy_bridge.planning.plan import RATE, HeadPlan
from reachy_bridge.planning.recipe import parse_recipe
from reachy_bridge.planning.renderer import Renderer
from reachy_bridge.planning.take import RecipeTake
from reachy_bridge.robot.kinematics import is_reachable, within_motor_limits
from reachy_bridge.robot.projection import project, project_frames

CORNERS = tuple(Affect(*corner) for corner in product((-1.0, 1.0), repeat=2))
HIDING_COSINE = 0.72
PLAN_SEEDS, TEXT_VARIANTS = 10, 10
_FIVE_SECONDS = "go .5 e=0 p=-8 z=10 E=3 | osc 2 r 12 1 | go .5 e=120 p=20 z=-15 | osc 1.5 y 15 .6 | hold .5"


def evaluate(data_folder: str | Path | None = None, seed: int = 0) -> dict[str, Any]:
    """Every figure. Those against Pollen's recordings need their folder, and the text encoder."""
    renderer, entries = Renderer.load(), shipped_entries()
    recordings = None if data_folder is None else Recordings(data_folder)
    moves = [Choice.of(entry, "listed").render(renderer, seed + index) for index, entry in enumerate(entries)]
    g1_actions = [move for move, entry in zip(moves, entries, strict=True) if entry.group == "actions"]
    figures = {"limits": limits(moves, seed), "affect": affect_control(g1_actions, seed)}
    return figures | (against_recordings(recordings, renderer, seed) if recordings else {})


def limits(moves: Sequence[Move], seed: int = 0) -> dict[str, Any]:
    """Frames that the robot could not take, over each move and the idle at each corner of the plane."""
    poses = np.concatenate([record(move, corner, seed).poses for move in (None, *moves) for corner in CORNERS])
    return {"recipes": len(moves), **_faults(poses)}


def affect_control(moves: Sequence[Move], seed: int = 0, grid: int = 7) -> dict[str, Any]:
    """Rank correlation of commanded with measured affect over a grid: in the idle, within each move, and pooled."""
    commanded = np.array(list(product(np.linspace(-1, 1, grid), repeat=2)))

    def measured(move: Move | None) -> Array:
        takes = (record(move, Affect(*point), seed + index) for index, point in enumerate(commanded.tolist()))
        return np.array([measure(take.times, take.poses)[:2] for take in takes])

    idle, each = measured(None), np.array([measured(move) for move in moves])
    figures = {}
    for index, axis in enumerate(Affect._fields):
        wanted = commanded[:, index]
        within = [float(spearmanr(wanted, values).statistic) for values in each[:, :, index]]
        figures[axis] = {
            "idle": float(spearmanr(wanted, idle[:, index]).statistic),
            "idle_mean_error": float(np.abs(wanted - idle[:, index]).mean()),
            "within_a_move": float(np.mean(within)),
            "worst": min(within),
            "worst_move": moves[int(np.argmin(within))].name,
            "pooled": float(spearmanr(np.tile(wanted, len(moves)), each[:, :, index].ravel()).statistic),
        }
    return {"moves": len(moves), **figures}


def against_recordings(recordings: Recordings, renderer: Renderer, seed: int = 0) -> dict[str, Any]:
    """The IK on all the emotions, and the held-out clips from their true plans and from their text."""
    random = np.random.default_rng(seed)
    raw = np.concatenate([clip.move.poses for clip in recordings.emotions])
    real = [clip.frames for clip in recordings.held_out]
    identifier = Identifier(real, [clip.frames for clip in recordings.emotions])

    def judge(takes: list[list[Array]]) -> dict[str, Any]:
        takes = [[project_frames(frames, RATE) for frames in made] for made in takes]
        return {"identified": identifier.hit_rate(takes), **_dynamics([frames for made in takes for frames in made])}

    def from_recipes(entries: list[Entry]) -> dict[str, Any]:
        takes = [[entry.variant(index, random) for index in range(TEXT_VARIANTS)] for entry in entries]
        return {
            "recipes": {clip.name: entry.name for clip, entry in zip(recordings.held_out, entries, strict=True)},
            "renderer": judge([[take.render(renderer, random) for take in made] for made in takes]),
            "bare_plan": judge([[take.plan.curves()[0] + take.quick for take in made] for made in takes]),
        }

    plans, library = [HeadPlan.of(frames) for frames in real], Library()
    hidden = hidden_entries(library, _prompts(recordings))
    likeness = np.array([_fits(clip.prompt) for clip in recordings.held_out])
    return {
        "recordings": {"before": _faults(raw), "after": _faults(np.array([project(pose) for pose in raw]))},
        "from_plans": {
            "real": _dynamics(real),
            "renderer": judge([[renderer.render(plan, random) for _ in range(PLAN_SEEDS)] for plan in plans]),
            "bare_plan": judge([[plan.curves()[0]] for plan in plans]),
        },
        "from_text": {
            "hidden_recipes": int(hidden.sum()),
            **from_recipes([library.entries[best] for best in np.where(hidden, -1, likeness).argmax(axis=1)]),
            "nothing_hidden": from_recipes([library.entries[best] for best in likeness.argmax(axis=1)]),
            "other_clips": on_other_clips(recordings, library),
        },
    }


def on_other_clips(recordings: Recordings, library: Library) -> dict[str, Any]:
    """Identification over the emotions that are not held out, which are more, in fields as large as the held-out set.

    A second recording of the same word shows how much a word says about a performance.
    """
    clips = [clip for clip in (*recordings.training, *recordings.validation) if clip.is_emotion]
    identifier = Identifier([clip.frames for clip in clips], [clip.frames for clip in recordings.emotions])
    field = min(len(recordings.held_out), len(clips) - 1)
    retrieved = []
    for own, clip in enumerate(clips):
        likeness = np.where(hidden_entries(library, [clip.prompt]), -1, _fits(clip.prompt))
        plan = RecipeTake.of(library.entries[likeness.argmax()].recipe).plan
        retrieved.append(identifier.chance_of_hit(plan.curves()[0], own, field))
    repeated = [
        identifier.chance_of_hit(clips[other].frames, own, field, other)
        for own, other in permutations(range(len(clips)), 2)
        if first_sentence(clips[own].prompt) == first_sentence(clips[other].prompt)
    ]
    return {
        "clips": len(clips),
        "bare_plan": float(np.mean(retrieved)),
        "same_word_pairs": len(repeated),
        "same_word_recording": float(np.mean(repeated)) if repeated else None,
    }


def hidden_entries(library: Library, prompts: Sequence[str]) -> Array:
    """Which entries have a phrase close to a prompt, or to the word that opens it."""
    close: Array = library.nearest_phrase([*prompts, *map(first_sentence, prompts)]).max(axis=0) > HIDING_COSINE
    return close


def render_milliseconds(repeats: int = 20) -> float:
    """The median time from a 5 s recipe's text to its projected frames at 50 Hz, on one thread."""
    renderer, elapsed = Renderer.load(), []
    for seed in range(repeats):
        began = time.perf_counter()
        record(Choice("timed", parse_recipe(_FIVE_SECONDS), "written").render(renderer, seed), Affect())
        elapsed.append(time.perf_counter() - began)
    return 1000 * statistics.median(elapsed)


def _fits(prompt: str) -> Array:
    """The reader's score for each entry: half from the whole description, and half from the word that opens it."""
    whole, opening = map(_reader().scores, (prompt, first_sentence(prompt)))
    return np.array([(whole[entry.name] + opening[entry.name]) / 2 for entry in shipped_entries()])


@cache
def _reader() -> MoveReader:
    return MoveReader()


def _prompts(recordings: Recordings) -> list[str]:
    path = recordings.folder / "eval_prompts.txt"
    if not path.is_file():
        raise PamorError(f"The evaluation needs {path}, with a prompt a line")
    lines = map(str.strip, path.read_text(encoding="utf-8-sig").splitlines())
    return [line for line in lines if line and not line.startswith("#")] + [clip.prompt for clip in recordings.held_out]


def _faults(poses: Array) -> dict[str, int]:
    outside = [pose for pose in poses if not within_motor_limits(pose)]
    unreachable = sum(not is_reachable(pose) for pose in outside)
    return {"frames": len(poses), "unreachable": unreachable, "past_a_motor_limit": len(outside) - unreachable}


def _dynamics(clips: Sequence[Array]) -> dict[str, Any]:
    return {"speed_p95": speeds(clips), "head_spectrum": spectrum(clips)}
