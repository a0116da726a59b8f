import pytest

from pamor_core.robot.odometry import Velocity
from pamor_generator.steering.stutter import TOO_SELDOM, ZEROS, Stutter

STREAMS = {
    "a second publisher of zeros": (0.05, [0.4, 0], {ZEROS}),
    "one zero a second": (0.1, [0.4] * 9 + [0], {ZEROS}),
    "a tapped key": (0.7, [0.4], {TOO_SELDOM}),
    "a steady stream": (0.1, [0.4], set()),
    "walks with rests between": (0.1, [0.4] * 15 + [0] * 5, set()),
}


@pytest.mark.parametrize(("period", "speeds", "warnings"), STREAMS.values(), ids=STREAMS)
def test_only_a_stream_that_stutters_is_warned_of(period, speeds, warnings):
    stutter = Stutter()
    heard = {stutter.hear(period * index, Velocity(speed)) for index, speed in enumerate(speeds * 10)}
    assert heard - {None} == warnings
