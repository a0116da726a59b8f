import math
from itertools import combinations, permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pamor_core.errors import PamorError
from pamor_core.io.files import LAUNCH
from pamor_core.motion.actions import ACTIONS
from pamor_teleop.joystick.pad import Joystick, Presses
from pamor_teleop.joystick.pad_profile import load_profile

A, B, X, BACK, START, LB, RB, UP = 0, 1, 2, 4, 6, 9, 10, 11
XBOX = load_profile("xbox")


SHAPES = {"game_controller": (6, 21), "xbox": (8, 11), "playstation": (8, 13)}


def joy(*down, axes=(), pad="game_controller"):
    axis_count, button_count = SHAPES[pad]
    return [*axes, *[0.0] * 8][:axis_count], [int(button in down) for button in range(button_count)]


@pytest.fixture
def pad():
    return Joystick(load_profile("game_controller"), timeout=0.5)


def test_right_is_pleasant_and_up_is_aroused_only_behind_the_deadman(pad):
    pad.read(0, *joy(axes=(-0.75, 0.5)))
    assert pad.stick(0) is None
    pad.read(0, *joy(LB, axes=(-0.75, 0.5)))
    assert pad.stick(0) == (0.75, 0.5)
    pad.read(0, *joy(LB, axes=(3, -3)))
    assert pad.stick(0) == (-1, -1)
    pad.read(0, *joy())
    assert pad.stick(0) is None


def test_silence_releases_the_deadman_and_short_messages_do_not_break_it(pad):
    pad.read(0, *joy(LB, axes=(1, 1)))
    for axes, buttons in (([], []), ([1.0], [0] * 21), ([1.0, 1.0], [0] * 9)):
        presses = pad.read(0.4, axes, buttons)
        assert presses == Presses(problem=presses.problem)
        assert "does not fit" in presses.problem
    assert pad.stick(0.49) == (-1, 1)
    assert pad.stick(0.5) is None


@pytest.mark.parametrize("name", ["game_controller", "xbox", "playstation"])
@pytest.mark.parametrize("trigger", [-1.0, 0.0, 1.0])
def test_a_pad_at_rest_does_nothing_wherever_its_triggers_rest(name, trigger):
    pad = Joystick(load_profile(name), 0.5)
    assert pad.read(0, *joy(axes=(0, 0, trigger, 0, trigger, trigger, 0, 0), pad=name)) == Presses()
    assert pad.stick(0) is None


@pytest.mark.parametrize(
    ("name", "deadman", "latch", "start", "back", "west"),
    [("game_controller", 9, 10, 6, 4, 2), ("xbox", 4, 5, 7, 6, 2), ("playstation", 4, 5, 9, 8, 3)],
)
def test_each_profile_has_the_same_controls_in_the_same_places(name, deadman, latch, start, back, west):
    pad = Joystick(load_profile(name), 0.5)
    assert load_profile(name).actions.keys() <= ACTIONS.keys()
    assert pad.read(0, *joy(start, west, latch, pad=name)) == Presses()
    assert pad.read(0, *joy(back, pad=name)) == Presses()
    assert pad.read(0, *joy(deadman, start, pad=name)) == Presses(("engage",), resumes=True)
    assert pad.read(0, *joy(deadman, west, pad=name)) == Presses(action="wave")
    assert pad.read(0, *joy(deadman, latch, axes=(0.5, 0.5), pad=name)) == Presses(latched=(-0.5, 0.5))
    up = joy(LB, UP) if name == "game_controller" else joy(deadman, axes=(0,) * 7 + (1,), pad=name)
    assert pad.read(0, *up) == Presses(action="walk")
    assert pad.read(0, *joy(B, pad=name)) == Presses(("hold",))
    assert pad.read(0, *joy(B, back, pad=name)) == Presses(("damp",))


@pytest.mark.parametrize("states_its_shape", [True, False])
@pytest.mark.parametrize(("name", "driver"), list(permutations(SHAPES, 2)))
def test_another_pads_message_can_only_hold_and_names_its_profile(tmp_path, name, driver, states_its_shape):
    lines = (LAUNCH / "pads" / f"{name}.yaml").read_text().splitlines()
    (tmp_path / "pad.yaml").write_text("\n".join(line for line in lines if states_its_shape or "_count" not in line))
    pad = Joystick(load_profile(str(tmp_path / "pad.yaml")), 0.5)
    for second, down in enumerate(combinations(range(SHAPES[driver][1]), 2)):
        presses = pad.read(second, *joy(*down, axes=(1,) * 8, pad=driver))
        assert presses == Presses(("hold",) * (B in down), problem=presses.problem)
        assert presses.problem.endswith(f"pad:={driver}")
        assert pad.lost(second)
    assert pad.read(999, *joy(B, pad=name)) == Presses(("hold",))


def test_a_backlog_of_messages_can_only_hold(pad):
    assert pad.read(10, *joy(), stamp=5000) == Presses()
    assert pad.read(13, *joy(LB, UP), stamp=5001).action is None
    assert pad.read(13, *joy(B, BACK), stamp=5002).requests == ("hold",)
    assert pad.lost(13)
    assert pad.read(13.1, *joy(LB, UP), stamp=5003.1) == Presses(action="walk")


def test_the_pad_works_again_soon_after_its_clock_is_set_back(pad):
    pad.read(0, *joy(), stamp=5000)
    problems = [pad.read(tick / 10, *joy(), stamp=100 + tick / 10).problem for tick in range(1, 20)]
    assert all(problems[:10]) and not any(problems[13:])


def test_a_held_button_acts_once_and_only_a_stop_repeats_after_a_silence(pad):
    assert pad.read(0, *joy(LB, UP)).action == "walk"
    assert pad.read(0.1, *joy(LB, UP)) == Presses()
    assert pad.read(5, *joy(LB, UP)) == Presses()
    assert pad.read(5.1, *joy(B)) == Presses(("hold",))
    assert pad.read(5.2, *joy(B)) == Presses()
    assert pad.read(9, *joy(B)) == Presses(("hold",))


def test_a_stop_wins_over_other_buttons_and_over_nan(pad):
    assert pad.read(0, *joy(LB, B, X)) == Presses(("hold",))
    assert pad.read(0, *joy(LB, B, START)) == Presses()
    presses = pad.read(0, *joy(LB, B, BACK, axes=(math.nan, 0)))
    assert presses.requests == ("damp",)
    assert "finite" in presses.problem
    assert pad.stick(0) is None


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.floats(width=32), max_size=9), st.lists(st.integers(0, 1), max_size=22))
def test_no_message_gives_a_stick_off_the_plane(axes, buttons):
    pad = Joystick(XBOX, 0.5)
    pad.read(0, axes, buttons)
    assert all(-1 <= value <= 1 for value in pad.stick(0) or ())


def test_only_a_deadman_that_is_seen_to_go_down_resumes(pad):
    moments = [
        (0.0, (LB,), False),  # down when the pad appears
        (0.1, (), False),
        (0.2, (LB,), True),
        (0.3, (LB, B), False),
        (0.4, (LB,), False),  # held through a stop
        (0.5, (B,), False),
        (0.6, (LB, B), False),  # the stop is still down
        (0.7, (), False),
        (5.0, (LB,), False),  # the pad was lost meanwhile
    ]
    assert [pad.read(at, *joy(*down)).resumes for at, down, _ in moments] == [resumes for *_, resumes in moments]


BASE = "left_axis: 0\nup_axis: 1\ndeadman: 4\n"


def test_a_profile_as_windows_saves_it_reads_the_same(tmp_path):
    (tmp_path / "clean.yaml").write_text(BASE + "actions: {walk backward: axis 7-}")
    typed = "Left_Axis: '0'\r\n\r\nUP_AXIS: 1\r\ndeadman: 4\r\nrequests:\r\nActions: {Walk  Backward: Axis7 -}"
    (tmp_path / "typed.yaml").write_bytes(typed.encode("utf-8-sig"))
    assert load_profile(str(tmp_path / "typed.yaml")) == load_profile(str(tmp_path / "clean.yaml"))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "name: value"),
        ("left_axis: 0\nup_axis: 1", "needs deadman"),
        (BASE.replace("4", "axis 2-"), "deadman must be the number"),
        (BASE + "button_count: 4", "must be below"),
        (BASE + "latch: -1", "latch must be the number"),
        (BASE + "requests: {damp: 1}", "two buttons"),
        (BASE + "requests: {damp: [4, 1]}", "two buttons"),
        (BASE + "requests: {hold: axis 5-}", "not an axis"),
        (BASE + "requests: {hold: 1}\nactions: {wave: 1}", "hold and wave are on the same button"),
        (BASE + "requests: {fly: 1}", "unknown entry 'fly'"),
    ],
)
def test_a_bad_profile_is_refused_with_its_cause(tmp_path, content, cause):
    (tmp_path / "pad.yaml").write_text(content)
    with pytest.raises(PamorError, match=cause):
        load_profile(str(tmp_path / "pad.yaml"))


@pytest.mark.parametrize(("name", "axes"), [("game_controller", (0, 0, -1, 0.575)), ("xbox", (0, 0, 1, -1, 0.575, 1))])
def test_the_right_stick_drives_behind_the_deadman_and_ends_with_one_zero(name, axes):
    pad = Joystick(profile := load_profile(name), timeout=0.5)
    held = joy(profile.deadman.number, axes=axes, pad=name)
    endings = joy(axes=axes, pad=name), joy(profile.deadman.number, axes=(1, 1, 0.1, 0.1), pad=name), ([], []), None
    pad.read(0, *endings[0])
    assert pad.velocity(0) is None
    for ending in endings:
        pad.read(0, *held)
        assert pad.velocity(0) == pytest.approx((0.4, 0, -0.8))
        if ending:
            pad.read(0, *ending)
        assert [pad.velocity(0 if ending else 0.5) for _ in range(2)] == [(0, 0, 0), None]
