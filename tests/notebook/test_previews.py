"""Contact sheets, and what shows itself in a notebook."""

import io

import numpy as np
import pytest

import spritefx as fx

from ..support import decoded, noise


def shown(thing):
    return decoded(io.BytesIO(thing._repr_png_()))[0]


def test_show_makes_transparency_visible():
    frames = fx.Moon(size=(40, 40)).render(phase=[20, 100])
    pictures, durations = decoded(io.BytesIO(fx.show(frames, fps=4)._repr_png_()))
    assert durations == [250, 250]
    assert (pictures[..., 3] == 255).all()
    assert pictures[0, 0, 0].tolist() != pictures[0, 0, 8].tolist()
    assert np.array_equal(pictures[1, 20, 20], frames[1, 20, 20])


def test_an_effect_shows_itself():
    assert shown(fx.Gas(size=(30, 20), radius=[1, 2])).shape == (1, 20, 30, 4)


@pytest.mark.parametrize("form", ["render", "frames", "lists"])
def test_two_axes_are_rows_and_columns(form):
    moon, axes = fx.Moon(size=(20, 10)), {"phase": [20, 50, 80], "tint": [["red"], ["blue"]]}
    array = moon.render(**axes)
    frames = list(map(list, array)) if form == "lists" else getattr(moon, form)(**axes)
    sheet = fx.grid(frames)
    assert sheet.shape == (24, 68, 4)
    for row, column in np.ndindex(2, 3):
        assert np.array_equal(sheet[14 * row :, 24 * column :][:10, :20], array[row, column])
    assert np.array_equal(shown(fx.show(frames)), shown(fx.show(sheet)))


def test_labels_lie_under_their_frames(rng):
    frames = [noise(rng, (40, 10)) for _ in range(3)]
    sheet = fx.grid(frames, labels=[0.1 + 0.2, "0.3", "a very long label " * 99], columns=2)
    first, second = sheet[10:28, :160], sheet[10:28, 164:]
    assert np.array_equal(first, second)
    assert len(np.unique(first.reshape(-1, 4), axis=0)) > 2
    assert np.array_equal(sheet[32:42, 60:100], frames[2])
    assert not sheet[32:, 160:].any()


def test_labels_may_come_by_rows_or_as_keys(rng):
    frames = noise(rng, (8, 32)).reshape(2, 2, 8, 8, 4)
    flat = fx.grid(frames, labels=list("abcd"))
    assert np.array_equal(fx.grid(frames, labels=[["a", "b"], ["c", "d"]]), flat)
    by_name = dict(zip("abcd", frames.reshape(4, 8, 8, 4), strict=True))
    assert np.array_equal(fx.grid(by_name, columns=2), flat)


def test_sizes_may_differ(rng):
    small, large = noise(rng, (2, 2), 3), noise(rng, (6, 4))
    sheet = fx.grid([small, large], columns=9)
    assert sheet.shape == (4, 16, 4)
    assert np.array_equal(sheet[1:3, 2:4, :3], small)


@pytest.mark.parametrize(
    ("frames", "options", "error", "message"),
    [
        ([], {}, ValueError, "empty"),
        (3, {}, TypeError, "frames must be"),
        (np.ones((3, 2, 2, 4)), {"labels": [1, 2]}, ValueError, "2 labels for 3 frames"),
        (np.ones((3, 2, 2, 4)), {"labels": "abc"}, TypeError, "labels must be a list"),
        (np.ones((3, 2, 2, 4)), {"columns": 0}, ValueError, "columns must be"),
        (np.ones((9, 1, 4000, 4)), {"columns": 9}, ValueError, "a grid of 9 frames"),
    ],
)
def test_bad_grids(frames, options, error, message):
    with pytest.raises(error, match=message):
        fx.grid(frames, **options)


def test_frames_show_a_few_of_themselves():
    moon = fx.Moon(size=(32, 32), background="navy")
    played = shown(moon.frames(phase=np.linspace(20, 80, 100_000)))
    assert len(played) == 60
    assert np.array_equal(played[[0, -1]], moon.render(phase=[20, 80]))
    assert len(shown(moon.frames(phase=[20, 80], angle=[[0], [90]]))) == 1
    assert np.array_equal(shown(moon.frames()), [moon.render()])


def test_a_sheet_and_its_frames_show_themselves(tmp_path):
    frames = fx.Moon(size=(32, 32), background="navy").render(phase=[20, 80])
    sheet = fx.Sheet(fx.save(frames, tmp_path / "m.plist"))
    assert np.array_equal(shown(sheet["m_0001.png"]), frames[1:])
    assert np.array_equal(shown(sheet), shown(fx.show(fx.grid(sheet, columns=2))))
