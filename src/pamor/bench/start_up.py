"""Launch to tracking, with `pamor launch` as its own process. Importing this needs ROS."""

import re
import subprocess
import sys
import threading
import time

from pamor.bench.figures import Figure, spread
from pamor.bench.stack import NAMESPACE
from pamor.client.simulation import START_SECONDS
from pamor_core.errors import PamorError


def _seconds_to_tracking() -> float:
    """The log is read, and no topic, as a ROS node that waited here would make the launcher look for a tracker."""
    command = [sys.executable, "-m", "pamor", "launch", "sim", f"namespace:={NAMESPACE}", "console_port:=0"]
    began, lines = time.perf_counter(), []
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as launcher:
        deadline = threading.Timer(START_SECONDS, launcher.terminate)
        deadline.start()
        try:
            for line in launcher.stdout or ():
                if re.search(r"tracker\]: tracking", line):
                    return time.perf_counter() - began
                lines.append(line)
        finally:
            deadline.cancel()
            launcher.terminate()
            launcher.communicate()
    raise PamorError(f"The stack did not come to tracking:\n{''.join(lines[-10:])}")


def start_up(launches: int) -> Figure:
    return spread("launch_to_tracking", [_seconds_to_tracking() for _ in range(launches)], "s", at_most=3)
