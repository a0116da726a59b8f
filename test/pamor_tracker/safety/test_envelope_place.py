import numpy as np
import pytest

from pamor_core.robot import body
from pamor_tracker.reference.sample import Reference
from pamor_tracker.safety.envelope_place import PlaceKeeper
from tracker_harness import placed, standing

FACING_LEFT = Reference.still(placed(standing([0]), np.pi / 2)[0])


def urged(lifts, way_back):
    """The velocity after 4 s in which the reference's feet are lifted by `lifts` in turn, each for 0.5 s."""
    keeper = PlaceKeeper()
    for step in range(200):
        keeper.look(step / 50, body.ANKLE_HEIGHT + np.array(lifts[step // 25 % len(lifts)]), way_back)
        reference = keeper.applied(FACING_LEFT)
    return reference.velocity


def test_a_march_is_urged_back_in_the_pelvis_frame_and_gently_however_far_it_is():
    march = (0.1, 0), (0, 0.1)
    assert urged(march, 0.04) == pytest.approx([0, -0.1, 0], abs=1e-3)
    assert urged(march, 50j) == pytest.approx([0.3, 0, 0], abs=1e-3)


@pytest.mark.parametrize("lifts", [[(0, 0)], [(0.4, 0), (0, 0)]])
def test_a_stand_and_a_kick_are_left_alone(lifts):
    assert not urged(lifts, 0.2).any()
