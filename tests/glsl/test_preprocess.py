"""The preprocessor agrees with Khronos's, keeps the user's lines, and always ends."""

import contextlib
import os
import random
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

import spritefx as fx
from spritefx._cocos.classic import load_classic
from spritefx._glsl.preprocess import Settings, preprocess
from spritefx._glsl.source import Source
from spritefx._glsl.tokens import split_lines
from spritefx._render.assemble import prepare

from ..support import glsl

SEEDS = range(3000 if os.environ.get("SPRITEFX_FUZZ") else 60)


def ours(text):
    return [token.text for token in preprocess(Source.plain(text, "a"), Settings()).tokens]


def glslangs(text, folder):
    (path := folder / "a.frag").write_text(text)
    done = subprocess.run(["glslangValidator", "-E", path], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    lines = split_lines(Source.plain(done.stdout, "a"))
    return [token.text for line in lines if line[0].text != "#" for token in line]


class Writer:
    """Makes up valid input. A macro uses only earlier ones, where the standards all agree."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.macros = {}

    def expression(self, names=(), depth=0):
        pick = self.random.choice
        kind = pick("nnmmbbbup" if depth < 4 else "n")
        if kind == "m" and self.macros:
            name, count = pick(list(self.macros.items()))
            arguments = ", ".join(self.expression(names, depth + 2) for _ in range(count or 0))
            return name if count is None else f"{name} /* ( */ ({arguments})"
        if kind == "b":
            symbol = pick(["+", "-", "*", "<", ">=", "==", "!=", "&&", "||", "&", "|", "^"])
            left, right = self.expression(names, depth + 1), self.expression(names, depth + 1)
            return pick([f"{left} {symbol} {right}", f"({left} / 3)", f"({left} % 5 << 1)"])
        if kind in "up":
            return f"{pick('-!~+') if kind == 'u' else ''} ({self.expression(names, depth + 1)})"
        return pick([*names, "0", "1", "2", "7", "010", "0x1F"])

    def lines(self, depth=0):
        for _ in range(self.random.randrange(1, 9 if depth == 0 else 3)):
            kind = self.random.choice("ddccci" if depth == 0 else "cci" if depth < 3 else "c")
            if kind == "d":
                name, count = f"M{len(self.macros)}", self.random.choice([None, None, 0, 1, 2])
                names = ["a", "b"][: count or 0]
                head = name if count is None else f"{name}({', '.join(names)})"
                yield f"#  define {head} \\\n {self.expression(names)} // note"
                self.macros[name] = count
            elif kind == "c":
                yield f"x = {self.expression(['y', '1.5e-3'])};".replace(",", ",\n")
            else:
                yield self.random.choice([f"#if {self.condition()}", "#ifdef M1", "#ifndef M2"])
                for branch in self.random.choice([[], [f"#elif {self.condition()}"]]):
                    yield from [*self.lines(depth + 1), branch]
                yield from [*self.lines(depth + 1), "#else", *self.lines(depth + 1), "#endif"]

    def condition(self):
        return self.random.choice(["", "defined M0 && ", "!defined(M3) || "]) + self.expression()


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.tools
def test_made_up_input_agrees_with_glslang(seed, tmp_path):
    text = "#version 450\n" + "\n".join(Writer(seed).lines()) + "\n"
    assert ours(text) == glslangs(text, tmp_path)


@pytest.mark.parametrize(
    "text",
    [
        "#define A A + B\n#define B A\nA B",
        "#define J(a, b) a ## b\n#define xy 3\nJ(x, y) J(x, 1) J(z, w)",
        "#define F(a) [a]\n#define G F\nG(1) F + F\n(2)",
        "#define E\n#define F(a, b) a b\nF(E, (1, 2)) F(F(1, 2), 3)",
        "#define A 1\n#undef A\n#define A 2\nA __LINE__ __VERSION__",
        "#if 0\n#if 1 / 0\n#error no\n#endif\n#elif 1 || 0\nyes\n#endif",
        "#define F (a) a\nF /* one\ntwo */ lo\\\nng",
    ],
)
@pytest.mark.tools
def test_corners_agree_with_glslang(text, tmp_path):
    text = f"#version 450\n{text}\n"
    assert ours(text) == glslangs(text, tmp_path)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("#define A 1\n#define A 2", ":2: macro A is defined again"),
        ("#define F(a) a\nF(1, 2)", ":2: macro F takes 1 argument, not 2"),
        ("#define F(a) a\nF(1", ":2: .* never closed"),
        ("#define F(a, a) a", ":1: .* malformed"),
        ("\n#if 1 +\n#endif", ":2: .* ends too soon"),
        ("#if 1 / 0\n#endif", "divides by 0"),
        ("#else", "has no #if"),
        ("#error no way", "#error no way"),
        ("#import x", "not a directive"),
        (
            "#define A0 x\n" + "".join(f"#define A{n + 1} A{n} A{n}\n" for n in range(60)) + "A60",
            ":62: .* grow past",
        ),
        ("#define D(a) a a\n" + "D(" * 60 + "x" + ")" * 60, "grow past"),
        ("#define F(a) a\n" + "F(" * 150 + ")" * 150, "nested over"),
        ("#if " + "(" * 5000 + "\n#endif", "nested too deeply"),
    ],
    ids=lambda value: value[:24],
)
def test_what_is_refused(text, message):
    with pytest.raises(fx.ShaderError, match=message):
        ours(text)


def test_includes_keep_their_own_files_and_lines(tmp_path):
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib/a.glsl").write_text('#pragma once\n#include "b.glsl"\n')
    (tmp_path / "a.fsh").write_text(
        '#include "lib/a.glsl"\n#include <lib/a.glsl>\nvoid main() { gl_FragColor = red(); }'
    )
    (tmp_path / "lib/b.glsl").write_text("vec4 red() { return vec4(1, 0, 0, 1); }")
    shader = fx.Shader(tmp_path / "a.fsh", size=(1, 1))
    shader.export(tmp_path / "res")
    for each in (shader, fx.Shader(tmp_path / "res/a.frag", size=(1, 1))):
        assert each.render().tolist() == [[[255, 0, 0, 255]]]
    (tmp_path / "lib/b.glsl").write_text("\n\nvec4 red() { return oops; }")
    with pytest.raises(fx.ShaderError, match=r"b\.glsl:3: `oops'"):
        fx.Shader(tmp_path / "a.fsh")


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"0": '#include "0"'}, "include itself"),
        ({str(n): f'#include "{n + 1}"\n' * 9 for n in range(20)} | {"20": ""}, "grow past"),
        ({}, r"a\.fsh:1: cannot include 0: there is no file"),
    ],
)
def test_includes_that_are_refused(files, message, tmp_path):
    for name, text in {**files, "a.fsh": '#include "0"\nvoid main() {}'}.items():
        (tmp_path / name).write_text(text)
    with pytest.raises(fx.ShaderError, match=message):
        fx.Shader(tmp_path / "a.fsh")


def test_calls_that_double_without_end_are_refused():
    calls = "".join(f"float f{n + 1}() {{ return f{n}() + f{n}(); }}" for n in range(40))
    with pytest.raises(fx.ShaderError, match="too large to compile"):
        fx.Shader(glsl("gl_FragColor = vec4(f40());", "float f0() { return 1.0; }" + calls))


WORDS = [
    *"(){}[];,.=<+\n",
    *("for", "while", "do", "if", "else", "int", "float", "vec4", "i", "S", "struct", "uniform"),
    *("varying", "in", "out", "const", "layout", "location", "discard", "precision", "lowp"),
    *("main", "0", "9", "++", "+=", "##", "gl_FragData", "texture2D", "false"),
    *("\n#define ", "\n#if ", "\n#else\n", "\n#endif\n", "defined", "(i)", "[2]", "{ }", "()"),
    *("for (int i = 0; i < 9; i++)", "void f(out float i)", "struct S { float i; }"),
]
SOUP = st.lists(st.sampled_from(WORDS), max_size=14).map(" ".join)


@given(SOUP, SOUP, st.booleans())
def test_any_text_is_rewritten_or_refused(outside, inside, for_phone):
    text = f"{outside}\nvoid main() {{ {inside} }}"
    with contextlib.suppress(fx.ShaderError):
        (shader,) = load_classic(text, for_phone=for_phone).passes
        _, fragment = prepare(shader, is_quad=True).texts()
        assert all(1 <= token.line <= text.count("\n") + 2 for token in fragment.line_starts)
