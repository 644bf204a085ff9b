"""The gallery as one HTML file. Users' text reaches it only through `_element`."""

import html
import os
from base64 import b64encode
from collections.abc import Callable, Iterator, Sequence
from importlib.resources import files
from pathlib import Path
from string import Template

from .._base.wording import counted
from .card import Card

_TAGS: dict[str, Callable[[Card], object]] = {
    "broken": lambda card: card.error,
    "findings": lambda card: card.findings,
    "NaN": lambda card: card.nan,
    "picked values": lambda card: card.is_guessed,
    "shows little": lambda card: card.is_dull,
    "animated": lambda card: card.is_animated,
}
_PICTURE_SIDE = 256


class _Markup(str):
    """Text that is HTML already."""


def page_of(folder: Path, cards: Sequence[Card]) -> bytes:
    shown = [card for card in cards if not card.left_out]
    template = Template(files(__package__).joinpath("page.html").read_text("utf-8"))
    filters = (
        _element("button", f"{tag} {count}", data_tag=tag, aria_pressed="false")
        for tag, count in tally(shown).items()
    )
    return template.substitute(
        TITLE=_escaped(folder.resolve().name or str(folder)),
        COUNT=counted(len(shown), "shader"),
        FILTERS="".join(filters),
        CARDS="\n".join(_card(card, folder) for card in shown),
        LEFT_OUT=_left_out([card for card in cards if card.left_out], folder),
    ).encode()


def tally(cards: Sequence[Card]) -> dict[str, int]:
    """How many have each tag, if any does."""
    counts = {tag: sum(bool(has(card)) for card in cards) for tag, has in _TAGS.items()}
    return {tag: count for tag, count in counts.items() if count}


def _card(card: Card, folder: Path) -> _Markup:
    tags = [tag for tag, has in _TAGS.items() if has(card)]
    return _element(
        "article",
        *_parts(card, folder),
        data_name=card.name,
        data_tags="|".join(tags),
        data_cost=f"{card.cost or 0:.2f}",
    )


def _parts(card: Card, folder: Path) -> Iterator[_Markup]:
    if card.picture:
        yield _figure(card)
    place, slash, name = card.name.rpartition("/")
    yield _element("h2", _element("small", place + slash), name)
    facts = [f"cost {card.cost:.1f}\N{MULTIPLICATION SIGN} a plain sprite"] if card.cost else []
    if card.checked_for and not card.findings:
        facts.append(f"check: ok for {', '.join(card.checked_for)}")
    yield _element("p", *(_element("span", fact) for fact in facts), class_="facts")
    if card.error:
        yield _element("pre", _within(folder, card.error), class_="error")
    for text, kind in ((card.nan, "nan"), (card.note, "note")):
        if text:
            yield _element("p", text, class_=kind)
    if card.findings:
        findings = _element("pre", _within(folder, "\n".join(card.findings)))
        heading = f"check: {counted(len(card.findings), 'finding')}"
        yield _folded(heading, findings, is_open=not card.error, class_="findings")
    if card.parameters:
        table = _element("table", *(_row(*each) for each in card.parameters))
        is_open = card.is_guessed or len(card.parameters) <= 6
        yield _folded(counted(len(card.parameters), "parameter"), table, is_open=is_open)
    if card.source:
        yield _folded("source", _element("pre", card.source, class_="source"), is_open=False)


def _figure(card: Card) -> _Markup:
    """A small sprite is enlarged by a whole number."""
    assert card.size
    scale = max(1, _PICTURE_SIDE // max(card.size))
    width, height = (str(side * scale) for side in card.size)
    kind = "webp" if card.is_animated else "png"
    layers = [(card.picture, kind, card.name)] + [(card.marks, "png", "NaN")] * bool(card.marks)
    images = (
        _element(
            "img",
            src=f"data:image/{kind};base64,{b64encode(data).decode()}",
            alt=alt,
            width=width,
            height=height,
        )
        for data, kind, alt in layers
    )
    return _element("figure", *images)


def _row(name: str, help: str, default: str, picked: str) -> _Markup:
    value = [_element("mark", picked), _element("del", default)] if picked else [default]
    return _element("tr", _element("th", name), _element("td", *value), title=help)


def _left_out(cards: Sequence[Card], folder: Path) -> str:
    rows = (
        _element("tr", _element("th", card.name), _element("td", _within(folder, card.left_out)))
        for card in cards
    )
    heading = f"{counted(len(cards), 'file')} left out"
    return _folded(heading, _element("table", *rows), is_open=True) if cards else ""


def _folded(heading: str, content: _Markup, *, is_open: bool, **attributes: str) -> _Markup:
    opened = {"open": ""} if is_open else {}
    return _element("details", _element("summary", heading), content, **attributes, **opened)


def _within(folder: Path, message: str) -> str:
    """With files named as the cards name them."""
    for prefix in dict.fromkeys((folder.resolve(), folder.absolute(), folder)):
        starts = f"{prefix}{os.sep}"
        message = "\n".join(line.removeprefix(starts) for line in message.split("\n"))
    return message


def _element(tag: str, *children: str, **attributes: str) -> _Markup:
    spelt = "".join(
        f' {name.rstrip("_").replace("_", "-")}="{_escaped(value)}"'
        for name, value in attributes.items()
    )
    inside = "".join(each if isinstance(each, _Markup) else _escaped(each) for each in children)
    return _Markup(f"<{tag}{spelt}>" + f"{inside}</{tag}>" * (tag != "img"))


def _escaped(text: str) -> str:
    """Names and comments may hold bytes that are no UTF-8."""
    return html.escape(text.encode(errors="replace").decode())
