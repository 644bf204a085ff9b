"""fx.save, read back with other people's decoders."""

import sys

import av
import numpy as np
import pytest
from PIL import Image

import spritefx as fx
from spritefx._formats import progress

from .. import reference
from ..support import decoded, error, noise

ALL = [".png", ".webp", ".gif", ".mp4", ".npy", ".plist"]


@pytest.fixture(scope="module")
def frames():
    """Waxing and waning at an odd size, so that what one frame draws the next must remove."""
    return fx.Moon(size=(61, 45)).render(
        phase=[20, 60, 100, 70, 30, 0], opacity=[1, 1, 1, 0.5, 1, 1]
    )


@pytest.mark.parametrize("suffix", [".png", ".webp", ".PNG"])
@pytest.mark.parametrize("container", [np.asarray, list, iter])
def test_lossless_animations(frames, suffix, container, tmp_path):
    found, durations = decoded(fx.save(container(frames), tmp_path / f"月 a{suffix}", fps=25))
    assert all(fx.compare(a, b, 0) for a, b in zip(found, frames, strict=True))
    assert durations == [40] * 6


@pytest.mark.parametrize("suffix", [".png", ".webp"])
def test_one_frame_is_a_still(frames, suffix, tmp_path):
    with Image.open(fx.save(frames[1], tmp_path / f"a{suffix}")) as image:
        assert not image.is_animated
        fx.assert_close(image, frames[1], 0)


@pytest.mark.parametrize("background", [None, "navy"])
def test_gif(background, tmp_path):
    frames = fx.Moon(size=(61, 45)).render(phase=[20, 60, 100, 70, 30, 0], background=background)
    found, durations = decoded(fx.save(frames, tmp_path / "a.gif", fps=30))
    assert not found[frames[..., 3] == 0, 3].any()
    assert found[frames[..., 3] == 255, 3].all()
    assert found[..., 3].mean(axis=(1, 2)) == pytest.approx(frames[..., 3].mean(axis=(1, 2)), abs=2)
    errors = abs(found.astype(int) - frames)[found[..., 3] > 0, :3]
    assert errors.max() < 20
    assert errors.mean() < 3
    assert sum(durations) == 200


@pytest.mark.parametrize("suffix", [".png", ".gif", ".webp"])
def test_repeated_and_empty_frames_keep_their_time(frames, suffix, tmp_path):
    found, durations = decoded(
        fx.save([frames[1], frames[1], 0 * frames[1], frames[2]], tmp_path / f"a{suffix}", 10)
    )
    assert sum(durations) == 400
    assert not found[-2, ..., 3].any()


@pytest.mark.parametrize(("greys", "count"), [(200, 1), (256, 1), (255, 2)])
def test_a_gif_keeps_colours_that_fit(greys, count, tmp_path):
    ramps = [np.arange(greys, dtype=np.uint8)[None, :: (-1) ** n] for n in range(count)]
    assert np.array_equal(decoded(fx.save(ramps, tmp_path / "a.gif"))[0][..., 0], ramps)


def test_a_gif_uses_its_whole_palette(tmp_path):
    frame = fx.Moon().render(background="navy")
    (found,), _ = decoded(fx.save(frame, tmp_path / "a.gif"))
    assert len(np.unique(found.reshape(-1, 4), axis=0)) == 256
    assert error(found, frame) <= 4


def test_a_webp_whose_frames_are_opaque(rng, tmp_path):
    frames = fx.Gas(size=(61, 45)).render(
        radius=[20, 13, 13, 4], background=noise(rng, (61, 45), 3)
    )
    assert np.array_equal(decoded(fx.save(frames, tmp_path / "a.webp"))[0], frames)


def test_an_mp4_has_its_index_first(rng, tmp_path):
    path = fx.save([noise(rng, (320, 200), 3) for _ in range(20)], tmp_path / "a.mp4")
    assert path.read_bytes().index(b"moov") < path.read_bytes().index(b"mdat")
    with av.open(path) as video:
        assert len(list(video.decode())) == 20


def test_mp4(tmp_path):
    frames = fx.Gas(size=(161, 91), tint="#e02060", opacity=0.8).render(
        radius=np.linspace(0, 40, 12)
    )
    with av.open(fx.save(frames, tmp_path / "a.mp4", fps=24)) as video:
        stream = video.streams.video[0]
        assert (
            stream.average_rate,
            stream.codec_context.format.name,
            stream.codec_context.name,
        ) == (
            24,
            "yuv420p",
            "h264",
        )
        found = np.array([frame.to_ndarray(format="rgb24") for frame in video.decode(stream)])
    assert found.shape == (12, 92, 162, 3)
    expected = reference.premultiplied(frames)[..., :3] * 255
    assert error(found[:, 3, 3], expected[:, 3, 3]) <= 4
    assert abs(found[:, :91, :161] - expected).mean() < 4


def test_npy(frames, tmp_path):
    grid = frames.reshape(2, 3, *frames.shape[1:])
    for given, expected in ((grid, grid), (frames[0], frames[0]), (iter(frames), frames)):
        assert np.array_equal(np.load(fx.save(given, tmp_path / "a.npy")), expected)


def test_a_generator_may_reuse_its_buffer(tmp_path):
    moon, out = fx.Moon(), np.empty((256, 256, 4), np.uint8)
    path = fx.save((moon.render(phase=p, out=out) for p in range(0, 100, 9)), tmp_path / "a.png")
    assert np.array_equal(decoded(path)[0], moon.render(phase=range(0, 100, 9)))


@pytest.mark.parametrize("suffix", ALL)
@pytest.mark.parametrize("failure", [KeyboardInterrupt, OSError])
def test_a_failure_leaves_the_earlier_files(frames, suffix, failure, tmp_path):
    def failing():
        yield from frames[::-1]
        raise failure

    fx.save(frames, tmp_path / f"a{suffix}")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(failure):
        fx.save(failing(), tmp_path / f"a{suffix}")
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_sheet_does_not_replace_a_picture_that_is_no_atlas(frames, tmp_path):
    art = fx.save(frames[0], tmp_path / "moon.png").read_bytes()
    for frame in frames[1:3]:
        sheet = fx.Sheet(fx.save(frame, tmp_path / "moon.plist"))
        assert np.array_equal(sheet["moon_0000.png"].image(), frame)
    assert (tmp_path / "moon.png").read_bytes() == art


@pytest.mark.posix
def test_links_and_permissions_survive(frames, tmp_path):
    fx.save(frames[0], tmp_path / "real.png").chmod(0o640)
    (tmp_path / "link.png").symlink_to("real.png")
    fx.save(frames[1], tmp_path / "link.png")
    assert fx.compare(tmp_path / "real.png", frames[1])
    assert (tmp_path / "real.png").stat().st_mode & 0o777 == 0o640


@pytest.mark.parametrize(
    ("given", "name", "fps", "error", "message"),
    [
        (np.ones((2, 2)), "a.jpg", 30, ValueError, r"\.png, "),
        (np.ones((2, 2)), "a.png", 0, ValueError, "fps"),
        (np.ones((2, 2, 2, 3)), "a.gif", 60, ValueError, "at most 50"),
        ([], "a.png", 30, ValueError, "empty"),
        ([np.ones((2, 2)), np.ones((3, 2))], "a.gif", 30, ValueError, "frame 1 is 2x3"),
        (3, "a.png", 30, TypeError, "frames"),
    ],
)
def test_bad_input(given, name, fps, error, message, tmp_path):
    with pytest.raises(error, match=message):
        fx.save(given, tmp_path / name, fps)
    assert not list(tmp_path.iterdir())


def test_mp4_names_its_extra(frames, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "av", None)
    with pytest.raises(ImportError, match=r"spritefx\[video\]"):
        fx.save(frames, tmp_path / "a.mp4")


def test_only_long_jobs_show_progress(frames, tmp_path, monkeypatch, capsys):
    fx.save(frames, tmp_path / "a.npy")
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(progress, "_SECONDS_BEFORE_BAR", 0)
    fx.save(frames, tmp_path / "a.npy")
    assert "6/6" in capsys.readouterr().err


@pytest.mark.posix
@pytest.mark.parametrize("can_link", [True, False])
def test_an_animation_is_an_ordinary_file(can_link, frames, tmp_path, monkeypatch):
    def refuse(*_, **__):
        raise PermissionError

    if not can_link:
        monkeypatch.setattr("os.link", refuse)
    (tmp_path / "usual").touch()
    path = fx.save(frames, tmp_path / "new" / "a.png")
    assert np.array_equal(decoded(path)[0], frames)
    assert path.stat().st_mode == (tmp_path / "usual").stat().st_mode
    assert list(path.parent.iterdir()) == [path]
