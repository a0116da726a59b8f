"""Build the corpus, and train the models. Each stage is cached, and resumes when it is run again."""

import argparse
from pathlib import Path

from pamor_core.errors import PamorError
from pamor_core.io.files import cache_folder


def add_arguments(parser: argparse.ArgumentParser) -> None:
    stages = parser.add_subparsers(dest="stage", required=True)
    corpus = stages.add_parser("corpus", help="retarget, cut, augment and label each action's clips")
    generator = stages.add_parser("generator", help="the corpus, the capture for plans, the motion VAE and the priors")
    ablations = stages.add_parser("ablations", help="chained priors and a joint one, for `pamor evaluate`")
    tracker = stages.add_parser("tracker", help="the tracker's policy, by reinforcement")
    reachy = stages.add_parser("reachy", help="Reachy Mini's renderer")
    for stage in (corpus, generator, ablations, tracker, reachy):
        stage.add_argument("data", type=Path, help="the folder of recordings")
        stage.add_argument("--cache", type=Path, default=cache_folder(), help="default: %(default)s")
    for stage in (corpus, generator, ablations):
        stage.add_argument("--actions", type=Path, help="a file like actions.yaml, in place of it")
        stage.add_argument("--variants", type=_count, default=200, help="moods of each take (default: 200)")
    for stage in (generator, tracker, reachy):
        stage.add_argument("-o", "--output", type=Path, required=True, help="the folder for the model")
    generator.add_argument("--steps", type=_count, default=42_000, help="training steps (default: 42000)")
    ablations.add_argument("--steps", type=_count, default=1000, help="for each network (default: 1000)")
    tracker.add_argument("--minutes", type=float, default=30.0, help="of training in all (default: 30)")
    for stage in (generator, tracker):
        stage.add_argument("--seed", type=int, default=0)
        stage.add_argument("--start", type=Path, metavar="MODEL", help="a trained model to go on from")


def run(args: argparse.Namespace) -> None:
    if not args.data.is_dir():
        raise PamorError(f"There is no folder at {args.data}")
    if args.stage == "tracker":
        from pamor_training import tracker

        output = args.output / "tracker.onnx"
        checkpoint = tracker.train(args.data, args.cache, output, args.minutes, args.start, args.seed)
        print(f"Wrote {output}. Its checkpoint, which `--start` also takes, is {checkpoint}")
    elif args.stage == "reachy":
        from pamor_training import reachy

        reachy.train(args.data, args.cache, args.output / "reachy_renderer.onnx")
    else:
        _train_on_corpus(args)


def _train_on_corpus(args: argparse.Namespace) -> None:
    from pamor_core.motion.actions import ACTIONS, read_actions
    from pamor_training.corpus.build import build_corpus
    from pamor_training.generator.ablations import train_ablations
    from pamor_training.generator.capture import read_capture
    from pamor_training.generator.training import train_generator

    corpus = build_corpus(args.data, args.cache, read_actions(args.actions) if args.actions else ACTIONS, args.variants)
    clips = sum(map(len, corpus.clips.values()))
    print(f"{clips} clips of {len(corpus.clips)} actions, and {len(corpus.held_out)} held out")
    if args.stage == "generator":
        capture = read_capture(args.data, args.cache)
        train_generator(corpus, args.cache, args.output, args.steps, args.seed, args.start, capture)
    elif args.stage == "ablations":
        train_ablations(corpus, args.cache / "ablations", args.steps)


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)
