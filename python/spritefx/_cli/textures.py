"""The options that choose a texture, and say how it and any other image is sampled."""

import argparse
from collections.abc import Collection
from pathlib import Path
from typing import Any

from .._base.wording import suggestion
from .._params.texture import Texture

_SAMPLING = {
    "wrap": "clamp, repeat or mirror, or two with a comma for x and y",
    "filter": "linear or nearest",
    "mipmaps": "linear or nearest",
}


def add_texture_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("the sprite's texture")
    group.add_argument("--texture", type=Path, help="an image, or a .plist sprite sheet")
    group.add_argument("--frame", help="which frame of the sprite sheet")
    for name, choices in _SAMPLING.items():
        group.add_argument(f"--{name}", action="append", metavar="[SAMPLER=]HOW", help=choices)
    group.add_argument("--padding", type=int, help="transparent pixels to add on each side")
    group.add_argument(
        "--premultiply", action=argparse.BooleanOptionalAction, help="unless given, as the engine"
    )


def sprites_texture(found: argparse.Namespace) -> Any:
    """None if there is none."""
    settings = _sampling(found).get("", {})
    settings |= {
        name: value
        for name in ("padding", "premultiply")
        if (value := getattr(found, name)) is not None
    }
    if settings and not found.texture:
        raise ValueError(f"--{next(iter(settings))} needs a --texture")
    image = _image(found.texture, found.frame)
    return Texture(image, **settings) if settings else image


def with_sampling(
    given: dict[str, Any], found: argparse.Namespace, samplers: Collection[str]
) -> None:
    """Puts a Texture in place of each image for which the options say how it is sampled."""
    for name, settings in _sampling(found).items():
        if name and name not in samplers:
            raise ValueError(f"there is no sampler {name!r}; {suggestion(name, samplers)}")
        if name and name not in given:
            raise ValueError(f"--{next(iter(settings))} {name}=... needs an image: --{name} FILE")
        if name:
            given[name] = Texture(given[name], **settings)


def _sampling(found: argparse.Namespace) -> dict[str, dict[str, Any]]:
    """By sampler. The sprite's own has no name."""
    by_sampler: dict[str, dict[str, Any]] = {}
    for setting in _SAMPLING:
        for text in getattr(found, setting) or ():
            sampler, _, how = text.rpartition("=")
            by_sampler.setdefault(sampler, {})[setting] = how.split(",") if "," in how else how
    return by_sampler


def _image(path: Path | None, frame: str | None) -> Any:
    if not path or path.suffix.lower() != ".plist":
        if frame:
            raise ValueError("--frame needs a .plist sprite sheet as --texture")
        return path
    from .._cocos.sheet import Sheet

    sheet = Sheet(path)
    if frame is None or frame not in sheet:
        raise ValueError(f"--frame must name a frame of the sheet; {suggestion(frame, sheet)}")
    return sheet[frame]
