"""Any clip in a mood. It changes as a plan would, and keeps its own path, its footprints and whatever it touches.

Where the mood would make one of the `offences` of it, the clip is left as it is for a moment.
"""

import numpy as np

from pamor_core.affect.choice import chosen_mood
from pamor_core.affect.manner import BEATS_PER_SECOND, Manner, idle_arms, manner_of
from pamor_core.affect.point import Mood
from pamor_core.arrays import Array, smoothstep
from pamor_core.errors import PamorError
from pamor_core.motion.limits import MotionLimits
from pamor_core.motion.motion import Motion
from pamor_core.motion.window import FPS, REFERENCE_SPEED_LIMIT
from pamor_core.robot import body, kinematics
from pamor_core.robot.arm_ik import ARM, arm_angles, hand_poses, hand_task, kept_clear, with_arms
from pamor_core.robot.ik import SIDES
from pamor_core.robot.rotations import from_euler, to_euler
from pamor_generator.model.features import ramp
from pamor_generator.model.stance import CARRIED, ankle_frames, centre_of_mass, with_feet_at
from pamor_generator.plan.channels import (
    HEIGHT,
    LEAN,
    LONGEST_SECONDS,
    PLACES,
    ROLL,
    YAW,
    Plan,
    read_channels,
    smoothed,
)
from pamor_generator.plan.offences import offences
from pamor_generator.plan.restyle import Restyler, frames_from, lowest_nearby
from pamor_generator.plan.timing import retimed

_TEMPO = 1.27  # the factor at a manner's `tempo` of 1
_STEPPING_TEMPO = 1.1  # likewise. A step's timing is its balance.
_STEP = 0.12  # m that a foot must move for the clip to be one that steps
_SHORTEST_SECONDS = 0.1
_OWN_FRAMES = 40  # about a shape that the clip makes, in which it may make it in a mood too
_NEAR_FRAMES = 5  # about an offensive shape, which are spared the mood with it
_FADE_FRAMES = 14  # over which the mood then comes back
_TRIES = 4
_CLEARING_STEPS = 5
_JOINT_SPEED = 0.75 * REFERENCE_SPEED_LIMIT  # rad/s, since a curve through frames is quicker between them
_DAMPING = 2e-3  # m^2


def restyle(
    motion: Motion,
    valence: float | None = None,
    arousal: float | None = None,
    *,
    emotion: str | None = None,
    dominance: float | None = None,
) -> Motion:
    """The clip in a mood, at 20 Hz. The mood is added to its own, and makes it longer or shorter."""
    if not isinstance(motion, Motion):
        raise PamorError(f"Only a Motion can be restyled, not {type(motion).__name__}: read a file with pamor.load")
    if (mood := chosen_mood(emotion, valence, arousal, dominance)) is None:
        raise PamorError("Give the clip an emotion, or a valence and an arousal")
    return Motion(in_mood(motion.resampled(FPS).qpos, mood), FPS, motion.prompt, mood.affect, mood.dominance)


def in_mood(qpos: Array, mood: Mood) -> Array:
    """`restyle` for qpos [T, 36] at 20 Hz."""
    if not _SHORTEST_SECONDS <= (seconds := len(qpos) / FPS) <= LONGEST_SECONDS:
        raise PamorError(
            f"A clip to restyle lasts from {_SHORTEST_SECONDS:g} to {LONGEST_SECONDS:g} s, not {seconds:g}"
        )
    if not any(mood):
        return qpos
    # A shape that the clip has is its author's choice.
    is_own = {shape: frames_from(flags) <= _OWN_FRAMES for shape, flags in offences(qpos).items()}
    is_spared = np.zeros((len(qpos), 1), bool)
    for _ in range(_TRIES):
        shares = smoothstep(ramp(frames_from(is_spared), _NEAR_FRAMES, _NEAR_FRAMES + _FADE_FRAMES))
        styled, times = _in_moods(qpos, shares * mood)
        sources = np.rint(times).astype(int)
        added = {shape: (flags & ~is_own[shape][sources]).any(axis=1) for shape, flags in offences(styled).items()}
        if not (is_offending := np.any(list(added.values()), axis=0)).any():
            return styled
        is_spared[sources[is_offending]] = True
    shape, flags = next(each for each in added.items() if each[1].any())
    raise PamorError(f"At {times[flags][0] / FPS:.2f} s, the clip in this mood would look like {shape}")


def _in_moods(qpos: Array, moods: Array) -> tuple[Array, Array]:
    """The clip in each frame's own mood [T, 3], and where each of the new frames is among the old."""
    manner, own, feet = manner_of(moods), read_channels(qpos), ankle_frames(qpos)
    steps = np.ptp(feet[..., :3, 3], axis=0).max() > _STEP
    restyler, times = Restyler(Plan(own)), np.arange(len(qpos), dtype=float)
    change = restyler.frames(times, moods) - restyler.frames(times, 0 * moods)
    if steps:  # a bounce or a sway would be out of step
        change[:, YAW:] = smoothed(change[:, YAW:], 1.0)

    styled = qpos.copy()
    styled[:, body.QUATERNION] = from_euler(np.unwrap(to_euler(qpos[:, body.QUATERNION]), axis=0))  # of one sign
    joints = styled[:, body.ANGLES]
    joints[:, body.WAIST] += change[:, [YAW, ROLL, LEAN]]
    joints[:] = joints.clip(body.LOWER, body.UPPER)
    styled = with_arms(styled, _arms(arm_angles(styled), own, change, manner))
    # The hips give way, which keeps the weight where the clip has it.
    before, after = (centre_of_mass(kinematics.link_frames(each)) for each in (qpos, styled))
    shift = (before - after) / CARRIED
    styled[:, body.POSITION] += np.c_[shift.real, shift.imag, change[:, HEIGHT]]

    hand_speed = max(kinematics.hand_speeds(qpos, FPS).max(), MotionLimits().reference_hand_speed)
    rate = (_STEPPING_TEMPO if steps else _TEMPO) ** manner.tempo[1:]
    return retimed(kept_clear(with_feet_at(styled, feet), steps=_CLEARING_STEPS), hand_speed, _JOINT_SPEED, rate)


def _arms(angles: Array, own: Array, change: Array, manner: Manner) -> Array:
    """An arm in use moves its hand by the `change`, facing as it did. One that hangs swings about the mood's pose."""
    poses, shifts = hand_poses(ARM.frames(angles.reshape(-1, 7))), SIDES * change[:, PLACES].reshape(-1, 2, 3)
    task = hand_task(poses._replace(places=poses.places + shifts.reshape(-1, 3)))
    used = ARM.solve(task, angles.reshape(-1, 7), 4, _DAMPING).reshape(angles.shape)

    _, out, up = poses.places.T.reshape(3, -1, 2)
    hanging = smoothed(lowest_nearby(ramp(up, 0.04, -0.04) * ramp(out, 0.11, 0.16)), 0.2)[..., None]
    mean = (hanging * angles).sum(axis=0) / (hanging.sum(axis=0) + 1e-9)
    beat = 0.5 * np.cos(2 * np.pi * BEATS_PER_SECOND * np.arange(len(angles)) / FPS)
    lean, roll = (own + change)[:, [LEAN, ROLL]].T
    idle = idle_arms(manner, lean, roll, beat) + np.exp(manner.idle_swing)[:, None, None] * (angles - mean)
    # A faint mood leaves an arm nearly as the clip has it.
    share = hanging * np.abs([manner.openness, manner.elbows, manner.strength]).sum(axis=0).clip(max=1)[:, None, None]
    arms: Array = (used + share * (idle - used)).clip(ARM.lower, ARM.upper)
    return arms
