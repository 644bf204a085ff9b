"""Reading sprite sheets."""

import contextlib
import plistlib
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import spritefx as fx

from ..support import PASS_THROUGH, error, glsl, noise


def packed(folder, version, rotated, rng):
    """A 12 by 10 sprite, trimmed to 7 by 4 and packed at (9, 5) among other pixels."""
    sprite = np.zeros((10, 12, 4), np.uint8)
    sprite[1:5, 3:10] = noise(rng, (7, 4)) | np.uint8([0, 0, 0, 255])
    piece = Image.fromarray(sprite[1:5, 3:10])
    atlas = Image.fromarray(noise(rng, (32, 16)))
    atlas.paste(piece.rotate(-90, expand=True) if rotated else piece, (9, 5))
    atlas.save(folder / "atlas.png")
    keys = {
        2: ("frame", "rotated", "offset", "sourceSize"),
        3: (
            "textureRect",
            "textureRotated",
            "spriteOffset",
            "spriteSourceSize",
            "spriteSize",
            "aliases",
        ),
    }[version]
    values = ("{{9, 5}, {7, 4}}", rotated, "{0.5,2}", "{12,10}", "{7,4}", ["idle"])
    sheet = {
        "frames": {"hero.png": dict(zip(keys, values, strict=False))},
        "metadata": {"format": version, "textureFileName": "atlas.png"},
    }
    (folder / "ui.plist").write_bytes(plistlib.dumps(sheet))
    return sprite, folder / "ui.plist"


@pytest.mark.parametrize("version", [2, 3])
@pytest.mark.parametrize("rotated", [False, True])
def test_a_frame_is_drawn_upright_and_in_place(version, rotated, rng, tmp_path):
    sprite, path = packed(tmp_path, version, rotated, rng)
    frame = fx.Sheet(path)["hero.png"]
    assert error(fx.Shader(PASS_THROUGH, frame).render(), sprite) <= 1
    for kind in (fx.Gas, fx.Moon):
        assert np.array_equal(
            kind(frame, size=(50, 40)).render(), kind(sprite, size=(50, 40)).render()
        )


@pytest.mark.parametrize(("rotated", "top_left"), [(False, (9.5, 5.5)), (True, (12.5, 5.5))])
def test_a_shader_gets_the_atlass_uvs(rotated, top_left, rng, tmp_path):
    frame = fx.Sheet(packed(tmp_path, 3, rotated, rng)[1])["idle"]
    uvs = fx.Shader(glsl("gl_FragColor = vec4(v_texCoord, 0, 1);"), frame).render()
    assert error(uvs[1, 3, :2], np.divide(top_left, (32, 16)) * 255) <= 0.6


@pytest.mark.parametrize(
    "resave",
    [
        lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n"),
        lambda data: b"\n" + data,
        lambda data: plistlib.dumps(plistlib.loads(data), fmt=plistlib.FMT_BINARY),
    ],
)
def test_sheets_as_people_save_them(resave, rng, tmp_path):
    sprite, path = packed(tmp_path, 2, False, rng)
    path.write_bytes(resave(path.read_bytes()))
    assert np.array_equal(fx.Sheet(path)["hero.png"].image(), sprite)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (b"{9, 5}", b"{29, 5}", "'hero.png' lies outside the 32x16 atlas"),
        (b"<integer>2", b"<integer>4", "format is 4"),
        (b"{12,10}", b"{12}", "needs 2 numbers in 'sourceSize'"),
        (b"</plist>", b"", "not a property list"),
        (b"<key>frames", b"<key>animations", "no dictionary of frames"),
    ],
)
def test_bad_sheets(old, new, message, rng, tmp_path):
    _, path = packed(tmp_path, 2, False, rng)
    path.write_bytes(path.read_bytes().replace(old, new))
    with pytest.raises(ValueError, match=f"ui.plist.*{message}"):
        fx.Sheet(path)


def test_picking_a_frame(rng, tmp_path):
    _, path = packed(tmp_path, 2, False, rng)
    with pytest.raises(KeyError, match=r"did you mean 'hero\.png'"):
        fx.Sheet(path)["hero"]
    with pytest.raises(ValueError, match=r"fx\.Sheet"):
        fx.Shader(PASS_THROUGH, path)


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    _, path = packed(tmp_path_factory.mktemp("sheet"), 3, True, np.random.default_rng(0))
    return path, re.split(rb"(<[^>]*>|\d+)", path.read_bytes())


DAMAGE = st.binary(max_size=3) | st.sampled_from(
    b"-3 0 99999 <dict> <dict/> <array/> <true/> <key>a</key> <date>1</date> <data>!</data>".split()
)


@given(st.lists(st.tuples(st.integers(0, 999), DAMAGE), min_size=1, max_size=3))
def test_a_damaged_sheet_loads_whole_or_is_refused(original, edits):
    path, tokens = original[0], original[1].copy()
    for place, replacement in edits:
        tokens[place % len(tokens)] = replacement
    path.write_bytes(b"".join(tokens))
    frames = []
    with contextlib.suppress(ValueError, FileNotFoundError):
        frames = list(fx.Sheet(path).values())
    for frame in frames:
        assert frame.image().shape == (frame.size[1], frame.size[0], 4)
