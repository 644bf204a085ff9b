"""NumPy's own format, streamed."""

from typing import BinaryIO

from numpy.lib.format import write_array_header_1_0

from .clip import Clip


def write_npy(clip: Clip, file: BinaryIO) -> None:
    def write_header(leading: tuple[int, ...]) -> None:
        shape = (*leading, *clip.size[::-1], 4)
        write_array_header_1_0(file, {"descr": "|u1", "fortran_order": False, "shape": shape})

    write_header((0,) if clip.shape is None else clip.shape)
    count = 0
    for frame in clip:
        file.write(frame.data)
        count += 1
    if clip.shape is None:  # NumPy pads the header so that the first axis can grow in place
        file.seek(0)
        write_header((count,))
