"""The measurements of `pamor bench` and `pamor soak`. docs/performance.md gives the method of each."""

from subprocess import DEVNULL

from pamor.bench.figures import Figure


def measure(part: str, quick: bool, provider: str = "cpu") -> list[Figure]:
    """Each part imports only what it needs, so the window can be timed where there is no ROS."""
    match part:
        case "launch":
            from pamor.bench.start_up import start_up

            return [start_up(launches=1 if quick else 3)]
        case "live":
            from pamor.bench.live import live_figures

            return live_figures(trials=1 if quick else 12)
        case "interfaces":
            from pamor.bench.interfaces import interface_figures

            return interface_figures(trials=1 if quick else 3)
        case "burst":
            from pamor.bench.burst import burst_figures

            return burst_figures(trials=1 if quick else 12)
        case "tracker":
            from pamor.bench.tracker import loop_figures, stop_figures

            return loop_figures(DEVNULL) + stop_figures(1 if quick else 2, DEVNULL)
        case "reachy":
            from pamor.bench.reachy import reachy_figures

            return reachy_figures()
        case "video":
            from pamor.bench.video import video_figures

            return video_figures(seconds=4.0 if quick else 15.0)
        case "offline":
            from pamor.bench.features import feature_figures

            return feature_figures(quick)
        case "teach":
            from pamor.bench.features import teach_figure

            return [teach_figure(quick)]
        case "study":
            from pamor.bench.features import study_figure

            return [study_figure(quick)]
        case _:
            from pamor.bench.offline import planning_figure, window_figures

            windows, baseline_windows = (20, 1) if quick else (500, 10)
            return [planning_figure(quick), *window_figures(windows, baseline_windows, provider)]
