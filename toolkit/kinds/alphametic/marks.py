"""Which marks stand for unknown digits. `*` and `.` have other uses, so each needs evidence.

Every function keeps each character in its place.
"""

import re

from toolkit.core.text import DASHES
from toolkit.kinds.alphametic.tokens import RULE_LINE, ambiguous_at, is_letter

_SIGNS = rf"+×÷/%^=<>≠≤≥;\-{DASHES}"
_PLACE = rf"[^\s(){_SIGNS}*!]"
_DOTTED = re.compile(rf"(?<!{_PLACE})(?={_PLACE}*?\.){_PLACE}+")
_STATEMENT = re.compile(r"[=<>≠≤≥](?!=*$)(?<!^=)|\(| is ", re.IGNORECASE)
_OPERAND_END = re.compile(rf"{_PLACE}|[)!]")
_OPERAND_START = re.compile(rf"{_PLACE}|\(")
_LOOK_ROUND = 40  # characters; looking no further keeps a long line from taking quadratic time
_EMPHASIS = re.compile(r"\s*([*_]{1,3})[^\W\d_][^*_=]*+=[^*_]*[^\W\d_]\1\s*")


def with_plain_marks(plain: str, text: str) -> str:
    """Write `?` for each mark that is an unknown digit, apart from stars, and drop a full stop."""
    if found := _EMPHASIS.fullmatch(plain):
        message = "are these marks emphasis or unknown digits? Drop them, or write each digit as '?'"
        raise ambiguous_at(text, found.start(1), message)
    plain = re.sub("[□❓❔]", "?", plain.replace("❓\ufe0f", "? "))
    lines = [_with_hashes(line) for line in plain.split("\n")]
    plain = "\n".join(_with_underscores(lines))
    if "." in plain and _dots_are_digits(plain, text):
        return plain.replace(".", "?")
    return plain.rstrip().removesuffix(".")


def _with_hashes(line: str) -> str:
    is_comment = re.search(r"(?:^|\s)#+ +[^\W\d_]", line) and _STATEMENT.search(line.strip())
    return line if is_comment else line.replace("#", "?")


def _with_underscores(lines: list[str]) -> list[str]:
    """A line of underscores is a rule, unless there is another rule and other rows use them as digits."""
    rules = {line for line in lines if RULE_LINE.match(line)}
    if any("_" not in rule for rule in rules) and any("_" in line for line in lines if line not in rules):
        return [line.replace("_", "?") if line in rules else line for line in lines]
    return lines


def _dots_are_digits(plain: str, text: str) -> bool:
    """Whether some dot can be neither a decimal point nor the end of a sentence."""
    has_letters = any(is_letter(each) for each in plain if each != "x")
    if has_letters and (found := re.search(r"(?<=[+*×])\s*\.\.\.\s*[+*×]", plain)):
        message = "do these dots mean 'and so on', or three digits? Write out every term, or write ???"
        raise ambiguous_at(text, plain.index(".", found.start()), message)
    has_unknowns = has_letters or "?" in plain or "_" in plain
    lines = plain.rstrip().split("\n")
    for number, line in enumerate(lines, 1):
        could_end = has_unknowns and (number == len(lines) or _STATEMENT.search(line.strip()))
        for word in _DOTTED.finditer(line):
            ends = could_end and not re.match(
                rf"\s*[){_SIGNS}*]", line[word.end() : word.end() + _LOOK_ROUND]
            )
            body = re.sub(r"(?<=[^.])(?:\.\.\.|\.)$", "", word[0]) if ends else word[0]
            if body.count(".") > 1 or (body.endswith(".") and not (ends and word.start() and body == ".")):
                return True
    return False


def subtracts_after_star(plain: str) -> bool:
    """As in `AB* - C`, which would parse as a product with -C."""
    return bool(re.search(rf"{_PLACE}\*+[ \t]+[-{DASHES}][ \t]", plain))


def with_stars_as_digits(plain: str, text: str) -> str:
    """For a text whose stars cannot all be signs: write `?` for those that are digits."""
    lines = plain.split("\n")
    rows = [line for line in lines if line.strip() and not _STATEMENT.search(line.strip())]
    in_columns = len(rows) > 2
    made: list[str] = []
    offset = 0
    for line in lines:
        if in_columns and not _STATEMENT.search(line.strip()):
            made.append(_starred_row(line, rows, text, offset))
        else:
            made.append(line if in_columns else _starred_line(line, text, offset))
        offset += len(line) + 1
    return "\n".join(made)


def _starred_row(row: str, rows: list[str], text: str, offset: int) -> str:
    digits = row.replace("*", "?")
    has_sign = any(re.search(rf"[+×x\-{DASHES}]", each) for each in rows if not RULE_LINE.match(each))
    if has_sign or row is not rows[1] or not row.lstrip().startswith("*"):
        return digits
    at = row.index("*")
    gap, *others = [len(spaces) for spaces in re.split(r"\S", row.strip())[1:-1]] or [0]
    if gap > max(others, default=0) and (others or not re.search(r"\S \S", rows[0])):
        return f"{digits[:at]}*{digits[at + 1 :]}"
    raise ambiguous_at(text, offset + at, "is this '*' a digit or times? Put '+' or '×' before the row")


def _starred_line(line: str, text: str, offset: int) -> str:
    made = list(line)
    between: list[re.Match[str]] = []
    signed = re.sub(r"(?<=\s)x(?=\s)", "×", line)
    for stars in re.finditer(r"\*+", signed):
        before = signed[max(stars.start() - _LOOK_ROUND, 0) : stars.start()]
        after = signed[stars.end() : stars.end() + _LOOK_ROUND]
        touches_left, touches_right = re.fullmatch(_PLACE, before[-1:]), re.fullmatch(_PLACE, after[:1])
        follows = _OPERAND_END.match(before.rstrip()[-1:]) or before.rstrip().endswith("*")
        leads = _OPERAND_START.match(after.lstrip()[:1]) or after.lstrip().startswith("*")
        if touches_left and touches_right and len(stars[0]) < 3:
            between.append(stars)
        elif touches_left or touches_right or not (follows or leads) or _beside_sign(stars, follows, leads):
            made[stars.start() : stars.end()] = "?" * len(stars[0])
    has_letters = any(is_letter(each) for each in line if each != "x")
    if has_letters and "".join(made) == line:
        return line
    for stars in between:
        if has_letters or not re.search(rf"[+×x÷/\-{DASHES}]| \* ", line):
            message = "is this '*' a digit or a sign? Write each unknown digit as '?'"
            raise ambiguous_at(text, offset + stars.start(), message)
        made[stars.start() : stars.end()] = "?" * len(stars[0])
    return "".join(made)


def _beside_sign(stars: re.Match[str], follows: object, leads: object) -> bool:
    """Whether stars that stand alone are a word, as the outer ones of `** * * = 91` are."""
    line, start, end = stars.string, stars.start(), stars.end()
    if len(stars[0]) > 2:
        return True
    if follows and leads:
        return False
    return line[max(start - 2, 0) : start] == "* " or line[end : end + 2] == " *"
