"""The manual's parameters agree with the nodes' settings. Each node but the twin has a table of them."""

import re
from dataclasses import fields
from pathlib import Path

import pytest

from pamor.launcher.table import NODES, TWIN

PAGE = (Path(__file__).parents[2] / "docs" / "parameters.md").read_text()
TABLE = re.compile(r"^\| Parameter of `(\w+)` \| Default \| Range \| Meaning \|\n.*\n((?:\|.*\n)+)", re.MULTILINE)
TABLES = TABLE.findall(PAGE)
TABULATED = [node for node in NODES if node is not TWIN]
WORDS = {"true": True, "false": False, "none": ""}


def value_of(cell):
    """Text is in backticks. The rest is one of WORDS, or a number such as 0.5 or 2^31 - 1."""
    if cell.startswith("`"):
        return cell.strip("`")
    if power := re.fullmatch(r"2\^(\d+) - 1", cell):
        return 2 ** int(power[1]) - 1
    return WORDS[cell] if cell in WORDS else float(cell)


def range_of(cell):
    """The limits in "1 to 2", or the choices in "`a`, `b`"."""
    return tuple(value_of(part) for part in re.split(" to |, ", cell) if part)


def described(default, allowed):
    return {"default": default, "is_switch": isinstance(default, bool), "range": tuple(allowed)}  # as True == 1


def test_each_node_has_one_table():
    assert sorted(name for name, _ in TABLES) == sorted(node.name for node in TABULATED)


def test_the_twins_list_names_each_of_its_settings():
    lines = "".join(re.findall(r"^- .*", PAGE, re.MULTILINE))
    assert sorted(re.findall(r"`(\w+)`", lines)) == sorted(entry.name for entry in fields(TWIN.settings))


@pytest.mark.parametrize("node", TABULATED, ids=lambda node: node.name)
def test_a_table_has_the_names_defaults_and_ranges_of_the_settings(node):
    rows = [[cell.strip() for cell in line.split("|")[1:-1]] for line in dict(TABLES)[node.name].splitlines()]
    documented = {value_of(name): described(value_of(default), range_of(limits)) for name, default, limits, _ in rows}
    assert documented == {
        entry.name: described(entry.default, entry.metadata["limits"] or entry.metadata["choices"])
        for entry in fields(node.settings)
    }
    assert len(rows) == len(documented), "A parameter has two rows"
    assert all(meaning for *_, meaning in rows)
