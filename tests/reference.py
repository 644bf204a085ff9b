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


def gas(texture, size, *, center, radius, camera, zoom=1, softness=0, **color):
    """Premultiplied pixels, and each one's distance in pixels from a hard edge."""
    width, height = size
    u, v = pixel_uvs(size)
    x, y = camera[0] + (u - 0.5) * width / zoom, camera[1] - (v - 0.5) * height / zoom
    beyond = (np.hypot(x - center[0], y - center[1]) - radius) * zoom
    if softness and radius:
        coverage, edge = np.clip(beyond / softness + 0.5, 0, 1), np.full_like(u, np.inf)
    else:
        coverage, edge = beyond >= 0, abs(beyond)
    return sample(uploaded(texture), u, v) * vertex_color(**color) * coverage[..., None], edge


def moon(texture, size, *, phase, moon_radius, mask_radius, angle=135, **color):
    """Premultiplied pixels, and each one's distance in texels from a hard edge."""
    height, width, _ = texture.shape
    u, v = pixel_uvs(size)
    x, y = (u - 0.5) * width, (0.5 - v) * height
    slide = 2 * mask_radius * phase / 100
    d = np.hypot(x, y)
    m = np.hypot(x - slide * np.cos(np.radians(angle)), y - slide * np.sin(np.radians(angle)))

    texels = uploaded(texture)
    middle = sample(texels, np.array(0.5), np.array(0.5))
    glow = np.array([*middle[:3] / middle[3], 1])
    alpha = np.zeros_like(d)
    if band := mask_radius - moon_radius:
        alpha = (
            np.clip((mask_radius - d) / band, 0, 1) * np.clip((m - moon_radius) / band, 0, 1)
        ) ** 3
    body = (d < moon_radius) & (m >= mask_radius)
    pixels = np.where(body[..., None], over(sample(texels, u, v), glow), glow * alpha[..., None])
    return pixels * vertex_color(**color), np.minimum(abs(d - moon_radius), abs(m - mask_radius))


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
