"""Measure the valence, arousal and dominance of a motion file."""

import argparse
import json

from pamor.motion_options import add_motion_file, is_reachy_move, read_motion
from pamor.outputs import PLOT_SUFFIXES, output_file

_Named = dict[str, float]
_G1_UNITS = {
    "span": "m",
    "height": "m",
    "upright": "rad",
    "speed": "m/s",
    "acceleration": "m/s^2",
    "forward": "m",
    "breadth": "m",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_motion_file(parser, ".npz, G1 .csv, a SONIC folder, human .bvh, a video, or a Reachy Mini .json move")
    parser.add_argument("--action", help="measure relative to this action, as commands do; by default, absolute")
    parser.add_argument("--model", metavar="FILE", help="a generator model with taught actions, for --action")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument(
        "--plot",
        type=output_file(*PLOT_SUFFIXES),
        metavar="FILE",
        help="also draw it over time: .png, .svg, .pdf or .jpg",
    )


def run(args: argparse.Namespace) -> None:
    reachy = is_reachy_move(args)
    action = _action_name(args.action, args.model)
    scale = "absolute" if action is None else f"relative to {action}"
    axes, cues = _measure_move(args) if reachy else _measure_motion(args, action, scale)
    if args.json:
        print(json.dumps({**axes, "action": action, "cues": cues}))
        return
    print(*(f"{axis} {value:+.2f}" for axis, value in axes.items()), f"({scale})", sep="   ")
    for name, value in cues.items():
        print(f"  {name:<14}{value:7.3f} {'' if reachy else _G1_UNITS[name]}".rstrip())


def _action_name(text: str | None, model: str | None) -> str | None:
    if text is None:
        return None
    from pamor_core.language.intent import Interpreter
    from pamor_core.motion.repertoire import load_repertoire

    return Interpreter(load_repertoire(model).actions).interpret(text).name


def _measure_motion(args: argparse.Namespace, action: str | None, scale: str) -> tuple[_Named, _Named]:
    from pamor_core.affect.scales import measure, measure_over_time

    motion = read_motion(args)
    measured = measure(motion, action, args.model)
    if args.plot:
        from pamor_offline.render.plots import plot_affect

        plot_affect(args.plot, *measure_over_time(motion, action, args.model), title=f"{args.file.name} ({scale})")
    return {"valence": measured.valence, "arousal": measured.arousal, "dominance": measured.dominance}, measured.cues


def _measure_move(args: argparse.Namespace) -> tuple[_Named, _Named]:
    from pamor_offline.reachy import measure_file, plot_file

    measured = measure_file(args.file)
    if args.plot:
        plot_file(args.file, args.plot)
    return {"valence": measured.valence, "arousal": measured.arousal}, measured.cues
