"""What phones do differently: stricter GLSL."""

from .._cocos.classic import load_classic, read_shaders
from .._glsl.errors import Fault, error_for
from .._glsl.rewrite.zeroing import reads_before_writing
from .._glsl.tokens import NUMBER
from .._image.pixels import FilePath
from .._render.assemble import prepare
from .._render.link import link


def check_portable(source: FilePath, vertex: FilePath | None = None) -> None:
    """Raise a ShaderError for whatever GLSL ES does not accept."""
    stages = (
        (source, vertex) if read_shaders("source", source).fragment else ("void main() {}", source)
    )
    (shader,) = load_classic(*stages, for_phone=True).passes
    faults: list[Fault] = []
    for unit in (shader.fragment, shader.vertex):
        faults += reads_before_writing(unit)
        if unit.version and not unit.version.is_es:
            faults.append(Fault(unit.source, 1, "this #version is for desktops: remove the line"))
        elif not unit.version or unit.version.number == 100:
            faults += (
                Fault.at(token, "GLSL ES 1.00 has no 'f' after a number")
                for token in unit.tokens
                if token.kind == NUMBER and token.text[-1] in "fF" and "x" not in token.text
            )
    if faults:
        raise error_for(faults)
    link(shader, prepare(shader, is_quad=True))
