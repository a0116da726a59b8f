"""Save any motion file, or a video of one person, as .npz or as G1 .csv."""

import argparse

from pamor.motion_options import add_motion_file, read_motion
from pamor.outputs import MOTION_SUFFIXES, output_file


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_motion_file(parser, ".npz, G1 .csv, a SONIC folder, human .bvh, or a video (.mp4, .mov, .webm)")
    parser.add_argument(
        "-o",
        "--output",
        type=output_file(*MOTION_SUFFIXES),
        required=True,
        metavar="FILE",
        help="a .npz, or a .csv, which is written at 30 Hz",
    )


def run(args: argparse.Namespace) -> None:
    motion = read_motion(args)
    motion.save(args.output)
    print(f"Wrote {motion.seconds:g} s to {args.output}")
