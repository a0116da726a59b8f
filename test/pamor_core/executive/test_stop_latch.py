import numpy as np
import pytest

from pamor_core.executive.stop_latch import Age, Origin, StopLatch

FRESH, DOUBTFUL, VOID = Age


def hear(latch, times, text="walk"):
    return {latch.hear(time, text) for time in times}


@pytest.mark.parametrize("period", [0.01, 0.1, 1.0, 8.0])
def test_a_repeated_prompt_is_blocked_until_it_pauses(period):
    latch, beats = StopLatch(), period * np.arange(12)
    assert hear(latch, beats[:3]) == {FRESH}
    latch.stop(2.5 * period)
    assert hear(latch, np.delete(beats, 6)[3:]) == {VOID}  # though one is lost
    assert hear(latch, [beats[-1] + 1.3 + 3.6 * period]) == {FRESH}


def test_another_prompt_is_obeyed_while_the_repeated_one_stays_blocked():
    latch = StopLatch()
    hear(latch, [0, 0.1])
    latch.stop(0.15)
    assert hear(latch, [0.18], "wave") == {FRESH} and hear(latch, [0.2]) == {VOID}


def test_a_person_may_walk_and_stop_by_turns_and_keep_a_walk_alive():
    latch = StopLatch()
    for time in (0, 4, 8, 12):
        assert hear(latch, [time]) == {FRESH}
        latch.stop(time + 2)
    hear(latch, [20, 28])
    latch.stop(29)
    assert hear(latch, [32]) == {FRESH}


def test_a_node_that_repeats_stop_in_place_of_its_prompt_may_go_on_at_once():
    latch = StopLatch()
    hear(latch, [0, 0.1, 0.2])
    for time in (0.3, 0.4, 0.5, 0.6):
        latch.stop(time)
    assert hear(latch, [0.7]) == {FRESH}


def test_an_interruption_puts_repeats_in_doubt_and_does_not_void_them():
    latch = StopLatch()
    hear(latch, [0, 0.1])
    latch.interrupt(0.15)
    assert hear(latch, [0.2]) == {DOUBTFUL}


@pytest.mark.parametrize(("stamp", "expected"), [(99.0, VOID), (95.0, DOUBTFUL), (100.5, FRESH), (-300.0, FRESH)])
def test_a_walk_sent_before_a_stop_does_not_undo_it(stamp, expected):
    latch = StopLatch()
    latch.stop(0, Origin(100.0, 1))
    assert latch.hear(1, "walk", Origin(stamp, 1)) is expected


def test_a_cut_link_is_no_pause():
    latch = StopLatch()
    for number in (1, 2, 3):
        latch.hear(number / 10, "walk", Origin(number / 10, number))
    latch.stop(0.35)
    assert latch.hear(60, "walk", Origin(60, 600)) is VOID
    assert latch.hear(63, "walk", Origin(63, 601)) is FRESH


def test_a_flood_of_other_texts_does_not_release_a_blocked_walk():
    latch = StopLatch()
    hear(latch, [0, 1])
    latch.stop(1.1)
    for number in range(1000):
        latch.hear(1.2, f"wave at visitor {number}")
    assert hear(latch, [2]) == {VOID}
