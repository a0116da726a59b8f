"""Keeps ROS on 127.0.0.1, so that no other computer can command a robot, and no simulation can find one."""

from pamor_core.io.files import LAUNCH


def loopback_environment() -> dict[str, str]:
    """Variables to lay over a process's environment before it starts ROS. `ROS_DOMAIN_ID` is left alone."""
    profile = str(LAUNCH / "loopback.xml")
    return {
        "RMW_IMPLEMENTATION": "rmw_fastrtps_cpp",
        "FASTRTPS_DEFAULT_PROFILES_FILE": profile,
        "FASTDDS_DEFAULT_PROFILES_FILE": profile,  # its name from Fast DDS 3 on
        "ROS_AUTOMATIC_DISCOVERY_RANGE": "SYSTEM_DEFAULT",  # any other value overrides the profile
        "ROS_STATIC_PEERS": "",
        "ROS_DISCOVERY_SERVER": "",
        "ROS_LOCALHOST_ONLY": "",
    }
