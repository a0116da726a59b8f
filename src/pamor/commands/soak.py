"""Run the simulated stack under random commands, floods and a killed generator."""

import argparse

from pamor.commands.options import add_report
from pamor_core.errors import PamorError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--minutes", type=float, default=30.0, help="default: %(default)g")
    parser.add_argument("--seed", type=int, default=0, help="of the commands (default: %(default)s)")
    add_report(parser)


def run(args: argparse.Namespace) -> int:
    """The status is 1 if any target is missed."""
    if not 0.1 <= args.minutes <= 1440:
        raise PamorError(f"--minutes must be from 0.1 to 1440, not {args.minutes:g}")
    from rich.console import Console
    from rich.progress import Progress

    from pamor.bench.figures import machine, report
    from pamor.bench.offline import linear_cost
    from pamor.bench.soak import soak

    host = machine()
    with Progress(console=Console(stderr=True), transient=True, refresh_per_second=1) as progress:
        task = progress.add_task("Soak", total=60 * args.minutes)
        figures = [linear_cost()]
        figures += soak(args.minutes, args.seed, lambda seconds: progress.update(task, completed=seconds))
    report(figures, host, args.json, args.output)
    return int(any(figure.met is False for figure in figures))
