"""Choosing the loader for a user's file."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from .._glsl.errors import OtherKindError
from .._glsl.files import path_of, read_text
from .classic import load_classic
from .creator.effect_file import is_effect
from .creator.material import is_material
from .engines import engine_named
from .engines.engine import Engine
from .passes import Loaded, Macros

FRAGMENT_SUFFIXES = (".frag", ".fsh", ".fs", ".fp", ".glsl")


@dataclass(frozen=True)
class Request:
    """Kept so that it can be loaded again. `source` and `vertex` are paths or text."""

    source: Any
    vertex: Any = None
    engine: str | None = None
    defines: Macros = field(default_factory=dict)
    technique: object = None
    has_texture: bool = True
    for_phone: bool = False

    def load(self) -> Loaded:
        text, file = read_text("source", self.source)
        engine = None if self.engine is None else engine_named(self.engine)
        if not is_for_creator(text, file, engine):
            if self.technique not in (None, 0):
                raise ValueError(f"technique is for Creator's effects, and {file} is not one")
            return load_classic(
                self.source,
                self.vertex,
                engine=engine,
                defines=self.defines,
                for_phone=self.for_phone,
            )
        if self.vertex is not None:
            raise ValueError(f"vertex cannot be given, since {file} has its own vertex stage")
        from .creator.load import load_creator, open_effect

        return load_creator(
            open_effect(text, file, engine),
            technique=self.technique,
            defines=self.defines,
            has_texture=self.has_texture,
            for_phone=self.for_phone,
        )

    def pinned(self) -> "Request":
        """With paths that a change of directory will not move."""
        source, vertex = (
            path.absolute() if (path := path_of(each)) else each
            for each in (self.source, self.vertex)
        )
        return replace(self, source=source, vertex=vertex)

    @property
    def name(self) -> str:
        if not (path := path_of(self.source)):
            return "shader"
        stem = Path(path.stem)  # blur.h.fsh is blur.h, and grey.frag.js is grey
        return stem.stem if stem.suffix.lower() in FRAGMENT_SUFFIXES else stem.name


def is_for_creator(text: str, file: str, engine: Engine | None = None) -> bool:
    """Raises an OtherKindError if the file is plainly not for that engine."""
    found = is_material(text, file) or is_effect(text, file)
    if engine and engine.is_creator != found:
        kind = "an effect or a material of Creator's" if found else "a classic shader"
        message = f"{file}: this is {kind}, which engine {engine.name!r} does not run"
        raise OtherKindError(message, file)
    return found
