"""The pictures of failed checks, and the HTML report that shows them."""

import html
import os
from base64 import b64encode
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import TypedDict

from .._image.pixels import Pixels, with_alpha
from .._image.png import quick_png
from . import folder, names


class Failure(TypedDict):
    """Plain data, since it travels from pytest-xdist's workers."""

    title: str
    message: str
    pictures: dict[str, str]


def record(
    directory: Path, baseline: Path, title: str, message: str, pictures: dict[str, Pixels]
) -> Failure:
    stem = f"{baseline.stem}.{names.hashed(str(baseline))[-8:]}"  # modules may share test names
    paths = {role: directory / f"{stem}.{role}.png" for role in pictures}
    message += f"\nbaseline: {baseline}"
    try:
        folder.write({paths[role]: quick_png(with_alpha(pictures[role])) for role in paths})
        message += f"\npictures: {directory / stem}.*.png"
    except OSError as error:  # the difference is what the user must hear of
        message += f"\npictures: not written ({error.filename}: {os.strerror(error.errno or 0)})"
        paths = {}
    return Failure(
        title=title, message=message, pictures={role: str(path) for role, path in paths.items()}
    )


def write_report(directory: Path, failures: list[Failure]) -> str:
    """Returns what to tell the user."""
    template = Template(files(__package__).joinpath("report.html").read_text("utf-8"))
    page = template.safe_substitute(
        HEADING=f"{len(failures)} frame{'s' * (len(failures) > 1)} failed",
        SECTIONS="\n".join(map(_section, sorted(failures, key=lambda each: each["title"]))),
    )
    path = directory / folder.REPORT
    try:
        folder.write({path: page.encode(errors="replace")})
    except OSError as error:
        return f"not written ({path}: {os.strerror(error.errno or 0)})"
    return str(path)


def _section(failure: Failure) -> str:
    figures = "".join(
        f'<figure><figcaption>{role}</figcaption><img data-role="{role}" alt="{role}" '
        f'src="data:image/png;base64,{b64encode(Path(path).read_bytes()).decode()}"></figure>'
        for role in ("expected", "actual", "diff")
        if (path := failure["pictures"].get(role)) and Path(path).exists()
    )
    return (
        f"<section><h2>{html.escape(failure['title'])}</h2>"
        f"<pre>{html.escape(failure['message'])}</pre>"
        f'<div class="row side-by-side">{figures}</div></section>'
    )
