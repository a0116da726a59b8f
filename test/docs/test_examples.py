"""The manual's examples are ones that the command line accepts, and that Python can read."""

import ast
import re
import shlex
from pathlib import Path

import pytest

from pamor import cli

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_parse(page):
    for language, code in re.findall(r"^```(\w*)\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL):
        if language == "python":
            ast.parse(code)
        for line in re.findall(r"^pamor (.+)", code.replace("\\\n", " "), re.MULTILINE):
            arguments = shlex.split(line.removesuffix(" OPTIONS"), comments=True)  # OPTIONS is a placeholder
            cli._parser(arguments[0]).parse_args(arguments)
