"""Reachy Mini's moves without a robot: measuring, plotting, synthetic sets and evaluation."""

from pamor_offline.reachy.evaluation import evaluate, render_milliseconds
from pamor_offline.reachy.moves import measure_file, plot_file

__all__ = ["evaluate", "measure_file", "plot_file", "render_milliseconds"]
