import argparse
import re
import subprocess
import sys
from pathlib import Path

import pytest

import pamor.commands
from pamor.cli import main
from pamor.commands.options import add_affect, read_mood
from pamor_core.errors import PamorError

FOLDER = Path(pamor.commands.__file__).parent
COMMANDS = sorted(path.stem for path in FOLDER.glob("*.py") if path.stem not in ("__init__", "options"))


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)


def affect(*words):
    parser = argparse.ArgumentParser()
    add_affect(parser)
    mood = read_mood(parser.parse_args(words))
    return mood and mood.affect


def test_help_lists_every_command_and_imports_none():
    result = python(
        "import sys, atexit; from pamor.cli import main\n"
        "atexit.register(lambda: print([m for m in sys.modules if m.startswith(('pamor.commands.', 'numpy'))]))\n"
        "main(['--help'])"
    )
    assert re.findall(r"^    (\w+)", result.stdout, re.MULTILINE) == COMMANDS
    assert result.stdout.endswith("[]\n")


def test_every_command_has_help_without_ros_mujoco_or_torch():
    result = python(
        "import sys, contextlib; from pamor.cli import main\n"
        "sys.modules.update(rclpy=None, mujoco=None, torch=None, unitree_sdk2py=None)\n"
        f"for name in {COMMANDS}:\n"
        "    with contextlib.suppress(SystemExit): main([name, '--help'])"
    )
    assert result.stderr == ""
    assert all(f"usage: pamor {name} " in result.stdout for name in COMMANDS)


def test_a_missing_extra_is_named():
    result = python("import sys; from pamor.cli import main; sys.modules['rclpy'] = None; exit(main(['send', 'wave']))")
    assert result.returncode == 2
    assert "`ros` extra" in result.stderr and "Traceback" not in result.stderr


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["send"], "nothing to send"),
        (["send", " "], "empty"),
        (["send", "--valence", "nan"], "finite"),
        (["send", "wave", "--namespace", "my robot"], "namespace"),
        (["send", "wave", "--wait", "0.3"], "No generator or reachy_bridge is running in /pamor on ROS domain 77"),
        (["demo", "--seconds", "-1"], "above 0"),
        (["demo", "--seconds", "nan"], "above 0"),
        (["launch", "g1"], "interface:=NAME"),
        (["launch", "g1", "interface=eth0"], "name:=value"),
        (["soak", "--minutes", "0"], "--minutes"),
    ],
)
def test_a_mistake_gets_its_cause_and_a_status(words, cause, capsys):
    assert main(words) == 2
    assert cause in capsys.readouterr().err


def test_affect_options():
    assert affect() is None
    assert affect("--arousal", "-3") == (0, -1)
    assert affect("--emotion", "Happy").valence > 0.5
    with pytest.raises(PamorError, match="not both"):
        affect("--emotion", "sad", "--valence", "0")


@pytest.mark.parametrize("node", ["pamor_generator.node", "pamor_tracker.ros.node"])
def test_the_robots_nodes_start_without_scipy(node):
    result = python(f"import sys, {node}; print('scipy' in sys.modules)")
    assert result.stdout.strip() == "False", result.stderr
