import pytest

import pamor
from pamor_offline.evaluation.expression import opposites
from pamor_offline.simulation.generate import OutOfReach


def test_an_absolute_mood_measures_as_it_was_asked_for():
    measured = pamor.measure(pamor.generate("wave", 0.6, -0.2, seconds=5, seed=1, scale="absolute"))
    assert (measured.valence, measured.arousal) == pytest.approx((0.6, -0.2), abs=0.1)


def test_an_absolute_mood_out_of_reach_is_warned_of_and_an_unknown_scale_refused():
    with pytest.warns(OutOfReach, match="no nearer"):
        pamor.generate("jog", 0.0, -1.0, seconds=2, scale="absolute")
    with pytest.raises(pamor.PamorError, match="'relative' or 'absolute'"):
        pamor.generate("wave", scale="paper")


def test_opposite_emotions_differ_and_like_ones_do_not():
    opposite, alike = (opposites("wave", ("excited", other), seed=0) for other in ("depressed", "excited"))
    assert opposite["apart"] > 0.05 and opposite["speed_ratio"] > 1.2
    assert alike == {"apart": 0, "speed_ratio": 1}
