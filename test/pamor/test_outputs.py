"""No command loses a file: on a full disk, over its own input, under a signal or in a read-only home."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest

from live import wait_until
from pamor.cli import main
from pamor_core.motion.motion import Motion
from pamor_core.robot.kinematics import STANDING
from pamor_offline.render.film import ffmpeg_command


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    motion = Motion(np.tile(STANDING, (20, 1)), 20)
    motion.save("in.csv")
    motion.save("in.npz")
    (tmp_path / "disk").mkdir()


def on_a_disk(options, code, **environment):
    """Run Python with a small disk of its own mounted on `disk`."""
    mount = f'mount -t tmpfs -o {options} none disk && exec "$@"'
    command = ["unshare", "-rm", "sh", "-c", mount, "sh", sys.executable, "-c", code]
    return subprocess.run(command, env={**os.environ, **environment}, capture_output=True, text=True)


FULL_DISK = """
import os, numpy as np
from pathlib import Path
from pamor import Motion, PamorError
from pamor_core.robot.kinematics import STANDING
from pamor_offline.render.film import FORMATS, write_film
from pamor_offline.render.plots import plot_affect

random = np.random.default_rng(0)
motion = Motion(STANDING + random.normal(0, 0.01, (100, 36)), 20)
draw = lambda frames, size: (random.integers(0, 255, (size[1], size[0], 3), np.uint8) for _ in frames)
writers = [
    *((suffix, lambda path: write_film(path, draw, 12, 20, (48, 48))) for suffix in FORMATS),
    *((suffix, motion.save) for suffix in (".npz", ".csv")),
    *((suffix, lambda path: plot_affect(path, np.arange(3), np.zeros((3, 2)), "")) for suffix in (".jpg", ".pdf")),
]
for suffix, write in writers:
    path = Path("disk/old" + suffix)
    path.write_text("old")
    try:
        write(path)
    except PamorError as error:
        print(error, path.read_text(), os.listdir("disk") == [path.name])
    path.unlink()
"""


def test_a_full_disk_is_reported_by_every_writer_and_the_old_file_stays():
    result = on_a_disk("size=8k", FULL_DISK)
    lines = result.stdout.splitlines()
    assert len(lines) == 12, result.stdout + result.stderr
    assert all("No space left" in line and line.endswith("old True") for line in lines), result.stdout


def test_a_read_only_home_stops_only_what_must_write_there():
    commands = ["generate wave --seconds 1 -o a.npz", "measure in.csv", "generate wave -o disk/a.npz", "download"]
    code = f"from pamor.cli import main; print([main(command.split()) for command in {commands}])"
    home = {"HOME": str(Path("disk").resolve()), "PAMOR_CACHE": "", "XDG_CACHE_HOME": "", "PAMOR_TEXT_ENCODER": ""}
    result = on_a_disk("ro", code, **home)
    assert result.stdout.endswith("[0, 0, 2, 2]\n"), result.stderr
    assert "is read-only" in result.stderr and "Traceback" not in result.stderr


@pytest.mark.parametrize(
    "command",
    [
        "simulate in.csv -o in.csv",
        "simulate in.csv -o ./disk/../in.csv",
        "simulate in.csv -o missing/../in.csv",
        "simulate in.csv -o ~/in.csv",
        "simulate soft.csv -o in.csv",
        "simulate in.csv -o soft.csv",
        "simulate in.csv -o hard.csv",
        "simulate . -o in.csv",
        "render in.csv -o soft.png",
        "measure in.csv --plot soft.png",
        "generate wave --model in.npz -o in.npz",
        "play in.csv -o in.csv",
        "urdf --mjcf in.csv -o in.csv",
        "recording in.csv -o soft.png",
        "evaluate -o a.png --plot a.png",
    ],
)
def test_an_output_never_replaces_an_input(command, capsys, monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    for link in ("soft.csv", "soft.png"):
        Path(link).symlink_to("in.csv")
    Path("hard.csv").hardlink_to("in.csv")
    before = Path("in.csv").read_bytes()
    assert main(command.split()) == 2
    assert "would overwrite" in capsys.readouterr().err
    assert Path("in.csv").read_bytes() == before


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("generate wave --model gone.onnx -o x.bvh", "must end in .npz or .csv"),
        ("generate wave --model gone.onnx -o in.csv/x.npz", "is not a folder"),
        ("generate wave --model gone.onnx --fps 0 -o x.npz", "frame rate"),
        ("render gone.csv -o x.avi", "must end in"),
        ("measure gone.csv --plot x.gif", "must end in"),
        ("reachy generate --recipe nonsense -o x.npz", "must end in .json"),
        ("urdf --mjcf gone.xml -o disk", "is a folder"),
    ],
)
def test_an_output_is_refused_before_any_input_is_opened(command, cause, capsys):
    assert main(command.split()) == 2
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP])
def test_a_signal_while_writing_leaves_only_the_old_file(live, number):
    Motion(np.tile(STANDING, (2000, 1)), 20).save("long.npz")
    Path("disk/a.mp4").write_text("old")
    # A child inherits an ignored signal, as under nohup, and rightly goes on ignoring it.
    live.callback(signal.signal, number, signal.signal(number, signal.SIG_DFL))
    process = live.pamor("render", "long.npz", "-o", "disk/a.mp4", "--size", "64")
    wait_until(lambda: list(Path("disk").glob(".*")))
    process.send_signal(number)
    assert (process.wait(60), process.output) == (128 + number, "")
    assert {path.name: path.read_text() for path in Path("disk").iterdir()} == {"a.mp4": "old"}


def test_an_ffmpeg_that_starts_after_its_file_was_discarded_does_not_make_it_again():
    with Path("disk/a.mp4").open("wb") as file:
        Path("disk/a.mp4").unlink()
        subprocess.run(ffmpeg_command(["-f", "lavfi", "-i", "color=d=0.2"], ".mp4"), stdout=file, check=True)
        assert os.fstat(file.fileno()).st_size and not list(Path("disk").iterdir())


def test_a_signal_that_a_library_swallows_still_ends_the_command(monkeypatch):
    def run(_args):
        with suppress(KeyboardInterrupt):
            signal.raise_signal(signal.SIGTERM)
        time.sleep(10)

    monkeypatch.setattr("pamor.commands.emotions.run", run)
    assert main(["emotions"]) == 128 + signal.SIGTERM


def test_teach_may_replace_the_model_that_it_adds_to_but_no_other_input(monkeypatch, capsys):
    taught = []
    monkeypatch.setattr("pamor.commands.teach.run", lambda args: taught.append(args.output))
    Path("m.onnx").write_text("a model")
    assert main(["teach", "sweep", ".", "--model", "m.onnx", "-o", "m.onnx"]) == 0 and taught == [Path("m.onnx")]
    assert main(["teach", "sweep", ".", "--mapping", "m.onnx", "-o", "m.onnx"]) == 2
    assert "would overwrite" in capsys.readouterr().err
