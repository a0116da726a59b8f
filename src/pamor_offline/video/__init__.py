"""A person in a video or at a camera, as G1 motion: pictures, then landmarks, then the retargeter."""

SUFFIXES = (".mp4", ".mov", ".m4v", ".webm", ".mkv")
