"""Where baselines live, and what they are called. Users' repositories depend on every detail.

    __frames__/MODULE/TEST[.LABEL][@FRAME].png

Plain lower-case text stands for itself. Any other is cut down to that, and a hash of the original
is added, so names never collide, even on a file system that ignores case.
"""

import hashlib
import re
from pathlib import Path

FOLDER = "__frames__"

_LONGEST = 60
_DEVICE_ON_WINDOWS = re.compile(r"con|prn|aux|nul|com\d|lpt\d")  # whatever follows a dot


def baseline_folder(module: Path) -> Path:
    return module.parent / FOLDER / module.stem


def stem_for(test: str) -> str:
    """For a node id without its file, such as "TestMoon::test_phase[35]"."""
    plain = re.fullmatch(r"([a-z0-9_]+)(?:\[([a-z0-9_-]+)\])?", test)
    if plain and len(test) <= _LONGEST and not _DEVICE_ON_WINDOWS.fullmatch(test):
        return "-".join(filter(None, plain.groups()))
    return hashed(test)


def file_name(stem: str, label: str | int, frame: int | None) -> str:
    """`label` is the check's name, or its number among the test's unnamed checks, from 1."""
    if isinstance(label, int):
        middle = f".{label}" if label > 1 else ""
    elif re.fullmatch(r"[a-z_][a-z0-9_-]*", label) and len(label) <= _LONGEST:
        middle = f".{label}"
    else:
        middle = f".{hashed(label)}"
    return f"{stem}{middle}{'' if frame is None else f'@{frame:03}'}.png"


def owner_of(baseline: Path) -> str:
    """The stem of the test that a baseline belongs to."""
    return re.split(r"[.@]", baseline.name)[0]


def hashed(text: str) -> str:
    readable = re.sub(r"[^a-z0-9_]+", "-", text.lower())[:_LONGEST].strip("-")
    digest = hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()
    return f"{readable}+{digest[:10]}"
