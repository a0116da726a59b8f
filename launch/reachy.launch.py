"""A Reachy Mini. It takes host:=, port:=, and mux:=false to join a running stack."""

from pamor.launcher.description import launch_description


def generate_launch_description():
    return launch_description("reachy")
