"""The JavaScript of an export."""

import json
import re
from importlib.resources import files

from .._glsl.source import Source
from .._glsl.text_edits import directive_of
from .._glsl.tokens import split_lines
from .sprite_setup import Setup, gl_names, gl_numbers, gl_setter

# It serves as a CommonJS module, and as a plain script in a page.
_MODULE = b"""\
(function (module) {
%b
if (typeof window === "object") (window.spritefx = window.spritefx || {})[%b] = module.exports;
})(typeof module === "object" ? module : {});
"""


def template(file: str) -> str:
    return (files(__package__) / "scripts" / file).read_text("utf-8")


def as_script(name: str, code: str) -> bytes:
    return _MODULE % (code.strip().encode(), json.dumps(name).encode())


def as_module(file: str, text: bytes) -> bytes:
    escaped = re.sub(rb"[\\`]|\$(?=\{)", rb"\\\g<0>", text)
    return _MODULE % (b"module.exports = `%b`;" % escaped, json.dumps(file).encode())


def sprite_script(setup: Setup) -> bytes:
    tuned, frame = setup.tuned, setup.tuned.shown
    (only,) = tuned.passes
    lines = split_lines(Source.plain(setup.written.fragment, ""))
    described = {
        "shaders": setup.shader_files,
        "extensions": [line[2].text[3:] for line in lines if directive_of(line) == "extension"],
        "uniforms": {
            each.uniform.name: ["u" + gl_setter(each)[1:], gl_numbers(each)]
            for each in setup.numbers
        },
        "texture": tuned.texture_file,
        "samplers": setup.samplers,
        "sampling": {file: gl_names(each) for file, each in setup.sampling.items()},
        "frame": {key: getattr(frame, key) for key in ("rect", "rotated", "offset", "size")},
        "scale": setup.scale,
        "color": tuned.color,
        "premultipliesColor": only.premultiplies_color,
        "blend": only.blend[:2],
    }
    fields = ",\n".join(f"    {key}: {json.dumps(value)}" for key, value in described.items())
    script = template("sprite.js").replace("TUNED", f"{{\n{fields}\n}}")
    return as_script(f"{tuned.name}-sprite", script)
