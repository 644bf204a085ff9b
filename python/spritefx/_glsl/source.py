"""GLSL text, with a way back to the lines of the user's file."""

import re
from dataclasses import dataclass
from functools import cached_property

# In Shift JIS, GBK and Big5 a character's second byte can look like a backslash. One that follows
# such a byte and starts no escape is carried as this character of private use.
_FALSE_BACKSLASH = "\uf05c"
_AFTER_A_LEAD_BYTE = re.compile(r"(?<=[^\0-\x7f])\\(?![nrt])")


@dataclass(frozen=True)
class Source:
    text: str
    """Plain GLSL, free of any wrapper."""
    file: str
    file_text: str
    file_lines: tuple[int, ...]
    """For each line of `text`, its number in the file."""

    @classmethod
    def plain(cls, text: str, file: str) -> "Source":
        return cls(text, file, text, tuple(range(1, text.count("\n") + 2)))

    def locate(self, line: int) -> tuple[int, str]:
        """The number and printable content of the file's line for a line of `text`."""
        number = self.file_lines[min(max(line, 1), len(self.file_lines)) - 1]
        return number, encode(self._lines[number - 1]).decode(errors="replace")

    @cached_property
    def _lines(self) -> list[str]:
        return self.file_text.split("\n")


def decode(data: bytes) -> str:
    """GLSL itself is ASCII, so what is not UTF-8 is in a comment, and `encode` gives it back."""
    text = data.decode("utf-8-sig", errors="surrogateescape")
    if any("\udc80" <= character <= "\udcff" for character in set(text)):
        text = _AFTER_A_LEAD_BYTE.sub(_FALSE_BACKSLASH, text)
    return text.replace("\r\n", "\n").replace("\r", "\n")


def encode(text: str) -> bytes:
    return text.replace(_FALSE_BACKSLASH, "\\").encode(errors="surrogateescape")
