"""Play a YAML script of text and affect on a running stack, or render it to a file"""

import argparse
from pathlib import Path

from pamor_core.errors import PamorError

MOTION_SUFFIXES = (".npz", ".csv")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("script", metavar="FILE", help="a YAML list of steps, or `tour` for the demo's")
    parser.add_argument("-o", "--output", type=Path, metavar="OUT", help="a motion, video or picture, by extension")
    parser.add_argument("--seed", type=int, default=0, help="for --output; a seed repeats")
    parser.add_argument("--emotions-file", metavar="FILE", help="YAML file of further emotion words")
    parser.add_argument("--namespace", default="/pamor", help="the robot's (default: %(default)s)")


def run(args: argparse.Namespace) -> None:
    from pamor_core.emotions import Emotions
    from pamor_teleop.script import TOUR, load_script

    script = load_script(TOUR if args.script == "tour" else args.script, Emotions(args.emotions_file))
    if args.output is None:
        from pamor.client import Client
        from pamor.player import play

        with Client(args.namespace) as client:
            play(client, script)
        return

    from pamor_offline.generate import generate_timeline

    from pamor_offline.render import SUFFIXES, render

    suffix = args.output.suffix.lower()
    if suffix not in (known := (*MOTION_SUFFIXES, *SUFFIXES)):
        raise PamorError(f"Cannot write {args.output}: the name must end in {', '.join(known)}")
    motion = generate_timeline(script.steps, script.seconds, args.seed)
    if suffix in MOTION_SUFFIXES:
        motion.save(args.output)
    else:
        render(motion, args.output)
    print(f"Wrote {motion.seconds:g} s to {args.output}")
