"""Distil the tracker's policy from TWIST2."""

from pamor_training.tracker.training import held_out, train

__all__ = ["held_out", "train"]
