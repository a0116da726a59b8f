"""Have the running robot's arms and trunk follow a person, while the space bar or the pad's deadman is held."""

import argparse
from contextlib import suppress
from functools import partial
from pathlib import Path

from pamor.launcher.plan import DEFAULT_NAMESPACE, checked_namespace
from pamor.outputs import MOTION_SUFFIXES, output_file
from pamor_core.errors import PamorError
from pamor_teleop.joystick.pad_profile import DEFAULT_PROFILE

PATIENCE = 10.0  # s for the stack to be found


def add_arguments(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group()
    source.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a video, which plays in real time")
    source.add_argument("--camera", type=int, metavar="N", help="the camera's number (default: 0)")
    parser.add_argument("--reflect", action="store_true", help="swap left and right, as a looking glass does")
    parser.add_argument("--affect", action="store_true", help="also send the person's measured affect to both robots")
    parser.add_argument("--pad", default=DEFAULT_PROFILE, help="the pad's profile, as launched (default: %(default)s)")
    parser.add_argument(
        "-o", "--output", type=output_file(*MOTION_SUFFIXES), metavar="FILE", help="record what the robot does"
    )
    parser.add_argument("--namespace", default=DEFAULT_NAMESPACE, help="the robot's (default: %(default)s)")


def run(args: argparse.Namespace) -> None:
    from pamor.client.deadman import Deadman
    from pamor.client.mirror import Mirror, Recording
    from pamor.client.node import Client
    from pamor_core.ros import topics
    from pamor_offline.video.live import LiveFootage

    footage = LiveFootage(args.file.expanduser() if args.file else args.camera or 0)
    with Client(checked_namespace(args.namespace)) as client, Deadman(client.node, args.pad) as deadman:
        mirror = Mirror(client, partial(print, flush=True), args.reflect, args.affect)
        listener = client.publisher(topics.AFFECT if args.affect else topics.MIRROR)
        if not client.wait(listener.get_subscription_count, PATIENCE):
            raise PamorError(f"No robot is running in {args.namespace}. Start one, as with `pamor demo`")
        recording = Recording(client) if args.output else None
        try:
            with suppress(KeyboardInterrupt), footage:
                mirror.run(footage, deadman.is_held)
        finally:
            if recording:
                (motion := recording.motion()).save(args.output)
                print(f"Wrote {motion.seconds:g} s to {args.output}")
