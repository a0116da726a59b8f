"""A stack as `ros2 launch` takes it. Importing this needs the `launch` and `launch_ros` packages."""

import os
from contextlib import ExitStack
from typing import Any

from launch import LaunchDescription
from launch.actions import DeclareLaunchArgument, GroupAction, OpaqueFunction, Shutdown
from launch_ros.actions import Node
from launch_ros.parameter_descriptions import ParameterValue

from pamor.launcher.claims import Claims
from pamor.launcher.parameters import SIM_TIME, is_like
from pamor.launcher.plan import describe_arguments, make_plan
from pamor.launcher.relay import RelayedOutput
from pamor.launcher.supervisor import NODE_ENVIRONMENT
from pamor.launcher.table import RESTART_SECONDS, STACKS, STOP_SECONDS, Stack

_held: list[ExitStack] = []  # until the process ends


def launch_description(name: str) -> Any:
    """Arguments are declared empty, so that one left out does not override `params_file`.

    They are declared in a group, or a launch file that is included after ours would find its own `params_file` empty.
    """
    stack = STACKS[name]
    declared = [
        DeclareLaunchArgument(argument, default_value="", description=meaning)
        for argument, meaning in describe_arguments(stack).items()
    ]
    return LaunchDescription([GroupAction([*declared, OpaqueFunction(function=_nodes, args=[stack])])])


def _is_ours(stack: Stack, name: str, declared: list[str]) -> bool:
    """An including launch file's arguments show here too. Near misses count as ours, and so are refused."""
    is_qualified = name.partition(".")[0] in [node.name for node in stack.nodes] and "." in name
    return is_qualified or is_like(name, [*declared, *stack.fixed, SIM_TIME])


def _nodes(context: Any, stack: Stack) -> list[Any]:
    declared = list(describe_arguments(stack))
    given = context.launch_configurations
    plan = make_plan(stack, {name: text for name, text in given.items() if text and _is_ours(stack, name, declared)})
    _held.append(claims := Claims(plan))
    _held.append(RelayedOutput())  # `ros2 launch` stops reading the nodes' output while its own is blocked
    environment = {name: os.environ.get(name, value) for name, value in NODE_ENVIRONMENT.items()}
    return [
        Node(
            package="pamor",
            executable=node.name,
            name=node.name,
            namespace=plan.namespace,
            parameters=[{name: ParameterValue(value, value_type=type(value)) for name, value in values.items()}],
            additional_env={**environment, **claims.environment},
            output="screen",
            respawn=node.restarts,
            respawn_delay=RESTART_SECONDS,
            on_exit=None if node.restarts else Shutdown(reason=f"{node.name} ended"),
            sigterm_timeout=str(STOP_SECONDS),
        )
        for node, values in plan.nodes.items()
    ]
