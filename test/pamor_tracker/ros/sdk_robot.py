"""Unitree's Python SDK in the robot's role, with the SDK's own DDS settings for loopback."""

import json
import sys
import time
from pathlib import Path

from unitree_sdk2py.core.channel import ChannelFactoryInitialize, ChannelPublisher, ChannelSubscriber
from unitree_sdk2py.g1.loco import g1_loco_api as loco
from unitree_sdk2py.g1.loco.g1_loco_client import LocoClient
from unitree_sdk2py.go2.robot_state import robot_state_api
from unitree_sdk2py.idl.default import unitree_hg_msg_dds__LowState_
from unitree_sdk2py.idl.unitree_hg.msg.dds_ import LowCmd_, LowState_
from unitree_sdk2py.rpc.server import Server

from pamor_core.io.files import atomic_path


def serve_loco(answers):
    """Tell the FSM id and mode that are in a JSON file, and keep the last velocity in a file beside it."""
    import pamor_tracker.unitree.dds  # noqa: F401 (it describes the types as the robot does)

    server = Server(loco.LOCO_SERVICE_NAME)
    for index, api_id in enumerate((loco.ROBOT_API_ID_LOCO_GET_FSM_ID, loco.ROBOT_API_ID_LOCO_GET_FSM_MODE)):
        server._RegistHandler(
            api_id, lambda _, index=index: (0, json.dumps({"data": json.loads(answers.read_text())[index]})), False
        )

    def walk(parameter):
        """Beside what came, what the SDK's own client sends for the same walk."""
        ours, client = json.loads(parameter), LocoClient.__new__(LocoClient)
        client._Call = lambda api_id, parameter: (json.loads(parameter), None)
        with atomic_path(answers.with_suffix(".walks")) as scratch:
            scratch.write_text(json.dumps({"ours": ours, "sdk": client.SetVelocity(*ours["velocity"], 0.5)}))
        return 0, ""

    server._RegistHandler(loco.ROBOT_API_ID_LOCO_SET_VELOCITY, walk, False)
    server.Start()
    services = Server(robot_state_api.ROBOT_STATE_SERVICE_NAME)
    listed = [
        {"name": "g1_arm_example", "status": 0, "protect": 0},
        {"name": "unitree_slam", "status": 1, "protect": 0},
    ]
    services._RegistHandler(robot_state_api.ROBOT_STATE_API_ID_SERVICE_LIST, lambda _: (0, json.dumps(listed)), False)
    services.Start()
    time.sleep(600)


def simulate(report):
    """Publish as unitree_mujoco does, and keep the last command's first kd in a JSON file."""
    state, states, gains = unitree_hg_msg_dds__LowState_(), ChannelPublisher("rt/lowstate", LowState_), []
    state.imu_state.quaternion[0] = 1.0
    commands = ChannelSubscriber("rt/lowcmd", LowCmd_)
    states.Init()
    commands.Init(lambda command: gains.append(command.motor_cmd[0].kd), 10)
    while True:
        state.imu_state.gyroscope[0] = time.monotonic() % 0.01
        states.Write(state)
        if gains:
            with atomic_path(report) as scratch:
                scratch.write_text(json.dumps(gains[-1]))
        time.sleep(0.02)


role, domain, path = sys.argv[1:]
ChannelFactoryInitialize(int(domain), "lo")
{"loco": serve_loco, "simulator": simulate}[role](Path(path))
