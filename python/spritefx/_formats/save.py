"""Saving frames, in the format that a file's suffix names."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import BinaryIO

from tqdm import tqdm

from .._files.staging import Staging
from .._image.pixels import FilePath, ImageLike
from .clip import Clip
from .gif import write_gif
from .mp4 import write_mp4
from .npy import write_npy
from .png import write_png
from .sheet import write_sheet
from .webp import write_webp

_WRITERS: dict[str, Callable[[Clip, BinaryIO], None]] = {
    ".png": write_png,
    ".apng": write_png,
    ".webp": write_webp,
    ".gif": write_gif,
    ".mp4": write_mp4,
    ".npy": write_npy,
}
SUFFIXES = (*_WRITERS, ".plist")

_SECONDS_BEFORE_PROGRESS = 2


class _Progress(tqdm):  # type: ignore[type-arg]
    monitor_interval = 0  # no thread that outlives the job


def save(
    frames: ImageLike | Iterable[ImageLike],
    path: FilePath,
    fps: float = 30,
    *,
    progress: bool = True,
) -> Path:
    """Write a frame or an animation. If anything goes wrong, earlier files stay as they were.

    Parameters
    ----------
    frames : image, array of shape (..., H, W, 4), or iterable of images
        `Effect.frames` keeps memory flat however long the animation is.
    path : path
        Ends in .png (animated for several frames), .webp, .gif, .mp4, .npy, or .plist for a Cocos
        sprite sheet. GIF dithers alpha, and MP4 lays the frames over black.
    fps : float
    progress : bool
        Whether a job that takes over two seconds shows a progress bar.

    Returns
    -------
    Path
    """
    if not isinstance(path, str | os.PathLike):
        raise TypeError(f"path must be a file's path, not {type(path).__name__}")
    path = Path(path)
    suffix = path.suffix.lower()
    if suffix not in SUFFIXES:
        raise ValueError(f"path must end in one of {', '.join(SUFFIXES)}, not {path.name!r}")
    clip = Clip(frames, fps)
    bar = _Progress(
        desc=path.name,
        total=clip.count,
        unit="frame",
        delay=_SECONDS_BEFORE_PROGRESS,
        disable=not progress or clip.count == 1,
    )
    clip.on_frame = bar.update
    with bar, Staging() as staging:
        if suffix == ".plist":
            write_sheet(clip, path, staging)
        else:
            with staging.open(path) as file:
                _WRITERS[suffix](clip, file)
    return path
