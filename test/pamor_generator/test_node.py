import time

import numpy as np
import pytest
from std_msgs.msg import String

from live import wait_until
from pamor_core.commands.commands import Stop, Wait
from pamor_core.commands.request import Request
from pamor_core.commands.result import Result
from pamor_core.motion.window import GivenUp
from pamor_core.robot import body
from pamor_core.ros import topics


@pytest.fixture
def generator(live):
    live.node("pamor_generator.node", seed=0)
    probe = live.probe()
    actions = probe.listen(topics.ACTION)
    wait_until(lambda: actions)

    def until(action, topic, message):
        def arrived():
            probe.publish(topic, message)
            time.sleep(0.1)
            return actions[-1].data == action

        wait_until(arrived)

    return probe, until


def test_windows_keep_the_contract(generator):
    probe, _ = generator
    messages = probe.listen(topics.WINDOW)
    wait_until(lambda: len(messages) > 10)
    windows = [topics.read_window(message) for message in messages]
    assert all(window.qpos.shape == (8, 36) for window in windows)
    assert (np.diff([window.stamp for window in windows]) > -1e-3).all()
    assert windows[-1].stamp == pytest.approx(time.time(), abs=5)


def test_a_stop_within_a_burst_ends_all_before_it_and_every_request_is_answered(generator):
    probe, results = generator[0], {}

    def on_result(message, _):
        result = Result.from_json(message.data)
        results[result.id] = result

    topics.RESULT.subscribe_with_origin(probe.node, on_result, topics.RESULT.depth)
    wait_until(lambda: probe.publish(topics.REQUEST, String(data="no request")) or results)
    before, after = ([Request(Wait(first + count), queue=True) for count in range(200)] for first in (100, 300))
    for request in [*before, Request(Stop()), *after]:
        probe.publish(topics.REQUEST, String(data=request.to_json()))
    wait_until(lambda: all(request.id in results for request in [*before, *after]))
    assert all(results[request.id].is_final for request in before)


def test_it_meets_the_tracker_again_at_a_stand(generator):
    probe, until = generator
    diagnostics = probe.listen(topics.DIAGNOSTICS)
    probe.publish(topics.TRACKER_GIVEN_UP, String(data=GivenUp(0, "", False).to_json()))
    until("wave", topics.TEXT, String(data="wave"))
    until("stand", topics.TRACKER_GIVEN_UP, String(data=GivenUp(1, "A gap", False).to_json()))
    until("walk", topics.TEXT, String(data="take a slow amble across the lawn"))
    until("stand", topics.TRACKER_STATE, String(data="holding"))
    until("stand", topics.TEXT, String(data="walk"))
    wait_until(lambda: any("engage it first" in status.message for each in diagnostics for status in each.status))


def test_a_prompt_that_comes_as_the_tracker_engages_still_begins_at_rest(live):
    """The tracker hears no window until it tracks, and joins only a stream that begins at rest."""
    live.node("pamor_generator.node", seed=0)
    probe = live.probe()
    windows, actions = probe.listen(topics.WINDOW), probe.listen(topics.ACTION)
    probe.publish(topics.TRACKER_STATE, String(data="ready"))
    probe.publish(topics.TEXT, String(data="stand"))
    wait_until(lambda: len(windows) > 20)
    standing = topics.read_window(windows[-1]).qpos
    assert np.abs(standing[0, body.ANGLES] - body.DEFAULT_POSE).max() > 0.01  # it has left the first pose by now
    windows.clear()
    probe.publish(topics.TRACKER_STATE, String(data="tracking"))

    def dances():
        probe.publish(topics.TEXT, String(data="dance"))
        return actions[-1].data == "dance"

    wait_until(dances)
    wait_until(lambda: len(windows) > 10)
    openings = [topics.read_window(message).qpos[:2, body.ANGLES] for message in windows]
    assert any(np.allclose(opening, body.DEFAULT_POSE, atol=1e-6) for opening in openings)
