"""The pictures of failed checks, and the HTML report that shows them."""

import html
from base64 import b64encode
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import TypedDict

from PIL import PngImagePlugin

from .._image.pixels import Pixels, to_png, with_alpha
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
    written = {}
    for role, pixels in pictures.items():
        path = directory / f"{stem}.{role}.png"
        text = PngImagePlugin.PngInfo()
        text.add_text("Comment", folder.mark(path.name))
        if folder.write(path, to_png(with_alpha(pixels), pnginfo=text, compress_level=3)):
            written[role] = str(path)
    message += f"\nbaseline: {baseline}\npictures: {directory / stem}.*.png"
    return Failure(title=title, message=message, pictures=written)


def write_report(directory: Path, failures: list[Failure]) -> Path | None:
    template = Template(files(__package__).joinpath("report.html").read_text("utf-8"))
    page = template.safe_substitute(
        MARK=folder.mark(folder.REPORT),
        HEADING=f"{len(failures)} frame{'s' * (len(failures) > 1)} failed",
        SECTIONS="\n".join(map(_section, sorted(failures, key=lambda each: each["title"]))),
    )
    path = directory / folder.REPORT
    return path if folder.write(path, page.encode(errors="replace")) else None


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
