"""The C++ of an export: one function that makes the sprite."""

import os
import re
from collections.abc import Iterable, Iterator

from .._cocos.engines.classic import AXMOL, COCOS2D_X, COCOS2D_X_4
from .._cocos.engines.engine import Engine
from .portable import Input
from .sprite_setup import Setup, gl_names, gl_numbers, gl_setter

_PLAIN_SETTERS = {"float": "Float", "int": "Int", "bool": "Int"}
_VECTOR_SETTERS = {"vec2": "Vec2", "vec3": "Vec3", "vec4": "Vec4"}


def sprite_header(setup: Setup, engine: Engine) -> bytes:
    tuned, frame = setup.tuned, setup.tuned.shown
    (only,) = tuned.passes
    space, header = ("ax", "axmol.h") if engine is AXMOL else ("cocos2d", "cocos2d.h")
    is_3 = engine is COCOS2D_X
    factors = [
        ("GL_" if is_3 else "backend::BlendFactor::") + each
        for each in (only.blend.source, only.blend.destination)
    ]
    body = [
        f"using namespace {space};",
        *_textures(setup, is_3=is_3),
        "auto sprite = Sprite::createWithSpriteFrame(SpriteFrame::createWithTexture(",
        f"    texture0, Rect({_floats(frame.rect)}), {str(frame.rotated).lower()},",
        f"    Vec2({_floats(frame.offset)}), Size({_floats(frame.size)})));",
        "const float density = Director::getInstance()->getContentScaleFactor();",
        f"sprite->setScale({', '.join(f'{_floats([each])} * density' for each in setup.scale)});",
        f"sprite->setOpacityModifyRGB({str(only.premultiplies_color).lower()});",
        f"sprite->setColor(Color3B{tuned.color[:3]});",
        f"sprite->setOpacity({tuned.color[3]});",
        f"sprite->setBlendFunc({{{', '.join(factors)}}});",
        "",
        *(_state_3(setup) if is_3 else _state_4(setup, engine)),
        "return sprite;",
    ]
    function = "create_" + re.sub(r"[\W_]+", "_", tuned.name, flags=re.ASCII)
    lines = [
        f"// Makes the sprite as it was tuned, in {engine.name}. `folder` ends in a slash.",
        "#pragma once",
        f'#include "{header}"',
        *['#include "renderer/backend/Device.h"'] * (engine is COCOS2D_X_4),
        "",
        f"inline {space}::Sprite* {function}(const std::string& folder)",
        "{",
        *(f"    {line}".rstrip() for line in body),
        "}\n",
    ]
    return "\n".join(lines).encode()


def _textures(setup: Setup, *, is_3: bool) -> Iterator[str]:
    yield "auto cache = Director::getInstance()->getTextureCache();"
    for index, (file, sampling) in enumerate(setup.sampling.items()):
        shrinking, enlarging, *wraps = names = gl_names(sampling)
        settings = [f"GL_{name}" for name in names]
        if not is_3:
            settings = [f"backend::SamplerFilter::{name}" for name in (enlarging, shrinking)]
            settings += (f"backend::SamplerAddressMode::{w.replace('RED', 'R')}" for w in wraps)
        yield f"auto texture{index} = cache->addImage(folder + {_quoted(file)});"
        if sampling.mipmaps:
            yield f"texture{index}->generateMipmap();"
        yield f"texture{index}->setTexParameters(Texture2D::TexParams{{{', '.join(settings)}}});"


def _state_3(setup: Setup) -> Iterator[str]:
    paths = ", ".join(f"folder + {_quoted(file)}" for file in setup.shader_files)
    yield f"auto state = GLProgramState::create(GLProgram::createWithFilenames({paths}));"
    for each in setup.numbers:
        name, glsl_type, length = each.uniform
        if not length and (kind := _PLAIN_SETTERS.get(glsl_type)):
            yield f'state->setUniform{kind}("{name}", {_literals(each)});'
        elif not length and (kind := _VECTOR_SETTERS.get(glsl_type)):
            yield f'state->setUniform{kind}("{name}", {kind}({_literals(each)}));'
        else:
            count = f"{length or 1}{', GL_FALSE' * glsl_type.startswith('mat')}"
            yield f'state->setUniformCallback("{name}", [](GLProgram*, Uniform* uniform) {{'
            yield f"    {_array(each, 'numbers')}"
            yield f"    gl{gl_setter(each)}(uniform->location, {count}, numbers);"
            yield "});"
    for index, name in enumerate(setup.samplers, 1):
        yield f'state->setUniformTexture("{name}", texture{index});'
    yield "sprite->setGLProgramState(state);"


def _state_4(setup: Setup, engine: Engine) -> Iterator[str]:
    if engine is AXMOL:
        names = (_quoted(f"custom/{setup.tuned.name}_{stage}") for stage in ("vs", "fs"))
        yield "auto program = ProgramManager::getInstance()->loadProgram("
        yield f"    {', '.join(names)}, backend::VertexLayoutType::Sprite);"
    else:
        texts = (f"files->getStringFromFile(folder + {_quoted(f)})" for f in setup.shader_files)
        yield "auto files = FileUtils::getInstance();"
        yield f"auto program = backend::Device::getInstance()->newProgram({', '.join(texts)});"
        yield "program->autorelease();"
    yield "auto state = new backend::ProgramState(program);"
    yield "sprite->setProgramState(state);"
    for index, each in enumerate(setup.numbers):
        location, array = f'state->getUniformLocation("{each.uniform.name}")', f"numbers{index}"
        yield _array(each, array)
        yield f"state->setUniform({location}, {array}, sizeof {array});"
    for index, name in enumerate(setup.samplers, 1):
        location = f'state->getUniformLocation("{name}")'
        yield f"state->setTexture({location}, {index}, texture{index}->getBackendTexture());"
    yield "state->release();"


def _array(each: Input, name: str) -> str:
    element = "float" if gl_setter(each).endswith("fv") else "int"
    return f"static const {element} {name}[] = {{{_literals(each)}}};"


def _literals(each: Input) -> str:
    numbers = gl_numbers(each)
    return _floats(numbers) if gl_setter(each).endswith("fv") else ", ".join(map(str, numbers))


def _floats(numbers: Iterable[float]) -> str:
    return ", ".join(f"{float(number)!r}f" for number in numbers)


def _quoted(text: str) -> str:
    """Octal escapes mean the same bytes under every compiler's idea of the source's encoding."""
    escaped = re.sub(rb"[^\w ./-]", lambda match: b"\\%03o" % match[0][0], os.fsencode(text))
    return f'"{escaped.decode()}"'
