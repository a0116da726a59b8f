"""Each offline feature through Python and the command line, on a small input and on one ten times as large."""

import os
import shlex
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

import pamor
from pamor.bench.figures import Figure, by_size, seconds, spread
from pamor.bench.inputs import speech, write_bvh
from pamor_core.errors import PamorError
from pamor_offline.speech.speak import speak
from pamor_offline.study.design import RUSSELLS_EIGHT

T = TypeVar("T")
_SMALL = 6  # s of motion
_SENTENCE = 3  # s of speech, roughly
_FILMING_PACE = 3.0  # times real time, at least
_LONGEST_TEACHING = 120.0  # s
_LONGEST_STUDY = 300.0  # s
_ACTION = "dance"
_CIRCLING = (0.4, 0.5, 0.6)  # Hz, of each clip that is taught


def feature_figures(quick: bool) -> list[Figure]:
    """Python's are timed once the models are loaded. A command's includes its start."""
    small, large = (1, 2) if quick else (_SMALL, 10 * _SMALL)
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        motions = {length: pamor.generate(_ACTION, seconds=length, seed=length) for length in (small, large)}
        for length, motion in motions.items():
            motion.save(folder / f"{length}.npz")
            motion.save(folder / f"{length}.csv")
            write_bvh(folder / f"{length}.bvh", length)

        def said(length: int) -> str:
            return speech(max(length // _SENTENCE, 1))

        calls: dict[str, Callable[[int], object]] = {
            "generate": lambda length: pamor.generate(_ACTION, emotion="happy", seconds=length),
            "perform": lambda length: pamor.perform(_ACTION, emotion="happy", seconds=length),
            "simulate": lambda length: pamor.simulate(motions[length]),
            "load_csv": lambda length: pamor.load(folder / f"{length}.csv"),
            "load_bvh": lambda length: pamor.load(folder / f"{length}.bvh"),
            "measure": lambda length: pamor.measure(motions[length]),
            "restyle": lambda length: pamor.restyle(motions[length], emotion="sad"),
            "say": lambda length: speak(said(length)),
            "render": lambda length: pamor.render(motions[length], folder / "out.mp4"),
        }
        commands: dict[str, Callable[[int], str]] = {
            "generate": lambda length: f"generate {_ACTION} --emotion happy --seconds {length} -o out.npz",
            "simulate": lambda length: f"simulate {length}.npz -o out.npz",
            "convert_csv": lambda length: f"convert {length}.csv -o out.npz",
            "convert_bvh": lambda length: f"convert {length}.bvh -o out.csv",
            "measure": lambda length: f"measure {length}.npz",
            "restyle": lambda length: f"play {length}.npz --emotion sad -o out.npz",
            "say": lambda length: f"say {shlex.quote(said(length))} -o out.npz",
            "render": lambda length: f"render {length}.npz -o out.mp4",
        }
        return [
            *_start_up_figures(folder, trials=1 if quick else 3),
            *(_timed(f"{name}_python", call, small, large, warms=True) for name, call in calls.items()),
            *(_timed(f"{name}_cli", _command(line, folder), small, large) for name, line in commands.items()),
        ]


def teach_figure(quick: bool) -> Figure:
    """Three clips, with the command's defaults."""
    with TemporaryDirectory() as scratch:
        for length in (_SMALL, 10 * _SMALL):
            (clips := Path(scratch, str(length))).mkdir()
            for hertz in _CIRCLING:
                write_bvh(clips / f"{hertz}.bvh", length, hertz)
        options = "--steps 10" if quick else ""
        teach = _command(lambda length: f"teach polish {length} -o out.onnx {options}", Path(scratch))
        return by_size("teach_cli", seconds(teach), _SMALL, 10 * _SMALL, at_most=_LONGEST_TEACHING)


def study_figure(quick: bool) -> Figure:
    """The default study of 63 films, beside one of 6."""
    small = f"small --actions wave --emotions {','.join(RUSSELLS_EIGHT[:5])}"
    options = "--seconds 1 --size 32 32" if quick else ""
    with TemporaryDirectory() as scratch:
        make = _command(lambda design: f"study make {design} {options}", Path(scratch))
        return by_size("study_cli", seconds(make), small, "default", at_most=_LONGEST_STUDY)


def _start_up_figures(folder: Path, trials: int) -> list[Figure]:
    """A new process, until it has printed the help, generated one frame, or read a text that names no action."""
    starts = {
        "help_cli": "-m pamor --help",
        "first_frame_python": """-c 'import pamor; pamor.generate("wave", seconds=0.05)'""",
        "free_text_cli": "-m pamor actions 'greet the visitors warmly'",
    }
    start = seconds(partial(_run_python, folder=folder))
    return [spread(name, [start(line) for _ in range(trials)], "s") for name, line in starts.items()]


def _timed(name: str, work: Callable[[int], object], small: int, large: int, warms: bool = False) -> Figure:
    try:
        if warms:
            work(small)
        figure = by_size(name, seconds(work), small, large)
    except PamorError as error:  # such as a voice that is not installed
        return Figure(name, None, "s", details={"failed": str(error)})
    if not name.startswith("render"):
        return figure
    pace = large / figure.details["large"]
    return Figure(name, pace, "x real time", at_least=_FILMING_PACE, details=figure.details)


def _command(line: Callable[[T], str], folder: Path) -> Callable[[T], None]:
    return lambda given: _run_python(f"-m pamor {line(given)}", folder)


def _run_python(line: str, folder: Path) -> None:
    """With as many threads as a user's command has."""
    environment = {name: value for name, value in os.environ.items() if not name.endswith("_NUM_THREADS")}
    command = [sys.executable, *shlex.split(line)]
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    if done.returncode:
        raise PamorError(done.stderr.strip().rpartition("\n")[2] or f"python {line} ended with {done.returncode}")
