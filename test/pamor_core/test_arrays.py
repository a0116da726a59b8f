import numpy as np

from pamor_core.arrays import clip, doubles


def test_the_quick_helpers_agree_with_numpy():
    rng = np.random.default_rng(0)
    for _ in range(300):
        values = rng.choice([-1.0, 0.0, 2.0, np.nan, -np.inf], rng.integers(1, 4, rng.integers(3)))
        values = np.asarray(values, rng.choice(["f4", "f8"])).T
        np.testing.assert_array_equal(clip(values, -0.5, 1.0), np.clip(values, -0.5, 1.0))
        np.testing.assert_array_equal(np.frombuffer(doubles(values)), values.ravel())
