"""A physical G1. It needs interface:=NAME and a ROS_DOMAIN_ID other than 0, and never engages itself."""

from pamor.launcher.description import launch_description


def generate_launch_description():
    return launch_description("g1")
