"""Sheets as people have them: old formats, polygons, premultiplied and PVR atlases."""

import gzip
import plistlib
import struct
import zlib

import numpy as np
import pytest
from PIL import Image

import spritefx as fx

from ..support import DATA, PASS_THROUGH, error, noise

WHOLE = {"frame": "{{0,0},{4,2}}", "offset": "{0,0}", "sourceSize": "{4,2}"}


def sheet(folder, entry=WHOLE, **metadata):
    listed = {"frames": {"a": entry}} | ({"metadata": {"format": 2} | metadata} if metadata else {})
    (folder / "ui.plist").write_bytes(plistlib.dumps(listed))
    return fx.Sheet(folder / "ui.plist")


@pytest.fixture
def atlas(rng, tmp_path):
    pixels = noise(rng, (4, 2))
    fx.save(pixels, tmp_path / "ui.png")
    return pixels


@pytest.mark.parametrize(("original", "shape"), [(5, (2, 5)), (-5, (2, 5)), (0, (2, 3))])
def test_format_0(original, shape, atlas, tmp_path):
    entry = {"x": 1, "y": 0, "width": 3, "height": 2.0, "offsetY": 0, "originalHeight": 2}
    entry |= {"offsetX": -1.0 if original else 0, "originalWidth": original}
    image = sheet(tmp_path, entry)["a"].image()
    assert image.shape[:2] == shape
    assert np.array_equal(image[:, :3], atlas[:, 1:])


@pytest.mark.parametrize("offset", ["{-.5,.5}", "{ -5e-1, +0.5 }"])
def test_numbers_in_any_spelling(offset, atlas, tmp_path):
    assert sheet(tmp_path, WHOLE | {"offset": offset}, format=2)["a"].offset == (-0.5, 0.5)


def test_a_polygon_frame_has_nothing_of_its_neighbour():
    frame = fx.Sheet(DATA / "sheets/poly.plist")["red.png"]
    y, x = np.mgrid[:28, :28]
    inside = x + y < 27
    for picture in (frame.image(), fx.Shader(PASS_THROUGH, frame).render()):
        assert not picture[x + y > 27].any()
        assert error(picture[inside], frame.atlas[:28, :28][inside]) <= 1


def test_a_premultiplied_atlas(tmp_path):
    fx.save(np.full((2, 4, 4), 128, np.uint8), tmp_path / "ui.png")
    frame = sheet(tmp_path, premultiplyAlpha=True)["a"]
    for picture in (frame.image(), fx.Shader(PASS_THROUGH, frame).render()):
        assert error(picture, (255, 255, 255, 128)) == 0


def test_an_atlas_named_in_another_case(atlas, tmp_path):
    assert np.array_equal(sheet(tmp_path, textureFileName="UI.Png")["a"].image(), atlas)


@pytest.mark.linux
def test_two_atlases_that_differ_only_in_case(atlas, tmp_path):
    Image.new("RGB", (4, 2)).save(tmp_path / "UI.PNG")
    with pytest.raises(ValueError, match=r"could be 'UI\.PNG' or 'ui\.png'"):
        sheet(tmp_path, textureFileName="UI.Png")


def test_a_miss_is_a_look_up(atlas, tmp_path, monkeypatch):
    found = sheet(tmp_path, format=2)
    monkeypatch.setattr("spritefx._cocos.sheet.suggestion", None)
    assert ("a" in found, "b" in found, found.get("b")) == (True, False, None)


def pvr(version, pixel_format, data, flags=0, size=(4, 2)):
    width, height = size
    if version == 2:
        fields = (52, height, width, 0, pixel_format, len(data), 0, 0, 0, 0, 0, b"PVR!", 1)
        return struct.pack("<11I4sI", *fields) + data
    fields = (b"PVR\3", flags, pixel_format, 0, 0, height, width, 1, 1, 1, 1, 5)
    return struct.pack("<4sI8s9I", *fields) + b"notes" + data


def ccz(data):
    return struct.pack(">4sHHII", b"CCZ!", 0, 2, 0, len(data)) + zlib.compress(data)


def pvr_frame(folder, data, suffix=".pvr.ccz"):
    (folder / f"ui{suffix}").write_bytes(data)
    return sheet(folder, textureFileName=f"ui{suffix}")["a"].image()


@pytest.mark.parametrize(
    ("suffix", "wrap"), [(".pvr", bytes), (".pvr.gz", gzip.compress), (".pvr.ccz", ccz)]
)
@pytest.mark.parametrize(
    ("version", "pixel_format", "texel", "expected"),
    [
        (2, 0x12, b"\1\2\3\4", (1, 2, 3, 4)),
        (2, 0x10, b"\x34\x12", (17, 34, 51, 68)),
        (2, 0x13, b"\x1f\xf8", (255, 0, 255, 255)),
        (3, b"rgba\x08\x08\x08\x08", b"\1\2\3\4", (1, 2, 3, 4)),
        (3, b"bgra\x08\x08\x08\x08", b"\1\2\3\4", (3, 2, 1, 4)),
        (3, b"rgba\4\4\4\4", b"\x34\x12", (17, 34, 51, 68)),
    ],
)
def test_pvr(suffix, wrap, version, pixel_format, texel, expected, tmp_path):
    data = pvr(version, pixel_format, bytes(len(texel)) + texel * 7)
    image = pvr_frame(tmp_path, wrap(data), suffix)
    assert not image[0, 0, :3].any()
    assert error(image.reshape(-1, 4)[1:], expected) == 0


def test_a_pvr_that_says_it_is_premultiplied(tmp_path):
    data = pvr(3, b"rgba\x08\x08\x08\x08", b"\x80" * 32, flags=2)
    assert error(pvr_frame(tmp_path, ccz(data)), (255, 255, 255, 128)) == 0


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"CCZp" + bytes(99), "encrypted"),
        (ccz(pvr(2, 0x19, bytes(32))), r"GPU-compressed \(PVRTC\)"),
        (ccz(pvr(3, b"\6", bytes(32))), r"GPU-compressed \(ETC1\)"),
        (ccz(pvr(2, 0x12, bytes(31))), "cut short"),
        (ccz(pvr(2, 0x12, b"", size=(10**9, 1))), "1 to 16384"),
        (ccz(b"")[:16] + b"junk" * 20, "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_pvr_that_is_refused(data, message, tmp_path):
    with pytest.raises(ValueError, match=rf"ui\.pvr\.ccz.*{message}"):
        pvr_frame(tmp_path, data)
