"""Moving what is the same for every pixel into the vertex stage.

llvmpipe checks bounds each time a pixel reads a uniform, and repeats a lookup of a fixed texel for
every pixel. A flat varying costs it neither.
"""

from ..facts import Facts
from ..tokens import NUMBER, spell
from ..unit import Edits, Unit
from .interface import add_outputs, redeclare

_TYPES = ("float", "vec2", "vec3", "vec4")
_MOST = 8  # varyings are few


def hoist(vertex: Unit, fragment: Unit) -> tuple[Unit, Unit]:
    """Both stages, drawing the same pixels sooner. They must be GLSL 1.30 or later."""
    own = list(vertex.outline.variables("varying", "out"))
    if len(own) > _MOST or any(each.lengths or of.type not in _TYPES for of, each in own):
        return vertex, fragment
    facts = Facts(fragment)
    uniforms = {
        variable.name: declaration.type
        for declaration, variable in fragment.outline.variables("uniform")
        if declaration.type in _TYPES
        and not (variable.lengths or variable.value or facts.ever_changes(variable))
        and len(fragment.uses[variable.name]) > 1
        and variable.name not in vertex.uses
    }
    moved = dict(list(uniforms.items())[:_MOST])
    outputs = [(glsl_type, f"sfx_flat_{name}", name) for name, glsl_type in moved.items()]
    declarations = [f"uniform {glsl_type} {name};" for name, glsl_type in moved.items()]

    edits = Edits(fragment)
    samplers = {v.name for d, v in fragment.outline.variables("uniform") if d.type == "sampler2D"}
    samplers -= vertex.uses.keys()
    for number, (sampler, call) in enumerate(_fixed_lookups(fragment, samplers)[:_MOST]):
        name = f"sfx_texel{number}"
        outputs.append(("vec4", name, spell(fragment.tokens[call.start : call.stop])))
        declarations.append(f"uniform sampler2D {sampler};")
        edits.insert(0, f"flat in vec4 {name};")
        edits.replace(call, name)
    fragment = redeclare(
        edits.applied(),
        {
            name: f"flat in {t} sfx_flat_{name}; {t} {name} = sfx_flat_{name};"
            for name, t in moved.items()
        },
    )
    edits = Edits(vertex)
    edits.insert(0, " ".join(dict.fromkeys(declarations)))
    return add_outputs(edits.applied(), outputs, "flat out"), fragment


def _fixed_lookups(unit: Unit, samplers: set[str]) -> list[tuple[str, range]]:
    """Each call like texture2D(sampler, vec2(0.5, 0.5)), if `sampler` can only be a uniform."""
    functions = unit.outline.functions
    hidden = {v.name for f in functions for each in f.parameters + f.locals for v in each.variables}
    found = []
    for index in unit.uses.get("texture2D", ()):
        call = range(index, unit.outline.partner.get(index + 1, index) + 1)
        tokens = unit.tokens[call.start : call.stop]
        words = [token.text for token in tokens if token.kind != NUMBER]
        is_fixed = words[3:] in ([",", "vec2", "(", ")", ")"], [",", "vec2", "(", ",", ")", ")"])
        if is_fixed and words[2] in samplers - hidden:
            found.append((words[2], call))
    return found
