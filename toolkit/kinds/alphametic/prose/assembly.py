"""Put the parts of a text together, as the formal puzzle and the options that say the same."""

from collections.abc import Container, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import combinations
from typing import Any

from toolkit.core.errors import PuzzleError
from toolkit.core.text import listing
from toolkit.kinds.alphametic.ast import Expression, Word, constants_in
from toolkit.kinds.alphametic.options import AlphameticOptions
from toolkit.kinds.alphametic.prose.assumptions import with_assumptions
from toolkit.kinds.alphametic.prose.clauses import QUESTIONS, Asked, Convention, Named, Part, Stated
from toolkit.kinds.alphametic.puzzle import Alphametic
from toolkit.kinds.alphametic.question import Choice, Form, Question
from toolkit.kinds.alphametic.reader import constrain, parse_alphametic, read_expression, require_objective
from toolkit.kinds.alphametic.syntax import printer
from toolkit.kinds.alphametic.syntax.ambiguities import only_supposed
from toolkit.kinds.alphametic.syntax.lexer import is_one_letter, subscript
from toolkit.kinds.alphametic.syntax.vocabulary import NUMBER_WORDS

_RULES = {"distinct": "whether letters differ", "leading_zeros": "leading zeros"}
_BOX = "□"


def assembled(said: Sequence[Part], options: AlphameticOptions, choices: Sequence[Choice] = ()) -> Alphametic:
    stated = sorted((x for x in said if isinstance(x, Stated)), key=lambda each: not each.comes_first)
    conventions = [part for part in said if isinstance(part, Convention)]
    bases = {each.base for each in stated if each.base}
    if len(bases) > 1:
        raise PuzzleError("the text gives two bases; write each word's as a subscript, as in AB₇")
    options = with_base(options, *bases)
    if both := sorted(word for each in stated for x in stated for word in each.number_words & x.names):
        number = NUMBER_WORDS[both[0].lower()]
        raise PuzzleError(f"is {both[0].lower()!r} the number or the word? Write {number} or {both[0]}")
    further = [f"{name} >= 0" for name in _in_no_condition(conventions, stated)]
    named = [part for part in said if isinstance(part, Named)]
    further += dict.fromkeys(f"{x.word} > 0" for x in named if x.is_positive and is_one_letter(x.word))
    bare = _parsed(stated, further, options)
    _refuse_a_supposed_puzzle(bare)
    _require_signs(bare, conventions)
    general = [x for x in conventions if x.letters is None or set(x.letters) >= set(bare.letters)]
    further += [x for each in conventions if each not in general for x in _as_conditions(each)]
    options = _with_rules(options, general, bare.ceiling)
    if options.leading_zeros and (sized := next((x.word for x in named if x.has_a_length), None)):
        raise PuzzleError(f"leading zeros are allowed, but may {sized} have one? Leave out its length")
    puzzle = replace(
        constrain(_parsed(stated, further, options), options),
        states_base=options.base != 10,
        notes=tuple(dict.fromkeys(note for each in stated for note in each.notes)),
        if_none=tuple(dict.fromkeys(guess for each in stated for guess in each.if_none)),
    )
    match [part for part in said if isinstance(part, Asked)]:
        case [] if choices:
            raise PuzzleError("there are answers to choose from, but no question")
        case []:
            return puzzle
        case [asked]:
            says_if_distinct = not options.distinct or any(each.distinct for each in general)
            subject = _subject(puzzle, asked, {each.word for each in named}, options)
            puzzle = _with_question(puzzle, QUESTIONS[asked.form], subject, choices, options)
            return with_assumptions(puzzle, says_if_distinct, any(each.distinct for each in conventions))
    raise PuzzleError("the text has several questions; ask one at a time")


def with_base(options: AlphameticOptions, base: int | None = None) -> AlphameticOptions:
    if base and options.base not in (10, base):
        raise PuzzleError(f"the puzzle says base {base}, but the option says {options.base}")
    return replace(options, base=base or options.base)


def _in_no_condition(conventions: Sequence[Convention], stated: Sequence[Stated]) -> list[str]:
    """Letters and numbers that the text only introduces are the puzzle's all the same."""
    named = (name for each in conventions for name in (each.word, *(each.letters or ())) if name)
    return [x for x in dict.fromkeys(named) if x != _BOX and not any(x in each.names for each in stated)]


def _parsed(stated: Sequence[Stated], further: Sequence[str], options: AlphameticOptions) -> Alphametic:
    if not (statements := [*(each.statement for each in stated), *further]):
        raise PuzzleError("the text has no equation or condition to solve")
    first, *others = statements
    text = f"{first}\n{'; '.join(others)}" if "\n" in first else "; ".join(statements)
    puzzle = parse_alphametic(text, options, may_have_title=False)
    if len(puzzle.conditions) != sum(each.size for each in stated) + len(further):
        raise PuzzleError("together these conditions read as a long working; write them on one line")
    return puzzle


def _refuse_a_supposed_puzzle(puzzle: Alphametic) -> None:
    if equation := only_supposed(puzzle.conditions, puzzle.working.words if puzzle.working else ()):
        shown = f"{printer.written(equation.left)} = {printer.written(equation.right)}"
        raise PuzzleError(f"is {shown} true, or only supposed? If it is true, leave out 'if' and 'then'")


# Conventions


def _require_signs(puzzle: Alphametic, conventions: Sequence[Convention]) -> None:
    """A column with no sign is added up, whatever the text calls it."""
    for each in conventions:
        if each.signs and not any(sign in puzzle.statement for sign in each.signs):
            raise PuzzleError(f"the text names an operation, but the puzzle has no {each.signs[0]!r}")


def _with_rules(options: AlphameticOptions, general: Sequence[Convention], ceiling: int) -> AlphameticOptions:
    """The conventions that speak of all the letters become options."""
    changes: dict[str, Any] = {}
    for rule, subject in _RULES.items():
        said = {getattr(each, rule) for each in general} - {None}
        if len(said) > 1:
            raise PuzzleError(f"the text contradicts itself on {subject}")
        if said and rule in options.changed() and getattr(options, rule) not in said:
            raise PuzzleError(f"the text and an option disagree on {subject}")
        changes[rule] = said.pop() if said else getattr(options, rule)
    allowed = options.digits or range(ceiling)
    digits = [x for x in allowed if all(each.allows(x) for each in general)]
    if len(digits) < len(allowed):
        if not digits:
            raise PuzzleError("the text leaves no digit for the letters")
        if any(_BOX in (each.letters or ()) for each in general):
            raise PuzzleError(f"{_BOX} is any digit; to say more of it, write it as a letter")
        changes["digits"] = digits
    return replace(options, **changes)


def _as_conditions(convention: Convention) -> Iterator[str]:
    """For one that speaks of only some letters."""
    letters = convention.letters or ()
    if convention.distinct is False:
        raise PuzzleError(
            f"only {listing(list(letters))} may be equal; say so of all the letters, or of none"
        )
    if _BOX in letters and convention != Convention(letters):
        raise PuzzleError(f"{_BOX} is any digit; to say more of it, write it as a letter")
    yield from (f"{a} != {b}" for a, b in combinations(letters if convention.distinct else (), 2))
    yield from (f"{letter} >= {convention.least}" for letter in letters if convention.least)
    yield from (f"{letter} <= {convention.most}" for letter in letters if convention.most is not None)


# The question


def _with_question(
    puzzle: Alphametic,
    form: Form,
    subject: Expression | None,
    choices: Sequence[Choice],
    options: AlphameticOptions,
) -> Alphametic:
    if own := sorted(options.changed().keys() & {"ask", "maximize", "minimize"}):
        raise PuzzleError(f"the text has its own question, so leave out --{own[0]}")
    bare = [value for value in constants_in(puzzle.conditions) if value > 9]
    if bare and puzzle.base != 10:
        ways = (f"{bare[0]}{subscript(base)}" for base in (puzzle.base, 10))
        raise PuzzleError(f"is {bare[0]} in base {puzzle.base} or in decimal? Write {' or '.join(ways)}")
    if (puzzle.base != 10 or puzzle.has_subscripts) and form not in ("count", "solutions"):
        # Nothing says in which base the choices are written.
        puzzle, choices = replace(puzzle, notes=(*puzzle.notes, "the answer is written in decimal")), ()
    shown = printer.written(subject) if subject else ""
    puzzle = replace(puzzle, question=Question(form, "the missing digit" if shown == "?" else shown, choices))
    if subject and form in ("largest", "smallest") and "?" not in shown:
        with suppress(PuzzleError):  # what is no objective is found by listing its values
            require_objective(form, subject)
            return replace(puzzle, goal="max" if form == "largest" else "min", objective=subject)
    return replace(puzzle, asked_for=subject)


def _subject(
    puzzle: Alphametic, asked: Asked, named: Container[str], options: AlphameticOptions
) -> Expression | None:
    if asked.form == "missing" or (asked.expression == _BOX and _BOX not in puzzle.letters):
        meant = puzzle.wildcards or (puzzle.letters if asked.form == "missing" else [])
        if len(meant) != 1:
            raise PuzzleError("the question is about one missing digit; name it with a letter")
        return Word((meant[0],))
    if asked.form == "numbers":
        numbers = {word for word in puzzle.words if len(word.places) > 1 and str in map(type, word.places)}
        unknowns = {*puzzle.letters, *puzzle.wildcards}
        numbers = {x for x in numbers if printer.written(x) in named and unknowns <= {*x.places}} or numbers
        if len(numbers) != 1:
            raise PuzzleError('which are "such numbers"? Ask "How many values can X take?"')
        return numbers.pop()
    return read_expression("the question", asked.expression, puzzle, options) if asked.expression else None
