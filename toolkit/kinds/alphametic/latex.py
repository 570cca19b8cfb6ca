"""Rewrite an alphametic set in LaTeX, as an equation or an `array`, as it would be typed."""

import re
from itertools import zip_longest

from toolkit.kinds.alphametic.tokens import ambiguous_at

_SIGNS = {
    **{"times": "×", "cdot": "×", "div": "÷", "ast": "*", "square": "□", "Box": "□", "bmod": " mod "},
    **{"ne": "≠", "neq": "≠", "le": "≤", "leq": "≤", "ge": "≥", "geq": "≥", "lt": "<", "gt": ">"},
    **dict.fromkeys(("quad", "qquad", ",", ";", ":", " "), " "),
    **dict.fromkeys(("left", "right", "displaystyle", "tt", "rm", "bf", "!"), ""),
    **{"%": "%", "_": "_", "#": "#"},
}
_GROUP = r"\{([^{}]*)\}"
_REWRITES = (
    (rf"\\(?:text|math)(?:rm|tt|bf|sf|it)?\s*{_GROUP}", r"\1"),
    (rf"\\h?phantom\s*{_GROUP}", lambda found: " " * len(found[1])),
    (rf"\\underline\s*{_GROUP}", r"\1\\hline "),
    (rf"\\sqrt\s*{_GROUP}", r"sqrt(\1)"),
    (rf"\\d?frac\s*{_GROUP}\s*{_GROUP}", r"((\1) / (\2))"),
    (rf"\^\s*{_GROUP}", r"^(\1)"),
)
_DEEPEST = 8
_WRAPPING = re.compile(
    r"\\begin\{(?:array|tabular)\}\s*\{(?:[^{}]|\{[^{}]*\})*\}|\\(?:begin|end)\{\w+\*?\}|(?<!\\)\\[][()]|\$"
)
_RULE = re.compile(r"\\hline|\\cline\{[0-9-]*\}")


def is_latex(text: str) -> bool:
    stripped = text.strip()
    wrapped = stripped.startswith(("$", "\\[", "\\(")) and stripped.endswith(("$", "\\]", "\\)"))
    return "\\begin{" in text or (wrapped and bool(re.search(r"=|\\[a-z]{2}", text)))


def from_latex(text: str) -> str:
    body = " ".join(_WRAPPING.sub("", text).replace("~", " ").split())
    for _ in range(_DEEPEST):
        for pattern, replacement in _REWRITES:
            body = re.sub(pattern, replacement, body)
    rows = re.split(r"\\\\(?:\[[^]]*\])?", _RULE.sub(r"\\\\---\\\\", body))
    cells = [[_typed(cell, text).strip() for cell in row.split("&")] for row in rows if row.strip()]
    sizes = [max(map(len, column)) for column in zip_longest(*cells, fillvalue="")]
    return "\n".join(" ".join(map(str.rjust, row, sizes)).rstrip() for row in cells)


def _typed(cell: str, text: str) -> str:
    def sign(command: re.Match[str]) -> str:
        if command[1] not in _SIGNS:
            message = f"the LaTeX command \\{command[1][:20]} cannot be read; type the puzzle as plain text"
            raise ambiguous_at(text, max(text.find(f"\\{command[1]}"), 0), message)
        return _SIGNS[command[1]]

    if found := re.search(r"(?<!\\)_|\^\s*\w\w", cell):
        message = "this subscript or exponent cannot be read; type the puzzle as plain text"
        raise ambiguous_at(text, max(text.find(found[0]), 0), message)
    return re.sub(r"\\([A-Za-z]+|.) ?", sign, cell).replace("{", "").replace("}", "")
