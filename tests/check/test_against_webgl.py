"""Chromium's WebGL 1 is the judge of what check says for Cocos2d-JS."""

import pytest

from ..support import ROOT
from .samples import SAMPLES

PRELUDE = """precision highp float;
uniform mat4 CC_PMatrix, CC_MVMatrix, CC_MVPMatrix;
uniform vec4 CC_Time, CC_SinTime, CC_CosTime, CC_Random01;
uniform sampler2D CC_Texture0;
"""
LINKS = """([vertex, fragments]) => {
    const gl = document.createElement("canvas").getContext("webgl");
    return fragments.map(fragment => {
        const program = gl.createProgram();
        for (const [kind, text] of [[gl.VERTEX_SHADER, vertex], [gl.FRAGMENT_SHADER, fragment]]) {
            const shader = gl.createShader(kind);
            gl.shaderSource(shader, text);
            gl.compileShader(shader);
            gl.attachShader(program, shader);
        }
        gl.linkProgram(program);
        return gl.getProgramParameter(program, gl.LINK_STATUS);
    });
}"""


@pytest.mark.browser
def test_check_agrees(page, check):
    vertex = PRELUDE + (ROOT / "shaders/sprite.vert").read_text()
    links = page.evaluate(LINKS, [vertex, [PRELUDE + text for text in SAMPLES.values()]])
    theirs = dict(zip(SAMPLES, links, strict=True))
    ours = {
        name: not check({"a.fsh": text}, "--engine", "cocos2d-js") for name, text in SAMPLES.items()
    }
    assert 30 < sum(links) < len(links) - 30
    assert {name: theirs[name] for name in SAMPLES if ours[name] != theirs[name]} == {}
