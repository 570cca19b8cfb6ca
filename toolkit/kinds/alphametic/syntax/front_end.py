"""The front end: from the text of an alphametic to its syntax tree, with a note of all that was guessed.

    lexer           text → tokens, each with its place and its possible meanings (after `latex`, if need be)
    disambiguation  rules that settle a token with a note, or refuse: `annotations`, `titles`, `keywords`,
                    `disambiguation` and `working_on_one_line`
    layout          `columns`, `cross_grid` and `working_in_columns` → the tokens that one line would have
    parser          tokens → conditions and a working; `working_builder` checks a working's shape, and
                    `working_choice` chooses among its readings
    printer         the parser's inverse

No stage rewrites the text, and none but the lexer knows how a sign is spelled.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, NamedTuple

from toolkit.core import limits
from toolkit.core.text import error_at
from toolkit.kinds.alphametic.ast import Comparison, Condition, Expression, Word
from toolkit.kinds.alphametic.options import LARGEST_BASE, AlphameticOptions
from toolkit.kinds.alphametic.syntax import ambiguities, annotations, cross_grid, printer
from toolkit.kinds.alphametic.syntax import disambiguation as rules
from toolkit.kinds.alphametic.syntax.columns import JOINED, on_one_line
from toolkit.kinds.alphametic.syntax.context import Ambiguous, Context, Fault, Malformed
from toolkit.kinds.alphametic.syntax.diagnostics import refuse_strays
from toolkit.kinds.alphametic.syntax.keywords import with_keywords, with_number_words
from toolkit.kinds.alphametic.syntax.lexer import NEWLINE, REMARK, UNKNOWN, Token, Tokens, is_latex, lex
from toolkit.kinds.alphametic.syntax.parser import Parser
from toolkit.kinds.alphametic.syntax.titles import parse_under_titles
from toolkit.kinds.alphametic.syntax.words import is_turkish
from toolkit.kinds.alphametic.syntax.working_candidates import Draft

if TYPE_CHECKING:
    from toolkit.kinds.alphametic.long_arithmetic.working import Working
    from toolkit.kinds.alphametic.syntax.working_choice import Found, Rivals


_RULES_FOR_MARKS = (rules.question_marks, rules.hashes, rules.underscores, rules.dots, rules.quotation_marks)


class ParsedText(NamedTuple):
    conditions: tuple[Condition, ...]
    spelling: tuple[str | Word, ...]
    working: "Working | None"
    is_cross_grid: bool
    notes: tuple[str, ...]
    if_none: tuple[str, ...]  # guesses that matter only if there is no solution
    stated_base: int | None
    rivals: Sequence["Working"]  # what a figure could be, where only a solver can tell
    judge: Callable[[Sequence[int]], None]  # refuses, or not, given the first two that have a solution


class _Parsed(NamedTuple):
    context: Context
    tokens: Tokens  # those of the conditions, as the parser had them
    conditions: list[Condition]
    words: list[Word]
    is_reworded: bool
    working: "Working | None" = None
    rivals: "Rivals | None" = None
    is_cross_grid: bool = False


@contextmanager
def _placing_faults(source: str, origins: Sequence[int] = ()) -> Iterator[None]:
    """Turn a fault into an error that quotes the source. `origins` has its places, if it was typeset."""
    try:
        yield
    except Fault as fault:
        error = error_at(source, origins[fault.offset] if origins else fault.offset, str(fault))
        raise error if isinstance(fault, Malformed) else Ambiguous(str(error)) from None


def _typeset(source: str) -> tuple[str, list[int]]:
    from toolkit.kinds.alphametic.syntax.latex import typeset

    with _placing_faults(source):
        return typeset(source)


def read_text(source: str, options: AlphameticOptions, may_have_title: bool = True) -> ParsedText:
    text, origins = _typeset(source) if is_latex(source) else (source, [])
    with _placing_faults(source, origins):
        context = Context(text, options, is_turkish(text))
        tokens, stated_base = _unframed(_tokens(text), context)
        parsed = parse_under_titles(_parse, tokens, context) if may_have_title else _parse(tokens, context)
    context, tokens, conditions, words, is_reworded, working, rivals, is_cross_grid = parsed
    spelling = printer.as_typed(tokens, words)
    if is_cross_grid:
        further = printer.spelling_of(
            conditions[cross_grid.EQUATIONS :], follows_a_working=True, in_words=True
        )
        spelling = [*cross_grid.spelling(conditions), *["; "] * bool(further), *further]
    elif is_reworded or (working and spelling[:1] == ["-"]):  # that minus would read as one more step
        spelling = printer.spelling_of(conditions, follows_a_working=bool(working), in_words=is_reworded)
    comparisons = [each for each in conditions if isinstance(each, Comparison)]
    words = [*working.words, *words] if working else words
    letters = list(dict.fromkeys(x for word in words for x in word.places if isinstance(x, str)))
    if context.turkish and "i" in text and "İ" in letters and not options.case_sensitive:
        context.note("as in Turkish, the capital of i is taken to be İ, and that of ı to be I")
    context.notes += ambiguities.notes_on_signs(tokens, context.options.base)
    # With no title it may be one clause of a longer text, whose other clauses can state the equation.
    if may_have_title and ambiguities.only_supposed(conditions, working.words if working else ()):
        context.note("the equation after 'if' need not hold; if it must, drop 'if' and write ';' for 'then'")
    context.notes += ambiguities.notes_on_meaning([] if is_cross_grid else comparisons, letters)

    def judge(solvable: Sequence[int]) -> None:
        with _placing_faults(source, origins):
            if fault := rivals and rivals.fault(solvable):
                raise fault

    return ParsedText(
        tuple(conditions),
        tuple(spelling),
        working,
        is_cross_grid,
        tuple(context.notes),
        (*ambiguities.if_no_solution(comparisons, words, tokens), *context.if_none),
        stated_base,
        rivals.workings if rivals else (),
        judge,
    )


def read_expression(text: str, options: AlphameticOptions, turkish: bool) -> Expression:
    """One side of an equation, in letters and numbers alone."""
    context = Context(text, options, turkish)
    with _placing_faults(text):
        tokens = rules.quotation_marks(with_keywords(rules.boxes_as_letters(_tokens(text))), context)
        tokens = rules.stars_as_signs(tokens)
        if unknown := next((token for token in tokens if token.is_mark and token.kind != "."), None):
            raise Fault(unknown, "only letters can be named here, and no '?'")
        return Parser(_across(tokens, context, has_number_words=False), context).expression()


def holds_a_working(text: str) -> bool:
    """Whether the text has a long working in it, sound or not."""
    try:
        return (
            _find_working(lex(text), Context(text, AlphameticOptions(base=LARGEST_BASE, distinct=False)))
            is not None
        )
    except Fault:
        return True


def _tokens(text: str) -> Tokens:
    if len(tokens := lex(text)) > limits.TOKENS:
        most = f"{limits.WORDS:,} words, and {limits.TOKENS:,} words, signs and separate digits in all"
        raise Fault(tokens[-1], f"this is past the limit of {most}")
    return tokens


def _unframed(tokens: Tokens, context: Context) -> tuple[Tokens, int | None]:
    annotations.refuse_emphasis(tokens)
    tokens, stated_base = annotations.without_base(annotations.without_label(tokens, context), context)
    ambiguities.note_subscripts(tokens, context)
    return annotations.with_remarks(rules.boxes(tokens, context), context), stated_base


def _parse(tokens: Tokens, context: Context) -> _Parsed:
    if crossing := cross_grid.find(tokens, context):
        parsed = _parse_statements(crossing.tokens, context)
        if parsed.working:
            raise Fault(tokens[0], "a puzzle holds a cross grid or a long working, and not both")
        parsed.context.if_none = [guess for guess in parsed.context.if_none if guess != JOINED]
        return parsed._replace(conditions=cross_grid.crossed(crossing, parsed.conditions), is_cross_grid=True)
    if not (found := _find_working(tokens, context)):
        return _parse_statements(tokens, context)
    parsed = _parse_statements(found.rest, context, found.draft)
    return parsed._replace(working=found.working, rivals=found.rivals)


def _find_working(tokens: Tokens, context: Context) -> "Found | None":
    """Most texts plainly hold none, and then the code for long working is not loaded."""
    kinds = [token.kind for token in tokens]
    divides = not {"/", ":", "√", "∛", NEWLINE, REMARK}.isdisjoint(kinds)
    multiplies = kinds.count("=") > 1 and any(token.can_be("*") for token in tokens)
    if not (divides or multiplies or any(token.text.lower() == "gives" for token in tokens)):
        return None
    from toolkit.kinds.alphametic.syntax.working_choice import find_working

    if kinds.count(".") == 1 and kinds[-1] == "." and len(tokens) > 1 and tokens[-2].touches(tokens[-1]):
        with suppress(Fault):  # the working may need it as a digit
            if found := find_working(tokens[:-1], context):
                context.note(rules.FULL_STOP)
            return found
    return find_working(tokens, context)


def _parse_statements(tokens: Tokens, context: Context, working: Draft | None = None) -> _Parsed:
    """Stars are signs if they all can be, and otherwise some are digits."""
    tokens = with_keywords(tokens)
    for rule in _RULES_FOR_MARKS:
        tokens = rule(tokens, context)
    if not any(token.is_star for token in tokens):
        return _parse_settled(tokens, context, working)
    if rules.stars_could_be_signs(tokens):
        with suppress(Fault):
            return _parse_settled(rules.stars_as_signs(tokens), context.branch(), working)
    return _parse_settled(rules.stars_as_digits(tokens, context), context, working)


def _across(tokens: Tokens, context: Context, has_number_words: bool = True) -> list[Token]:
    """The tokens as the parser takes them: whole words, on one line."""
    refuse_strays(tokens)
    typed: Tokens = rules.whole_words(tokens, context)
    typed = with_number_words(typed, context) if has_number_words else typed
    across = rules.without_unary_plus(on_one_line(typed, context))
    rules.note_x_as_only_operator(typed, across, context)
    return across


def _parse_settled(tokens: Tokens, context: Context, working: Draft | None) -> _Parsed:
    tokens = _across(tokens, context)
    ambiguities.refuse_bare_bracket(tokens)
    parser = Parser(tokens, context, working)
    conditions = parser.puzzle()
    ambiguities.refuse_indices(parser.words, tokens)
    has_unknowns = any(isinstance(place, str) for word in parser.words for place in word.places)
    if not has_unknowns and all(
        word.text.isdecimal() for word in (parser.draft.words if parser.draft else ())
    ):
        raise Fault(0, f"there is no letter or {UNKNOWN!r} to solve for")
    built = None
    if parser.draft and not working:
        from toolkit.kinds.alphametic.syntax import working_builder

        built = working_builder.built(parser.draft, context)
    return _Parsed(
        context, tokens[parser.first_statement :], conditions, parser.words, parser.is_reworded, built
    )
