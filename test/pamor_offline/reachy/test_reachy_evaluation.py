import numpy as np
import pytest

from pamor_offline.reachy.evaluation import CORNERS, affect_control, hidden_entries
from pamor_offline.reachy.likeness import Identifier, spectrum, speeds
from reachy_bridge.language.choice import Choice
from reachy_bridge.motion.performer import record
from reachy_bridge.planning.library import Library
from reachy_bridge.planning.plan import RATE
from reachy_bridge.planning.renderer import Renderer
from reachy_bridge.robot.kinematics import within_motor_limits
from reachy_bridge.robot.pose import channels


def sine(hertz, **amplitudes):
    return channels(**amplitudes) * np.sin(2 * np.pi * hertz * np.arange(100) / RATE)[:, None]


def test_every_recipe_stays_within_the_motors_limits_at_a_corner():
    renderer = Renderer.load()
    for index, entry in enumerate(Library().entries):  # `pamor evaluate` takes each to all four corners
        poses = record(Choice.of(entry, "listed").render(renderer, index), CORNERS[index % 4]).poses
        assert all(map(within_motor_limits, poses)), entry.name


def test_measured_affect_follows_the_command():
    figures = affect_control([Choice.of(Library().listed("bow"), "listed").render(Renderer.load(), 0)], grid=5)
    for axis in (figures["valence"], figures["arousal"]):
        assert min(axis["idle"], axis["worst"]) >= 0.95
        assert axis["idle_mean_error"] < 0.15


def test_identification_forgives_tempo_and_a_small_shift_only():
    clips = [sine(1, pitch=10), sine(1, pitch=-10), sine(1, yaw=10)]
    identifier = Identifier(clips, clips)
    assert identifier.hit_rate([[clip[::2], np.roll(clip, 5, axis=0)] for clip in clips]) == 1
    assert identifier.hit_rate([[clips[1]], [clips[2]], [clips[2]]]) == pytest.approx(1 / 3)


def test_the_chance_of_a_hit_counts_the_fields_with_no_nearer_rival():
    clips = [sine(1, pitch=size) for size in (1, 2, 4, 8, 16)]
    identifier = Identifier(clips, clips)
    assert identifier.chance_of_hit(clips[0], own=0, field=3) == 1
    assert identifier.chance_of_hit(clips[0], own=2, field=3) == pytest.approx(1 / 6)  # only with the last two
    assert identifier.chance_of_hit(clips[0], own=2, field=3, source=0) == pytest.approx(1 / 3)
    assert identifier.chance_of_hit(clips[0], own=4, field=2) == 0


def test_speeds_and_spectra_of_a_sine():
    clip = sine(1.5, pitch=10, earL=20)
    peak = 2 * np.pi * 1.5 * 10
    assert speeds([clip]) == pytest.approx({"head": peak, "pitch": peak, "antenna": 2 * peak}, rel=0.02)
    assert spectrum([clip])["1-2 Hz"] == pytest.approx(10 / np.sqrt(2 * 3), rel=0.05)


def test_the_filter_hides_the_recipe_that_a_prompt_names():
    library = Library()
    hidden = hidden_entries(library, ["shy. Everyone in the room has turned to hear what you will say."])
    names = [entry.name for entry, is_hidden in zip(library.entries, hidden, strict=True) if is_hidden]
    assert "shy" in names and len(names) < 5
