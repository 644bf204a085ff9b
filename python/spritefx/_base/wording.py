"""Parts of messages."""

from collections.abc import Iterable

_MOST_LISTED = 20


def suggestion(name: object, known: Iterable[str]) -> str:
    """The end of a message about an unknown name: the likeliest match, or else the choices."""
    listed = list(dict.fromkeys(known))
    if match := closest(name, listed):
        return f"did you mean {match!r}?"
    more = f" and {len(listed) - _MOST_LISTED} more" if len(listed) > _MOST_LISTED else ""
    return f"choose from {', '.join(listed[:_MOST_LISTED])}{more}" if listed else "there are none"


def closest(name: object, known: Iterable[str]) -> str | None:
    """The one of which the name could be a slip or a part. Words that merely rhyme are neither."""
    from difflib import SequenceMatcher, get_close_matches

    choices = {choice.lower().lstrip("-"): choice for choice in known}
    typed = str(name).lower().lstrip("-")
    for choice in get_close_matches(typed, choices, n=5):
        likeness = SequenceMatcher(None, typed, choice).ratio()
        is_slip = likeness >= (0.7 if typed[:1] == choice[:1] else 0.8)
        if is_slip or typed in choice or choice in typed:
            return choices[choice]
    return None


def counted(count: int, noun: str) -> str:
    """Such as "1 pixel" or "2,048 pixels"."""
    return f"{count:,} {noun}{'s' * (count != 1)}"
