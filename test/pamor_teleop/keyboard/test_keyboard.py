import os
import pty
import termios
from unittest.mock import Mock, call

import pytest

from live import wait_until
from pamor_core.affect.point import Affect, Mood
from pamor_core.commands.commands import Cancel, Perform, Stop
from pamor_core.commands.request import Request
from pamor_core.motion.actions import ACTIONS
from pamor_core.ros import topics
from pamor_teleop.keyboard.keys import ACTION_KEYS, Keyboard

UP, RIGHT, F3 = "\x1b[A", "\x1b[C", "\x1bOR"


def test_arrows_move_on_from_the_affect_in_force_even_when_a_key_arrives_in_parts():
    commands = Mock()
    keyboard = Keyboard(commands, commands)
    keyboard.type(UP + "\x1b", 0.0, Affect(0.9, 0.0))
    keyboard.type("[C", 0.1, Affect(0.9, 0.05))
    keyboard.type(UP, 5.0, Affect(-0.5, 0.0))
    assert commands.mock_calls == [call.affect((0.9, 0.2)), call.affect((1.0, 0.2)), call.affect((-0.5, 0.2))]


@pytest.mark.parametrize(
    ("typed", "requests"),
    [("Ry", ["release"]), ("y", []), ("Rny", []), ("R y", ["hold"]), (F3 + "y", []), ("x", []), ("\x1b ", ["hold"])],
)
def test_only_a_deliberate_key_drops_the_robot_and_space_always_holds(typed, requests):
    commands = Mock()
    Keyboard(commands, commands).type(typed, 0.0, None)
    assert commands.mock_calls == list(map(call.call_tracker, requests))


def test_the_digits_name_real_actions():
    assert set(ACTION_KEYS.values()) <= set(ACTIONS)


def test_a_terminal_steers_and_is_left_as_it_was(live, serve_requests, hear_requests):
    keys, terminal = pty.openpty()
    live.callback(os.close, keys)
    live.callback(os.close, terminal)
    before = termios.tcgetattr(terminal)
    probe = live.probe()
    requests, asked, affects = serve_requests(probe), hear_requests(probe), probe.listen(topics.AFFECT)
    heartbeats = probe.listen(topics.HEARTBEAT)
    process = live.pamor("keyboard", stdin=terminal, env={"TERM": "xterm", "FORCE_COLOR": "1"})
    wait_until(lambda: "drops the robot" in process.output)
    wait_until(lambda: os.write(keys, b"0") and affects)

    services = {"u": "stand", "e": "engage", " ": "hold", "X": "damp", "c": "record", "Ry": "release", "r": "reset"}
    for key, request in services.items():
        wait_until(lambda key=key, request=request: request in requests or not os.write(keys, key.encode()))
    wait_until(lambda: "There is no fault" in process.output or not os.write(keys, b"r"))
    wait_until(lambda: "last.mcap" in process.output or not os.write(keys, b"c"))
    os.write(keys, f"{RIGHT}8".encode())
    wait_until(lambda: affects[-1].x == 0.2 and asked[-1].command == Perform("walk") and heartbeats)
    walk = asked[-1]
    assert {request.command for request in asked[:-1]} == {Stop()}
    assert heartbeats[0].data == walk.owner
    os.write(keys, b"q")
    assert process.wait(60) == 0
    wait_until(lambda: asked[-1] == Request(Cancel(), walk.id))
    assert termios.tcgetattr(terminal) == before


def test_plus_and_minus_move_dominance_and_the_arrows_keep_it():
    commands = Mock()
    Keyboard(commands, commands).type(f"+++{UP}-0", 0.0, Mood(-0.5, 0.0, 0.5))
    sent = [each.args[0] for each in commands.affect.mock_calls]
    assert sent[2:] == [(-0.5, 0.0, 1.0), (-0.5, 0.2, 1.0), (-0.5, 0.2, 0.8), (0.0, 0.0)]
