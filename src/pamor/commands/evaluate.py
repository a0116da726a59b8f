"""Measure the models from fresh seeds, and print, plot or save the figures."""

import argparse
import json
import secrets
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pamor_core.errors import PamorError
from pamor_core.io.files import atomic_path, cache_folder

if TYPE_CHECKING:
    from pamor_offline.evaluation.suite import Suite
    from pamor_tracker.policies.policy import Policy

PARTS = (
    *("generated", "endurance", "variety", "wording", "executed", "dominance", "people", "loop"),
    *("expression", "absolute", "guidance", "multimodality"),
    *("gestures", "steering", "places", "envelope", "capture", "ablations", "tracker", "ground", "reachy", "speech"),
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)} (default: all, about 150 core-minutes)")
    parser.add_argument("--json", action="store_true", help="print JSON in place of tables")
    parser.add_argument("-o", "--output", type=Path, help="also write the JSON to this file")
    parser.add_argument("--plot", type=Path, help="plot commanded against measured affect to this .png, .svg or .pdf")
    parser.add_argument("--seed", type=int, help="the first seed (default: a fresh one, which is reported)")
    parser.add_argument("--action", action="append", help="only this action; repeat for more")
    parser.add_argument("--gesture", action="append", help="only the gesture of this name; repeat for more")
    parser.add_argument("--grid", type=int, choices=range(2, 12), metavar="N", help="N x N moods in every part")
    parser.add_argument("--jobs", type=int, choices=range(1, 65), metavar="N", default=1, help="processes (default: 1)")
    parser.add_argument("--model", type=Path, help="a generator model (default: the one that ships)")
    parser.add_argument("--cache", type=Path, default=cache_folder(), help="where `pamor train` left the corpus")
    parser.add_argument("--mocap", type=Path, help="the motion capture, for the held-out clips")
    parser.add_argument("--rated", type=Path, help="REBL-Pepper's animations and ratings, to hold the measure against")
    parser.add_argument("--policy", type=Path, action="append", help="a tracker model to measure beside ours")
    parser.add_argument("--teacher", type=Path, help="TWIST2's model, to measure beside our tracker")
    parser.add_argument("--mjcf", type=Path, metavar="XML", help="another G1 scene, such as Unitree's, for ground")
    parser.add_argument(
        "--runs",
        type=int,
        choices=range(1, 10_001),
        metavar="N",
        default=300,
        help="in each sweep (default: 300)",
    )
    parser.add_argument("--reachy-data", type=Path, help="Pollen's recordings, for Reachy's held-out clips")
    parser.add_argument("--emobank", type=Path, help="EmoBank's folder `corpus`, for the mood of sentences")
    parser.add_argument("--voices", type=Path, help="a folder of recorded human voices, for the timing of strokes")


def run(args: argparse.Namespace) -> None:
    from pamor_offline.evaluation.report import plot_affect, print_figures

    parts = args.parts or PARTS
    if unknown := set(parts) - set(PARTS):
        raise PamorError(f"There is no part {', '.join(sorted(unknown))}; the parts are {', '.join(PARTS)}")
    if args.plot and not (
        args.plot.suffix.lower() in (".png", ".svg", ".pdf") and {"generated", "executed", "loop"} & set(parts)
    ):
        raise PamorError("--plot takes a .png, .svg or .pdf, and needs one of the parts generated, executed and loop")
    suite, gestures = _suite(args), _gestures(args.gesture)
    measurements: dict[str, Callable[[], dict[str, Any]]] = {
        "generated": suite.generated,
        "endurance": suite.endurance,
        "variety": suite.variety,
        "wording": _wording,
        "executed": suite.executed,
        "dominance": suite.dominance,
        "expression": suite.expression,
        "absolute": suite.absolute,
        "guidance": suite.guidance,
        "multimodality": suite.multimodality,
        "people": lambda: _people(args),
        "loop": suite.loop,
        "gestures": lambda: suite.gestures(gestures),
        "steering": suite.steering,
        "places": suite.places,
        "envelope": lambda: suite.envelope(args.runs),
        "capture": lambda: _capture(args, suite.seed),
        "ablations": lambda: suite.ablations({path.stem: path for path in sorted(args.cache.glob("ablations/*.onnx"))}),
        "tracker": lambda: _tracker(args, suite.seed),
        "speech": lambda: _speech(args, suite.seed),
        "ground": lambda: _ground(args, suite.seed),
        "reachy": lambda: _reachy(args.reachy_data),
    }
    figures: dict[str, Any] = {"settings": {"seed": suite.seed}}
    for part in parts:
        figures[part] = measurements[part]()
        if args.output:  # after every part, so that an interrupted run keeps what it has
            with atomic_path(args.output) as scratch:
                scratch.write_text(json.dumps(figures, indent=2) + "\n")
    if args.plot:
        plot_affect(suite.outcomes, args.plot)
    if args.json:
        print(json.dumps(figures, indent=2))
    else:
        print_figures(figures)


def _suite(args: argparse.Namespace) -> "Suite":
    from pamor_core.language.intent import Interpreter
    from pamor_core.motion.actions import ACTIONS
    from pamor_offline.evaluation.classifier import Classifier
    from pamor_offline.evaluation.suite import Suite

    performances = args.cache / "performances" / "train"
    if not performances.is_dir():
        print(f"There is no corpus in {args.cache}, so the classifier's figures are left out", file=sys.stderr)
    actions = [Interpreter().interpret(text).name for text in args.action] if args.action else ACTIONS
    seed = 10**9 + secrets.randbelow(10**9) if args.seed is None else args.seed  # far from those of training
    classifier = Classifier(performances) if performances.is_dir() else None
    return Suite(seed, tuple(dict.fromkeys(actions)), args.model, classifier, args.grid, args.jobs)


def _gestures(names: list[str] | None) -> list[str]:
    from pamor_core.gestures.library import shipped_gestures

    if unknown := set(names or ()) - set(shipped_gestures()):
        raise PamorError(f"There is no gesture named {', '.join(map(repr, sorted(unknown)))}")
    return list(dict.fromkeys(names or shipped_gestures()))


def _wording() -> dict[str, Any]:
    from pamor_offline.evaluation.wording import evaluate_wording

    return evaluate_wording()


def _people(args: argparse.Namespace) -> dict[str, Any]:
    from pamor_offline.evaluation.people import rated_figures, tagged_figures
    from pamor_offline.formats.load import load

    if not (args.rated and args.mocap):
        print("Without both --rated and --mocap, some figures against people are left out", file=sys.stderr)
    figures = {"rated": rated_figures(args.rated, args.model)} if args.rated else {}
    return figures | ({"tagged": tagged_figures(args.mocap, load, args.model)} if args.mocap else {})


def _capture(args: argparse.Namespace, seed: int) -> dict[str, Any]:
    if not args.mocap:
        print("There is no --mocap, so the generator is not held against capture", file=sys.stderr)
        return {}
    from pamor_offline.evaluation.plans import capture_figures
    from pamor_offline.evaluation.realism import realism_figures
    from pamor_offline.simulation.generate import load_priors
    from pamor_training.generator.capture import held_out_capture

    clips = held_out_capture(args.mocap, args.cache)
    figures = {"clips": len(clips), "told_from_capture": realism_figures(clips, args.model, seed)}
    follows_plans = load_priors(args.model).follows_plans
    return figures | ({"hand_error": capture_figures(clips, args.model)} if follows_plans else {})


def _tracker(args: argparse.Namespace, seed: int) -> dict[str, Any]:
    from pamor_offline.evaluation.following import following
    from pamor_offline.evaluation.tracking import fidelity, random_performance, robustness, tracking

    policies = _policies(args)
    motions = [random_performance(seed + run) for run in range(args.runs)]
    figures = {
        name: fidelity(policy) | following(policy, seed) | robustness(policy, seed=seed, motions=motions)
        for name, policy in policies.items()
    }
    if args.mocap:
        from pamor_training.tracker import held_out

        for name, policy in policies.items():
            figures[name]["held_out"] = tracking(held_out(args.mocap, args.cache), policy)
    return figures


def _speech(args: argparse.Namespace, seed: int) -> dict[str, Any]:
    from pamor_offline.speech.evaluation import mood_figures, speech_figures

    moods = {"sentence_mood": mood_figures(args.emobank)} if args.emobank else {}
    return speech_figures(seed, args.model, args.voices) | moods


def _ground(args: argparse.Namespace, seed: int) -> dict[str, Any]:
    from pamor_offline.evaluation.ground import ground_figures

    policies, clips = _policies(args), []
    if args.mocap:
        from pamor_training.tracker.clips import reserved

        clips = reserved(args.mocap, args.cache)
    return ground_figures(policies, seed, args.runs, args.mjcf, clips)


def _policies(args: argparse.Namespace) -> dict[str, "Policy"]:
    from pamor_tracker.policies.policy import load_policy

    policies = {"ours": load_policy(), **{path.stem: load_policy(model=path) for path in args.policy or ()}}
    return policies | ({"teacher": load_policy("twist2", args.teacher)} if args.teacher else {})


def _reachy(recordings: Path | None) -> dict[str, Any]:
    from pamor_offline.reachy import evaluate

    return evaluate(recordings)
