"""That the measurements are sound. Their values depend on the machine, and are no test's business."""

import json
import random
from typing import get_args

import numpy as np
import pytest

import pamor
from filmed import hands
from pamor.bench.figures import Figure, spread
from pamor.bench.inputs import write_bvh
from pamor.bench.random_commands import RandomCommands
from pamor.bench.soak import growth
from pamor_core.commands.commands import Command


def test_a_target_can_be_missed():
    samples = [1.0] * 97 + [9.0] * 3
    assert spread("x", samples, "ms", at_most=2).met is True
    assert spread("x", samples, "ms", at_most=2, judged="p99").met is False
    assert Figure("x", 49, "", at_least=50).met is False
    assert Figure("x", None, "", at_most=1).met is None


def test_growth_sees_a_leak_but_not_a_buffer_that_fills_or_a_spike():
    assert growth([100 + 0.1 * step for step in range(100)]) == pytest.approx(6)
    assert growth([*range(80, 100), *[100] * 77, 150, 100, 100]) == 0


def test_the_soak_draws_every_kind_of_command_that_a_user_sends():
    draws = RandomCommands(random.Random(0))
    kinds = {draws.any("1").kind for _ in range(1000)}
    assert kinds == {command.__struct_config__.tag for command in get_args(Command)} - {"detach"}


def test_bench_times_the_window_beside_a_baseline_of_the_papers_size(live, tmp_path):
    bench = live.pamor("bench", "--quick", "--only", "window", "-o", tmp_path / "bench.json")
    assert bench.wait() == 0
    figures = json.loads((tmp_path / "bench.json").read_text())["figures"]
    window, baseline = figures["window"], figures["baseline_window"]
    assert 0 < window["details"]["median"] <= window["details"]["p99"]
    assert baseline["details"]["parameters"] == pytest.approx(3 * 17.5e6, rel=0.05)
    assert figures["speed_up"]["value"] == pytest.approx(baseline["value"] / window["value"])


def test_a_short_soak_survives_a_flood_and_a_killed_generator(private_network, live, tmp_path):
    status = live.pamor("soak", "--minutes", "0.15", "-o", tmp_path / "soak.json").wait()
    figures = json.loads((tmp_path / "soak.json").read_text())["figures"]
    assert not any(figures[name]["value"] for name in ("falls", "faults", "unanswered", "crashes", "internal_errors"))
    assert status == any(figure["met"] is False for figure in figures.values())  # a busy machine may miss a timing
    counts = figures["duration"]["details"]
    assert counts["kills"] >= 1 and counts["bursts"] == 1 and counts["commands"] >= 2000
    assert figures["longest_command_gap"]["value"] >= 20


def test_the_made_up_person_stands_and_circles_with_one_hand(tmp_path):
    motion = pamor.load(write_bvh(tmp_path / "a.bvh", 4))
    assert motion.seconds == pytest.approx(4, abs=0.1)
    left, right = np.ptp(hands(motion.qpos), axis=0).max(axis=1)
    assert left < 0.02 and right > 0.15
