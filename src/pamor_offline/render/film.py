"""Frames of any robot written as a video, a GIF or a contact sheet, as the file's extension says."""

import math
import subprocess
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from subprocess import PIPE

import imageio_ffmpeg
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from pamor_core.arrays import Array
from pamor_core.errors import PamorError
from pamor_core.io.files import atomic_path

_H264 = ("-vcodec", "libx264", "-preset", "veryfast", "-crf", "22")
_VP9 = ("-vcodec", "libvpx-vp9", "-deadline", "realtime", "-cpu-used", "7", "-crf", "25")
VIDEO_CODECS = {".mp4": _H264, ".mov": _H264, ".mkv": _H264, ".webm": _VP9}
SHEETS = (".png", ".jpg", ".jpeg")
FORMATS = (*VIDEO_CODECS, ".gif", *SHEETS)
SIZE_RANGE = (32, 2160)
SHEET_ROWS, SHEET_COLUMNS = 2, 6
FASTEST_VIDEO, FASTEST_GIF = 30, 20  # frames a second
LONGEST_GIF = 120.0  # s; it is held in memory

# Given frame numbers and a (width, height), an RGB image of each.
Draw = Callable[[Sequence[int], tuple[int, int]], Iterator[Array]]


def checked_size(size: tuple[int, int]) -> tuple[int, int]:
    low, high = SIZE_RANGE
    if not all(low <= side <= high for side in size):
        raise PamorError(f"A picture's width and height must be from {low} to {high}, not {size[0]} and {size[1]}")
    return size


def write_film(path: str | Path, draw: Draw, frames: int, fps: float, size: tuple[int, int] | None = None) -> None:
    """Draw as many of a motion's `frames` as the format needs. `size` is one frame's, in pixels."""
    suffix = Path(path).suffix.lower()
    if suffix not in FORMATS:
        raise PamorError(f"Cannot render to {path}: the name must end in one of {', '.join(FORMATS)}")
    with atomic_path(path) as scratch:
        scratch.touch()  # a folder that cannot be written fails before the drawing
        if suffix in SHEETS:
            _sheet(draw, frames, fps, size or (240, 320)).save(scratch)
        elif suffix == ".gif":
            _write_gif(scratch, draw, frames, fps, size or (320, 320))
        else:
            _write_video(scratch, draw, frames, fps, size or (480, 480))


def ffmpeg_command(options: Sequence[str], suffix: str) -> list[str]:
    """Writes a video to standard output, which must be a file.

    Given a name, an FFmpeg that was starting when we were interrupted would make the discarded file again.
    """
    container = "matroska" if suffix.lower() == ".mkv" else suffix.lower()[1:]
    return [imageio_ffmpeg.get_ffmpeg_exe(), "-y", "-v", "error", "-xerror", *options, "-f", container, "/dev/stdout"]


def _sheet(draw: Draw, frames: int, fps: float, size: tuple[int, int]) -> Image.Image:
    chosen = np.unique(np.linspace(0, frames - 1, SHEET_ROWS * SHEET_COLUMNS).round().astype(int)).tolist()
    (width, height), columns = checked_size(size), min(SHEET_COLUMNS, len(chosen))
    sheet = Image.new("RGB", (width * columns, height * math.ceil(len(chosen) / columns)), "white")
    for place, (frame, image) in enumerate(zip(chosen, draw(chosen, size), strict=True)):
        tile = Image.fromarray(image)
        ImageDraw.Draw(tile).text((6, 4), f"{frame / fps:.2f} s", fill="dimgray", font=ImageFont.load_default(13))
        sheet.paste(tile, (width * (place % columns), height * (place // columns)))
    return sheet


def _write_gif(path: Path, draw: Draw, frames: int, fps: float, size: tuple[int, int]) -> None:
    if frames / fps > LONGEST_GIF:
        raise PamorError(f"A GIF holds up to {LONGEST_GIF:g} s, and this motion has {frames / fps:.0f} s: write .mp4")
    hundredths = round(100 / min(fps, FASTEST_GIF))  # the only delays that a GIF can state
    chosen = np.arange(0, frames, fps * hundredths / 100).round().clip(0, frames - 1).astype(int).tolist()
    first, *rest = (Image.fromarray(image).quantize(96) for image in draw(chosen, size))
    first.save(path, save_all=True, append_images=rest, duration=10 * hundredths, loop=0)


def _write_video(path: Path, draw: Draw, frames: int, fps: float, size: tuple[int, int]) -> None:
    stride = math.ceil(fps / FASTEST_VIDEO)
    width, height = checked_size(size)
    size = (width - width % 2, height - height % 2)  # the codecs need even sides
    source = ["-f", "rawvideo", "-pix_fmt", "rgb24", "-s", "{}x{}".format(*size), "-r", f"{fps / stride:g}", "-i", "-"]
    encoding = [*VIDEO_CODECS[path.suffix.lower()], "-pix_fmt", "yuv420p"]
    command = ffmpeg_command([*source, *encoding], path.suffix)
    # imageio_ffmpeg's own writer ignores FFmpeg's exit status, so it cannot tell a whole video from a cut one.
    with path.open("wb") as file, subprocess.Popen(command, stdin=PIPE, stdout=file, stderr=PIPE) as ffmpeg:
        assert ffmpeg.stdin
        try:
            with suppress(BrokenPipeError):  # FFmpeg has ended, and says why below
                for image in draw(range(0, frames, stride), size):
                    ffmpeg.stdin.write(image.tobytes())
            complaints = ffmpeg.communicate()[1].decode(errors="replace").splitlines()
        finally:
            ffmpeg.kill()
            with suppress(BrokenPipeError):
                ffmpeg.stdin.close()
    if ffmpeg.returncode or complaints:
        raise OSError(f"FFmpeg failed ({complaints[0].rpartition(': ')[2] if complaints else ffmpeg.returncode})")
