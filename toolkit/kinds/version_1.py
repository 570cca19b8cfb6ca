"""Version 1 of certificates and DIMACS has a puzzle as it was typed. Respell it for today's readers.

That format is frozen, so this file never gains a kind.
"""

import re
from dataclasses import replace
from typing import Any

from toolkit.core.text import tidy, upper
from toolkit.kinds.alphametic.syntax.words import is_turkish
from toolkit.kinds.options import AllOptions

OPTION_NAMES = {
    *("kind", "base", "leading_zeros", "case_sensitive", "given", "maximize", "minimize"),
    *("register", "no_self", "language"),
}
UNSHOWN_OPTIONS = ("kind", "register")


def respelled(text: str, options: AllOptions) -> tuple[list[str], AllOptions]:
    """The texts that mean today what this one meant then: the first of them that can be read."""
    if options.register is not None:  # it was kept as its file's lines
        options = replace(options, register="\n".join(options.register), keep_all=True)
    text = tidy(text)
    if options.kind in ("alphametic", "grid") and not options.case_sensitive and is_turkish(text):
        # Version 1 took I for the capital of both i and ı.
        goals: dict[str, Any] = {
            name: upper(goal) for name in ("maximize", "minimize") if (goal := getattr(options, name))
        }
        options = replace(options, given={upper(x): digit for x, digit in options.given.items()}, **goals)
        text = text.replace("i", "I").replace("ı", "I")
    if options.kind != "alphametic":
        return [text], options
    # It knew no titles or number words, which a gap or small letters now mark. Only a small x was a sign.
    text = re.sub(r"\n\s*\n", "\n", text)
    if options.case_sensitive:
        return [text], options
    text = text.replace("х", "Х")  # the Cyrillic one
    # The second is for a text such as `t a x i`, whose first spelling is refused.
    return [re.sub(r"\w\w+", _in_capitals_but_for_times, text), upper(text)], options


def _in_capitals_but_for_times(word: re.Match[str]) -> str:
    others = word[0].replace("x", "")
    return word[0] if others == others.upper() else upper(word[0])
