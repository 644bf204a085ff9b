"""Letting code that was written for one version of GLSL compile under another."""

from ..outline import PRECISIONS
from ..unit import Edits, Unit

USERS_PREFIX = "sfx_user_"
"""Goes before a name of the user's that the compiler would take for a keyword."""

# Ordinary names in GLSL 1.20 and ES 1.00.
_LATER_KEYWORDS = frozenset(
    {"flat", "smooth", "noperspective", "common", "partition", "active", "filter", "superp"}
    | {"uint", "uvec2", "uvec3", "uvec4", "case", "row_major", "layout", "sample", "patch"}
)
LATER_NAMES = _LATER_KEYWORDS | {
    *("texture", "textureSize", "round", "trunc", "modf", "isnan", "isinf", "sinh", "cosh", "tanh"),
    *("inverse", "transpose", "determinant", "outerProduct", "buffer", "shared", "resource"),
}
"""What GLSL ES 3 has taken for itself."""

_PHONE_FUNCTIONS = {
    "texture2DLodEXT": "textureLod",
    "texture2DProjLodEXT": "textureProjLod",
    "texture2DGradEXT": "textureGrad",
    "texture2DProjGradEXT": "textureProjGrad",
}
_OLD_LOOKUPS = {
    f"texture{kind}{variant}": f"texture{variant}"
    for kind in ("2D", "Cube")
    for variant in ("", "Lod", "Proj", "ProjLod")
}


def without_precision(unit: Unit) -> Unit:
    edits = Edits(unit)
    for index in unit.uses.get("precision", ()):
        if [token.text for token in unit.tokens[index + 3 : index + 4]] == [";"]:
            edits.remove(range(index, index + 4))
    edits.remove(index for word in PRECISIONS for index in unit.uses.get(word, ()))
    return edits.applied()


def for_desktop(unit: Unit) -> Unit:
    """For GLSL 1.30 or later, at full precision."""
    clashes = {name: USERS_PREFIX + name for name in declared_names(unit) & _LATER_KEYWORDS}
    return without_precision(unit).renamed(clashes | _PHONE_FUNCTIONS)


def needs_es_300(unit: Unit) -> bool:
    """Mesa's GLSL ES 1.00 lacks the extension for these functions."""
    return not unit.uses.keys().isdisjoint(_PHONE_FUNCTIONS)


def for_es_300(unit: Unit, *, is_vertex: bool) -> Unit:
    """With in and out. Mesa still allows texture2D, so a sampler may be called "texture"."""
    return unit.renamed(
        {"attribute": "in", "varying": "out" if is_vertex else "in"} | _PHONE_FUNCTIONS
    )


def in_es_300_spelling(unit: Unit, *, is_vertex: bool) -> Unit:
    return for_es_300(unit, is_vertex=is_vertex).renamed(_OLD_LOOKUPS)


def in_es_100_spelling(unit: Unit, *, is_vertex: bool) -> Unit:
    """With attribute, varying and texture2D. A sampler may then be called "texture"."""
    edits = Edits(unit)
    storage = {"in": "attribute", "out": "varying"} if is_vertex else {"in": "varying"}
    for declaration in unit.outline.globals:
        for index in range(declaration.span.start, declaration.type_index):
            if (word := unit.tokens[index].text) in storage:
                edits.replace(range(index, index + 1), storage[word])
    cubes = {v.name for of, v in unit.outline.variables("uniform") if of.type == "samplerCube"}
    for function in ("texture", "textureLod", "textureProj"):
        for index in unit.uses.get(function, ()):
            following = [token.text for token in unit.tokens[index + 1 : index + 3]]
            if following[:1] == ["("]:
                kind = "Cube" if following[1] in cubes else "2D"
                extension = "EXT" * (function == "textureLod" and kind == "2D" and not is_vertex)
                name = function.replace("texture", f"texture{kind}") + extension
                edits.replace(range(index, index + 1), name)
    return edits.applied()


def declared_names(unit: Unit) -> set[str]:
    outline = unit.outline
    members = [member for struct in outline.structs.values() for member in struct]
    declarations = [*outline.all_declarations(), *members]
    variables = {variable.name for each in declarations for variable in each.variables}
    return variables | {function.name for function in outline.functions} | outline.structs.keys()
