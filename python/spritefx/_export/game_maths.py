"""The script with which a game moves the gas or the moon, in each engine's language.

One JavaScript template serves TypeScript too: its comments that start with a colon are the types.
"""

import json
import re
import textwrap
from collections.abc import Mapping
from typing import Any

import numpy as np

from .._cocos.engines.engine import Engine
from .tuned import Files, Tuned
from .web import as_script, template

_TYPES_BLOCK = re.compile(r"/\*::\n(.*?)\*/\n\n?", re.DOTALL)
_TYPE = re.compile(r" /\*(: .*?) \*/")
_DECLARATION = re.compile(r"^(?:function|var) (\w+)", re.MULTILINE)

_SET_PROPERTY = """\
    const material = sprite.{material};
    return (name, n) => material.setProperty(name, n.length > 1 ? new {vector}(n[0], n[1]) : n[0]);
"""
_SET_UNIFORM = """\
auto state = sprite->getProgramState();
state->setUniform(state->getUniformLocation(name), values, numbers.size() * sizeof(float));
"""
_SENDING = {
    "cocos2d-js": """\
    var gl = cc._renderContext, program = sprite.getShaderProgram();
    return function (name, numbers) {
        program.use();
        var location = gl.getUniformLocation(program.getProgram(), name);
        gl["uniform" + numbers.length + "fv"](location, numbers);
    };
""",
    "creator2": _SET_PROPERTY.format(material="getMaterial(0)", vector="cc.Vec2"),
    "creator3": """\
    // A sprite that has never been active has yet to take up its material.
    if (!sprite.getMaterialInstance(0)) sprite.customMaterial = sprite.customMaterial;
"""
    + _SET_PROPERTY.format(material="getMaterialInstance(0)", vector="Vec2"),
    "cocos2d-x": """\
if (numbers.size() > 1) {
    sprite->getGLProgramState()->setUniformVec2(name, {values[0], values[1]});
} else {
    sprite->getGLProgramState()->setUniformFloat(name, values[0]);
}
""",
    "cocos2d-x-4": _SET_UNIFORM,
    "axmol": _SET_UNIFORM,
}


def maths_files(tuned: Tuned, engine: Engine) -> Files:
    """One file, or none for a shader of the user's own."""
    if tuned.game_settings is None:
        return {}
    settings = {_camel(name): np.asarray(v).tolist() for name, v in tuned.game_settings.items()}
    name = f"{tuned.name}-maths"
    if engine.is_creator:
        return {f"{name}.ts": _typescript(_script(tuned.name, settings, engine), engine).encode()}
    if engine.portability.runs_natively:
        return {f"{name}.h": _header(tuned.name, settings, engine).encode()}
    return {f"{name}.js": as_script(name, _javascript(_script(tuned.name, settings, engine)))}


def _camel(name: str) -> str:
    return name[0] + name.title().replace("_", "")[1:]


def _script(effect: str, settings: Mapping[str, Any], engine: Engine) -> str:
    fields = ",\n".join(f"    {name}: {json.dumps(value)}" for name, value in settings.items())
    sender = f"function senderFor(sprite /*: any */) /*: Sender */ {{\n{_SENDING[engine.name]}}}\n"
    maths = template(f"{effect}.js").replace("TUNED", f"{{\n{fields}\n}}")
    return "\n".join([maths, template("control.js"), sender])


def _javascript(script: str) -> str:
    exports = ",\n".join(f"    {name}: {name}" for name in _DECLARATION.findall(script))
    return f"{_TYPE.sub('', _TYPES_BLOCK.sub('', script))}\nmodule.exports = {{\n{exports}\n}};"


def _typescript(script: str, engine: Engine) -> str:
    typed = _DECLARATION.sub(r"export \g<0>", _TYPE.sub(r"\1", _TYPES_BLOCK.sub(r"\1\n", script)))
    comment, _, code = typed.partition("\n\n")
    imports = ['import { Vec2 } from "cc";'] * (engine.name == "creator3")
    return "\n\n".join([comment, *imports, code])


def _header(effect: str, settings: Mapping[str, Any], engine: Engine) -> str:
    settled = dict(settings)  # C++ has no null
    for name, followed in (("center", "camera"), ("nextCenter", "center")):
        if name in settled:
            settled[name] = settled[name] or settled[followed]
    fields = "\n".join(f"    {_field(name, value)};" for name, value in settled.items())
    comment, _, maths = template(f"{effect}.hpp").replace("TUNED", fields).partition("\n\n")
    frame = template("control.hpp").replace("EFFECT", effect).replace("MATHS\n", maths)
    sending = textwrap.indent(_SENDING[engine.name], " " * 8)
    return "\n".join([comment, frame.replace("SEND\n", sending)])


def _field(name: str, value: Any) -> str:
    if isinstance(value, list):
        return f"std::array<double, 2> {name} = {{{{{value[0]!r}, {value[1]!r}}}}}"
    if isinstance(value, bool):
        return f"bool {name} = {json.dumps(value)}"
    return f"double {name} = {value or 0!r}"
