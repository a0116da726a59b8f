"""Run the whole stack on the simulated G1, with a tour of actions and moods."""

import argparse
import math
import sys
from contextlib import suppress

from pamor.launcher.plan import split_arguments
from pamor_core.errors import PamorError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--seconds",
        type=float,
        metavar="N",
        help="end N seconds after the robot engages, and print commanded against executed affect",
    )
    parser.add_argument("arguments", nargs="*", metavar="name:=value", help="as for `pamor launch sim`")


def run(args: argparse.Namespace) -> int:
    if args.seconds is not None and not 0 < args.seconds < math.inf:
        raise PamorError(f"--seconds must be a number above 0, not {args.seconds:g}")
    from pamor.client.simulation import Simulation
    from pamor.client.tour import AffectLog, Tour
    from pamor_teleop.script import TOUR, load_script

    failure, arguments = "", {"expressive_idle": "true", **split_arguments(args.arguments)}
    with suppress(KeyboardInterrupt), Simulation(arguments) as simulation:
        client, script = simulation.client, load_script(TOUR)
        simulation.wait_until_ready()
        print("The robot is tracking. Try `pamor send wave --emotion sad`; Ctrl-C ends the demo", flush=True)
        account = AffectLog(client) if args.seconds else None
        client.every(0.1, Tour(client, script).tick)
        client.wait(lambda: simulation.failure, args.seconds or math.inf)
        if account:
            print(account.table(), flush=True)
        if failure := simulation.failure:
            print(f"The demo failed: {failure}", file=sys.stderr, flush=True)
            if not args.seconds:
                client.spin(math.inf)  # the console can still reset the robot
    return 1 if failure else 0
