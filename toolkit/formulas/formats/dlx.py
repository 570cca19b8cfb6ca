"""Write an exact cover in Knuth's DLX format, strictly enough for his own programs."""

import re
from string import ascii_letters, digits

from toolkit.core.errors import Unsupported, brief
from toolkit.formulas.exact_cover import NamedCover, Use

FORMAT_VERSION = 1
_STRICT_NAME = re.compile(r"[!-.0-9;-{}~]{1,8}")
_STRICT_COLOURS = ascii_letters + digits + "!\"#$%&'()*+,-./;<=>?@[\\]^_`{}~"


def write_dlx(cover: NamedCover) -> str:
    """ASCII, with names of at most 8 characters and colours of one. Comments list what was renamed."""
    items = [*cover.primary, *cover.secondary]
    taken = set(items)
    spare = (name for number in range(2 * len(items)) if (name := f"i{number}") not in taken)
    names = {item: item if _STRICT_NAME.fullmatch(item) else next(spare) for item in items}
    colours = _short_colours(cover)
    lines = [f"| puzzlesat dlx {FORMAT_VERSION}"]
    lines += [f"| item {new} is {old!a}" for old, new in names.items() if new != old]
    lines += [
        f"| colour {names[item]}:{new} is {old!a}" for (item, old), new in colours.items() if new != old
    ]
    heading = [_multiplicity(least, most) + names[item] for item, (least, most) in cover.primary.items()]
    if cover.secondary:
        heading += ["|", *(names[item] for item in cover.secondary)]
    lines.append(" ".join(heading))
    for option in cover.options.values():
        lines.append(
            " ".join(names[use[0]] + (f":{colours[use]}" if use in colours else "") for use in option)
        )
    return "\n".join(lines) + "\n"


def _multiplicity(least: int, most: int) -> str:
    if least != most:
        return f"{least}:{most}|"
    return "" if most == 1 else f"{most}|"


def _short_colours(cover: NamedCover) -> dict[Use, str]:
    used: dict[str, dict[str, None]] = {}
    for item, colour in dict.fromkeys(use for option in cover.options.values() for use in option):
        if colour is not None:
            used.setdefault(item, {})[colour] = None
    short: dict[Use, str] = {}
    for item, colours in used.items():
        if len(colours) > len(_STRICT_COLOURS):
            raise Unsupported(f"{brief(item)} has more colours than DLX has characters for")
        spare = (each for each in _STRICT_COLOURS if each not in colours)
        for colour in colours:
            short[item, colour] = colour if len(colour) == 1 and colour in _STRICT_COLOURS else next(spare)
    return short
