"""The reader's three properties: one meaning however it is spelled, shown as it is read, nothing dropped."""

import random
import re
from contextlib import suppress
from unicodedata import east_asian_width

import long_working as school
import oracles
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from toolkit import PuzzleError
from toolkit.inputs.sources import load
from toolkit.jobs.reading import read_source
from toolkit.kinds.alphametic.serialize import restore, store
from toolkit.kinds.alphametic.syntax.lexer import lex

MANY = settings(max_examples=5 * settings.default.max_examples)
CHANCES = st.integers(0, 2**32).map(random.Random)

# Written apart from the lexer's table. In a figure each must be one character wide.
SIGNS = {
    "+": ["＋", "➕", "➕\ufe0f"],
    "-": ["−", "–", "—", "➖", "－"],
    "×": ["*", "·", "⋅", "∗", "✕", "✖", "✖\ufe0f"],
    "/": ["÷", "∕", "➗", "／"],
    "=": ["==", "＝", "🟰"],
    "<=": ["≤"],
    ">=": ["≥"],
    "!=": ["≠", "<>"],
    "^": ["**"],
    "%": ["mod"],
    ";": [" &&", " and", " AND", "；"],
    "?": ["❓", "❔", "？"],
}
SIGN = re.compile("|".join(map(re.escape, sorted(SIGNS, key=len, reverse=True))))


def read(text, **options):
    return read_source(load(text, **{"kind": "alphametic", **options}))


def meaning(text, **options):
    """The canonical form, or None if the text is refused."""
    with suppress(PuzzleError):
        return store(read(text, **options))
    return None


def word(chance, letters):
    return "".join(chance.choices(letters, k=chance.choice([1, 1, 2, 2, 3, 4])))


def statement(chance, letters, start=None):
    """Flat, and rich in the outlines that long working has too."""

    def side():
        shape = chance.choice(
            ["w", "w", "w × w", "w / w", "w + w", "w - w", "-w", "w + w + w", "√w", "w % w"]
        )
        typed = re.sub("w", lambda _: word(chance, letters), shape)
        return f"({typed})" if chance.random() < 0.15 else typed

    if chance.random() < 0.15:
        return chance.choice(["{} is odd", "not prime({})", "{} is divisible by 7"]).format(side())
    sides = [start or side(), *(side() for _ in range(chance.choice([1, 1, 2])))]
    return f" {chance.choice(['=', '=', '=', '=', '<=', '!='])} ".join(sides)


def statements(chance):
    letters = chance.choice(["ABCDEF", "ABXR", "AB10?", "AB"])
    made = [statement(chance, letters)]
    while chance.random() < 0.5:
        shared = made[-1].rpartition("= ")[2] if "= " in made[-1] and chance.random() < 0.5 else None
        made.append(statement(chance, letters, shared))
    return "; ".join(made)


def sheet(chance):
    sign = chance.choice("**//√∛")
    lengths = chance.randint(1, 2), chance.randint(1, 4 if sign in "*/" else 2)
    worked = school.random_sheet(chance, sign, 10, *lengths, rows_for_zeros=chance.random() < 0.3)
    return school.disguised(chance, worked, chance.choice([0, 0.6, 1]), chance.choice([0, 0.1, 0.5, 0.9]))


def one_line(chance):
    if chance.random() < 0.5:
        return statements(chance)
    working = school.on_one_line(sheet(chance), chance.choice([";", ";", ""])).replace("*", "×")
    return chance.choice([working, working, f"{working}; {statement(chance, 'ABC')}", f"A < 9; {working}"])


def in_columns(chance):
    if chance.random() < 0.3:
        *rows, last, total = (word(chance, "ABCDE1?").rjust(6) for _ in range(chance.randint(3, 5)))
        return "\n".join([*rows, chance.choice("+-×") + last[1:], "------", total])
    puzzle = sheet(chance)
    if puzzle.sign == "*" and chance.random() < 0.4:
        zero = chance.choice("0Z")
        puzzle = puzzle._replace(steps=[school.Step(0, "", x.row + zero * x.place) for x in puzzle.steps])
    return school.in_columns(puzzle, chance.choice(["", " "]), chance.choice(["-", ""]), chance.choice(" -"))


def any_text(chance):
    return chance.choice([one_line, in_columns])(chance)


def test_most_of_the_generated_texts_are_read():
    """Otherwise the properties would hold of nothing."""
    for make in (one_line, in_columns):
        forms = [meaning(make(random.Random(seed))) for seed in range(200)]
        assert sum(map(bool, forms)) > 140 and sum(bool(x and x["working"]) for x in forms) > 60


@MANY
@given(CHANCES)
def test_respelling_signs_and_separators_keeps_the_meaning(chance):
    text = one_line(chance)
    respelled = SIGN.sub(lambda found: chance.choice([found[0], *SIGNS[found[0]]]), text)
    assert meaning(respelled) == meaning(text), respelled


@MANY
@given(CHANCES)
def test_respelling_the_signs_of_a_figure_keeps_its_meaning(chance):
    text = in_columns(chance)
    signs = {
        ord(sign): chance.choice([x for x in SIGNS[sign] if len(x) == 1 and x != "*"]) for sign in "+-×?"
    }
    respelled = text.translate(signs)
    is_wide = any(east_asian_width(each) in "WF" for each in respelled)  # then its columns may be unclear
    assert meaning(respelled) == meaning(text) or (is_wide and not meaning(respelled)), respelled


@MANY
@given(CHANCES)
def test_a_line_end_parts_statements_as_a_semicolon_does(chance):
    text = statements(chance)
    assert meaning(text.replace("; ", "\n")) == meaning(text) or "\n-" in text.replace("; ", "\n"), text


@MANY
@given(CHANCES, st.sampled_from("#_□"))
def test_another_mark_for_an_unknown_digit_makes_no_other_puzzle_in_silence(chance, mark):
    text = any_text(chance)
    forms = meaning(text), meaning(text.replace("?", mark))
    assert None in forms or forms[0] == forms[1] or read(text.replace("?", mark)).notes, text


def check_reads_back(puzzle):
    restored = restore(store(puzzle))
    for line in (puzzle.statement, restored.statement):
        assert "\n" not in line and meaning(line, **restored.stated_options()) == store(puzzle), line


@MANY
@given(CHANCES, st.sampled_from([{}, {}, {"leading_zeros": True}, {"case_sensitive": True}, {"base": 12}]))
def test_what_is_printed_reads_back_the_same(chance, options):
    text = any_text(chance).replace("?", chance.choice("?_"))
    text = text.replace(chance.choice("ABC"), chance.choice("arx")) if "case_sensitive" in options else text
    if meaning(text, **options):
        check_reads_back(read(text, **options))


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("A = (7 % 4)", {}),
        ("1? × 1? = ? × ? + ?? = 14?", {}),
        ("ABC / D = (EFrG)", {"case_sensitive": True}),
        ("-A + B = C; DE / F = G; - DE", {}),
        ("  3\n× ?\n 2?\n 27", {}),
        ("AB'CD gives root EF", {}),
    ],
)
def test_rare_puzzles_read_back_the_same(text, options):
    check_reads_back(read(text, **options))


@given(oracles.alphametics() | oracles.conditions())
def test_nested_expressions_read_back_the_same(sample):
    check_reads_back(read(sample.text, **sample.options))


@MANY
@given(st.text(max_size=30) | CHANCES.map(any_text) | st.text("AxrR1?*._#-= \n'\ufe0f\u0301➕", max_size=12))
def test_every_visible_character_lies_in_one_token(text):
    spans = [at for token in lex(text) for at in range(token.start, token.end) if not text[at].isspace()]
    assert spans == [at for at, character in enumerate(text) if not character.isspace()]


@MANY
@given(CHANCES, st.sampled_from("Q7?#_*.,:x(!$"))
def test_no_character_is_dropped_in_silence(chance, extra):
    """One more, anywhere but in a rule, is refused or changes what the user is told."""
    text = any_text(chance)
    at = chance.randrange(len(text) + 1)
    changed = text[:at] + extra + text[at:]
    if "--" not in changed.split("\n")[text.count("\n", 0, at)] and meaning(text) and meaning(changed):
        before, after = read(text), read(changed)
        is_full_stop = extra == "." and re.match(r" *(?:$|\n)", text[at:])
        assert (after.statement, after.notes) != (before.statement, before.notes) or is_full_stop, changed
