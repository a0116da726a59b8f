"""Tell a running stack what to do, how to do it, or both."""

import argparse
from typing import TYPE_CHECKING

from pamor.commands.options import add_affect, read_mood
from pamor.launcher.plan import DEFAULT_NAMESPACE
from pamor_core.affect.point import Mood
from pamor_core.errors import PamorError

if TYPE_CHECKING:
    from pamor.client.connection import ConnectedRobot
    from pamor.client.goal import Goal

PATIENCE = 10.0


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("text", nargs="*", metavar="TEXT", help="such as wave, or stop; see `pamor actions`")
    add_affect(parser)
    parser.add_argument("--style", metavar="FILE", help="a clip whose mood and carriage the G1 takes; `none` ends it")
    parser.add_argument("--reachy", action="store_true", help="send the text to Reachy Mini alone")
    parser.add_argument("--resume", action="store_true", help="first lift the lock that a stop has put on cmd_vel")
    parser.add_argument("--namespace", default=DEFAULT_NAMESPACE, help="the stack's (default: %(default)s)")
    parser.add_argument(
        "--wait",
        nargs="?",
        const="",
        action="append",
        default=[],
        metavar="S",
        help=f"return when the robot is done; with a number, how long to look for the stack (default: {PATIENCE:g} s)",
    )


def run(args: argparse.Namespace) -> None:
    mood, words, patience, wait = read_mood(args), args.text, PATIENCE, False
    for value in args.wait:
        try:
            patience = float(value)
        except ValueError:  # in `--wait wave twice`, it has taken the text's first word
            words, wait = [value, *words] if value else words, True
    text = " ".join(words)
    if not words and mood is None and not args.resume and args.style is None:
        raise PamorError("There is nothing to send. Give a text, an affect or both: pamor send wave --emotion happy")
    if words and not text.strip():
        raise PamorError("The text is empty. `pamor actions` lists what the robot can do")
    if not 0 < patience <= 3600:
        raise PamorError(f"--wait must be above 0 and at most 3600 s, not {patience:g}")
    from pamor.client.connection import ConnectedRobot
    from pamor_core.commands.commands import Do, Stop
    from pamor_core.commands.request import REACHY, Request
    from pamor_core.language.controls import control_in

    style = None
    if args.style not in (None, "none"):
        from pamor_offline.formats.load import load

        style = load(args.style)
    only = REACHY if args.reachy else None
    # Without a wait this process ends at once, so it holds no lease.
    with ConnectedRobot(args.namespace, only, patience, leased=wait) as robot:
        if args.resume:
            print(_told(robot.resume(), has_waited=True), flush=True)
        if args.style is not None:
            print(_told(robot.style(style), has_waited=True), flush=True)
        # The text goes first, since "stop" must not wait for a mux; but a wait must not hold up the mood.
        if mood is not None and wait and control_in(text, args.reachy) != Stop():
            print(_felt(robot, mood), flush=True)
            mood = None
        if text:
            print(_told(robot.send(Request(Do(text), finite=wait, robot=only), wait), wait), flush=True)
        if mood is not None:
            print(_felt(robot, mood))


def _told(goal: "Goal", has_waited: bool) -> str:
    """A line for the user. A refusal or an interruption raises PamorError."""
    if goal.status in ("refused", "interrupted"):
        others = [each for each in list(goal.ticket.answers.values()) if each.status == "accepted"]
        note = "".join(f" (Reachy does {each.understood!r})" for each in others)
        raise PamorError(f"{goal.reason if goal.status == 'refused' else goal}{note}")
    if has_waited:
        return str(goal)
    line = f"{'sent to Reachy' if goal.robot == 'reachy' else 'action'}: {goal.understood}"
    line += f" (ignored: {' '.join(goal.ignored)})" if goal.ignored else ""
    return f"{line}. {goal.reason}" if goal.reason else line


def _felt(robot: "ConnectedRobot", mood: Mood) -> str:
    robot.link.feel(mood)
    line = f"affect: valence {mood.valence:+.2f}, arousal {mood.arousal:+.2f}"
    line += f", dominance {mood.dominance:+.2f}" if mood.dominance else ""
    holder = robot.link.mood_holder
    return f"{line} (the {holder} overrides it while its deadman is held)" if holder else line
