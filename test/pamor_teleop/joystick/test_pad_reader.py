"""`pamor joystick` on a virtual pad, which SDL treats as it does a real one."""

import subprocess
import sys

import pytest

from live import wait_until
from pamor_core.ros import topics

# A virtual pad exists only inside its process. This plugs one in, and pulls it at a line on standard input.
WITH_A_PAD = """
import ctypes, select, sys
import psutil
from pamor.cli import main
from pamor_teleop.joystick.pad_reader import PadReader

sdl = ctypes.CDLL(next(part.path for part in psutil.Process().memory_maps() if "libSDL2-" in part.path))
sdl.SDL_JoystickOpen.restype = ctypes.c_void_p
GAME_CONTROLLER, LB = 1, 9
read = PadReader.read

def read_with_hands(reader):
    if select.select([sys.stdin], [], [], 0)[0]:
        if sys.stdin.readline() == "plug\\n":
            pad = ctypes.c_void_p(sdl.SDL_JoystickOpen(sdl.SDL_JoystickAttachVirtual(GAME_CONTROLLER, 6, 15, 0)))
            sdl.SDL_JoystickSetVirtualAxis(pad, 0, 32767)
            sdl.SDL_JoystickSetVirtualAxis(pad, 1, -16384)
            sdl.SDL_JoystickSetVirtualButton(pad, LB, 1)
        else:
            sdl.SDL_JoystickDetachVirtual(0)
    return read(reader)

PadReader.read = read_with_hands
main(["joystick"])
"""


def test_a_pad_is_published_in_ros_convention_only_while_it_is_plugged_in(live):
    reader = live.start(sys.executable, "-c", WITH_A_PAD, stdin=subprocess.PIPE, bufsize=0)
    messages = live.probe().listen(topics.JOY)
    for waits in (1, 2):
        wait_until(lambda waits=waits: reader.output.count("Waiting for a pad") == waits)
        seen = len(messages)
        with pytest.raises(AssertionError):
            wait_until(lambda seen=seen: len(messages) > seen + 10, timeout=0.4)
        reader.stdin.write(b"plug\n")
        wait_until(lambda seen=seen: len(messages) > seen + 12)
        assert list(messages[-1].axes[:2]) == pytest.approx([-1, 0.47], abs=0.01)  # right, and half up
        assert [button for button, down in enumerate(messages[-1].buttons) if down] == [9]
        reader.stdin.write(b"pull\n")
