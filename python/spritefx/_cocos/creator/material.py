"""Reading a .mtl file of either version."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from ..._glsl.errors import Fault, ShaderError, error_for
from ..._glsl.source import Source
from ..passes import Picture
from .effect_file import Node
from .image_meta import SUFFIXES, imported_image, meta_of
from .project import assets_folder, find_asset
from .properties import as_numbers

_COMPONENTS = {
    "cc.Vec2": "xy",
    "cc.Vec3": "xyz",
    "cc.Vec4": "xyzw",
    "cc.Quat": "xyzw",
    "cc.Color": "rgba",
    "cc.Size": ("width", "height"),
}


class PassSettings(NamedTuple):
    props: Mapping[str, Any]
    defines: Mapping[str, Any]
    states: Any


@dataclass(frozen=True)
class Material:
    whole: Source
    root: Node

    @property
    def is_version_2(self) -> bool:
        return (
            not isinstance(self.root.get("_defines").value, list)
            and "_techIdx" not in self.root.value
        )

    @property
    def technique(self) -> Any:
        index = self.root.get("_techniqueIndex" if self.is_version_2 else "_techIdx").value or 0
        return int(index[:9]) if isinstance(index, str) and index.isdecimal() else index

    def effect_path(self) -> Path:
        uuid = self.root.get("_effectAsset").get("__uuid__").value
        if not isinstance(uuid, str):
            raise self.error("_effectAsset", "this material names no effect")
        if path := find_asset(uuid, Path(self.whole.file), (".effect",)):
            return path
        advice = "If it is one of the engine's own, copy it into the project"
        raise self.error(uuid, f"{self._unknown('effect', uuid)}. {advice}")

    def of_pass(self, index: int, name: object) -> PassSettings:
        root = self.root
        if not self.is_version_2:
            lists = [root.get(key).elements()[index:] for key in ("_props", "_defines", "_states")]
            props, defines, states = (each[0] if each else Node(None, 1) for each in lists)
        elif (by_pass := root.get("_techniqueData")).value:
            entry = (
                by_pass.get(str(index)) if by_pass.get(str(index)).value else by_pass.get(str(name))
            )
            props, defines, states = entry.get("props"), entry.get("defines"), Node(None, 1)
        else:
            props, defines, states = root.get("_props"), root.get("_defines"), Node(None, 1)
        return PassSettings(_mapping(props), _mapping(defines), states.value)

    def picture(self, value: Any, files: list[Path]) -> Picture | None:
        """Adds what it reads to `files`. None if the value names no asset."""
        uuid = Node(value, 1).get("__uuid__").value
        if not isinstance(uuid, str):
            return None
        if not (path := find_asset(uuid, Path(self.whole.file), SUFFIXES)):
            return self.error(uuid, f"{self._unknown('image', uuid)}. Give that sampler an image")
        files += [path, meta_of(path)]
        try:
            return imported_image(path)
        except (ValueError, OSError) as error:
            return self.error(uuid, str(error))

    def error(self, near: str, message: str) -> ShaderError:
        """At the first line that has some text."""
        line = self.whole.text.count("\n", 0, max(self.whole.text.find(near), 0)) + 1
        return error_for([Fault(self.whole, line, message)])

    def _unknown(self, kind: str, uuid: str) -> str:
        return (
            f"no {kind} under {assets_folder(Path(self.whole.file))} has a .meta with uuid {uuid}"
        )


def is_material(text: str, file: str) -> bool:
    return file.lower().endswith(".mtl") or (text.lstrip()[:1] == "{" and '"cc.Material"' in text)


def read_material(text: str, file: str) -> Material:
    whole = Source.plain(text, file)
    try:
        root = Node(json.loads(text), 1)
    except (ValueError, RecursionError) as error:
        message = f"the JSON is not valid: {getattr(error, 'msg', 'it is nested too deeply')}"
        raise error_for([Fault(whole, getattr(error, "lineno", 1), message)]) from None
    if root.get("__type__").value != "cc.Material":
        raise error_for([Fault(whole, 1, 'this is no Creator material: its "__type__" differs')])
    return Material(whole, root)


def numbers_of(value: Any) -> tuple[float, ...] | None:
    """From a number, a vector, a colour, a matrix, or a list of those."""
    if isinstance(value, list):
        parts = [None if isinstance(each, list) else numbers_of(each) for each in value]
        return sum(filter(None, parts), ()) if parts and all(parts) else None
    if not isinstance(value, Mapping):
        return as_numbers(value)
    kind = str(value.get("__type__"))
    keys = _COMPONENTS.get(kind) or [f"m{index:02}" for index in range(16) if kind == "cc.Mat4"]
    numbers = as_numbers([value.get(key, 255 if key == "a" else 0) for key in keys])
    return tuple(each / 255 for each in numbers) if numbers and kind == "cc.Color" else numbers


def _mapping(node: Node) -> dict[str, Any]:
    return {key: each.value for key, each in node.items()}
