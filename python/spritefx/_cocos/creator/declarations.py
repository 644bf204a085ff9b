"""What a program declares in any of its #if branches, which is how the editor sees it."""

from collections.abc import Iterator

from ..._glsl.errors import ShaderError
from ..._glsl.preprocess import Settings, preprocess_lines
from ..._glsl.rewrite.interface import flatten_blocks
from ..._glsl.text_edits import directive_of
from ..._glsl.tokens import Token
from ..._glsl.uniforms import Uniform, declared_uniforms
from ..._glsl.unit import Unit
from .program import Program
from .stage import spell_value, with_blocks_closed


def uniform_statements(program: Program) -> Unit:
    """Each statement that starts with "uniform", with its macros expanded, and nothing else."""
    defines = [line for line in program.lines if directive_of(line) == "define"]
    code = [token for line in program.lines if line[0].text != "#" for token in line]
    values = {name: spell_value(switch.value) for name, switch in program.switches.items()}
    settings = Settings(predefined=values, allows_redefinition=True)
    return preprocess_lines(program.source, [*defines, *_statements(code)], settings)


def all_uniforms(program: Program) -> list[Uniform]:
    try:
        return list(
            declared_uniforms(flatten_blocks(with_blocks_closed(uniform_statements(program))))
        )
    except ShaderError:  # if it lies in a live branch, compiling will say so
        return []


def _statements(code: list[Token]) -> Iterator[list[Token]]:
    statement: list[Token] = []
    in_braces = False
    for index, token in enumerate(code):
        if not statement and token.text != "uniform":
            continue
        statement.append(token)
        in_braces = token.text == "{" or (in_braces and token.text != "}")
        following = [each.text for each in code[index + 1 : index + 3]]
        lacks_semicolon = token.text == "}" and ";" not in following
        if not in_braces and (token.text == ";" or lacks_semicolon):
            yield statement
            statement = []
