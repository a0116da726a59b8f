import numpy as np
import pytest

import pamor
from pamor_offline.evaluation.claims import guided
from pamor_offline.evaluation.expression import opposites
from pamor_offline.simulation.generate import OutOfReach


def test_an_excited_wave_is_far_from_a_depressed_one():
    figures = opposites("wave", ("excited", "depressed"), seed=0)
    assert figures["apart"] > 0.15
    assert figures["speed_ratio"] > 2


def test_an_absolute_mood_measures_as_it_was_asked_for():
    measured = pamor.measure(pamor.generate("wave", 0.6, -0.2, seconds=5, seed=1, scale="absolute"))
    assert (measured.valence, measured.arousal) == pytest.approx((0.6, -0.2), abs=0.1)


def test_an_absolute_mood_out_of_reach_is_warned_of_and_an_unknown_scale_refused():
    with pytest.warns(OutOfReach, match="no nearer"):
        pamor.generate("jog", 0.0, -1.0, seconds=2, scale="absolute")
    with pytest.raises(pamor.PamorError, match="'relative' or 'absolute'"):
        pamor.generate("wave", scale="paper")


@pytest.mark.parametrize(("axis", "expected"), [("valence", (-0.5, 0, 1)), ("arousal", (0, 0.5, 1))])
def test_a_guidance_weight_moves_its_own_axis_and_keeps_the_action(axis, expected):
    np.testing.assert_allclose(guided("point", axis, seed=0), expected, atol=0.25)
