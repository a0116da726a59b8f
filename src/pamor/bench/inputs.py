"""Made-up inputs of any length for the benchmark."""

from pathlib import Path

import numpy as np

_BVH_FPS = 120  # as in CMU's capture
_BVH_LIMB = """JOINT {side}{0} {{ OFFSET {across} {height} 0 {channels}
  JOINT {side}{1} {{ OFFSET 0 -{length} 0 {channels}
    JOINT {side}{2} {{ OFFSET 0 -{length} 0 {channels}
      End Site {{ OFFSET {tip} }} }} }} }}"""
_SENTENCES = (
    "Hello, and welcome to the harbour museum!",
    "*nods* This crane once lifted forty tonnes.",
    "Sadly, the great storm broke its arm in two.",
    "Would you like to see how it was mended?",
    "*points left* The workshop is just over there.",
)


def speech(sentences: int) -> str:
    return " ".join(np.resize(_SENTENCES, sentences))


def write_bvh(path: Path, seconds: float, hertz: float = 0.5) -> Path:
    """A person who stands, and draws circles in the air with the right hand. It is in centimetres, with y up."""
    channels = "CHANNELS 3 Zrotation Xrotation Yrotation"
    legs, arms = (
        "\n".join(
            _BVH_LIMB.format(*bones, side=side, across=sign * across, channels=channels, **sizes)
            for side, sign in (("Left", 1), ("Right", -1))
        )
        for bones, across, sizes in (
            (("UpLeg", "Leg", "Foot"), 10, {"height": 0, "length": 42, "tip": "0 -6 15"}),
            (("Arm", "ForeArm", "Hand"), 19, {"height": 40, "length": 27, "tip": "0 -10 0"}),
        )
    )
    angles = 2 * np.pi * hertz * np.arange(round(seconds * _BVH_FPS)) / _BVH_FPS
    turns = np.zeros((len(angles), 14, 3))  # degrees: the hips, two legs, the spine and two arms
    left_arm, right_arm, right_forearm = turns[:, 8], turns[:, 11], turns[:, 12]
    left_arm[:, 0] = 10
    right_arm[:, 0], right_arm[:, 1] = -25 + 15 * np.cos(angles), -60 + 25 * np.sin(angles)
    right_forearm[:, 1] = -50
    header = (
        "HIERARCHY\nROOT Hips { OFFSET 0 0 0 CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation\n"
        f"{legs}\nJOINT Spine {{ OFFSET 0 10 0 {channels}\n{arms} }} }}\n"
        f"MOTION\nFrames: {len(angles)}\nFrame Time: {1 / _BVH_FPS:.7f}"
    )
    frames = np.c_[np.tile([0, 90, 0], (len(angles), 1)), turns.reshape(len(angles), -1)]
    np.savetxt(path, frames, "%.4f", header=header, comments="")
    return path
