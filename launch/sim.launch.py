"""The simulated G1, on loopback."""

from pamor.launcher.description import launch_description


def generate_launch_description():
    return launch_description("sim")
