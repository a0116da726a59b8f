"""Train the tracker's policy by reinforcement."""

from pamor_training.tracker.training import held_out, train

__all__ = ["held_out", "train"]
