"""Steer a running stack from this terminal's keys."""

import argparse
import math
import signal

from pamor.launcher.plan import DEFAULT_NAMESPACE, checked_namespace


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--namespace", default=DEFAULT_NAMESPACE, help="the robot's (default: %(default)s)")


def run(args: argparse.Namespace) -> None:
    from pamor.client.node import Client
    from pamor_teleop.keyboard.terminal import Terminal

    with Client(checked_namespace(args.namespace)) as client, Terminal(client.node) as terminal:
        for ending in (signal.SIGTERM, signal.SIGHUP):
            signal.signal(ending, signal.default_int_handler)
        try:
            client.wait(lambda: terminal.keyboard.quit, math.inf)
        finally:
            terminal.lease.end()
            client.linger()
