"""How a cryptogram looks with its readings, and what differs between them."""

from textwrap import indent

from toolkit.core.description import Block, Description, differences
from toolkit.core.results import Result
from toolkit.core.text import listing
from toolkit.core.wordlist import words_in


def describe(result: Result) -> Description:
    if not result.solutions:
        return Description(result.puzzle)
    best, doubtful = result.solutions[0], result.doubtful or {}
    if result.verdict == "multiple":
        texts = [solution.text for solution in result.solutions]
        spacing = "\n\n" if "\n" in result.puzzle else "\n"
        differing = differences(words_in(result.puzzle), list(map(words_in, texts)), result.complete)
        return Description(result.puzzle, [indent(spacing.join(texts), "  "), *differing])
    key = dict(sorted(best.unknowns().items()))
    blocks: list[Block] = [result.figure.filled(key, doubtful) if result.figure else indent(best.text, "  ")]
    blocks.append(f"  cipher  {' '.join(key)}\n  plain   {' '.join(map(str, key.values()))}")
    if doubtful:
        lines = [f"  {cipher} is {listing(list(plains), 10, 'or')}" for cipher, plains in doubtful.items()]
        blocks.append("\n".join(["In doubt (^), likeliest first", *lines]))
    if others := result.solutions[1:]:
        lines = []
        for other in others:
            changed = {new: old for old, new in zip(words_in(best.text), words_in(other.text), strict=True)}
            lines.append(
                "  " + listing([f"{new} for {old}" for new, old in changed.items() if new != old], 6)
            )
        blocks.append("\n".join(["Less likely readings have", *lines]))
    return Description(result.puzzle, blocks)
