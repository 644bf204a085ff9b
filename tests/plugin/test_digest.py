"""An exact frame passes by its baseline's digest, and nothing else does."""

import io

import numpy as np
from PIL import Image, PngImagePlugin

from spritefx._pytest import baseline

from ..support import noise


def test_only_the_same_frame_and_the_same_file(rng):
    frame = noise(rng, (6, 4))
    data = baseline.encode(frame)
    assert baseline.is_exactly(data, frame)
    assert not baseline.is_exactly(data, frame.reshape(6, 4, 4))
    for place in range(frame.size):
        other = frame.copy()
        other.flat[place] ^= 1
        assert not baseline.is_exactly(data, other)
    for place in range(len(data)):
        assert not baseline.is_exactly(data[:place], frame)
        damaged = data[:place] + bytes([data[place] ^ 1]) + data[place + 1 :]
        assert not baseline.is_exactly(damaged, frame)


def test_an_editor_that_keeps_the_text_does_not_hide_its_edit(rng):
    frame, text = noise(rng, (6, 4)), PngImagePlugin.PngInfo()
    with Image.open(io.BytesIO(baseline.encode(frame))) as image:
        assert np.array_equal(image, frame)
        for key, value in image.text.items():
            text.add_text(key, value)
        image.putpixel((0, 0), (1, 2, 3, 4))
        image.save(edited := io.BytesIO(), "PNG", pnginfo=text)
    assert b"spritefx.digest" in edited.getvalue()
    assert not baseline.is_exactly(edited.getvalue(), frame)
