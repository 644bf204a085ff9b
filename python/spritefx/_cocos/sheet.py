"""Reading Cocos sprite sheets."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from .._base.wording import suggestion
from .._image.decode import as_stored
from .._image.pixels import FilePath
from .._image.sheet_frame import SheetFrame
from .sheet_entry import FORMATS, read_entry


class FrameList(NamedTuple):
    """What a sheet's .plist says."""

    entries: dict[str, Any]
    format: int
    atlas: Path
    premultiplied: bool


class Sheet(Mapping[str, SheetFrame]):
    """The frames of a ``.plist`` sprite sheet (formats 0 to 3), by name or alias.

    Raises
    ------
    ValueError
        If the file is not such a sheet, or a frame does not lie within the atlas.
    """

    def __init__(self, path: FilePath) -> None:
        self._path = Path(path)
        try:
            listed = read_frame_list(self._path)
            atlas, premultiplied = as_stored("atlas", _in_any_case(listed.atlas))
            self._frames = {
                name: read_entry(
                    name, entry, listed.format, atlas, premultiplied or listed.premultiplied
                )
                for name, entry in listed.entries.items()
            }
        except ValueError as error:
            raise ValueError(f"{self._path} is not a usable sprite sheet: {error}") from None
        self._aliases = {
            str(alias): self._frames[name]
            for name, entry in listed.entries.items()
            if isinstance(aliases := entry.get("aliases"), list)
            for alias in aliases
        }

    def __getitem__(self, name: str) -> SheetFrame:
        if frame := self._frames.get(name) or self._aliases.get(name):
            return frame
        raise KeyError(f"{self._path} has no frame {name!r}; {suggestion(name, self._frames)}")

    # Mapping's own versions of these two would word that error, which takes a search.
    def __contains__(self, name: object) -> bool:
        return name in self._frames or name in self._aliases

    def get(self, name: str, default: Any = None) -> Any:
        return self._frames.get(name) or self._aliases.get(name, default)

    def __iter__(self) -> Iterator[str]:
        return iter(self._frames)

    def __len__(self) -> int:
        return len(self._frames)

    def __repr__(self) -> str:
        return f"<Sheet {os.fspath(self._path)!r} of {len(self)} frames>"

    def _repr_png_(self) -> bytes | None:
        from .._image.glance import named

        return named(list(self), lambda name: self[name].image()) if self else None


def read_frame_list(path: Path) -> FrameList:
    """Raises a ValueError if the file is not a sheet's."""
    import plistlib  # slow to import, and most runs read no sheet
    from xml.parsers.expat import ExpatError

    data = path.read_bytes()
    try:
        if data.startswith(b"bplist"):
            sheet = plistlib.loads(data)
        else:
            sheet = plistlib.loads(data.lstrip(), fmt=plistlib.FMT_XML)
    except (ExpatError, LookupError, AttributeError, TypeError, RecursionError) as error:
        raise ValueError(f"it is not a property list ({error})") from None
    if not isinstance(sheet, dict) or not isinstance(sheet.get("frames"), dict):
        raise ValueError("it has no dictionary of frames")
    metadata = sheet["metadata"] if isinstance(sheet.get("metadata"), dict) else {}
    version = metadata.get("format", 0)
    if str(version) not in map(str, FORMATS):
        raise ValueError(f"its format is {version!r}, and only 0 to 3 exist")
    atlas_name = str(metadata.get("textureFileName") or path.with_suffix(".png").name)
    return FrameList(
        sheet["frames"],
        int(version),
        path.parent / atlas_name.replace("\\", "/"),
        metadata.get("premultiplyAlpha") in (True, "true"),
    )


def _in_any_case(path: Path) -> Path:
    """The file that Windows or macOS would open, where letter case does not count."""
    if path.exists() or path == path.parent:
        return path
    folder = _in_any_case(path.parent)
    siblings = folder.iterdir() if folder.is_dir() else ()
    matches = sorted(each for each in siblings if each.name.casefold() == path.name.casefold())
    if len(matches) > 1 and folder / path.name not in matches:
        names = " or ".join(repr(each.name) for each in matches)
        raise ValueError(f"it names {path.name!r}, which could be {names}")
    return matches[0] if len(matches) == 1 else folder / path.name
