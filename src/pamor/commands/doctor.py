"""Check a G1, its network and this computer, without commanding anything."""

import argparse
import os
import time

from pamor_core.errors import PamorError
from pamor_tracker.settings import MODES, WHOLE_BODY, TrackerSettings

_TIMED_WINDOWS = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--interface", default="", metavar="NAME", help="the one that is wired to the robot")
    parser.add_argument("--dds-domain", type=int, default=0, metavar="N", help="the robot's (default: 0)")
    parser.add_argument("--mode", choices=MODES, default=WHOLE_BODY, help="the mode that you mean to launch")
    parser.add_argument("--policy", default="", metavar="FILE", help="a tracker model in place of the one that ships")
    parser.add_argument("--twist2", default="", metavar="FILE", help="TWIST2's ONNX file, in place of our policy")
    parser.add_argument("--model", metavar="FILE", help="a generator model in place of the one that ships")
    parser.add_argument("--provider", default="cpu", help="where the models run: cpu, cuda or tensorrt")
    parser.add_argument("--seconds", type=float, default=4.0, help="how long to wait for the robot (default: 4)")


def run(args: argparse.Namespace) -> int:
    from pamor_tracker.runtime.doctor import attempt, examine

    if not 1 <= args.seconds <= 600:
        raise PamorError(f"--seconds must be from 1 to 600, not {args.seconds:g}")
    settings = TrackerSettings(
        **{name: getattr(args, name) for name in ("interface", "dds_domain", "mode", "policy", "twist2", "provider")}
    )
    generator = attempt("generator", lambda: _time_generator(args.model, args.provider))
    checks = [generator, *examine(settings, os.environ, args.seconds)]
    for check in checks:
        print(f"{'ok' if check.passed else 'FAIL':5} {check.name:20} {check.message}")
    failures = sum(not check.passed for check in checks)
    print(f"{failures} of {len(checks)} checks failed." if failures else "Every check passed.")
    return int(failures > 0)


def _time_generator(model: str | None, provider: str) -> str:
    from pamor_core.motion.window import FPS, WINDOW_FRAMES
    from pamor_generator.model.priors import Priors
    from pamor_generator.model.stream import Stream
    from pamor_generator.requests.director import WINDOW_PERIOD

    stream, start = Stream(Priors(model, provider)), time.thread_time()
    for index in range(_TIMED_WINDOWS):
        stream.window(index * WINDOW_FRAMES / FPS)
    seconds = (time.thread_time() - start) / _TIMED_WINDOWS
    if seconds > WINDOW_PERIOD / 2:
        raise PamorError(
            f"A window takes {1000 * seconds:.0f} ms, and must take under {500 * WINDOW_PERIOD:.0f}. "
            "Run the generator on a faster computer"
        )
    return f"{1000 * seconds:.1f} ms a window"
