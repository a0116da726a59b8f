"""The manual's tables name exactly the topics, services, kinds, fields and commands that the code has."""

import re
from dataclasses import fields
from importlib import import_module
from pathlib import Path
from typing import get_args

import pytest

from pamor import cli
from pamor.client.connection import ConnectedRobot
from pamor_core.commands.commands import Command
from pamor_core.commands.request import Request
from pamor_core.commands.result import Result
from pamor_core.robot import states
from pamor_core.ros import topics

ROOT = Path(__file__).resolve().parents[2]


def rows(page, heading):
    """The cells of the one table whose first column has that heading."""
    text = (ROOT / "docs" / page).read_text()
    [table] = re.findall(rf"^\| {heading} \|.*\n.*\n((?:\|.*\n)+)", text, re.MULTILINE)
    return [line[2:-2].split(" | ") for line in table.splitlines()]


def quoted(cell):
    return re.findall(r"`([^`]+)`", cell)


def names(page, heading):
    return sorted(name for first, *_ in rows(page, heading) for name in quoted(first))


def test_topics_have_their_types_and_say_whether_they_are_latched():
    table = rows("ros.md", "You publish") + rows("ros.md", "pamor publishes")
    documented = [(name, kind) for first, kind, _ in table for name in quoted(first)]
    assert sorted(documented) == sorted(
        (topic.name, f"{topic.type.__module__.partition('.')[0]}/{topic.type.__name__}" + ", latched" * topic.latched)
        for topic in vars(topics).values()
        if isinstance(topic, topics.Topic) and topic is not topics.CMD_VEL_STAMPED
    )


def test_services():
    nodes = "".join(path.read_text() for path in ROOT.glob("src/**/node.py"))
    spelled_out = re.findall(r'create_service\(\s*Trigger, "([\w/]+)"', nodes)
    transitions = [f"tracker/{request.value}" for request in states.Request]
    assert names("ros.md", "Service") == sorted(spelled_out + transitions)


def test_kinds_of_request_and_the_data_that_they_name():
    commands = {command.__struct_config__.tag: command for command in get_args(Command)}
    assert names("requests.md", "Kind") == sorted(commands)
    options = {field.name for field in fields(Request)} | {"kind", "data"}
    for kinds, data in rows("requests.md", "Kind"):
        assert set(quoted(data)) <= options.union(*(commands[kind].__struct_fields__ for kind in quoted(kinds)))


def test_fields_of_a_request_and_of_a_result():
    options = [field.name for field in fields(Request) if field.name != "command"]
    assert names("requests.md", "Field") == sorted([*options, "kind", "text", "data"])
    assert names("requests.md", "Field of a result") == sorted(field.name for field in fields(Result))


@pytest.mark.parametrize("call", names("requests.md", "Call"))
def test_a_robot_has_each_call_with_its_arguments(call):
    name, *arguments = re.findall(r"[a-z_]+", call.replace("None", ""))
    member = getattr(ConnectedRobot, name)
    assert not arguments or set(arguments) <= set(member.__code__.co_varnames)


def test_commands():
    documented = [usage.split()[1] for usage in names("cli.md", "Command")]
    modules = {path.stem for path in cli._COMMANDS.glob("*.py")}
    assert sorted(documented) == sorted(modules - set(cli._SHARED_MODULES))


def test_lower_level_names_can_be_imported():
    for module, members in rows("cli.md", "Module"):
        for name in quoted(members):
            assert hasattr(import_module(module.strip("`")), name)
