"""The effects and their UV math in plain float64 NumPy, sharing nothing with the package.

Tests hold renders to these, and the benchmark races them.
"""

import numpy as np


def pixel_uvs(size):
    width, height = size
    return np.meshgrid((np.arange(width) + 0.5) / width, (np.arange(height) + 0.5) / height)


def premultiplied(image):
    """From straight RGBA bytes to floats from 0 to 1."""
    rgba = image / 255
    return np.concatenate([rgba[..., :3] * rgba[..., 3:], rgba[..., 3:]], axis=-1)


def uploaded(texture):
    return np.rint(premultiplied(texture) * 255) / 255


def sample(texels, u, v):
    """Bilinear, clamped to the edge."""
    height, width, _ = texels.shape
    x, y = np.clip(u * width - 0.5, 0, width - 1), np.clip(v * height - 0.5, 0, height - 1)
    x0, y0 = np.floor(x).astype(int), np.floor(y).astype(int)
    x1, y1 = np.minimum(x0 + 1, width - 1), np.minimum(y0 + 1, height - 1)
    across, down = (x - x0)[..., None], (y - y0)[..., None]
    upper = texels[y0, x0] * (1 - across) + texels[y0, x1] * across
    lower = texels[y1, x0] * (1 - across) + texels[y1, x1] * across
    return upper * (1 - down) + lower * down


def vertex_color(tint=(255, 255, 255), opacity=1.0):
    alpha = np.floor(255 * opacity + 0.5)
    return np.array([*np.floor(np.array(tint) * alpha / 255), alpha]) / 255


def over(top, bottom):
    return top + bottom * (1 - top[..., 3:])


def world_points(size, camera, zoom):
    u, v = pixel_uvs(size)
    return camera[0] + (u - 0.5) * size[0] / zoom, camera[1] - (v - 0.5) * size[1] / zoom


def tiled(texels, x, y, tile):
    """Bilinear and repeating, with the bottom left of one repeat at the origin."""
    height, width, _ = texels.shape
    u, v = x / tile % 1, -y / (tile * height / width) % 1
    return sample(np.tile(texels, (3, 3, 1)), (u + 1) / 3, (v + 1) / 3)


def world_map(picture, size, camera, zoom):
    """Premultiplied pixels, and each one's distance in pixels from the map's edge."""
    height, width, _ = picture.shape
    x, y = world_points(size, camera, zoom)
    inside = np.minimum(np.minimum(x, width - x), np.minimum(y, height - y))
    pixels = sample(premultiplied(picture), x / width, 1 - y / height)
    return pixels * (inside > 0)[..., None], abs(inside) * zoom


def gas(
    texture,
    size,
    *,
    center,
    radius,
    camera,
    zoom=1,
    softness=0,
    edge_color=(255, 255, 255, 255),
    edge_width=0,
    next_center=(0, 0),
    next_radius=0,
    tile=None,
    drift=(0, 0),
    time=0,
    **color,
):
    """Premultiplied pixels, and each one's distance in pixels from a hard edge."""
    x, y = world_points(size, camera, zoom)
    beyond = (np.hypot(x - center[0], y - center[1]) - radius) * zoom
    if softness and radius:
        coverage, edge = np.clip(beyond / softness + 0.5, 0, 1), np.full_like(x, np.inf)
    else:
        coverage, edge = beyond >= 0, abs(beyond)
    if tile:
        pixels = tiled(uploaded(texture), x - drift[0] * time, y - drift[1] * time, tile)
    else:
        pixels = sample(uploaded(texture), *pixel_uvs(size))
    pixels = pixels * vertex_color(**color)

    marks_show = min(1, 4 * vertex_color(**color)[3])
    if edge_width and radius:
        rim = np.interp(beyond, (0, edge_width), (marks_show, 0))
        pixels = over(premultiplied(np.array(edge_color)) * rim[..., None], pixels)
    pixels = pixels * coverage[..., None]
    if next_radius:
        off_line = abs(np.hypot(x - next_center[0], y - next_center[1]) - next_radius) * zoom
        line = np.interp(off_line, (0.5, 1.5), (marks_show, 0))
        pixels = over(np.ones(4) * line[..., None], pixels)
    return pixels, edge


def moon(
    texture,
    size,
    *,
    phase,
    moon_radius,
    mask_radius,
    angle=135,
    sphere=False,
    glow=None,
    earthshine=0,
    **color,
):
    """Premultiplied pixels, and each one's distance in texels from a hard edge."""
    height, width, _ = texture.shape
    u, v = pixel_uvs(size)
    place = ((u - 0.5) * width + 1j * (0.5 - v) * height) / np.exp(1j * np.radians(angle))
    d, band = abs(place), mask_radius - moon_radius  # the dark side is now towards +x
    if sphere:
        # Seen from above its equator, a ball's terminator is a meridian.
        share = phase / 100
        on_disc = place * np.minimum(1, moon_radius / np.maximum(d, 1e-9))
        meridian = (2 * share - 1) * np.sqrt(np.maximum(moon_radius**2 - on_disc.imag**2, 0))
        into_dark = on_disc.real - meridian
        twilight = max(0.16 * share * (1 - share), 1e-4) * moon_radius
        lit, edge = np.clip(share - into_dark / twilight, 0, 1), abs(d - moon_radius)
        spill = np.clip(1 - into_dark / (band or 1), 0, 1)
    else:
        m = abs(place - 2 * mask_radius * phase / 100)
        lit, edge = m >= mask_radius, np.minimum(abs(d - moon_radius), abs(m - mask_radius))
        spill = np.clip((m - moon_radius) / (band or 1), 0, 1)

    texels = uploaded(texture)
    middle, texel = sample(texels, np.array(0.5), np.array(0.5)), sample(texels, u, v)
    light = (
        np.array([*middle[:3] / middle[3], 1]) if glow is None else premultiplied(np.array(glow))
    )
    fading = min(phase / 4, 1) ** 1.5 if sphere else 1  # of a thin crescent
    halo = (
        light
        * fading
        * ((np.clip((mask_radius - d) / (band or 1), 0, 1) * spill) ** 3 * bool(band))[..., None]
    )
    dark = halo * (1 - earthshine) + texel * earthshine
    body = over(texel, light) * fading + texel * earthshine * (1 - fading)
    disc = dark + (body - dark) * lit[..., None]
    return np.where((d < moon_radius)[..., None], disc, halo) * vertex_color(**color), edge


def view_rect(camera, size, zoom):
    half = size / (2 * np.asarray(zoom)[..., None])
    return np.concatenate([camera - half, camera + half], axis=-1)


def world_to_uv(point, view):
    u = (point[..., 0] - view[..., 0]) / (view[..., 2] - view[..., 0])
    v = 1 - (point[..., 1] - view[..., 1]) / (view[..., 3] - view[..., 1])
    return np.stack([u, v], axis=-1)


def uv_to_world(uv, view):
    x = view[..., 0] + uv[..., 0] * (view[..., 2] - view[..., 0])
    y = view[..., 1] + (1 - uv[..., 1]) * (view[..., 3] - view[..., 1])
    return np.stack([x, y], axis=-1)


def gas_uniforms(center, radius, view):
    height = view[..., 3] - view[..., 1]
    return world_to_uv(center, view), radius / height, (view[..., 2] - view[..., 0]) / height


def in_gas(uv, center, radius, rate):
    return np.hypot((uv[..., 0] - center[..., 0]) * rate, uv[..., 1] - center[..., 1]) >= radius


def moon_mask_center(phase, mask_radius, angle):
    slide, turn = 2 * mask_radius * phase / 100, np.radians(angle)
    return np.stack([0.5 + slide * np.cos(turn), 0.5 - slide * np.sin(turn)], axis=-1)


def moon_lit_fraction(phase, r, mask):
    d = np.maximum(2 * mask * phase / 100, 1e-9)
    lens = (
        r**2 * np.arccos(np.clip((d**2 + r**2 - mask**2) / (2 * d * r), -1, 1))
        + mask**2 * np.arccos(np.clip((d**2 + mask**2 - r**2) / (2 * d * mask), -1, 1))
        - np.sqrt(np.maximum((r + mask - d) * (d + r - mask) * (d - r + mask) * (d + r + mask), 0))
        / 2
    )
    return 1 - lens / (np.pi * r**2)


def moon_phase_for(fraction, r, mask):
    low, high = np.zeros_like(fraction), np.full_like(fraction, 100)
    for _ in range(36):
        middle = (low + high) / 2
        dark = moon_lit_fraction(middle, r, mask) < fraction
        low, high = np.where(dark, middle, low), np.where(dark, high, middle)
    return low
