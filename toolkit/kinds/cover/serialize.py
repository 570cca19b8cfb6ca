"""A cover as strict JSON, which is what a certificate holds."""

import re
from typing import Any

from toolkit.core.strict_json import exactly, list_of, part, require
from toolkit.kinds.cover.puzzle import Cover, Option

_MOST_TIMES = 999_999_999  # as many as DLX text can ask for
_NAME = re.compile(r"[^\s:|\x00-\x1f\x7f-\x9f\ud800-\udfff]+")
_COLOUR = re.compile(r"[^\s:\x00-\x1f\x7f-\x9f\ud800-\udfff]+")


def store(cover: Cover) -> dict[str, Any]:
    return cover.contents()


def restore(data: Any) -> Cover:
    primary_items = [_primary(entry) for entry in list_of(part(data, "primary", list), list, "primary")]
    secondary = list_of(part(data, "secondary", list), str, "secondary")
    names = [*(name for name, _ in primary_items), *secondary]
    require(len(set(names)) == len(names) and all(map(_NAME.fullmatch, names)), "an item's name")
    primary, colourable = dict(primary_items), set(secondary)
    options: dict[int, Option] = {}
    previous = 0
    for entry in list_of(part(data, "options", list), list, "options"):
        require(len(entry) == 2 and previous < exactly(entry[0], int, "an option's number"), "an option")
        previous = entry[0]
        options[previous] = _option(entry[1], primary, colourable)
    return Cover(primary, secondary, options)


def _primary(entry: list[Any]) -> tuple[str, tuple[int, int]]:
    require(len(entry) == 3, "a primary item")
    least, most = list_of(entry[1:], int, "a multiplicity")
    require(0 <= least <= most <= _MOST_TIMES, "a multiplicity")
    return exactly(entry[0], str, "an item's name"), (least, most)


def _option(uses: Any, primary: dict[str, tuple[int, int]], secondary: set[str]) -> Option:
    for use in list_of(uses, list, "an option"):
        require(len(use) == 2, "an option")
        item, colour = exactly(use[0], str, "an option's item"), use[1]
        require(item in primary or item in secondary, "an option's item")
        if colour is not None:
            require(item in secondary and _COLOUR.fullmatch(exactly(colour, str, "a colour")), "a colour")
    items = dict(uses)
    require(len(items) == len(uses) and not primary.keys().isdisjoint(items), "an option")
    return tuple(items.items())
