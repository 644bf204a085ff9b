"""Loading an effect, on its own or through a material."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ..._base.wording import suggestion
from ..._glsl.files import read_text
from ..._glsl.tokens import Token, tokenize
from ..._glsl.types import NUMERIC
from ..._glsl.uniforms import Uniform
from ..defines import as_macros
from ..engines.creator import CREATOR_2, CREATOR_3
from ..engines.engine import Engine
from ..passes import Loaded, Macros, Origin, Property, ShaderPass, Switch
from .declarations import all_uniforms
from .effect_file import EffectFile, Node, read_effect
from .image_meta import read_meta
from .material import Material, PassSettings, is_material, numbers_of, read_material
from .program import Program, not_a_sprite, read_program
from .properties import engines_texture, read_properties
from .stage import compiled
from .states import States, read_states

_MOST_PASSES = 16
_USE_TEXTURE = "USE_TEXTURE"


@dataclass(frozen=True)
class PassRecipe:
    """All of a pass but its macros. It needs no file."""

    vertex: Program
    fragment: Program
    states: States
    properties: Mapping[str, Property]
    uniforms: Mapping[str, Uniform]
    macros: Macros
    """What the effect and its material have set."""

    @property
    def switches(self) -> dict[str, Switch]:
        return self.vertex.switches | self.fragment.switches


class Opened(NamedTuple):
    effect: EffectFile
    material: Material | None
    engine: Engine


def open_effect(text: str, file: str, engine: Engine | None) -> Opened:
    """The text is an effect's or a material's."""
    material = read_material(text, file) if is_material(text, file) else None
    effect = read_effect(
        *(read_text("effect", material.effect_path()) if material else (text, file))
    )
    if material and not engine:
        engine = CREATOR_2 if material.is_version_2 else CREATOR_3
    return Opened(effect, material, engine or _engine_of(effect))


def load_creator(
    opened: Opened, *, technique: object, defines: Macros, has_texture: bool, for_phone: bool
) -> Loaded:
    effect, material, engine = opened
    files = [Path(each.whole.file) for each in (material, effect) if each]
    chosen = technique if technique is not None else material.technique if material else 0
    number = _technique_number(effect, chosen)
    drawn = passes_of(effect, techniques_of(effect)[number])
    recipes = [read_recipe(opened, described, index, files) for index, described in drawn]
    states = {index: material and material.of_pass(index, None).states for index, _ in drawn}
    # A 2.x Sprite turns it on by itself. In 3.x that is left to the material.
    if engine is CREATOR_2 or (has_texture and not material):
        recipes = [replace(each, macros={**each.macros, _USE_TEXTURE: "1"}) for each in recipes]
    programs = [program for each in recipes for program in (each.vertex, each.fragment)]
    files += (Path(source.file) for each in programs for source in each.included.values())
    make = partial(make_passes, recipes, engine.name, for_phone)
    own = recipes[0].properties.get(engine.sprite_sampler)
    return Loaded(
        passes=make(defines),
        files=tuple(dict.fromkeys(path.absolute() for path in files if path.is_file())),
        defines=defines,
        switches=dict(_switches(recipes, defines)),
        with_defines=make,
        switched_uniforms=tuple(uniform for each in recipes for uniform in each.uniforms.values()),
        texture=None if not own or isinstance(own.value, tuple) else own.value,
        origin=Origin(effect.whole.text, number, states),
    )


def make_passes(
    recipes: list[PassRecipe], engine: str, for_phone: bool, defines: Macros
) -> tuple[ShaderPass, ...]:
    return tuple(
        ShaderPass(
            compiled(each.vertex, {**each.macros, **defines}, is_vertex=True, for_phone=for_phone),
            compiled(
                each.fragment, {**each.macros, **defines}, is_vertex=False, for_phone=for_phone
            ),
            engine,
            for_phone,
            blend=each.states.blend,
            culled=each.states.culled,
            depth=each.states.depth,
            properties=each.properties,
            unset_sampler=engines_texture("black" if engine == CREATOR_2.name else ""),
        )
        for each in recipes
    )


def techniques_of(effect: EffectFile) -> list[Node]:
    if not (techniques := effect.yaml.get("techniques").elements()):
        raise effect.error(effect.yaml.get("techniques"), "CCEffect needs a list of techniques")
    return techniques


def passes_of(effect: EffectFile, technique: Node) -> list[tuple[int, Node]]:
    """Those that a sprite draws, with their indexes. Other phases are for lights and shadows."""
    passes = technique.get("passes").elements()
    if not 1 <= len(passes) <= _MOST_PASSES:
        raise effect.error(technique, f"a technique needs a list of 1 to {_MOST_PASSES} passes")
    drawn = [
        (index, each)
        for index, each in enumerate(passes)
        if each.get("phase").value in (None, "default")
        and each.get("pass").value in (None, "default")
    ]
    if not drawn:
        place = Token("", "", effect.whole, passes[0].line, 0, True)
        raise not_a_sprite(place, "post-process", "none of its passes is in the default phase")
    return drawn


def read_recipe(opened: Opened, described: Node, index: int, files: list[Path]) -> PassRecipe:
    """Adds the images that it reads to `files`."""
    effect, material, engine = opened
    is_version_2 = engine is CREATOR_2
    for key in ("vert", "frag"):
        if not isinstance(described.get(key).value, str):
            raise effect.error(described, f"a pass needs a {key} that names a CCProgram")
    vertex, fragment = (
        read_program(effect, described.get(key), is_version_2=is_version_2)
        for key in ("vert", "frag")
    )
    uniforms = {each.name: each for each in (*all_uniforms(vertex), *all_uniforms(fragment))}
    properties = read_properties(described, uniforms, is_version_2=is_version_2)
    settings = (
        material.of_pass(index, described.get("name").value)
        if material
        else PassSettings({}, {}, None)
    )
    for name, value in settings.props.items():
        known = properties.get(name) or (Property(name, None) if name in uniforms else None)
        if material and known:  # a material keeps what its effect no longer has
            is_numeric = uniforms[known.uniform].type in NUMERIC
            given = numbers_of(value) if is_numeric else material.picture(value, files)
            properties[name] = known if given is None else known._replace(value=given)
    embedded = {name: node.value for name, node in described.get("embeddedMacros").items()}
    macros: dict[str, str | None] = {}
    for name, value in {**settings.defines, **embedded}.items():
        if name in vertex.switches or name in fragment.switches or name in embedded:
            with suppress(TypeError, ValueError):
                macros |= as_macros({name: value})
    states = read_states(effect, described, settings.states, is_version_2=is_version_2)
    return PassRecipe(vertex, fragment, states, properties, uniforms, macros)


def _technique_number(effect: EffectFile, chosen: object) -> int:
    techniques = techniques_of(effect)
    names = [each.get("name").value for each in techniques]
    if isinstance(chosen, str) and chosen in names:
        return names.index(chosen)
    if isinstance(chosen, int) and 0 <= chosen < len(techniques):
        return int(chosen)
    choices = [*map(str, range(len(names))), *(name for name in names if isinstance(name, str))]
    message = f"there is no technique {chosen!r}; {suggestion(chosen, choices)}"
    raise effect.error(effect.yaml.get("techniques"), message)


def _switches(recipes: list[PassRecipe], defines: Macros) -> Iterator[tuple[str, Switch]]:
    """With the values that they have now. The engine's own start with CC_."""
    for recipe in reversed(recipes):
        macros = {**recipe.macros, **defines}
        for name, switch in recipe.switches.items():
            if not name.startswith("CC_"):
                yield name, switch.set_to(macros[name]) if name in macros else switch


def _engine_of(effect: EffectFile) -> Engine:
    meta = read_meta(Path(effect.whole.file))
    if meta.get("compiledShaders").value is not None:
        return CREATOR_2
    if meta.get("imported").value is not None:
        return CREATOR_3
    words = [token.text for program in effect.programs.values() for token in tokenize(program)]
    in_folders = any(word == "include" and "/" in words[i : i + 5] for i, word in enumerate(words))
    is_3 = in_folders or not {"a_texCoord", "cc_spriteTexture"}.isdisjoint(words)
    return CREATOR_3 if is_3 else CREATOR_2
