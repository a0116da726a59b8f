"""Draw a motion file as a video, a GIF or a contact sheet."""

import argparse
import re
from pathlib import Path

from pamor.motion_options import add_motion_file, is_reachy_move, read_motion
from pamor.outputs import output_file
from pamor_core.errors import PamorError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_motion_file(parser, ".npz, G1 .csv, a SONIC folder, human .bvh, a video, or a Reachy Mini .json move")
    formats = (
        "a video (.mp4, .mov, .mkv, .webm), a .gif, or a contact sheet (.png, .jpg); .svg and .pdf plot a Reachy move"
    )
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="FILE", help=formats)
    parser.add_argument("--size", type=_size, metavar="WxH", help="of one frame in pixels, such as 640x480")
    parser.add_argument("--azimuth", type=float, metavar="DEGREES", help="0 is in front and 90 to the robot's left")
    parser.add_argument(
        "--beside", type=Path, metavar="VIDEO", help="show this video at the left, such as the one the motion came from"
    )


def run(args: argparse.Namespace) -> None:
    if is_reachy_move(args) and args.beside:
        raise PamorError(f"--beside is for G1 motion, and {args.file} is a Reachy Mini move")
    if is_reachy_move(args) and args.output.suffix.lower() in (".svg", ".pdf"):
        from pamor_offline.reachy import plot_file

        plot_file(args.file, args.output)
    elif is_reachy_move(args):
        from pamor_offline.render.reachy import AZIMUTH, render_move
        from reachy_bridge.motion.move_file import load_move

        render_move(load_move(args.file), args.output, args.size, AZIMUTH if args.azimuth is None else args.azimuth)
    else:
        from pamor_offline.render.film import FORMATS
        from pamor_offline.render.g1 import AZIMUTH, render

        output_file(*FORMATS)(args.output)
        usual = 0.0 if args.beside else AZIMUTH  # a person who is filmed faces the camera
        render(read_motion(args), args.output, args.size, usual if args.azimuth is None else args.azimuth, args.beside)
    print(f"Wrote {args.output}")


def _size(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"(\d+)(?:[x,](\d+))?", text.lower().replace(" ", ""))):
        raise argparse.ArgumentTypeError(f"give a width and a height such as 640x480, not {text!r}")
    return int(match[1]), int(match[2] or match[1])
