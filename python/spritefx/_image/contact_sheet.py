"""Laying pictures out side by side, each with its label."""

import math
from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from .pixels import Pixels, Size, check_size, size_of, with_alpha

_GAP = 4
_FONT_SIZE, _LABEL_HEIGHT = 12, 18
_WIDEST_LABEL = 160  # that a cell grows for
_LONGEST_LABEL = 200
_INK, _PAPER = (236, 236, 240, 255), (32, 33, 39, 255)


def contact_sheet(
    pictures: Sequence[Pixels], labels: Sequence[str] | None, columns: int | None
) -> Pixels:
    """Row by row, each in the middle of a cell that fits the largest. The rest is transparent."""
    font = ImageFont.load_default(_FONT_SIZE)
    texts = [" ".join(label.split())[:_LONGEST_LABEL] for label in labels or ()]
    widest_label = max((math.ceil(font.getlength(text)) + 2 * _GAP for text in texts), default=0)
    width = max(min(widest_label, _WIDEST_LABEL), *(size_of(each)[0] for each in pictures))
    height = max(size_of(each)[1] for each in pictures)
    cell = width, height + _LABEL_HEIGHT * bool(texts)
    columns = min(columns or _columns_for(len(pictures), cell), len(pictures))
    sheet = np.zeros((*sheet_size(len(pictures), cell, columns)[::-1], 4), np.uint8)
    for index, picture in enumerate(pictures):
        row, column = divmod(index, columns)
        place = sheet[row * (cell[1] + _GAP) :, column * (width + _GAP) :]
        across, down = size_of(picture)
        place[(height - down) // 2 :, (width - across) // 2 :][:down, :across] = with_alpha(picture)
        if texts:
            place[height : cell[1], :width] = _strip(texts[index], width, font)
    return sheet


def sheet_size(count: int, cell: Size, columns: int | None) -> Size:
    """Raises a ValueError if that is too large."""
    columns = min(columns or _columns_for(count, cell), count)
    rows = math.ceil(count / columns)
    size = columns * (cell[0] + _GAP) - _GAP, rows * (cell[1] + _GAP) - _GAP
    check_size(f"a grid of {count:,} frames", size)
    return size


def shrunk(picture: Pixels, longest_side: int) -> Pixels:
    if max(size_of(picture)) <= longest_side:
        return picture
    image = Image.fromarray(picture)
    image.thumbnail((longest_side, longest_side))
    return np.asarray(image)


def _columns_for(count: int, cell: Size) -> int:
    """So that the sheet is about twice as wide as it is high, with its last row well filled."""
    rows = max(1, round(math.sqrt(count * cell[0] / cell[1] / 2)))
    return math.ceil(count / rows)


def _strip(text: str, width: int, font: ImageFont.FreeTypeFont | ImageFont.ImageFont) -> Pixels:
    room = width - 2 * _GAP
    if (length := font.getlength(text)) > room:  # names of frames mostly differ at their ends
        kept = max(int(len(text) * room / length) - 3, 2) // 2
        text = f"{text[:kept]}...{text[-kept:]}"
    strip = Image.new("RGBA", (width, _LABEL_HEIGHT), _PAPER)
    ImageDraw.Draw(strip).text((width // 2, _LABEL_HEIGHT // 2), text, _INK, font, anchor="mm")
    return np.asarray(strip)
