"""Finding a project's assets by uuid."""

import os
import re
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

_UUID = re.compile(rb'"uuid"\s*:\s*"([^"@]+)')
NOT_ASSETS = frozenset({"library", "temp", "build", "node_modules"})

# Where each uuid was last seen. A hit is checked against the file before it is believed.
_SEEN: dict[tuple[Path, str], Path] = {}
_MOST_REMEMBERED = 500_000


def assets_folder(asset: Path) -> Path:
    """The project's, or the asset's own folder if it is in no project."""
    folders = Path(os.path.abspath(asset)).parents  # noqa: PTH100 (a link stays where it lies)
    named = [folder for folder in folders if folder.name == "assets"]
    markers = ("project.json", "package.json", "settings")
    in_project = (each for each in named if any((each.parent / m).exists() for m in markers))
    return next(in_project, named[0] if named else folders[0])


def find_asset(uuid: str, near: Path, suffixes: tuple[str, ...]) -> Path | None:
    """The file with one of those suffixes whose .meta has the uuid. The search goes outwards."""
    root, wanted = assets_folder(near), uuid.partition("@")[0]
    meta = _SEEN.get((root, wanted))
    if meta and wanted in _uuids_in(meta) and meta.with_suffix("").exists():
        return meta.with_suffix("")
    if len(_SEEN) > _MOST_REMEMBERED:
        _SEEN.clear()
    start = Path(os.path.abspath(near)).parent  # noqa: PTH100
    for found in _metas(start, root, tuple(f"{suffix}.meta" for suffix in suffixes)):
        meta = Path(found)
        uuids = _uuids_in(meta)
        _SEEN.update(((root, each), meta) for each in uuids)
        if wanted in uuids and meta.with_suffix("").exists():  # a .meta may outlive its asset
            return meta.with_suffix("")
    return None


def _uuids_in(meta: Path) -> set[str]:
    try:
        return {each.decode("latin-1") for each in _UUID.findall(meta.read_bytes())}
    except OSError:
        return set()


def _metas(start: Path, root: Path, endings: tuple[str, ...]) -> Iterator[str]:
    visited = set()
    for top in (start, *(each for each in start.parents if each.is_relative_to(root))):
        pending = deque([str(top)])
        while pending:
            folder = pending.popleft()
            if (real := os.path.realpath(folder)) in visited:
                continue
            visited.add(real)
            entries = []
            with suppress(OSError), os.scandir(folder) as listing:
                entries = list(listing)
            for entry in entries:
                if entry.name.lower().endswith(endings):
                    yield entry.path
                elif entry.is_dir() and not entry.name.startswith("."):
                    pending += [entry.path] * (
                        root.name == "assets" or entry.name not in NOT_ASSETS
                    )
