"""Generate G1 motion offline, and save it."""

import argparse
import sys
import warnings
from pathlib import Path

from pamor.commands.options import add_affect, read_mood
from pamor.outputs import MOTION_SUFFIXES, output_file
from pamor_core.errors import PamorError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("text", nargs="?", help='what to do, such as "wave" or "cross your arms"')
    parser.add_argument("--recipe", help='in place of the text, such as "go 1 right=chin | hold 2"')
    parser.add_argument("--gestures", type=Path, action="append", default=[], metavar="FILE", help="your own, as YAML")
    add_affect(parser)
    parser.add_argument("--scale", choices=("relative", "absolute"), default="relative", help="of valence and arousal")
    parser.add_argument("--style", type=Path, metavar="FILE", help="a clip whose mood and carriage to take")
    parser.add_argument("--seconds", type=float, help="length, up to 3600 (default: 8, or as long as the text takes)")
    parser.add_argument("--seed", type=int, default=0, help="the same seed gives the same motion (default: 0)")
    parser.add_argument("--fps", type=float, help="frame rate to save at (default: 20 for .npz, 30 for .csv)")
    parser.add_argument("--model", type=Path, help="a generator model from `pamor teach` or `pamor train`")
    parser.add_argument("-o", "--output", type=output_file(*MOTION_SUFFIXES), required=True, help="a .npz or .csv file")


def run(args: argparse.Namespace) -> None:
    from pamor_core.motion.motion import checked_fps
    from pamor_offline.formats.load import load
    from pamor_offline.simulation.generate import generate

    if args.fps is not None:
        checked_fps(args.fps)
    if args.text is None and args.recipe is None:
        raise PamorError("Give a text or a --recipe: pamor generate wave -o wave.npz")
    mood, style = read_mood(args), load(args.style) if args.style else None
    valence, arousal, dominance = mood or (0.0, 0.0, None)
    options = {"recipe": args.recipe, "gestures": args.gestures, "dominance": dominance, "style": style}
    with warnings.catch_warnings(record=True) as notes:
        motion = generate(args.text, valence, arousal, args.seconds, args.seed, args.model, scale=args.scale, **options)
    for note in notes:
        print(note.message, file=sys.stderr)
    if args.fps is None:
        motion.save(args.output)
    else:
        motion.resampled(args.fps).save(args.output, csv_fps=args.fps)
    print(f"Wrote {motion.seconds:g} s to {args.output}")
