"""Speak with gestures on a running stack, or write the motion or a video with its sound."""

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from pamor.commands.options import add_affect, read_mood
from pamor.launcher.plan import DEFAULT_NAMESPACE
from pamor_core.affect.point import Mood
from pamor_core.errors import PamorError

if TYPE_CHECKING:
    from pamor_core.arrays import Array


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("text", nargs="*", metavar="TEXT", help='such as "*waves* Hello!"; with --audio, what it says')
    parser.add_argument(
        "--audio", type=Path, metavar="FILE", help="a recording in place of the voice, up to 10 minutes"
    )
    add_affect(parser)
    live = parser.add_argument_group("on a running stack")
    live.add_argument("--queue", action="store_true", help="wait for what is being said, and do not interrupt it")
    live.add_argument("--namespace", default=DEFAULT_NAMESPACE, help="the stack's (default: %(default)s)")
    file = parser.add_argument_group("into a file")
    formats = "the motion (.npz, .csv), a video with sound (.mp4, .mov, .mkv, .webm), or the sound (.wav, .flac)"
    file.add_argument("-o", "--output", type=Path, metavar="FILE", help=formats)
    file.add_argument("--action", help='what the legs do meanwhile, such as "walk" (default: stand)')
    file.add_argument("--gestures", type=Path, action="append", default=[], metavar="FILE", help="your own, as YAML")
    file.add_argument("--seed", type=int, default=0, help="with --audio, a seed repeats the motion (default: 0)")
    file.add_argument("--model", type=Path, help="a generator model from `pamor teach` or `pamor train`")


def run(args: argparse.Namespace) -> int:
    from pamor_core.speech.audio import read_audio

    text = " ".join(args.text)
    if not text.strip() and args.audio is None:
        raise PamorError('There is nothing to say. Give a text or --audio FILE: pamor say "Hello!"')
    mood, audio = read_mood(args), read_audio(args.audio) if args.audio else None
    return _write(args, text, audio, mood) if args.output else _speak(args, text, audio, mood)


def _write(args: argparse.Namespace, text: str, audio: "Array | None", mood: Mood | None) -> int:
    from pamor.outputs import output_file
    from pamor_offline.speech.files import FORMATS, write_speech
    from pamor_offline.speech.speak import speak

    output_file(*FORMATS)(args.output)
    speech = speak(text, audio, mood, args.action, args.seed, args.model, args.gestures)
    if speech.ignored:
        print(f"ignored: {' '.join(speech.ignored)}", file=sys.stderr)
    write_speech(speech, args.output)
    print(f"Wrote {speech.motion.seconds:g} s to {args.output}")
    return 0


def _speak(args: argparse.Namespace, text: str, audio: "Array | None", mood: Mood | None) -> int:
    if args.action or args.gestures or args.model:
        raise PamorError("--action, --gestures and --model need -o FILE; a running stack has its own")
    from pamor.client.connection import connect
    from pamor_core.commands.commands import Say
    from pamor_core.commands.request import Request
    from pamor_core.commands.result import Status
    from pamor_core.speech.audio import packed

    request = Request(Say(text, None if audio is None else packed(audio), mood), queue=args.queue)
    with connect(args.namespace) as robot:
        result = robot.send(request)
    if result.status is Status.REFUSED:
        raise PamorError(result.reason)
    print(result)
    return int(result.status is not Status.DONE)
