"""Reading and writing a baseline: an ordinary RGBA PNG that names its renderer in a text chunk."""

from functools import cache
from pathlib import Path

from PIL import Image

from .._core import BackendError
from .._image.decode import as_image, is_animated
from .._image.pixels import Pixels
from .._image.png import small_png
from .._render.runtime import info

FORMAT_VERSION = "1"

_RENDERER_KEY = "spritefx.renderer"
_LFS_POINTER = b"version https://git-lfs"


class UnusableBaselineError(Exception):
    """`replaceable` is false if an update would throw away a baseline that may be good."""

    def __init__(self, message: str, *, replaceable: bool = True) -> None:
        super().__init__(message)
        self.replaceable = replaceable


@cache
def current_renderer() -> str:
    try:
        found = info()
    except BackendError:  # frames need not come from us
        return "no OpenGL"
    return f"{found.backend}, {found.renderer}, {found.gl_version}"


def read(path: Path) -> tuple[Pixels, str | None]:
    """The pixels, and the renderer if the file names one."""
    try:
        with path.open("rb") as file:
            if file.read(len(_LFS_POINTER)) == _LFS_POINTER:
                raise UnusableBaselineError(
                    "the baseline is a Git LFS pointer, not a picture. Fetch it with: git lfs pull",
                    replaceable=False,
                )
            with Image.open(file, formats=["PNG"]) as image:
                if is_animated(image):
                    raise UnusableBaselineError(
                        "the baseline is an animation, but each frame has a file of its own. "
                        "Replace it with: pytest --snapshot-update"
                    )
                return as_image("it", image), image.info.get(_RENDERER_KEY)
    except FileNotFoundError:
        raise UnusableBaselineError(
            "the baseline is missing. Create it with: pytest --snapshot-update"
        ) from None
    except PermissionError:
        raise
    except (OSError, ValueError, Image.DecompressionBombError):
        raise UnusableBaselineError(
            "the baseline is corrupt: it is not a whole PNG file. "
            "Restore it, or replace it with: pytest --snapshot-update"
        ) from None


def encode(frame: Pixels) -> bytes:
    return small_png(frame, {"spritefx.format": FORMAT_VERSION, _RENDERER_KEY: current_renderer()})
