"""Finding a chunk that an effect includes: the engine's, or the project's."""

import os
from pathlib import Path

from ..._glsl.files import read_text
from ..._glsl.shipped import shipped
from ..._glsl.source import Source
from .project import assets_folder

# Our own versions are in shaders/chunks. Creator 3.6 moved the engine's into folders.
_FOLDERS = {
    "cc-global": "builtin/uniforms/",
    "cc-local": "builtin/uniforms/",
    "alpha-test": "builtin/internal/",
    "embedded-alpha": "builtin/internal/",
    "sprite-texture": "builtin/internal/",
    "gamma": "common/color/",
    "packing": "common/data/",
    "texture-lod": "common/texture/",
    "output": "legacy/",
    "texture": "",
    "common": "",
}
_OURS = {
    **{name: name for name in _FOLDERS},
    **{folder + name: name for name, folder in _FOLDERS.items()},
    **dict.fromkeys(("common-define", "common/common-define"), "common"),
    "cc-sprite-texture": "sprite-texture",
}
_NOT_FOR_SPRITES = {
    "particle": ("particle",),
    "post-process": ("post-process", "pipeline"),
    "3D": (
        *("input", "decode", "local-batch", "cc-local-batch", "skinning", "morph", "shading"),
        "main-functions",
        *("surface", "standard", "lighting", "light", "shadow", "csm", "fog", "environment"),
    ),
}


class NotASpriteError(LookupError):
    """Its argument is the kind of effect that includes such a chunk."""


def is_engines(source: Source) -> bool:
    return source.file.startswith("chunks/") and source is shipped(source.file)


def find_chunk(name: str, includer: Source, effect_file: str) -> Source:
    """Raises a LookupError that says why there is none."""
    if name in _OURS:
        return shipped(f"chunks/{_OURS[name]}.glsl")
    beside, assets = Path(includer.file).parent, assets_folder(Path(effect_file))
    for folder in (beside, Path(effect_file).parent, assets / "chunks", assets):
        path = Path(os.path.normpath(folder / f"{name.removeprefix('db://assets/')}.chunk"))
        if os.path.isfile(path):  # noqa: PTH113 (a name that is too long is no error)
            return Source.plain(*read_text(name, path))
    for kind, words in _NOT_FOR_SPRITES.items():
        parts = name.replace("/", "-").split("-")
        if any(
            word in parts or word + "s" in parts or ("-" in word and word in name) for word in words
        ):
            raise NotASpriteError(kind)
    raise LookupError(
        f"it is no CCProgram of this file, there is no {name}.chunk beside it or in assets/chunks, "
        "and it is none of the engine's chunks for sprites"
    )
