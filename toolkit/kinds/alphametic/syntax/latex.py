"""Typeset LaTeX as plain lines, for the lexer. Each character remembers where in the source it came from."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import zip_longest
from typing import Any, NamedTuple

from toolkit.kinds.alphametic.syntax.context import Fault
from toolkit.kinds.alphametic.syntax.lexer import OPERATORS, RELATION_SIGNS, UNKNOWN, WORD, lex, subscript

LONGEST = 50_000  # characters

# These stand for what is no character: the ends of a cell and of a row, and spaces that mean something.
_CELL_END, _ROW_END, _QUAD, _PHANTOM, _THIN = "\t", "\n", "\u2003", "\u2007", "\u2009"
_SEAM = "\u200b"  # where two pieces of inline mathematics meet
_TIGHT = "\u200c"  # after a comma that has no space of its own
_OVERLINE = "\u2066", "\u2069"  # its two ends
_RULE = f"{_ROW_END}---{_ROW_END}"

_GREEK = """alpha α beta β gamma γ delta δ epsilon ε varepsilon ε zeta ζ eta η theta θ kappa κ lambda λ mu μ
    nu ν xi ξ rho ρ sigma σ tau τ phi φ varphi φ chi χ psi ψ omega ω
    Gamma Γ Delta Δ Theta Θ Lambda Λ Xi Ξ Pi Π Sigma Σ Phi Φ Psi Ψ Omega Ω"""
# \star, \circ and \diamond are left out, as they mostly name an operation.
_SHAPES = """square □ Box □ blacksquare ■ triangle △ bigtriangleup △ blacktriangle ▲ triangledown ▽
    bigtriangledown ▽ nabla ▽ Diamond ◇ lozenge ◊ blacklozenge ◆ bigcirc ○ bigstar ★
    heartsuit ♡ diamondsuit ♢ spadesuit ♠ clubsuit ♣"""
_SIGNS = """times × cdot × div ÷ ast * ne ≠ neq ≠ le ≤ leq ≤ leqslant ≤ ge ≥ geq ≥ geqslant ≥ lt < gt >
    in ∈ notin ∉ gcd gcd min min max max % % _ _ # # { { } }"""
_WORDS = {"bmod": "mod", "mod": "mod", "mid": "divides", "lor": "or", "land": "and"}
_FONTS = [
    *(use + font for use in ("text", "math") for font in ("", "rm", "tt", "bf", "sf", "it")),
    *("textsc", "textnormal", "emph", "mbox", "boldsymbol", "bm", "operatorname"),
]
_SILENT = """left right big Big bigl bigr displaystyle textstyle tt rm bf it sf small large Large LARGE
    nonumber notag"""
_BOXES = ("boxed", "fbox", "framebox")
# What each command sets. {} is the next argument.
_TEMPLATES = {
    **dict(re.findall(r"(\S+)\s+(\S+)", f"{_GREEK} {_SHAPES} {_SIGNS}")),
    **{name: f" {word} " for name, word in _WORDS.items()},
    **dict.fromkeys(_SILENT.split(), ""),
    **dict.fromkeys((";", ":", " ", "\n", "enspace"), " "),
    **dict.fromkeys([*_FONTS, *_BOXES, "phantom", "hphantom", "underline"], "{}"),
    **dict.fromkeys(("frac", "dfrac", "tfrac"), "(({}) / ({}))"),
    **dict.fromkeys(("quad", "qquad"), _QUAD),
    **dict.fromkeys(("hline", "cline", "toprule", "midrule", "bottomrule"), _RULE),
    **{",": _THIN, "!": _TIGHT, "hspace": " ", "color": "", "textcolor": "{}"},
    "overline": "{}".join(_OVERLINE),
    "sqrt": "sqrt({})",
    "\\": _ROW_END,
}
_ENVIRONMENTS = """array tabular matrix cases align aligned alignat alignedat flalign eqnarray equation
    gather gathered multline split center displaymath math"""
_UNSET_ARGUMENT = ("cline", "hspace", "color", "textcolor")  # their first is a setting
_ONLY_IN_FORMULAS = ("overline", "frac", "dfrac", "tfrac", "sqrt")
_AS_PLAIN_TEXT = "cannot be read; type the puzzle as plain text"
_PLACE = r"[\w?■-⯿]"


class _Glyph(NamedTuple):
    character: str
    origin: int
    is_math: bool = False  # as against text, where letters make words


class _Mode(NamedTuple):
    is_math: bool = False
    in_rows: bool = False  # in a column with no '=', where an underline is a rule


class Typeset(NamedTuple):
    text: str
    origins: list[int]  # the place in the source of each character, and of the end


class Prose(NamedTuple):
    text: str
    mathematics: frozenset[int]  # the places in the text that were set as such


def typeset(source: str) -> Typeset:
    """A formula, or several. Line ends in the source mean nothing."""
    is_bare = not re.search(r"\$|\\[(\[]|\\begin", source)
    glyphs = _laid_out(_nodes(source), _Mode(is_math=is_bare), source)
    return Typeset(_text(glyphs), [*(each.origin for each in glyphs), len(source.rstrip())])


def typeset_prose(source: str) -> Prose:
    """Sentences with formulas among them. The text keeps its lines, and a display gets its own."""
    from pylatexenc import latexwalker as walker

    glyphs: list[_Glyph] = []
    for node in _nodes(source):
        if isinstance(node, walker.LatexCharsNode):
            glyphs += _glyphs(node.chars.replace("~", " "), node.pos)
        elif isinstance(node, walker.LatexMathNode | walker.LatexEnvironmentNode):
            formula = _laid_out([node], _Mode(), source)
            is_inline = getattr(node, "displaytype", None) == "inline" and _text(formula).count("\n") < 2
            glyphs += _trimmed(formula[:-1]) if is_inline else [_Glyph("\n", node.pos), *formula]
        elif getattr(node, "macroname", None) in _ONLY_IN_FORMULAS:
            raise Fault(node.pos, "among sentences, put each formula between $ signs")
        else:
            glyphs += _as_numbers(list(_set([node], _Mode())))
            glyphs += _glyphs(getattr(node, "macro_post_space", ""), node.pos)
    return Prose(_text(glyphs), frozenset(at for at, glyph in enumerate(glyphs) if glyph.is_math))


def _nodes(source: str) -> list[Any]:
    from pylatexenc.latexwalker import LatexWalker, LatexWalkerError

    if len(source) > LONGEST:
        raise Fault(LONGEST, f"this is past the limit of {LONGEST:,} characters of LaTeX")
    # A bare % is the remainder, as in plain text. As a comment it would drop the rest of its line.
    walker = LatexWalker(re.sub(r"(?<!\\)%", "％", source), _commands(), tolerant_parsing=False)
    try:
        return list(walker.get_latex_nodes()[0])
    except LatexWalkerError as error:
        message = str(getattr(error, "msg", error)).partition("\n")[0]
        raise Fault(getattr(error, "pos", None) or 0, f"this LaTeX is not well formed: {message}") from None
    except RecursionError:
        raise Fault(0, "this LaTeX is nested too deeply") from None


@cache
def _commands() -> Any:
    from pylatexenc import macrospec

    arguments: dict[str, Any] = {
        name: "{" * (template.count("{}") + (name in _UNSET_ARGUMENT))
        for name, template in _TEMPLATES.items()
    }
    arguments["\\"] = macrospec.MacroStandardArgsParser("[", optional_arg_no_space=True)
    with_a_layout = ("array", "tabular", "alignat", "alignat*")
    known = macrospec.LatexContextDb()
    known.add_context_category(
        "puzzles",
        macros=[macrospec.MacroSpec(name, each) for name, each in arguments.items()],
        environments=[macrospec.EnvironmentSpec(name, "[{") for name in with_a_layout],
    )
    known.set_unknown_macro_spec(macrospec.MacroSpec(""))
    known.set_unknown_environment_spec(macrospec.EnvironmentSpec(""))
    return known


def _glyphs(text: str, origin: int, is_math: bool = False) -> list[_Glyph]:
    return [_Glyph(each, origin, is_math) for each in text]


def _text(glyphs: Iterable[_Glyph]) -> str:
    return "".join(each.character for each in glyphs).replace(_QUAD, " ").replace(_PHANTOM, " ")


def _laid_out(nodes: list[Any], mode: _Mode, source: str) -> list[_Glyph]:
    try:
        glyphs = list(_set(nodes, mode))
    except RecursionError:
        raise Fault(0, "this LaTeX is nested too deeply") from None
    _refuse_products(glyphs, overlines_numbers="\\overline" in source)
    return list(_in_columns(_as_numbers(glyphs)))


# From the tree to glyphs


def _set(nodes: Iterable[Any], mode: _Mode) -> Iterator[_Glyph]:
    from pylatexenc import latexwalker as walker

    last_characters, follows_a_display = "", False
    for node in _closed_up(list(nodes)):
        is_display = isinstance(node, walker.LatexMathNode | walker.LatexEnvironmentNode)
        if isinstance(node, walker.LatexCharsNode) and not last_characters.endswith("_"):
            yield from _set_characters(node.chars, node.pos, mode)
            if node.chars.strip():
                last_characters, follows_a_display = node.chars.rstrip(), False
            continue
        if last_characters.endswith("_"):
            yield from _subscript(_text(_set([node], mode)), node.pos)
        elif isinstance(node, walker.LatexMacroNode):
            yield from _set_command(node, mode)
        elif last_characters.endswith("^"):
            yield from (_Glyph("(", node.pos), *_set(node.nodelist, mode), _Glyph(")", node.pos))
        elif is_display:
            is_inline, source = getattr(node, "displaytype", None) == "inline", node.latex_verbatim()
            yield from _glyphs((_SEAM if is_inline else _ROW_END) * follows_a_display, node.pos)
            in_rows = mode.in_rows or ("\\\\" in source and "=" not in source)
            name = getattr(node, "environmentname", "displaymath").rstrip("*")
            if name not in _ENVIRONMENTS.split():
                raise Fault(node.pos, f"the LaTeX environment {name[:20]} {_AS_PLAIN_TEXT}")
            glyphs = list(_set(node.nodelist, mode._replace(is_math=True, in_rows=in_rows)))
            yield from _side_by_side(glyphs) if "align" in name else glyphs
        else:
            yield from _set(node.nodelist, mode)
            yield from _glyphs(_TIGHT * (node.latex_verbatim() == "{,}"), node.pos)
        last_characters, follows_a_display = "", is_display
    if last_characters.endswith("_"):
        yield from _subscript("", node.pos)


def _side_by_side(glyphs: list[_Glyph]) -> Iterator[_Glyph]:
    """In `align`, every second & of a row parts two equations, unless an equation plainly runs on there."""
    text, seams = "".join(each.character for each in glyphs), set()
    for row in re.finditer(f"[^{_ROW_END}]+", text):
        if row[0].count("=") < 2:
            continue
        marks = [at for at in range(*row.span()) if text[at] == _CELL_END][1::2]
        sides = {at: (text[row.start() : at].strip(), text[at : row.end()].strip()) for at in marks}
        seams |= {at for at, (a, b) in sides.items() if a[-1:] not in "=+-" and b[:1] not in "=+"}
    return (x._replace(character=_SEAM) if at in seams else x for at, x in enumerate(glyphs))


def _closed_up(nodes: list[Any]) -> list[Any]:
    """Underlined digits are one number, so the spaces between them go."""

    def mark(node: Any) -> str:
        if getattr(node, "macroname", None) == "underline":
            return "u" if re.fullmatch(r"\\underline\{\s*\w\s*\}", node.latex_verbatim()) else "-"
        return " " if re.fullmatch(r"[\s~]+|\\[,;: ]", node.latex_verbatim()) else "-"

    gaps = re.finditer("(?<=u) +(?=u)", "".join(map(mark, nodes)))
    dropped = {at for gap in gaps for at in range(*gap.span())}
    return [node for at, node in enumerate(nodes) if at not in dropped]


def _set_characters(text: str, origin: int, mode: _Mode) -> Iterator[_Glyph]:
    if found := re.search(r"_\s*\w\w|\^\s*\w\w", text):
        raise Fault(origin + found.start(), "put braces round this subscript or exponent, as in AB_{10}")
    for found in re.finditer(r"\s*_\s*(?P<base>\S?)|(?P<space>[\s~]+)|.", text):
        if found["base"] is None:
            character = " " if found["space"] else found[0].replace("&", _CELL_END)
            yield _Glyph(character, origin + found.start(), mode.is_math)
        elif found["base"]:
            yield from _subscript(found["base"], origin + found.start())


def _subscript(text: str, origin: int) -> list[_Glyph]:
    if not (found := re.fullmatch(r"\s*\(?([1-9][0-9]?)\)?\s*", text)):
        raise Fault(origin, "a subscript is a base, and must be a number, as in AB_7")
    return _glyphs(subscript(found[1]), origin, is_math=True)


def _set_command(node: Any, mode: _Mode) -> Iterator[_Glyph]:
    name = node.macroname
    if name not in _TEMPLATES:
        raise Fault(node.pos, f"the LaTeX command \\{name[:20]} {_AS_PLAIN_TEXT}")
    first, *pieces = _TEMPLATES[name].split("{}")
    arguments = (node.nodeargd.argnlist if node.nodeargd else [])[name in _UNSET_ARGUMENT :]
    if len(arguments) < len(pieces):
        raise Fault(node.pos, f"the LaTeX command \\{name} needs its argument in braces")
    is_text = name.startswith(("text", "emph", "mbox", "mathrm", "operatorname"))
    inner = mode._replace(is_math=mode.is_math and not is_text)
    yield from _glyphs(first, node.pos, is_math=name not in (*_WORDS, "gcd", "min", "max"))
    for argument, piece in zip(arguments, pieces, strict=False):
        yield from _decorated(name, list(_set([argument], inner)), node.pos, mode)
        yield from _glyphs(piece, node.pos)


def _decorated(command: str, glyphs: list[_Glyph], origin: int, mode: _Mode) -> list[_Glyph]:
    if "phantom" in command:
        return _glyphs(_PHANTOM * len(glyphs), origin)
    if command != "underline" and command not in _BOXES:
        return glyphs
    text = _text(glyphs).replace(_TIGHT, "").strip()
    if command == "underline" and (mode.in_rows or any(token.kind in OPERATORS for token in lex(text))):
        return [*glyphs, *_glyphs(_RULE, origin)]
    if sum(glyph.character == _PHANTOM for glyph in glyphs) > 1 and not text:
        raise Fault(origin, "is this blank one digit or several? Write '?' for each")
    return _trimmed(glyphs) if text else _glyphs("_" if command == "underline" else UNKNOWN, origin, True)


def _formula(glyphs: list[_Glyph]) -> str:
    """With ~ for each letter of plain text."""
    return "".join(x.character if x.is_math or not x.character.isalpha() else "~" for x in glyphs)


def _refuse_products(glyphs: list[_Glyph], overlines_numbers: bool) -> None:
    """Those that are set with no sign, and would be read as one number."""
    gap, (opening, closing) = f"[ {_THIN}{_TIGHT}]*", _OVERLINE
    bare = re.sub(f"{opening}[^{closing}]*", lambda found: "~" * len(found[0]), _formula(glyphs))
    for found in re.finditer(rf"(?<=\d){gap}(?=\(\()", bare):
        if glyphs[found.end()].origin == glyphs[found.end() + 1].origin:  # \frac set both brackets
            raise Fault(glyphs[found.end()].origin, "is this a mixed number or a product? Write + or \\times")
    if power := re.search(rf"\^{gap}[^\W_]{gap}\w", bare):
        raise Fault(glyphs[power.start()].origin, "put braces round this exponent, or a sign after it")
    place = r"[^\W_₀-₉]"
    run = rf"{place}(?:{gap}{place})+(?P<base_or_call>\)?[₀-₉]|\()?"
    for found in re.finditer(run, bare if overlines_numbers else ""):
        if not found["base_or_call"] and not (word := re.sub(gap, "", found[0])[:20]).isdecimal():
            advice = f"Write \\overline{{{word}}}, or use \\cdot"
            origin = glyphs[found.start()].origin
            raise Fault(origin, f"other numbers are overlined, so is {word} a product? {advice}")


def _as_numbers(glyphs: list[_Glyph]) -> list[_Glyph]:
    """Close up what LaTeX sets as one number: under an overline, in groups of three, or before a base."""
    text, (opening, closing) = "".join(each.character for each in glyphs), _OVERLINE
    dropped = {at for at, character in enumerate(text) if character in (opening, closing, _TIGHT)}
    formula, gap = _formula(glyphs), f"[ {_THIN}]*"
    if touching := re.search(rf"(?:{_PLACE}|[.{closing}]){gap}{opening}|{closing}{gap}[^\W₀-₉]", formula):
        message = "is this one number, a product or a repeating decimal? Overline it whole, or write \\cdot"
        raise Fault(glyphs[touching.start()].origin, message)
    for found in re.finditer(f"{opening}([^{closing}]*)", text):
        digits = re.sub(f"[ {_THIN}]|,?{_TIGHT}", "", found[1])
        if not digits or not all(token.kind == WORD for token in lex(digits)):
            raise Fault(
                glyphs[found.start()].origin, "an overline joins digits, and this holds something else"
            )
        dropped.update(at for at in range(*found.span(1)) if text[at] in f" ,{_THIN}")
    group = rf"{_PLACE}{{3}}(?![^\W₀-₉])"
    for found in re.finditer(rf"(?<!{_PLACE})({_PLACE}+)(,{_TIGHT}|{_THIN})(?=({group}))", text):
        is_coefficient = found[1].isdecimal() and found[3].isalpha()
        if found[2] != _THIN or not (is_coefficient or found[1] == "x"):
            dropped.update(range(*found.span(2)))
    for found in re.finditer(rf"(?<!{_PLACE})\({opening}?{_PLACE}+{closing}?\)(?=[₀-₉])", text):
        dropped.update((found.start(), found.end() - 1))
    kept = (glyph for at, glyph in enumerate(glyphs) if at not in dropped)
    return [glyph._replace(character=" ") if glyph.character == _THIN else glyph for glyph in kept]


# From glyphs to lines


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
    related = [any(token.kind in RELATION_SIGNS for token in lex(_text(part))) for part in parts]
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
