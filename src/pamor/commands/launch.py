"""Start the nodes for the simulated G1, a physical G1 or a Reachy Mini."""

import argparse
import time
from contextlib import suppress

from pamor.launcher.plan import describe_arguments, make_plan, split_arguments
from pamor.launcher.supervisor import Supervisor
from pamor.launcher.table import STACKS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("stack", choices=STACKS)
    parser.add_argument("arguments", nargs="*", metavar="name:=value", help="as for `ros2 launch`")
    parser.add_argument("-s", "--show-args", action="store_true", help="list the stack's arguments, and start nothing")


def run(args: argparse.Namespace) -> None:
    stack = STACKS[args.stack]
    if args.show_args:
        for name, meaning in describe_arguments(stack).items():
            print(f"{name:24} {meaning}")
        return
    with suppress(KeyboardInterrupt), Supervisor(make_plan(stack, split_arguments(args.arguments))) as supervisor:
        while True:
            supervisor.poll()
            time.sleep(0.1)
