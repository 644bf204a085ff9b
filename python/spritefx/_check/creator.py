"""Checking an effect: as the editor imports it, and as the runtime compiles it."""

from collections.abc import Iterator

from .._cocos.creator.chunks import is_engines
from .._cocos.creator.load import Opened, PassRecipe, passes_of, read_recipe, techniques_of
from .._cocos.creator.program import Program
from .._cocos.creator.properties import property_faults
from .._cocos.creator.stage import compiled, preprocessed, spell_value, with_main
from .._cocos.engines.creator import CREATOR_2
from .._cocos.engines.engine import Engine
from .._cocos.passes import Macros
from .._glsl.errors import Fault
from .._glsl.rewrite.interface import drop_layouts, flatten_blocks
from .._glsl.rewrite.zeroing import reads_before_writing
from .._glsl.unit import Edits, Unit
from .compiler import Stages
from .editor import editor_faults

_MOST_SWITCHES_TRIED = 32
_ONLY_IN_WEBGL_1 = {
    "texture2D": "write texture",
    "textureCube": "write texture",
    "texture2DLodEXT": "write textureLod",
    "attribute": "write in",
    "varying": "write out in the vertex stage, and in here",
    "gl_FragColor": "return the colour from the entry function",
    "gl_FragData": "return the colour from the entry function",
}


def creator_faults(opened: Opened) -> Iterator[Fault]:
    """It may end by raising a ShaderError, which has more of them."""
    effect, _, engine = opened
    is_version_2 = engine is CREATOR_2
    for line in () if is_version_2 else effect.slash_comments:
        yield Fault(effect.whole, line, "a comment in YAML starts with #, not // (EFX1001)")
    for technique in techniques_of(effect):
        for index, described in passes_of(effect, technique):
            recipe = read_recipe(opened, described, index, [])
            programs = [recipe.vertex, recipe.fragment]
            yield from editor_faults(programs, is_version_2=is_version_2)
            yield from property_faults(
                effect, described, recipe.uniforms, is_version_2=is_version_2
            )
            for note, macros in _variants(recipe, is_version_2=is_version_2):
                for fault in _runtime_faults(recipe, macros, engine, is_as_set=not note):
                    yield fault._replace(message=fault.message + note)


def _variants(recipe: PassRecipe, *, is_version_2: bool) -> Iterator[tuple[str, Macros]]:
    """What to add to a message, and the macros."""
    as_set = {**recipe.macros, "USE_TEXTURE": "1"}
    yield "", as_set
    flags = [name for name, switch in recipe.switches.items() if switch.value is False]
    if is_version_2:
        off = [name for name in flags if not as_set.get(name) and not name.startswith("CC_")]
        for name in off[:_MOST_SWITCHES_TRIED]:
            yield f" (with {name} on)", {**as_set, name: spell_value(True)}
    elif not all(as_set.get(name) for name in flags):
        note = " (with every switch on, as the editor tries it)"
        yield note, {**as_set, **dict.fromkeys(flags, spell_value(True))}


def _runtime_faults(
    recipe: PassRecipe, macros: Macros, engine: Engine, *, is_as_set: bool
) -> Iterator[Fault]:
    vertex = compiled(recipe.vertex, macros, is_vertex=True, for_phone=True)
    fragment = compiled(recipe.fragment, macros, is_vertex=False, for_phone=True)
    yield from (
        faults := list(Stages(drop_layouts(vertex), drop_layouts(fragment), engine).faults())
    )
    if not is_as_set:
        return
    for unit in (vertex, fragment):
        yield from reads_before_writing(unit)
    if engine is not CREATOR_2:
        yield from _version_3_faults(recipe, macros, engine, compiles=not faults)


def _version_3_faults(
    recipe: PassRecipe, macros: Macros, engine: Engine, *, compiles: bool
) -> Iterator[Fault]:
    vertex = _for_webgl_2(recipe.vertex, macros, "gl_Position")
    fragment = _for_webgl_2(recipe.fragment, macros, "cc_FragColor")
    faults = [*_word_faults(vertex), *_word_faults(fragment)]
    yield from faults
    if compiles and not faults:
        for fault in Stages(vertex, fragment, engine, "300 es").faults():
            if not is_engines(fault.source):
                yield fault._replace(message=f"in WebGL 2, {fault.message}")


def _for_webgl_2(program: Program, macros: Macros, result: str) -> Unit:
    unit = with_main(preprocessed(program, macros, 300), program, result)
    edits = Edits(drop_layouts(flatten_blocks(unit)))
    if result in unit.uses and not result.startswith("gl_"):
        edits.insert(0, f"out vec4 {result};")
    return edits.applied()


def _word_faults(unit: Unit) -> Iterator[Fault]:
    for index, token in enumerate(unit.tokens[:-1]):
        if is_engines(token.source) or index not in unit.uses.get(token.text, ())[:8]:
            continue
        if mend := _ONLY_IN_WEBGL_1.get(token.text):
            yield Fault.at(token, f"WebGL 2 has no {token.text}: {mend}")
        elif token.text == "texture" and unit.tokens[index + 1].text != "(":
            yield Fault.at(token, "texture is a reserved word: rename it (EFX2402)")
        elif token.text == "cc_matWorld":
            message = "a sprite has no cc_matWorld, so nothing is drawn: use a_position as it is"
            yield Fault.at(token, message)
