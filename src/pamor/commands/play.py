"""Play a motion file, or a YAML script of text and affect, on a running stack or into a file."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from pamor.launcher.plan import DEFAULT_NAMESPACE, checked_namespace
from pamor.motion_options import add_motion_file, read_motion
from pamor.outputs import MOTION_SUFFIXES, output_file
from pamor_core.errors import PamorError
from pamor_offline import video

if TYPE_CHECKING:
    from pamor_core.motion.motion import Motion

_MOTION_ENDINGS = (".npz", ".csv", ".tsv", ".bvh", ".xz", *video.SUFFIXES)
_FOR_MOTION = ("fps", "mapping", "quaternion_order", "joint_order", "speed", "emotion", "no_check", "queue")
_FOR_SCRIPTS = ("seed", "model", "gestures", "emotions_file")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_motion_file(parser, "a motion (.npz, .csv, .bvh, a video or a SONIC folder), a YAML list of steps, or `tour`")
    parser.add_argument("-o", "--output", type=Path, metavar="OUT", help="a motion, video or picture, by extension")
    parser.add_argument("--namespace", default=DEFAULT_NAMESPACE, help="the robot's (default: %(default)s)")
    motion, script = parser.add_argument_group("for a motion"), parser.add_argument_group("for a script")
    motion.add_argument("--speed", type=float, help="times its own tempo, from 0.1 to 2")
    motion.add_argument("--emotion", metavar="WORD", help="the mood to play it in, such as sad")
    motion.add_argument("--no-check", action="store_const", const=True, help="skip the rehearsal in MuJoCo")
    motion.add_argument("--queue", action="store_const", const=True, help="wait for earlier requests")
    script.add_argument("--seed", type=int, default=0, help="for --output; a seed repeats")
    script.add_argument("--model", metavar="FILE", help="a generator model with taught actions")
    script.add_argument("--gestures", type=Path, action="append", default=[], metavar="FILE", help="your own, as YAML")
    script.add_argument("--emotions-file", metavar="FILE", help="YAML file of further emotion words")


def run(args: argparse.Namespace) -> None:
    if args.output is not None:
        from pamor_offline.render.film import FORMATS

        args.output = output_file(*MOTION_SUFFIXES, *FORMATS)(args.output)
    is_tour = str(args.file) == "tour" and not args.file.is_file()
    is_named_so = args.file.name.lower().endswith(_MOTION_ENDINGS) or (args.file.expanduser().is_dir() and not is_tour)
    if is_named_so or any(getattr(args, name) is not None for name in _FOR_MOTION):
        _play_motion(args)
    else:
        _play_script(args, is_tour)


def _play_motion(args: argparse.Namespace) -> None:
    if given := [name for name in _FOR_SCRIPTS if getattr(args, name)]:
        raise PamorError(f"--{given[0].replace('_', '-')} is for a script, and {args.file} is read as a motion")
    motion, speed = read_motion(args), 1.0 if args.speed is None else args.speed
    if args.emotion is not None:
        from pamor_generator.plan.clip_mood import restyle

        motion = restyle(motion, emotion=args.emotion)
    if args.output is not None:
        from pamor_core.motion.clip import PlayableClip
        from pamor_offline.simulation.rehearse import rehearse

        rehearsal = rehearse(PlayableClip.of(motion, speed))
        _write(rehearsal.motion, args.output)
        if rehearsal.alarm:
            raise PamorError(f"The rehearsal ended early. {rehearsal.alarm}")
        return

    from pamor.client.clips import checked_clip
    from pamor.client.connection import connect
    from pamor_core.commands.request import G1, Request

    namespace, name = checked_namespace(args.namespace), args.file.name.encode(errors="replace").decode()
    print(f"Checking {name}", flush=True)
    clip = checked_clip(motion, speed, check=not args.no_check, name=name)
    with connect(namespace, robot=G1, strict=True) as robot:
        print("Playing it; Ctrl-C stops the robot", flush=True)
        print(robot.send(Request(clip, queue=bool(args.queue), robot=G1)))


def _play_script(args: argparse.Namespace, is_tour: bool) -> None:
    from pamor_core.affect.emotions import Emotions
    from pamor_core.gestures.library import load_gestures
    from pamor_core.motion.actions import ACTIONS
    from pamor_core.motion.repertoire import load_repertoire
    from pamor_teleop.script import TOUR, load_script

    actions = load_repertoire(args.model).actions if args.model else ACTIONS
    path = TOUR if is_tour else args.file
    script = load_script(path, Emotions(args.emotions_file), actions, load_gestures(args.gestures))
    if args.output is not None:
        from pamor_offline.simulation.generate import generate_timeline

        _write(generate_timeline(script.steps, script.seconds, args.seed, args.model, args.gestures), args.output)
        return

    from pamor.client.connection import connect
    from pamor.client.player import play

    with connect(args.namespace) as robot:
        play(robot, script)


def _write(motion: "Motion", output: Path) -> None:
    if output.suffix.lower() in MOTION_SUFFIXES:
        motion.save(output)
    else:
        from pamor_offline.render.g1 import render

        render(motion, output)
    print(f"Wrote {motion.seconds:g} s to {output}")
