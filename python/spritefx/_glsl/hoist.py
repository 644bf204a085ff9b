"""Moving what is the same for every pixel into the vertex stage.

llvmpipe checks bounds each time a pixel reads a uniform, and repeats a lookup of a fixed texel for
every pixel. These edits rely on the plain style of our own shaders, and are applied to no others.
"""

import re

from .source import Source
from .stages import Stages, with_varyings

_UNIFORM = re.compile(r"^uniform (float|vec[234]) (\w+);", re.MULTILINE)
_FIXED_LOOKUP = re.compile(r"texture2D\(CC_Texture0, vec2\([\d., ]+\)\)")


def hoisted(stages: Stages) -> tuple[Source, Source]:
    """The vertex and fragment shaders, drawing the same pixels sooner."""
    code = stages.fragment.code
    uniforms = [match[0] for match in _UNIFORM.finditer(code)]
    handed_on = [(glsl_type, f"sfx_{name}", name) for glsl_type, name in _UNIFORM.findall(code)]
    code = _UNIFORM.sub(r"SFX_CONSTANT \1 sfx_\2; \1 \2 = sfx_\2;", code)
    for number, lookup in enumerate(dict.fromkeys(_FIXED_LOOKUP.findall(code))):
        name = f"sfx_texel{number}"
        handed_on.append(("vec4", name, lookup))
        code = f"SFX_CONSTANT vec4 {name}; {code.replace(lookup, name)}"
    vertex = " ".join(uniforms) + with_varyings(stages.vertex.text, "SFX_CONSTANT", handed_on)
    return Source.plain(vertex, stages.vertex.file), Source.plain(code, stages.fragment.file)
