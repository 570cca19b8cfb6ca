"""The clues printed with a cryptogram, such as `Clue: D equals M` or `x=g, k=e`, and its comments."""

import re
from collections.abc import Callable
from typing import NamedTuple

_LETTER = r"""["'“‘]?([^\W\d_])["'”’]?"""
_SIGNS = r"=|->|→|\b(?:equals|stands for|represents)\b"
_CLUE = rf"(?<![^\W_]){_LETTER} ?(?:{_SIGNS}) ?{_LETTER}(?![^\W_])"
_ANY_CLUE = _CLUE.replace(_SIGNS, _SIGNS + r"|\b(?:is|means)\b")  # after a label, where it cannot be cipher
_CLUES = rf"[(\[]?{_CLUE}(?:(?:[,;& ]|\band\b)+{_CLUE})*+[.)\] ]*$"
_LABEL = r"[(\[]?\b(?:today['’]?s )?(?:crypto\w{1,9} )?(?:clues?|hints?)\b"
_LABELLED = rf"{_LABEL}(?: ?:| ?(?:[-–—]|is)? ?(?={_CLUE})).*|\b(?:key|given):? {_CLUES}"
# After text, and with no label, only a form that no sentence or equation has counts as a clue.
_TRAILING = rf"(?:(?=[(\[]. ?(?:=|->|→))|(?<=[.!?\"”] )(?=. ?=)|(?<=[\w,;] )(?=\w=\w)){_CLUES}"
_STRAY_CLUE = re.compile(
    r"(?<![^\W_])(?:(\w{1,30}) ?(?:[=＝]|->|→) ?([^\W\d_]{1,30})"
    r"|[A-Z0-9] (?:is|means|equals|stands for|represents) [^\W\d_]|(?<=[(\[])\w ?: ?[^\W\d_])(?![^\W_])"
)
_COMMENT = re.compile(r"(?<!\S)#++ ++(?=\S)")
# Among numbers, a # may be a black square. So it must lead straight to a word, or start a line that has one.
_A_WORD = r"(?<![^\W\d_])(?!(?:xx|null|none)\b)[^\W\d_]{2}"
_COMMENT_ON_NUMBERS = re.compile(rf"(?:^ *+# (?=.*?{_A_WORD})|(?<!\S)#++ *+(?={_A_WORD})).*", re.IGNORECASE)
_SYMBOL_CLUE = rf"(?<![^ :])(\S) ?(?:{_SIGNS}|\bis\b) ?{_LETTER}(?![^\W_])"
_IS = rf" ?(?:{_SIGNS}|:|\bis\b) ?"
_SIGNED_NUMBER_CLUE = rf"(?<![^\W_])(?:([0-9]+){_IS}{_LETTER}|{_LETTER} ?= ?([0-9]+))(?![^\W_])"
_BARE_NUMBER_CLUE = rf"([0-9]+) {_LETTER}"
_NUMBER_CLUE = rf"{_SIGNED_NUMBER_CLUE}|\b{_BARE_NUMBER_CLUE}$"
_NUMBER_CLUES = (
    rf"(?:{_LABEL}|[(\[]?\b(?:starters?|starter letters?|given|key)\b) ?:.*"
    r"|(?:^|[(\[]|(?<=[0-9] )(?=[0-9]+=))"
    rf"{_SIGNED_NUMBER_CLUE}(?:(?:[,;& ]|\band\b)+{_SIGNED_NUMBER_CLUE})*+[.,;)\] ]*$"
)
_SQUARE = re.compile(r"-?[0-9]+|[#.■█xX*_-]{1,3}|null")
_LONGEST_CLUES = 600


class Clued(NamedTuple):
    message: str
    clues: list[tuple[str, str]]  # cipher, then plain
    unread: list[str]  # labelled as a clue, but naming no letter
    comments: tuple[str, ...] = ()


def take_clues(text: str, labelled_only: bool = False) -> Clued:
    """`labelled_only` is for a cipher in which `=` may be a symbol, and any symbol may have a clue."""
    if labelled_only:
        return _take(text, _labelled_text, _SYMBOL_CLUE)
    return _take(text, _clue_text, _ANY_CLUE)


def take_comments(text: str) -> tuple[str, tuple[str, ...]]:
    """A message in letters without its `# comments`, unless it is nothing else; and those."""
    kept, comments = [], []
    for line in text.split("\n"):
        at = found.start() if (found := _COMMENT.search(line)) else len(line)
        before, after = line[:at], line[at:]
        # After words, a # may be only a mark between them. A comment is unlike them, or follows just one.
        is_unlike = after != after.upper() and (before.isupper() or len(before.split()) == 1)
        is_comment = after and (not before.strip() or is_unlike)
        kept.append(before if is_comment else line)
        comments += [after.strip()] if is_comment else []
    rest = "\n".join(kept)
    return (rest, tuple(comments)) if any(map(str.isalpha, rest)) else (text, ())


def stray_clue(message: str) -> re.Match[str] | None:
    """What looks like a clue, where none is looked for."""
    found = _STRAY_CLUE.finditer(message)
    return next((x for x in found if not x[1] or len(x[1]) == len(x[2]) or x[1].isdecimal()), None)


def take_number_clues(text: str) -> Clued:
    """Clues such as `5=F`, `F = 5` and `5 f`, and comments."""
    parts = [(line[:at], line[at:].strip()) for line in text.split("\n") for at in [_comment_start(line)]]
    lines = [kept for kept, comment in parts if kept.strip() or not comment]
    message, clues, unread, _ = _take("\n".join(lines), _number_clue_text, _NUMBER_CLUE)
    comments = tuple(comment for _, comment in parts if comment.strip("#"))
    return Clued(message, [(a, b) if a.isdigit() else (b, a) for a, b in clues], unread, comments)


def _comment_start(line: str) -> int:
    if "#" not in line:
        return len(line)
    if _is_comment(line) or re.match(r"[^#]*=", line):
        return line.index("#")
    found = _COMMENT_ON_NUMBERS.search(line)
    return found.start() if found else len(line)


def _is_comment(line: str) -> bool:
    """A row of a codeword can start with `#` too."""
    if not line.lstrip().startswith("#"):
        return False
    fields = re.split(r"[,;|\s]+", line.strip())
    return "=" in line or 3 * sum(bool(_SQUARE.fullmatch(field)) for field in fields) <= 2 * len(fields)


def _take(text: str, clue_text: Callable[[str], str | None], clue: str) -> Clued:
    kept, clues, unread = [], [], []
    for line in text.split("\n"):
        spaced = " ".join(line.split())
        if not (found := clue_text(spaced)):
            kept.append(line.rstrip(" "))
            continue
        pairs = [tuple(filter(None, groups)) for groups in re.findall(clue, found, re.IGNORECASE)]
        clues += [(cipher, plain) for cipher, plain in pairs]
        if not pairs and not found.endswith(":"):
            unread.append(found)
        if found != spaced:
            kept.append(_before(line, found))
    return Clued("\n".join(kept).strip("\n"), clues, unread)


def _before(line: str, ending: str) -> str:
    """The line without its ending, and with its own spacing, which may be what parts its words."""
    visible = [at for at, each in enumerate(line) if not each.isspace()]
    return line[: visible[-len(ending.replace(" ", ""))]].rstrip()


def _labelled_text(line: str) -> str | None:
    return line if re.match(rf"{_LABEL} ?:", line, re.IGNORECASE) else None


def _number_clue_text(line: str) -> str | None:
    if not re.search(r"[^\W\d_]", line):
        return None
    tail = max(0, len(line) - _LONGEST_CLUES)
    found = re.compile(_NUMBER_CLUES, re.IGNORECASE).search(line, tail)
    if not found and not tail:
        found = re.fullmatch(_BARE_NUMBER_CLUE, line)
    return found[0] if found else None


def _clue_text(line: str) -> str | None:
    """The end of the line that holds clues, if any does."""
    if not re.search("=|->|→|equals|stands for|represents|clue|hint", line, re.IGNORECASE):
        return None
    tail = max(0, len(line) - _LONGEST_CLUES)
    found = re.compile(_LABELLED, re.IGNORECASE).search(line, tail)
    if not found and not tail:
        found = re.match(_CLUES, line, re.IGNORECASE)
    if not found:
        found = re.compile(_TRAILING, re.IGNORECASE).search(line, tail)
        if found and line.count("(", 0, found.start()) > line.count(")", 0, found.start()):
            return None  # it is only the end of a remark
        if found and line.count(" ") <= 2 and not re.search(r"[^\W\d_]{2}", line[: found.start()]):
            return None  # `A B=C` may be an equation with its letters spaced
    return found[0] if found else None
