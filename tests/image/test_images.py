"""Images as people have them all come out as the picture that they show."""

import struct
import zlib
from collections import deque

import numpy as np
import pytest
from PIL import Image, ImageOps

import spritefx as fx

from ..support import PASS_THROUGH, error, noise, smooth


def seen(image, size):
    """What spritefx makes of an image, by drawing nothing over it."""
    return fx.Gas(size=size, visible=False).render(background=image)


@pytest.fixture
def rgba(rng):
    return noise(rng, (37, 9))


@pytest.mark.parametrize(
    "form",
    [
        np.asfortranarray,
        lambda a: a[::-1, ::-1, ::-1].copy()[::-1, ::-1, ::-1],
        lambda a: np.repeat(a, 2, axis=1)[:, ::2],
        lambda a: np.frombuffer(b"x" + a.tobytes(), np.uint8, offset=1).reshape(a.shape),
        lambda a: a / 255,
        lambda a: (a / 255).astype(np.float16),
        lambda a: a.astype(np.uint16) * 257,
        lambda a: (a.astype(np.uint16) * 257).astype(">u2"),
        Image.fromarray,
    ],
)
@pytest.mark.parametrize("channels", [3, 4])
def test_arrays(rgba, form, channels):
    pixels = rgba[..., :channels].copy()
    assert np.array_equal(seen(form(pixels), (37, 9))[..., :channels], pixels)
    assert np.array_equal(fx.Moon(form(pixels)).render(), fx.Moon(pixels).render())


def test_grey_arrays(rgba):
    grey = rgba[..., 0]
    assert np.array_equal(seen(grey, (37, 9)), np.dstack([grey, grey, grey, grey | 255]))


@pytest.mark.parametrize("name", ["a.png", "月 é.png", "a.webp", "a.tga", "a.tiff"])
def test_files(rgba, name, tmp_path):
    Image.fromarray(rgba).save(tmp_path / name, lossless=True, exact=True)
    assert np.array_equal(seen(str(tmp_path / name), (37, 9)), rgba)


def test_transparency_in_palette_and_grey_pngs(tmp_path):
    levels = np.array([[0, 1, 2, 1, 0]], np.uint8)
    palette = Image.fromarray(levels).convert("P")
    palette.putpalette([9, 0, 0, 0, 9, 0, 0, 0, 9])
    palette.save(tmp_path / "p.png", transparency=bytes([255, 77, 0]))
    assert seen(tmp_path / "p.png", (5, 1))[0, :3].tolist() == [
        [9, 0, 0, 255],
        [0, 9, 0, 77],
        [0, 0, 9, 0],
    ]
    Image.fromarray(levels).save(tmp_path / "l.png", transparency=1)
    assert seen(tmp_path / "l.png", (5, 1))[0, :, 3].tolist() == [255, 0, 255, 0, 255]
    Image.fromarray(np.dstack([levels, levels * 9])).save(tmp_path / "la.png")
    assert seen(tmp_path / "la.png", (5, 1))[0, 2].tolist() == [2, 2, 2, 18]


def png(width, height, depth, color_type, rows):
    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    header = struct.pack(">2I5B", width, height, depth, color_type, 0, 0, 0)
    data = zlib.compress(b"".join(b"\0" + row.tobytes() for row in rows))
    return (
        b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", data) + chunk(b"IEND", b"")
    )


@pytest.mark.parametrize(
    ("color_type", "channels"), [(0, [0]), (2, [0, 1, 2]), (4, [0, 3]), (6, [0, 1, 2, 3])]
)
def test_16_bit_pngs(rgba, color_type, channels, tmp_path):
    deep = (rgba[..., channels].astype(np.uint16) * 257).astype(">u2")
    (tmp_path / "deep.png").write_bytes(png(37, 9, 16, color_type, deep))
    assert np.array_equal(seen(tmp_path / "deep.png", (37, 9))[..., channels], rgba[..., channels])


def test_cmyk_jpeg(rng, tmp_path):
    rgb = smooth(rng, (32, 16))[..., :3]
    Image.fromarray(rgb).convert("CMYK").save(tmp_path / "a.jpg", quality=98)
    assert error(seen(tmp_path / "a.jpg", (32, 16))[..., :3], rgb) <= 4


def test_exif_rotation(rng, tmp_path):
    upright = Image.fromarray(smooth(rng, (32, 16))[..., :3])
    exif = Image.Exif()
    exif[0x112] = 6
    upright.rotate(90, expand=True).save(tmp_path / "a.jpg", exif=exif, quality=98, subsampling=0)
    with Image.open(tmp_path / "a.jpg") as opened:
        for image in (tmp_path / "a.jpg", opened, ImageOps.exif_transpose(opened)):
            assert error(seen(image, (32, 16))[..., :3], upright) <= 5


@pytest.mark.parametrize("suffix", ["png", "jpg", "webp", "gif"])
@pytest.mark.parametrize("share", [0, 0.02, 0.5])
def test_truncated_files(rng, suffix, share, tmp_path):
    path = tmp_path / f"cut.{suffix}"
    Image.fromarray(noise(rng, (64, 64), 3)).save(path)
    path.write_bytes(path.read_bytes()[: int(share * path.stat().st_size)])
    with pytest.raises(ValueError, match=rf"texture .*cut\.{suffix}.* not a readable image"):
        fx.Moon(path)


@pytest.mark.parametrize(
    ("size", "message"), [((20000, 2), "1 to 16384 pixels"), ((10**5, 10**5), "limit")]
)
def test_oversized_files_are_refused_unread(size, message, tmp_path):
    (tmp_path / "big.png").write_bytes(png(*size, 8, 6, []))
    with pytest.raises(ValueError, match=message):
        fx.Moon(tmp_path / "big.png")


@pytest.mark.parametrize("size", [(16384, 1), (1, 16384)])
def test_the_longest_side_works(size):
    frames = fx.Gas(np.ones(size[::-1]), size=size).render(
        radius=[100, 8000], softness=[[0], [1e3]]
    )
    assert (frames[0, ..., 3] == 0).sum(axis=(1, 2)).tolist() == [200, 16000]


@pytest.mark.parametrize(
    ("depth", "color_type", "row", "key"),
    [
        (1, 0, b"\x80", b"\0\1"),
        (2, 0, b"\x90", b"\0\2"),
        (4, 0, b"\x5a", b"\0\5"),
        (16, 2, b"\x12\x34" * 3 + b"\x56\x78" * 3, b"\x12\x34" * 3),
    ],
)
def test_a_transparent_colour_at_any_depth(depth, color_type, row, key, tmp_path):
    chunks = [
        b"IHDR" + struct.pack(">2I5B", 2, 1, depth, color_type, 0, 0, 0),
        b"tRNS" + key,
        b"IDAT" + zlib.compress(b"\0" + row),
        b"IEND",
    ]
    framed = (struct.pack(f">I{len(c)}sI", len(c) - 4, c, zlib.crc32(c)) for c in chunks)
    (tmp_path / "a.png").write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(framed))
    assert fx.Shader(PASS_THROUGH, tmp_path / "a.png").render()[0, :, 3].tolist() == [0, 255]


@pytest.mark.parametrize("container", [lambda frames: frames, list, deque])
def test_frames_as_a_background_or_a_sampler(container):
    frames = fx.Moon(size=(32, 32), background="navy").frames(phase=[20, 50, 80])
    assert np.array_equal(
        fx.Gas(size=(32, 32), visible=False).render(background=container(frames)), list(frames)
    )
    shader = fx.Shader(PASS_THROUGH.replace("Texture0", "Texture1"), size=(32, 32))
    assert np.array_equal(shader.render(CC_Texture1=container(frames)), list(frames))
