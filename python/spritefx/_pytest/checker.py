"""What `assert_frame` does for one test."""

from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from .._compare.comparison import MAX_PIXELS, TOLERANCE, Comparison, as_mask, compare
from .._formats.clip import Clip
from .._image.pixels import Pixels, format_size, size_of
from .._params.parameter import as_single
from . import baseline, names
from .failures import Failure, record
from .updates import Mode, Updates

_MOST_DETAILED = 8  # frames of one batch


class _Fault(NamedTuple):
    message: str
    actual: Pixels
    expected: Pixels | None
    comparison: Comparison | None

    def pictures(self) -> dict[str, Pixels]:
        """Draws the diff, which costs far more than comparing did."""
        diff = None if self.comparison is None else self.comparison.diff
        roles = {"actual": self.actual, "expected": self.expected, "diff": diff}
        return {role: pixels for role, pixels in roles.items() if pixels is not None}


class FrameChecker:
    def __init__(
        self, test: str, baselines: Path, stem: str, *, failure_folder: Path, updates: Updates
    ) -> None:
        self._test = test
        self._baselines = baselines
        self._stem = stem
        self._failure_folder = failure_folder
        self._updates = updates
        self._unnamed = count(1)
        self._names: set[str] = set()
        self.used: set[Path] = set()
        self.failures: list[Failure] = []

    def __call__(
        self,
        frame: Any,
        name: str | None = None,
        *,
        tolerance: int = 1,
        max_pixels: int = 0,
        ignore: Any = None,
    ) -> None:
        """Compare an image, a batch or an animated file with its baseline.

        Parameters
        ----------
        name : str, optional
            Tells a test's checks apart. Without one they go by their order.
        tolerance : int
            How many levels a channel may differ by.
        max_pixels : int
            How many pixels of each frame may be beyond that.
        ignore : boolean array of shape (H, W), or a black and white image, optional
            True or white where pixels are left out.
        """
        __tracebackhide__ = True
        label = self._label(name)
        as_single(TOLERANCE, tolerance)
        as_single(MAX_PIXELS, max_pixels)
        clip = Clip(frame, fps=1)
        mask = as_mask(ignore, clip.first)
        is_batch = clip.shape != ()

        messages: list[str] = []
        failed = total = 0
        for total, pixels in enumerate(clip, 1):
            path = self._path(label, total - 1 if is_batch else None)
            self.used.add(path)
            if (fault := self._check(path, pixels, tolerance, max_pixels, mask)) is None:
                continue
            failed += 1
            if failed <= _MOST_DETAILED:
                parts = [self._test, name, f"frame {total - 1}" if is_batch else None]
                title = " · ".join(filter(None, parts))
                failure = record(self._failure_folder, path, title, fault.message, fault.pictures())
                self.failures.append(failure)
                messages.append(f"frame {total - 1}: " * is_batch + failure["message"])
        if failed > 1:
            messages = [f"{failed} of {total} frames fail. The first is {messages[0]}"]
        if is_batch:
            messages += self._check_length(label, total)
        if messages:
            raise AssertionError("\n".join(messages))

    def _label(self, name: str | None) -> str | int:
        if name is None:
            return next(self._unnamed)
        if not isinstance(name, str):
            raise TypeError(f"name must be a string, not {name!r}")
        if name in self._names:
            raise ValueError(f"name {name!r} is used twice in this test: each check needs its own")
        self._names.add(name)
        return name

    def _path(self, label: str | int, frame: int | None) -> Path:
        return self._baselines / names.file_name(self._stem, label, frame)

    def _check(
        self, path: Path, frame: Pixels, tolerance: int, max_pixels: int, mask: Any
    ) -> _Fault | None:
        """What is wrong, unless the frame passes or is stored."""
        expected = result = None
        replaceable = True
        try:
            if baseline.is_exactly(data := baseline.read(path), frame):
                return None
            expected = baseline.decode(data)
        except baseline.UnusableBaselineError as error:
            message, replaceable = str(error), error.replaceable
        else:
            if size_of(frame) != size_of(expected):
                now, before = (format_size(size_of(each)) for each in (frame, expected))
                message = f"the size changed: actual is {now} but expected is {before}"
            else:
                result = compare(frame, expected, tolerance, ignore=mask)
                if result.count <= max_pixels:
                    return None
                message = str(result)
            about = _about(baseline.renderer_of(data))
            message += f"\n{about}\nIf this is intended, run: pytest --snapshot-update"
        mode = self._updates.mode
        if not (replaceable if mode is Mode.ALL else mode is Mode.MISSING and not path.exists()):
            return _Fault(message, frame, expected, result)
        self._updates.write(path, baseline.encode(frame), is_blank=not frame[..., 3].any())
        return None

    def _check_length(self, label: str | int, total: int) -> list[str]:
        """A batch that has lost its last frames would otherwise pass."""
        stored, updating = total, self._updates.mode is Mode.ALL
        while (path := self._path(label, stored)).exists():
            if updating:
                self._updates.remove(path)
            stored += 1
        if stored == total or updating:
            return []
        return [
            f"the batch has {total} frames but its baseline has {stored}. "
            "If this is intended, run: pytest --snapshot-update"
        ]


def _about(renderer: str | None) -> str:
    now = baseline.current_renderer()
    if renderer is None:
        return f"The baseline does not name its renderer; this one is {now}"
    if renderer == now:
        return f"Same renderer as the baseline: {now}"
    return f"The renderer differs: the baseline's was {renderer}; this one is {now}"
