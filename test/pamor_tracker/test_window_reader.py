"""Reading a serialised window by its stencil gives what reading the whole message does."""

import numpy as np
import pytest
from rclpy.serialization import serialize_message

from pamor_core import topics
from pamor_core.errors import PamorError
from pamor_core.window import Window
from pamor_tracker import window_reader
from pamor_tracker.window_reader import WindowReader


def random_message(rng):
    """Some are all zeros, or nearly, which is where a search by content could go astray."""
    qpos = rng.normal(size=(8, 36)) * (rng.random(36) < rng.choice([0, 0.1, 1]))
    message, order = topics.window_message(Window(rng.uniform(0, 2e9), qpos)), rng.permutation(36)
    message.header.frame_id = "x" * rng.integers(9)
    message.joint_names = [message.joint_names[index] for index in order]
    for point in message.points:
        point.positions = [point.positions[index] for index in order]
    return message


def with_numbers(data, message, stamp, positions):
    """The same bytes, padding and all, around other numbers. The message gets them too."""
    message.header.stamp.sec, message.header.stamp.nanosec = stamp
    for point, row in zip(message.points, positions, strict=True):
        point.positions = row.tolist()
    data, afresh = bytearray(data), serialize_message(message)
    data[4:12] = afresh[4:12]
    for row in positions:
        start = afresh.index(row.tobytes())
        data[start : start + row.nbytes] = row.tobytes()
    return bytes(data)


def assert_same(window, message):
    expected = topics.read_window(message)
    assert window.stamp == expected.stamp
    np.testing.assert_array_equal(window.qpos, expected.qpos)


@pytest.mark.parametrize("seed", range(4))
def test_only_the_first_window_of_each_form_is_read_in_full(seed, monkeypatch):
    rng, read, in_full, deserialize = np.random.default_rng(seed), WindowReader(), [], window_reader.deserialize_message
    monkeypatch.setattr(window_reader, "deserialize_message", lambda *given: in_full.append(1) or deserialize(*given))
    for form in range(1, 16):
        message = random_message(rng)
        data = serialize_message(message)
        assert_same(read(data), message)
        for last in (0.0, np.nan, 1.0):
            positions = rng.normal(size=(8, 36))
            positions[:, -1] = last
            assert_same(read(with_numbers(data, message, (-form, 999_999_999), positions)), message)
        assert len(in_full) == form


def test_velocities_are_never_taken_for_positions():
    rng, read, message = np.random.default_rng(0), WindowReader(), topics.window_message(Window(1.0, np.ones((8, 36))))
    for _ in range(3):
        for point in message.points:
            point.velocities = rng.choice([1.0, 2.0], 1).repeat(36).tolist()
        assert_same(read(serialize_message(message)), message)


def test_a_window_of_the_same_length_but_a_wrong_form_is_still_refused():
    read, message = WindowReader(), topics.window_message(Window(1.0, np.ones((8, 36))))
    read(data := serialize_message(message))
    with pytest.raises(PamorError, match="left_knee_joint"):
        read(data.replace(b"left_knee", b"left_keen"))
    with pytest.raises(PamorError, match="s apart"):
        read(data.replace((350_000_000).to_bytes(4, "little"), bytes(4)))
    with pytest.raises(PamorError, match="not a readable"):
        read(data[:1000])
