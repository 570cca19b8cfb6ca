"""Typeset LaTeX as plain lines, for the lexer. Each character remembers where in the source it came from."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import zip_longest
from typing import Any, NamedTuple

from toolkit.kinds.alphametic.syntax.context import Fault
from toolkit.kinds.alphametic.syntax.lexer import RELATION_SIGNS, lex

LONGEST = 50_000  # characters

_SYMBOLS = {
    **{"times": "×", "cdot": "×", "div": "÷", "ast": "*", "square": "□", "Box": "□", "bmod": " mod "},
    **{"ne": "≠", "neq": "≠", "le": "≤", "leq": "≤", "ge": "≥", "geq": "≥", "lt": "<", "gt": ">"},
    **dict.fromkeys((",", ";", ":", " ", "\n"), " "),
    **dict.fromkeys(("left", "right", "displaystyle", "tt", "rm", "bf", "!"), ""),
    **{"%": "%", "_": "_", "#": "#"},
}
# These stand for what is no character: the ends of a cell and of a row, and spaces that mean something.
_CELL_END, _ROW_END, _QUAD, _PHANTOM = "\t", "\n", "\u2003", "\u2007"
_SEAM = "\u200b"  # where two pieces of inline mathematics meet
_RULE = f"{_ROW_END}---{_ROW_END}"
_FONTS = [use + font for use in ("text", "math") for font in ("", "rm", "tt", "bf", "sf", "it")]
# What each command sets. {} is the next argument.
_TEMPLATES = {
    **_SYMBOLS,
    **dict.fromkeys([*_FONTS, "phantom", "hphantom"], "{}"),
    **dict.fromkeys(("frac", "dfrac"), "(({}) / ({}))"),
    **dict.fromkeys(("quad", "qquad"), _QUAD),
    "sqrt": "sqrt({})",
    "underline": "{}" + _RULE,
    "hline": _RULE,
    "cline": _RULE,
    "\\": _ROW_END,
}
_AS_PLAIN_TEXT = "cannot be read; type the puzzle as plain text"


class _Glyph(NamedTuple):
    character: str
    origin: int


class Typeset(NamedTuple):
    text: str
    origins: list[int]  # the place in the source of each character, and of the end


def is_latex(text: str) -> bool:
    stripped = text.strip()
    wrapped = stripped.startswith(("$", "\\[", "\\(")) and stripped.endswith(("$", "\\]", "\\)"))
    return "\\begin{" in text or (wrapped and bool(re.search(r"=|\\[a-z]{2}", text)))


def typeset(source: str) -> Typeset:
    from pylatexenc.latexwalker import LatexWalker, LatexWalkerError

    if len(source) > LONGEST:
        raise Fault(LONGEST, f"this is past the limit of {LONGEST:,} characters of LaTeX")
    # A bare % is the remainder, as in plain text. As a comment it would drop the rest of its line.
    walker = LatexWalker(re.sub(r"(?<!\\)%", "％", source), _commands(), tolerant_parsing=False)
    try:
        glyphs = list(_set(walker.get_latex_nodes()[0]))
    except LatexWalkerError as error:
        message = str(getattr(error, "msg", error)).partition("\n")[0]
        raise Fault(getattr(error, "pos", None) or 0, f"this LaTeX is not well formed: {message}") from None
    except RecursionError:
        raise Fault(0, "this LaTeX is nested too deeply") from None
    glyphs = list(_in_columns(glyphs))
    text = "".join(each.character for each in glyphs).replace(_QUAD, " ").replace(_PHANTOM, " ")
    return Typeset(text, [*(each.origin for each in glyphs), len(source.rstrip())])


@cache
def _commands() -> Any:
    from pylatexenc import macrospec

    arguments = {name: "{" * template.count("{}") for name, template in _TEMPLATES.items()}
    arguments |= {"cline": "{", "\\": macrospec.MacroStandardArgsParser("[", optional_arg_no_space=True)}
    known = macrospec.LatexContextDb()
    known.add_context_category(
        "puzzles",
        macros=[macrospec.MacroSpec(name, each) for name, each in arguments.items()],
        environments=[macrospec.EnvironmentSpec(name, "[{") for name in ("array", "tabular")],
    )
    known.set_unknown_macro_spec(macrospec.MacroSpec(""))
    known.set_unknown_environment_spec(macrospec.EnvironmentSpec(""))
    return known


def _glyphs(text: str, origin: int) -> list[_Glyph]:
    return [_Glyph(each, origin) for each in text]


def _set(nodes: Iterable[Any]) -> Iterator[_Glyph]:
    from pylatexenc import latexwalker as walker

    last_characters, follows_a_display = "", False
    for node in nodes:
        is_display = isinstance(node, walker.LatexMathNode | walker.LatexEnvironmentNode)
        if isinstance(node, walker.LatexCharsNode):
            yield from _set_characters(node.chars, node.pos)
            if node.chars.strip():
                last_characters, follows_a_display = node.chars.rstrip(), False
            continue
        if isinstance(node, walker.LatexMacroNode):
            if node.macroname.endswith("frac") and last_characters[-1:].isdecimal():
                raise Fault(node.pos, "is this a mixed number or a product? Write + or \\times before it")
            yield from _set_command(node)
        elif last_characters.endswith("^"):
            yield from (_Glyph("(", node.pos), *_set(node.nodelist), _Glyph(")", node.pos))
        else:
            is_inline = getattr(node, "displaytype", None) == "inline"
            yield from _glyphs(
                (_SEAM if is_inline else _ROW_END) * (is_display and follows_a_display), node.pos
            )
            yield from _set(node.nodelist)
        last_characters, follows_a_display = "", is_display


def _set_characters(text: str, origin: int) -> Iterator[_Glyph]:
    if found := re.search(r"_|\^\s*\w\w", text):
        raise Fault(origin + found.start(), f"this subscript or exponent {_AS_PLAIN_TEXT}")
    for found in re.finditer(r"([\s~]+)|.", text):
        yield _Glyph(" " if found[1] else found[0].replace("&", _CELL_END), origin + found.start())


def _set_command(node: Any) -> Iterator[_Glyph]:
    if node.macroname not in _TEMPLATES:
        raise Fault(node.pos, f"the LaTeX command \\{node.macroname[:20]} {_AS_PLAIN_TEXT}")
    first, *pieces = _TEMPLATES[node.macroname].split("{}")
    arguments = node.nodeargd.argnlist if node.nodeargd else []
    if len(arguments) < len(pieces):
        raise Fault(node.pos, f"the LaTeX command \\{node.macroname} needs its argument in braces")
    yield from _glyphs(first, node.pos)
    for argument, piece in zip(arguments, pieces, strict=False):
        glyphs = list(_set([argument]))
        yield from _glyphs(_PHANTOM * len(glyphs), node.pos) if "phantom" in node.macroname else glyphs
        yield from _glyphs(piece, node.pos)


def _split(glyphs: list[_Glyph], marks: str) -> list[list[_Glyph]]:
    parts: list[list[_Glyph]] = [[]]
    for glyph in glyphs:
        if glyph.character in marks:
            parts.append([])
        else:
            parts[-1].append(glyph)
    return parts


def _trimmed(glyphs: list[_Glyph]) -> list[_Glyph]:
    kept = [at for at, glyph in enumerate(glyphs) if glyph.character not in (" ", _QUAD)]
    return glyphs[kept[0] : kept[-1] + 1] if kept else []


def _equations(row: list[_Glyph]) -> list[list[_Glyph]]:
    """A row, or its parts if it is several equations with a \\quad or a seam between them."""
    parts = list(filter(None, map(_trimmed, _split(row, _QUAD + _SEAM))))
    texts = ("".join(glyph.character for glyph in part) for part in parts)
    related = [any(token.kind in RELATION_SIGNS for token in lex(text)) for text in texts]
    return parts if all(related) or sum(related) > 1 else [[x for x in row if x.character != _SEAM]]


def _in_columns(glyphs: list[_Glyph]) -> Iterator[_Glyph]:
    """The rows, with each cell set against the right of its column."""
    rows = [each for row in _split(glyphs, _ROW_END) for each in _equations(row)]
    table = [list(map(_trimmed, _split(row, _CELL_END))) for row in rows]
    sizes = [max(map(len, column)) for column in zip_longest(*table, fillvalue=())]
    for row, cells in zip(rows, table, strict=True):
        for cell, size in zip(cells, sizes, strict=False):
            yield from (*_glyphs(" " * (size - len(cell)), row[0].origin), *cell, _Glyph(" ", row[-1].origin))
        yield _Glyph(_ROW_END, row[-1].origin)
