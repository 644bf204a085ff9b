"""Our PNGs suit other readers, and other writers' PNGs suit ours."""

import io
import zlib

import av
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import spritefx as fx
from spritefx._image.plain_png import read_plain_png
from spritefx._image.png import chunk, png_parts, quick_png, small_png
from spritefx._image.png_recipe import quick_recipe

from ..support import decoded, error, noise, smooth

KINDS = {
    "noise": noise,
    "smooth": smooth,
    "flat": lambda _, size: fx.Gas(size=size).render(),
    "grain": lambda rng, size: smooth(rng, size) - (noise(rng, size) >> 6),
    "tiles": lambda rng, size: np.resize(noise(rng, (7, 1)), (*size[::-1], 4)),
    "turned rgb": lambda rng, size: noise(rng, size[::-1], 3).swapaxes(0, 1),
}


def by_pillow(data, mode="RGBA"):
    return np.asarray(Image.open(io.BytesIO(data)).convert(mode))


def by_ffmpeg(data):
    with av.open(io.BytesIO(data)) as file:
        return np.array([frame.to_ndarray(format="rgba") for frame in file.decode(video=0)])


def pillows(pixels, **options):
    Image.fromarray(pixels).save(file := io.BytesIO(), "PNG", **options)
    return file.getvalue()


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("size", [(1, 1), (3, 500), (700, 2), (301, 299), (611, 701)])
@pytest.mark.parametrize("encode", [quick_png, small_png])
def test_other_readers_accept_it(kind, size, encode, rng):
    pixels = KINDS[kind](rng, size)
    data, expected = encode(pixels), by_pillow(pillows(pixels))
    assert np.array_equal(by_pillow(data), expected)
    stream = data[data.index(b"IDAT") + 4 : -16]
    assert len(zlib.decompress(stream)) == size[1] * (4 * size[0] + 1)  # and its checksum holds
    assert np.array_equal(read_plain_png(data), expected)


@pytest.mark.parametrize("kind", ["smooth", "flat", "grain", "tiles"])
def test_a_kept_file_is_about_as_small_as_pillows(kind, rng):
    pixels = KINDS[kind](rng, (800, 600))
    assert len(small_png(pixels)) <= 1.05 * len(pillows(pixels)) + 200


@pytest.mark.parametrize("number", range(5))
def test_every_filter_both_ways(number, rng):
    pixels = noise(rng, (37, 9))
    data = b"".join(png_parts(pixels, quick_recipe(pixels, in_strips=True)._replace(filter=number)))
    assert np.array_equal(by_pillow(data), pixels)
    assert np.array_equal(read_plain_png(data), pixels)


@pytest.mark.parametrize("channels", [3, 4])
@pytest.mark.parametrize("size", [(1, 40), (13, 60), (64, 17), (65, 16), (129, 8), (900, 701)])
@pytest.mark.parametrize("levels", [3, 256])  # with few, the guesses often tie
def test_any_rows_are_read_as_pillow_reads_them(channels, size, levels, rng):
    rows = rng.integers(0, levels, (size[1], 1 + size[0] * channels), np.uint8)
    rows[:, 0] = rng.integers(0, 5, size[1])
    head = pillows(np.zeros((*size[::-1], channels), np.uint8))[:33]
    data = head + chunk(b"IDAT", zlib.compress(rows.tobytes())) + chunk(b"IEND")
    assert np.array_equal(read_plain_png(data), by_pillow(data, "RGBA"[:channels]))
    rows[7, 0] = 5
    assert (
        read_plain_png(head + chunk(b"IDAT", zlib.compress(rows.tobytes())) + chunk(b"IEND"))
        is None
    )


@pytest.mark.parametrize("size", [(5, 4), (900, 701)])
def test_a_stream_that_is_not_just_the_picture_is_left_to_pillow(size):
    head = pillows(np.zeros((*size[::-1], 4), np.uint8))[:33]
    rows = bytes(size[1] * (4 * size[0] + 1))
    whole = zlib.compress(rows)

    def read(stream):
        return read_plain_png(head + chunk(b"IDAT", stream) + chunk(b"IEND"))

    assert read(whole) is not None
    for wrong in (rows[:-1], rows[: len(rows) // 3], rows + b"\0", b""):
        assert read(zlib.compress(wrong)) is None
    for damaged in (whole[:-1], whole[:-1] + b"\xff", whole[: len(whole) // 2], b""):
        assert read(damaged) is None


SOUND = pillows(noise(np.random.default_rng(0), (5, 4)))


@given(st.integers(0, len(SOUND) - 1), st.integers(1, 255))
def test_a_damaged_file_is_left_to_pillow(place, flipped):
    assert read_plain_png(SOUND[:place]) is None
    assert (
        read_plain_png(SOUND[:place] + bytes([SOUND[place] ^ flipped]) + SOUND[place + 1 :]) is None
    )


def test_so_is_one_that_means_more_than_its_rows(rng):
    pixels, exif = noise(rng, (5, 4), 3), Image.Exif()
    exif[274] = 6
    for options in ({"exif": exif}, {"transparency": (1, 2, 3)}):
        assert read_plain_png(pillows(pixels, **options)) is None


@pytest.mark.parametrize("background", [None, "navy"])
def test_an_animation_of_small_changes(background, tmp_path):
    frames = fx.Gas(size=(90, 60), background=background).render(radius=[25, 24, 24, 3, 40, 39])
    path = fx.save(frames, tmp_path / "a.png")
    assert np.array_equal(decoded(path)[0], frames)
    assert np.array_equal(by_ffmpeg(path.read_bytes()), frames)


def test_a_videos_colours(tmp_path):
    colors = np.uint8([(255, 0, 0), (0, 255, 0), (0, 0, 255), (250, 250, 250), (40, 130, 90)])
    path = fx.save(np.broadcast_to(colors[:, None, None], (5, 33, 47, 3)), tmp_path / "a.mp4")
    assert error(by_ffmpeg(path.read_bytes())[..., :3], colors[:, None, None]) <= 3
