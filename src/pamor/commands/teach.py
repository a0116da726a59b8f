"""Teach the generator a new action from a folder of clips."""

import argparse
from functools import partial
from pathlib import Path

from pamor_core.errors import PamorError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", help='the action\'s name, such as "sweep"')
    parser.add_argument("clips", type=Path, help="a folder of .bvh, .csv or .npz clips that show it")
    parser.add_argument("-o", "--output", type=Path, required=True, help="the new model, a .onnx file")
    parser.add_argument("--phrase", action="append", default=[], help="another way to ask for it; repeat for more")
    parser.add_argument("--model", type=Path, help="the model to add to (default: the one that ships)")
    parser.add_argument("--steps", type=int, default=800, help="training steps (default: %(default)s)")
    parser.add_argument("--fps", type=float, help="frame rate of CSV clips (default: 30)")
    parser.add_argument("--quaternion-order", type=str.lower, choices=("xyzw", "wxyz"), help="of CSV clips' root")
    parser.add_argument("--joint-order", type=str.lower, choices=("sdk", "isaac"), help="of CSV clips (default: sdk)")
    parser.add_argument("--mapping", type=Path, help="joint names, for a BVH rig that is not recognised")
    parser.set_defaults(updated_in_place="model")  # the output keeps all that the model knew, and is written atomically


def run(args: argparse.Namespace) -> None:
    if args.output.suffix.lower() != ".onnx" or args.steps < 1:
        raise PamorError("The output's name must end in .onnx, and --steps must be at least 1")
    from pamor_core.motion.repertoire import GENERATOR_MODEL
    from pamor_offline.formats.load import load
    from pamor_training.generator.teaching import teach

    read = partial(
        load, fps=args.fps, mapping=args.mapping, quaternion_order=args.quaternion_order, joint_order=args.joint_order
    )
    teach(args.name, args.clips, args.output, args.phrase, args.model or GENERATOR_MODEL, args.steps, read)
    print(f"Wrote {args.output}. Try it with: pamor launch sim model:={args.output}")
