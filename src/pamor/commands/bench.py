"""Measure speed, latency and memory on this machine, against the project's targets."""

import argparse
import os
import sys

from pamor.commands.options import add_report
from pamor_core.ros.loopback import loopback_environment

# In this order, torch is imported last.
PARTS = ("launch", "live", "interfaces", "burst", "tracker", "reachy", "video", "offline", "window")
LONG_PARTS = ("teach", "study")  # which take minutes, and run only when they are named


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parts = f"{', '.join(PARTS)}; and only if named, {' and '.join(LONG_PARTS)}"
    parser.add_argument("--only", nargs="+", choices=PARTS + LONG_PARTS, default=PARTS, metavar="PART", help=parts)
    parser.add_argument("--quick", action="store_true", help="few samples: a check that it runs, not a measurement")
    parser.add_argument("--provider", default="cpu", help="for the window figure: cpu, cuda or tensorrt")
    add_report(parser)


def run(args: argparse.Namespace) -> None:
    os.environ.update(loopback_environment(), OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    from pamor.bench import measure
    from pamor.bench.figures import machine, report

    host, figures = machine(), []
    for part in PARTS + LONG_PARTS:
        if part in args.only:
            print(f"Measuring: {part}", file=sys.stderr, flush=True)
            figures += measure(part, args.quick, args.provider)
    report(figures, host, args.json, args.output)
