"""The pictures of a video file or a camera, upright, with their times."""

import math
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from typing import NamedTuple

import av
from PIL import Image

from pamor_core.errors import PamorError

LONGEST_SECONDS = 600.0
MOST_BYTES = 4 * 10**9
MOST_PIXELS = 4096  # a side
_KEPT_PIXELS = 960  # of the longer side; the model sees 256 of them across the person
_SHORTEST_INTERVAL = 0.028  # s between the pictures that are used, so that 60 frames a second cost no more than 30
_CUT_SHORT = 1.0  # s by which the pictures may end before the length that the file states
# Naming the containers keeps FFmpeg from following a playlist that has a video's name.
_FILE_OPTIONS = {"format_whitelist": "mov,matroska", "protocol_whitelist": "file"}
_CAMERA_OPTIONS = {"video_size": "640x480", "framerate": "30", "fflags": "nobuffer"}


class Picture(NamedTuple):
    time: float  # s since the first
    image: Image.Image


class Footage(AbstractContextManager["Footage"]):
    """A file, or the camera of that number. `seconds` is None if the length is not stated."""

    def __init__(self, source: Path | int) -> None:
        self._container = _open_camera(source) if isinstance(source, int) else _open_file(source)
        self._damage = f"Camera {source} has stopped" if isinstance(source, int) else "The video is damaged"
        try:
            self._stream = self._checked_stream()
        except PamorError:
            self._container.close()
            raise

    def __exit__(self, *_: object) -> None:
        self._container.close()

    def __iter__(self) -> Iterator[Picture]:
        first, time, interval, used_at = math.nan, 0.0, 0.0, -math.inf
        try:
            for frame in self._container.decode(self._stream):
                if frame.is_corrupt or frame.pts is None:
                    raise PamorError(f"{self._damage} at {time:.1f} s")
                first = frame.time if math.isnan(first) else first
                time, interval = frame.time - first, frame.time - first - time
                if time - used_at >= _SHORTEST_INTERVAL:
                    used_at = time
                    yield Picture(time, _upright(frame))
        except av.FFmpegError as error:
            raise PamorError(f"{self._damage} at {time:.1f} s ({error.strerror})") from error
        if math.isnan(first) or time < (self.seconds or 0) - _CUT_SHORT - interval:
            raise PamorError(f"{self._damage}: its pictures end at {time:.1f} s, before it does")

    def _checked_stream(self) -> av.VideoStream:
        if not self._container.streams.video:
            raise PamorError("The file has no pictures")
        stream = self._container.streams.video[0]
        if not stream.codec_context:
            raise PamorError("The video is damaged, or in a codec that FFmpeg lacks. Save it as H.264")
        if max(stream.width, stream.height) > MOST_PIXELS:
            raise PamorError(f"The video is {stream.width}x{stream.height}, and the limit is {MOST_PIXELS} a side")
        self.seconds = self._container.duration / av.time_base if self._container.duration else None
        if stream.duration and stream.time_base:
            self.seconds = float(stream.duration * stream.time_base)
        check_length(self.seconds or 0)
        return stream


def check_length(seconds: float) -> None:
    if seconds > LONGEST_SECONDS:
        raise PamorError(f"The video lasts over the limit of {LONGEST_SECONDS / 60:g} minutes. Cut it shorter")


def _open_file(path: Path) -> av.container.InputContainer:
    if not path.is_file():
        raise PamorError(f"There is no video file {path}")
    if (size := path.stat().st_size) > MOST_BYTES:
        raise PamorError(f"The video has {size / 1e9:.1f} GB, and the limit is {MOST_BYTES / 1e9:g} GB")
    try:
        return av.open(str(path.absolute()), options=_FILE_OPTIONS, metadata_errors="replace")
    except av.FFmpegError as error:
        raise PamorError(f"It is damaged, or no MP4, MOV or WebM video ({error.strerror})") from error


def _open_camera(number: int) -> av.container.InputContainer:
    device, driver = (str(number), "avfoundation") if sys.platform == "darwin" else (f"/dev/video{number}", "v4l2")
    try:
        return av.open(device, format=driver, options=_CAMERA_OPTIONS)
    except av.FFmpegError as error:
        raise PamorError(f"Cannot open camera {number}, {device}: {error.strerror}") from error


def _upright(frame: av.VideoFrame) -> Image.Image:
    """A phone stores its pictures as the sensor lies, and notes the turn."""
    scale = min(_KEPT_PIXELS / max(frame.width, frame.height), 1.0)
    width, height = (max(round(scale * side), 1) for side in (frame.width, frame.height))
    image = Image.fromarray(frame.to_ndarray(width=width, height=height, format="rgb24"))
    return image.rotate(frame.rotation, expand=True) if frame.rotation else image
