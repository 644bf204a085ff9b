"""The shaders of a project, each ready to be drawn."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from .._check.findings import several_in
from .._check.folders import SCRIPT_SUFFIXES, shaders_in
from .._cocos.classic import read_shaders
from .._cocos.creator.material import Material, read_material
from .._cocos.creator.project import assets_folder
from .._cocos.load import is_for_creator
from .._effects.shaded import Art
from .._effects.shader import Shader
from .._effects.users_sprite import with_its_meta
from .._glsl.errors import LeftOutError, OtherKindError, ShaderError
from .._glsl.files import read_text
from .._glsl.shipped import shipped
from .._glsl.source import Source
from .._image.pixels import FilePath, Pixels, Size
from .._params.texture import Texture
from .first_look import Looks, first_look
from .samples import sample_sprite

_LONGEST_SIDE = 256
_MOMENTS = (0.0, 0.5, 1.3)


class Sprites(NamedTuple):
    """One texture, decoded once for all shaders. Only Creator reads an image's .meta."""

    classic: Texture
    creator: Texture
    size: Size

    @classmethod
    def of(cls, texture: Any) -> "Sprites":
        given = sample_sprite() if texture is None else texture
        imported = with_its_meta(given)
        classic = given if isinstance(given, Texture) else Texture(given)
        creator = imported if isinstance(imported, Texture) else classic
        return cls(classic, creator, Art.of(classic, in_atlas=True).size)


@dataclass(frozen=True)
class FoundShader:
    """A shader, an effect or a material that `find_shaders` found. It is read when it is used.

    Attributes
    ----------
    name : str
        Its path within the folder. For one of several in a script, its number follows a ``#``.
    path : Path
    """

    name: str
    path: Path
    vertex: Path | None
    number: int | None
    sprites: Sprites = field(repr=False, compare=False)
    missing_effects: dict[tuple[Path, str], str] = field(repr=False, compare=False)
    """Shared by all that were found together."""

    def __str__(self) -> str:
        return self.name

    def load(self, **options: Any) -> Shader:
        """On the texture, and with its own vertex shader. The options are those of `Shader`."""
        source, vertex = self.stages()
        options = {"texture": self._sprite, "vertex": vertex, **options}
        try:
            return Shader(source, **options)
        except OtherKindError as error:
            raise LeftOutError.of(error) from None
        except ShaderError as error:
            raise self.in_its_file(error) from None

    def render(self) -> Pixels:
        """Its picture in the gallery, or three moments of it if it reads the time."""
        effect, looks = self.first_look()
        return effect.render(**looks.best.arguments(_MOMENTS))

    def first_look(self) -> tuple[Shader, Looks]:
        """On a sprite that is small enough to be quick."""
        effect = self.load(size=(size := _shrunk(self.sprites.size)))
        return effect, first_look(effect, self._sprite, self.plain(size).render())

    def plain(self, size: Size) -> Shader:
        """Its sprite with no shader."""
        return Shader(shipped("plain.frag").text, self._sprite, size=size)

    def in_its_file(self, error: ShaderError) -> ShaderError:
        """One of several in a script is loaded as text, whose errors name no file."""
        if self.number is None:
            return error
        message = str(error).replace("<source>", str(self.path)).replace("<vertex>", str(self.path))
        return ShaderError(message, str(self.path), error.line)

    @property
    def _sprite(self) -> Texture:
        is_creators = self.path.suffix.lower() in (".effect", ".mtl")
        return self.sprites.creator if is_creators else self.sprites.classic

    def stages(self) -> tuple[Path | str, Path | str | None]:
        """As `Shader` takes them. Raises a LeftOutError if it is plainly no sprite shader."""
        text, file = read_text("source", self.path)
        if self.number is not None:
            fragment, vertex = several_in(self.path)[self.number - 1]
            return _at_its_line(fragment), _at_its_line(vertex) if vertex else None
        if self.path.suffix.lower() == ".mtl":
            self._require_effect(read_material(text, file))
        elif not is_for_creator(text, file):
            try:
                is_vertex = not read_shaders("source", self.path).fragment
            except OtherKindError as error:
                if self.path.suffix.lower() in (".glsl", *SCRIPT_SUFFIXES):  # others include it
                    raise LeftOutError.of(error) from None
                raise ShaderError(str(error), file) from None
            if is_vertex:
                raise LeftOutError(
                    f"{file}: a vertex shader with no fragment shader of its name", file
                )
        return self.path, self.vertex

    def _require_effect(self, material: Material) -> None:
        """Many materials use one of the engine's own, and each search for it reads the project."""
        key = assets_folder(self.path), repr(material.root.get("_effectAsset").value)
        if key not in self.missing_effects:
            try:
                material.effect_path()
                return
            except ShaderError as error:
                self.missing_effects[key] = error.faults[0].message
        raise LeftOutError(f"{self.path}: {self.missing_effects[key]}", str(self.path))


def find_shaders(folder: FilePath, texture: Any = None) -> list[FoundShader]:
    """Every shader, effect and material under a folder, as ``spritefx gallery`` finds them.

    Parameters
    ----------
    folder : path
    texture : image, sheet frame or Texture, optional
        The sprite to draw them on. Without one, it is a built-in toadstool.

    Raises
    ------
    ValueError
        If there are none.
    """
    folder = Path(folder)
    if not folder.is_dir():
        folder.stat()  # which says so if it is missing
        raise NotADirectoryError(f"{folder} is a file, and a folder is needed")
    sprites = Sprites.of(texture)
    missing_effects: dict[tuple[Path, str], str] = {}
    found = [
        FoundShader(_name_of(path, folder, number), path, vertex, number, sprites, missing_effects)
        for path, vertex in shaders_in(folder, with_materials=True)
        for number in _numbers(path)
    ]
    if not found:
        raise ValueError(f"there is no shader, effect or material in {folder}")
    return found


def _name_of(path: Path, folder: Path, number: int | None) -> str:
    return path.relative_to(folder).as_posix() + (f"#{number}" if number else "")


def _numbers(path: Path) -> list[int | None]:
    try:
        count = len(several_in(path)) if path.suffix.lower() in SCRIPT_SUFFIXES else 0
    except (ShaderError, OSError):  # loading it will say so
        count = 0
    return list(range(1, count + 1)) if count else [None]


def _at_its_line(source: Source) -> str:
    return "\n" * (source.file_lines[0] - 1) + source.text + "\n"


def _shrunk(size: Size) -> Size:
    scale = min(1, _LONGEST_SIDE / max(size))
    return max(1, round(size[0] * scale)), max(1, round(size[1] * scale))
