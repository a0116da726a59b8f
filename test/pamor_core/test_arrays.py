import numpy as np

from pamor_core.arrays import clip, doubles, every, largest, some


def test_the_quick_helpers_agree_with_numpy():
    rng = np.random.default_rng(0)
    for _ in range(300):
        values = rng.choice([-1.0, 0.0, 2.0, np.nan, -np.inf], rng.integers(1, 4, rng.integers(3)))
        values = np.asarray(values, rng.choice(["f4", "f8"])).T
        assert (every(values < 1), some(values < 1)) == ((values < 1).all(), (values < 1).any())
        np.testing.assert_array_equal(clip(values, -0.5, 1.0), np.clip(values, -0.5, 1.0))
        np.testing.assert_equal(largest(values), values.max())
        np.testing.assert_array_equal(np.frombuffer(doubles(values)), values.ravel())
