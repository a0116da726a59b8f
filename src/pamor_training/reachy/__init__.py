"""Training of Reachy Mini's renderer."""

from pamor_training.reachy.training import train

__all__ = ["train"]
