"""Run a Reachy Mini without ROS, and generate, play and list its moves."""

import argparse
import sys
from collections.abc import Callable
from pathlib import Path

from pamor.commands.options import add_affect, read_mood
from pamor.outputs import output_file
from pamor_core.affect.point import Mood
from pamor_core.errors import PamorError
from reachy_bridge.settings import BridgeSettings

MAX_SECONDS, MAX_VARIANTS = 600, 100
DEFAULTS = BridgeSettings()


def add_arguments(parser: argparse.ArgumentParser) -> None:
    tasks = parser.add_subparsers(required=True, metavar="TASK")

    def task(function: Callable[[argparse.Namespace], None]) -> argparse.ArgumentParser:
        added = tasks.add_parser(function.__name__.lstrip("_"), help=function.__doc__, description=function.__doc__)
        added.set_defaults(task=function)
        return added

    live = task(_run)
    live.add_argument("lines", nargs="*", metavar="LINE", help="what to do first; then lines are read from the input")
    add_affect(live)
    _add_daemon(live)
    live.add_argument("--mute", action="store_true", help="move to speech, but make no sound")
    live.add_argument("--stay", action="store_true", help="when the input ends, stay in the idle until Ctrl-C")
    live.add_argument("--seed", type=int, default=0)

    generate = task(_generate)
    generate.add_argument("text", nargs="?", metavar="TEXT", help="what to do; with no text or recipe, the idle")
    generate.add_argument("--recipe", help='such as "go .5 e=0 p=-8 | osc 2 r 10 1"')
    add_affect(generate)
    generate.add_argument("--seconds", type=float, help="length; by default the move's own, or 10 s of idle")
    generate.add_argument("--seed", type=int, default=0)
    generate.add_argument(
        "--endpoint", default="", metavar="URL", help="an OpenAI-compatible API that writes the recipe"
    )
    generate.add_argument("--endpoint-model", default=DEFAULTS.endpoint_model, metavar="NAME")
    generate.add_argument("--endpoint-timeout", type=float, default=DEFAULTS.endpoint_timeout, metavar="SECONDS")
    generate.add_argument(
        "-o", "--output", type=output_file(".json", ".json.gz"), required=True, metavar="FILE", help="a .json file"
    )

    play = task(_play)
    play.add_argument("file", type=Path, metavar="FILE", help="a .json or .json.gz recorded move")
    _add_daemon(play)

    dataset = task(_dataset)
    dataset.add_argument("-o", "--output", type=Path, required=True, metavar="FOLDER", help="new or empty")
    dataset.add_argument("--variants", type=int, default=4, help="clips a recipe (default: %(default)s)")
    dataset.add_argument("--limit", type=int, metavar="N", help="only the first N recipes")
    dataset.add_argument("--seed", type=int, default=0)

    task(_recipes)


def run(args: argparse.Namespace) -> None:
    if getattr(args, "seed", 0) < 0:
        raise PamorError(f"--seed must be 0 or more, not {args.seed}")
    args.task(args)


def _add_daemon(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--host", default=DEFAULTS.host, help="of the daemon (default: %(default)s)")
    parser.add_argument("--port", type=int, default=DEFAULTS.port, help="(default: %(default)s)")


def _run(args: argparse.Namespace) -> None:
    """Keep the robot in a mood and its idle, and follow typed lines: a prompt, feel WORD, say TEXT, look at X Y Z."""
    from pamor.client.dialogue import converse
    from pamor.client.reachy import Reachy

    mood = read_mood(args)
    with Reachy(args.host, args.port, mute=args.mute, seed=args.seed) as robot:
        if mood:
            robot.feel(valence=mood.valence, arousal=mood.arousal, dominance=mood.dominance)
        converse(robot, args.lines, sys.stdin, args.stay)


def _generate(args: argparse.Namespace) -> None:
    """Write a move as Pollen's recorded-move JSON."""
    from dataclasses import replace

    from pamor_core.commands.commands import Stop
    from pamor_core.language.controls import control_in
    from reachy_bridge.language.choice import Choice
    from reachy_bridge.motion.performer import record
    from reachy_bridge.planning.planner import Planner
    from reachy_bridge.planning.recipe import parse_recipe
    from reachy_bridge.planning.renderer import Renderer

    if args.seconds is not None and not 0.1 <= args.seconds <= MAX_SECONDS:
        raise PamorError(f"--seconds must be from 0.1 to {MAX_SECONDS}, not {args.seconds:g}")
    affect, choice = read_mood(args) or Mood(), None
    settings = BridgeSettings(
        endpoint=args.endpoint, endpoint_model=args.endpoint_model, endpoint_timeout=args.endpoint_timeout
    )
    if args.recipe is not None:
        choice = Choice(args.recipe, parse_recipe(args.recipe), "written")
    elif args.text is not None and control_in(args.text, reachy_alone=True) != Stop():
        choice = Planner.of(settings).choose(args.text)
    if choice and choice.warning:
        print(choice.warning, file=sys.stderr)
    move = record(choice.render(Renderer.load(), args.seed) if choice else None, affect, args.seed, args.seconds)
    replace(move, description=args.text or move.description).save(args.output)
    made = f"{choice.understood} ({choice.source})" if choice else "idle"
    made += f", ignoring: {' '.join(choice.ignored)}" if choice and choice.ignored else ""
    print(f"Wrote {args.output}: {move.times[-1]:.1f} s of {made}")


def _play(args: argparse.Namespace) -> None:
    """Play a recorded move on the robot, projected onto what it can reach."""
    from reachy_bridge.motion.move_file import load_move
    from reachy_bridge.robot.playback import play

    settings, move = BridgeSettings(host=args.host, port=args.port), load_move(args.file)
    play(move, settings.host, settings.port)
    print(f"Played {args.file}: {move.times[-1]:.1f} s")


def _dataset(args: argparse.Namespace) -> None:
    """Write a synthetic set of prompts, recipes, plans and clips."""
    from rich.progress import track

    from pamor_offline.reachy.dataset import write_dataset
    from reachy_bridge.planning.library import shipped_entries

    if not 1 <= args.variants <= MAX_VARIANTS:
        raise PamorError(f"--variants must be from 1 to {MAX_VARIANTS}, not {args.variants}")
    if args.limit is not None and args.limit < 1:
        raise PamorError(f"--limit must be 1 or more, not {args.limit}")
    entries = track(shipped_entries()[: args.limit], "Rendering", transient=True)
    print(f"Wrote {write_dataset(args.output, entries, args.variants, args.seed)} clips to {args.output}")


def _recipes(_args: argparse.Namespace) -> None:
    """List the moves that Reachy knows, with their phrases."""
    from reachy_bridge.planning.library import shipped_entries

    for entry in shipped_entries():
        print(f"{entry.group:<12}{entry.name:<20}{', '.join(entry.phrases[1:])}")
