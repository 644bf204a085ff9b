"""Any picture of a moon works, and so does any date."""

import io
from datetime import UTC, date, datetime, timedelta, timezone

import ephem
import numpy as np
import pytest
from PIL import Image, ImageDraw

import spritefx as fx

from ..support import ENGINE, error, noise

GREY = (200, 190, 170)


def painted(size, center, radius, surround=(0, 0, 0, 0), wobble=0):
    """A disc with a dark sea that nearly reaches its limb."""
    large = Image.new("RGBA", (4 * size[0], 4 * size[1]), surround)
    turns = np.linspace(0, 2 * np.pi, 360)
    outline = 4 * (
        complex(*center) + radius * (1 + wobble * np.sin(5 * turns)) * np.exp(1j * turns)
    )
    draw = ImageDraw.Draw(large)
    draw.polygon([(each.real - 0.5, each.imag - 0.5) for each in outline], GREY)
    draw.circle((4 * center[0] - 2.4 * radius, 4 * center[1]), 1.2 * radius, (60, 60, 60))
    return large.reduce(4)


def photographed(picture, rng):
    """With stars and a caption, as a JPEG."""
    draw = ImageDraw.Draw(picture := picture.convert("RGB"))
    for star in rng.integers(3, min(picture.size) - 3, (40, 2)).tolist():
        draw.point(star, "white")
    draw.text((8, picture.height - 14), "a caption", "white")
    picture.save(file := io.BytesIO(), "JPEG", quality=80)
    return Image.open(file)


def radii(moon):
    return [moon.parameters[name].default for name in ("moon_radius", "mask_radius")]


@pytest.mark.parametrize(
    ("size", "center", "radius"),
    [
        ((120, 120), (60, 60), 60),  # cropped tight
        ((400, 400), (200, 200), 60),  # padded
        ((500, 260), (380.5, 90), 60),  # off centre
        ((140, 200), (40, 100), 60),  # cut off by the edge
    ],
)
@pytest.mark.parametrize("surround", [None, "black", "white", "navy"])
def test_the_disc_is_found_and_the_halo_has_room(size, center, radius, surround, rng):
    picture = painted(size, center, radius, surround or (0, 0, 0, 0))
    moon = fx.Moon(photographed(picture, rng) if surround == "black" else picture)
    found, halo = radii(moon)
    assert radius - 1.5 <= found <= radius + 0.3
    assert halo == pytest.approx(1.25 * found)
    frame = moon.render(phase=100)
    assert not frame[[0, -1], :, 3].any()
    assert not frame[:, [0, -1], 3].any()
    middle = len(frame) // 2
    assert error(frame[middle, middle + 20 : middle + 70, :3], GREY) <= (40 if surround else 2)


def test_it_is_cropped_and_never_resampled(rng):
    art = np.array(painted((300, 150), (210, 60), 40))
    art[..., :3] = noise(rng, (300, 150), 3)
    frame = fx.Moon(art).render(phase=100)
    assert frame.shape == (100, 100, 4)
    assert np.array_equal(frame[25:75, 25:75], art[35:85, 185:235])


def test_a_wobbly_painting_and_a_gibbous_photograph():
    assert radii(fx.Moon(painted((200, 200), (90, 90), 70, wobble=0.04)))[0] == pytest.approx(
        70, abs=2
    )
    gibbous = np.array(painted((200, 200), (90, 110), 70, "black"))
    gibbous[:, 125:, :3] = 0
    assert radii(fx.Moon(gibbous))[0] == pytest.approx(69.5, abs=1)


@pytest.mark.parametrize(("channels", "brightest"), [(slice(3, 4), 220), (slice(3), 150)])
def test_a_halo_of_its_own_is_not_taken_for_the_disc(channels, brightest):
    distance = np.hypot(*(np.mgrid[:240, :240] - 119.5))
    art = np.full((240, 240, 4), 255, np.uint8)
    art[..., channels] = np.interp(distance, (59.5, 60.5, 110), (255, brightest, 0))[..., None]
    assert radii(fx.Moon(art))[0] == pytest.approx(60, abs=1)


def test_what_needs_no_fitting_or_has_no_disc_is_left(rng):
    square, bar = np.zeros((2, 90, 120, 4), np.uint8)
    square[10:60, 20:70] = bar[40:50] = 255
    arts = [ENGINE / "moon256.png", ENGINE / "moon_wide.png", noise(rng, (50, 40)), square, bar]
    for art in [*arts, np.ones((1, 1)), np.zeros((30, 30, 4))]:
        assert np.array_equal(fx.Moon(art).render(), fx.Moon(art, fit=False).render())


def test_given_radii_win():
    art = painted((120, 120), (60, 60), 60)
    assert radii(fx.Moon(art, moon_radius=40)) == [40, 50]
    assert fx.Moon(art, moon_radius=40).size == fx.Moon(art, fit=False).size == (120, 120)
    assert fx.Moon(art, mask_radius=[70, 100]).size == (200, 200)
    with pytest.raises(ValueError, match="the moon with its halo must be"):
        fx.Moon(art, moon_radius=1e5)


def test_a_century_against_an_almanac():
    moments = np.arange("1970", "2070", np.timedelta64(211, "h"), "datetime64[h]")
    ours = fx.moon_on(moments)
    lit, soon = (
        np.array([ephem.Moon(each + later).phase for each in moments.tolist()])
        for later in (timedelta(), timedelta(hours=1))
    )
    assert error(ours["phase"], lit) < 0.6
    is_clear = (lit > 0.5) & (lit < 99.5)
    assert np.array_equal(ours["angle"][is_clear], 180 * (soon > lit)[is_clear])


def test_every_way_to_give_a_time():
    tokyo = timezone(timedelta(hours=9))
    ways = [date(2031, 3, 1), datetime(2031, 3, 1), datetime(2031, 3, 1, tzinfo=UTC), "2031-03-01"]
    ways += [datetime(2031, 3, 1, 9, tzinfo=tokyo), np.datetime64("2031-03-01T00", "ns")]
    assert len({fx.moon_on(each)["phase"] for each in ways} | {*fx.moon_on(ways)["phase"]}) == 1
    waxing = fx.Moon(size=(32, 32)).render(**fx.moon_on(ways[0]))[..., 3]
    assert waxing[:, 16:].sum() > 3 * waxing[:, :16].sum()
    for bad, kind in ((5, TypeError), ("soon", ValueError), (np.datetime64("NaT"), ValueError)):
        with pytest.raises(kind, match="when must be"):
            fx.moon_on(bad)
