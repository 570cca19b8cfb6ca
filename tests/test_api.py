import inspect
import pydoc
import typing

import numpy as np
import pytest
from helpers import SEND
from pysat.formula import CNF
from pysat.solvers import Solver

import toolkit
from toolkit import PuzzleError
from toolkit.core.settings import SETTINGS
from toolkit.kinds.options import OPTIONS, OptionKeywords


def test_each_option_has_a_keyword():
    assert OptionKeywords.__annotations__.keys() == OPTIONS.keys(), "see the kind's options.py"


@pytest.mark.parametrize("name", ["solve", "explain", "prove", "export", "compare"])
def test_a_function_shows_all_of_its_keywords(name):
    function = getattr(toolkit, name)
    parameters = inspect.signature(function).parameters
    assert parameters.keys() >= {*OPTIONS, *SETTINGS}
    assert (parameters["base"].default, parameters["distinct"].default) == (10, True)
    assert not any(each.kind == each.VAR_KEYWORD for each in parameters.values())
    assert OPTIONS["leading_zeros"].help in pydoc.render_doc(function)


@pytest.mark.parametrize("name", [name for name in toolkit.__all__ if name.islower()])
def test_annotations_can_be_evaluated(name):
    assert "return" in typing.get_type_hints(getattr(toolkit, name))


def test_the_defaults_that_are_shown_are_the_real_ones():
    shown = inspect.signature(toolkit.solve).bind(SEND)
    shown.apply_defaults()
    result, usual = toolkit.solve(*shown.args, **shown.kwargs), toolkit.solve(SEND)
    assert (result.solutions, result.notes) == (usual.solutions, ())


def model_of(formula):
    with Solver(bootstrap_with=CNF(from_string=formula).clauses) as solver:
        assert solver.solve()
        return solver.get_model()


@pytest.mark.parametrize("given", [list, tuple, iter, np.array, lambda model: [*model, 0]])
def test_decode_takes_a_list_of_literals(given):
    formula = toolkit.export(SEND)
    result = toolkit.decode(formula, given(model_of(formula)))
    assert (result.verdict, result.solutions[0].text) == ("unknown", "9567 + 1085 = 10652")


def test_a_list_of_literals_also_answers_wcnf_but_not_smtlib():
    model = model_of(toolkit.export(SEND))
    assert toolkit.decode(toolkit.export(SEND, format="wcnf"), model).count == 1
    with pytest.raises(PuzzleError, match="no numbered variables"):
        toolkit.decode(toolkit.export(SEND, format="smt2"), model)


@pytest.mark.parametrize(
    ("model", "cause"),
    [
        *((bad, "a list of literals") for bad in (None, [], [True], [1.0], ["1"], b"1 0", {1: True}, 7)),
        ([1, -1], "both true and false"),
        ([1, 0, 2], "more than one model"),
        ([10**9], "another formula"),
        ([-1], "makes clause 1 false"),
        ([1], "incomplete"),
    ],
    ids=str,
)
def test_a_bad_list_is_never_taken_for_unsat(model, cause):
    with pytest.raises(PuzzleError, match=cause):
        toolkit.decode(toolkit.export(SEND), model)


def test_the_words_that_the_error_gives_for_unsat_are_read():
    assert toolkit.decode(toolkit.export("A + A = A + 10"), "s UNSATISFIABLE").verdict == "none"
