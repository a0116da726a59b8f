"""The room that each kind of hand takes, and the parts of the body that it must stay out of. Metres."""

from typing import NamedTuple

from pamor_core.robot import body

RUBBER = "rubber"


class Capsule(NamedTuple):
    """In the frame of the left wrist: x runs to the fingertips, and the palm faces -y."""

    start: body.Vector
    end: body.Vector
    radius: float


# One shape holds both a Dex3 and an Inspire hand, so that naming the wrong one does no harm. The fingers are open.
_JOINTED_HAND = (
    Capsule((0.08, 0, 0), (0.215, 0, 0), 0.045),  # the palm and fingers
    Capsule((0.065, -0.04, 0), (0.065, -0.1, 0), 0.02),  # a Dex3's thumb, which stands out from the palm
    Capsule((0.135, -0.05, 0), (0.16, -0.02, 0.085), 0.025),  # that thumb folded, and an Inspire's
)
HAND_SHAPES = {
    RUBBER: (Capsule(body.HANDS[0][1], body.HANDS[2][1], body.HAND_RADIUS),),
    "dex3": _JOINTED_HAND,
    "inspire": _JOINTED_HAND,
}

_TORSO = body.INDEX["waist_pitch"]
# The collision capsules are narrower than the real chest, and leave out the neck and the face.
WHOLE_TRUNK = (
    *body.CAPSULES,
    *((_TORSO, (0.01, y, 0.07), (0.01, y, 0.24), 0.066) for y in (-0.035, 0.035)),
    (_TORSO, (0.012, 0, 0.3), (0.012, 0, 0.43), 0.056),
)
# Longer fingers also reach the hips' motors, and in a crouch the shins.
WITHIN_LONG_REACH = (
    *WHOLE_TRUNK,
    (body.INDEX["left_hip_pitch"], (0, 0.05, 0), (0, 0.05, -0.03), 0.06),
    (body.INDEX["right_hip_pitch"], (0, -0.05, 0), (0, -0.05, -0.03), 0.06),
    *((body.INDEX[f"{side}_knee"], (0, 0, 0), (0, 0, -0.2), 0.06) for side in ("left", "right")),
)
