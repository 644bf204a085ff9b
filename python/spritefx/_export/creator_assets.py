"""The JSON of a Creator export: the material, and each file's .meta."""

import json
import os
import uuid
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from .._cocos.creator.image_meta import SPRITE_FRAME_ID, TEXTURE_ID, WRAP_NAMES, read_meta
from .._cocos.creator.project import assets_folder
from .._image.pixels import size_of
from .._image.sheet_frame import SheetFrame
from .._image.stack import Sampling, Stack

Json = dict[str, Any]

_NAMESPACE = uuid.UUID("5d0c1f6e-7a3b-4c59-9e84-1b6f0a2d7c31")
_VERSIONS_2 = {"effect": "1.0.25", "material": "1.0.3", "image": "2.3.5", "sprite-frame": "1.0.4"}
_VERSIONS_3 = {
    "effect": "1.7.1",
    "material": "1.0.21",
    "image": "1.0.26",
    "texture": "1.0.22",
    "sprite-frame": "1.0.11",
}


def uuid_for(path: Path) -> str:
    """It follows from the file's place in its project, so every export and clone agrees."""
    place = Path(os.path.abspath(path)).relative_to(assets_folder(path))  # noqa: PTH100
    return str(uuid.uuid5(_NAMESPACE, ascii(place.as_posix())))


def has_our_meta(asset: Path) -> bool:
    """The editor rewrites a .meta on import, and so only the uuid can tell."""
    try:
        return bool(read_meta(asset).get("uuid").value == uuid_for(asset))
    except ValueError:
        return False


def as_meta_file(asset: Path, ours: Json) -> bytes:
    """With whatever else the editor or the user has put in the last one."""
    return as_file(_merged(read_meta(asset).value, ours) if has_our_meta(asset) else ours)


def as_file(value: Json) -> bytes:
    return (json.dumps(value, indent=2) + "\n").encode()


def meta(importer: str, identifier: str, *, is_version_2: bool) -> Json:
    if is_version_2:
        extra: Json = {"compiledShaders": []} if importer == "effect" else {}
        return {"ver": _VERSIONS_2[importer], "uuid": identifier, **extra, "subMetas": {}}
    return {
        "ver": _VERSIONS_3[importer],
        "importer": importer,
        "imported": True,
        "uuid": identifier,
        "files": [".json", ".png"] if importer == "image" else [".json"],
        "subMetas": {},
        "userData": {},
    }


def image_meta_2(
    path: Path, picture: Stack, frame: SheetFrame | None, *, premultiply: bool
) -> Json:
    wrap, filters, mipmaps = picture.sampling or Sampling()
    if len({*wrap}) > 1 or len({*filters}) > 1 or "mirror" in wrap or mipmaps == "nearest":
        raise ValueError(
            f"Creator 2 cannot sample {path.name} as it was tuned: an image there has one filter, "
            "is clamped or repeated on both axes, and blends its mipmaps"
        )
    identifier, (width, height) = uuid_for(path), size_of(picture.images)
    made: Json = meta("image", identifier, is_version_2=True) | {
        "type": "sprite" if frame else "raw",
        "wrapMode": wrap[0],
        "filterMode": "point"
        if filters[0] == "nearest"
        else "trilinear"
        if mipmaps
        else "bilinear",
        "premultiplyAlpha": premultiply,
        "genMipmaps": bool(mipmaps),
        "packable": False,
        "width": width,
        "height": height,
    }
    if frame:
        own = meta("sprite-frame", uuid_for(path.with_suffix(".frame")), is_version_2=True)
        made["subMetas"][path.stem] = own | {"rawTextureUuid": identifier} | _rectangle(frame)
    return made


def image_meta_3(path: Path, picture: Stack, frame: SheetFrame | None) -> Json:
    wrap, filters, mipmaps = picture.sampling or Sampling()
    identifier = uuid_for(path)
    made = meta("image", identifier, is_version_2=False)

    def add(importer: str, key: str, name: str, of: str, settings: Json) -> None:
        made["subMetas"][key] = meta(importer, f"{identifier}@{key}", is_version_2=False) | {
            "userData": settings | {"isUuid": True, "imageUuidOrDatabaseUri": of},
            "id": key,
            "name": name,
            "displayName": path.stem,
        }

    sampling = {
        "wrapModeS": WRAP_NAMES[wrap[0]],
        "wrapModeT": WRAP_NAMES[wrap[1]],
        "minfilter": filters[0],
        "magfilter": filters[1],
        "mipfilter": mipmaps or "none",
    }
    add("texture", TEXTURE_ID, "texture", identifier, sampling)
    if frame:
        settings = _rectangle(frame) | {"packable": False}
        add("sprite-frame", SPRITE_FRAME_ID, "spriteFrame", f"{identifier}@{TEXTURE_ID}", settings)
    made["userData"] = {
        "type": "sprite-frame" if frame else "texture",
        "hasAlpha": True,
        "fixAlphaTransparencyArtifacts": False,
        "flipVertical": False,
        "redirect": f"{identifier}@{SPRITE_FRAME_ID if frame else TEXTURE_ID}",
    }
    return made


def material(
    effect: Path, technique: int, passes: Sequence[Mapping[str, Any]], *, is_version_2: bool
) -> Json:
    """Each pass has "props" and "defines", and may have "states"."""
    made: Json = {"__type__": "cc.Material", "_name": "", "_objFlags": 0, "_native": ""}
    made["_effectAsset"] = {"__uuid__": uuid_for(effect)}
    if is_version_2:
        by_pass = {
            str(i): {key: each[key] for key in ("props", "defines")}
            for i, each in enumerate(passes)
        }
        return made | {"_techniqueIndex": technique, "_techniqueData": by_pass}
    lists = {
        f"_{key}": [each.get(key, {}) for each in passes] for key in ("defines", "states", "props")
    }
    return made | {"_techIdx": technique} | lists


def as_property(value: Any, *, is_color: bool) -> Any:
    numbers = np.asarray(value, np.float64)
    if not numbers.ndim:
        return float(numbers)
    if numbers.ndim == 2:
        cells = {f"m{index:02}": cell for index, cell in enumerate(numbers.T.ravel().tolist())}
        return {"__type__": f"cc.Mat{len(numbers)}"} | cells
    levels = np.rint(numbers * 255).clip(0, 255)
    if is_color and len(levels) == 4 and np.allclose(levels / 255, numbers, rtol=0, atol=1e-6):
        return {"__type__": "cc.Color"} | dict(zip("rgba", map(int, levels), strict=True))
    return {"__type__": f"cc.Vec{len(numbers)}"} | dict(zip("xyzw", numbers.tolist(), strict=False))


def _rectangle(frame: SheetFrame) -> Json:
    keys = ("trimX", "trimY", "width", "height", "offsetX", "offsetY", "rawWidth", "rawHeight")
    numbers = dict(zip(keys, (*frame.rect, *frame.offset, *frame.size), strict=True))
    return {"trimType": "custom", "rotated": frame.rotated} | numbers


def _merged(theirs: Any, ours: Any) -> Any:
    if not isinstance(theirs, dict) or not isinstance(ours, dict):
        return ours
    kept = {key: theirs[key] for key in ("ver", "compiledShaders") if key in theirs}
    return theirs | {key: _merged(theirs.get(key), value) for key, value in ours.items()} | kept
