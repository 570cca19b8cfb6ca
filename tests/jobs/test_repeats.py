"""No backend can have a solution counted twice."""

from contextlib import closing

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import toolkit
from toolkit.backends import pysat
from toolkit.backends.search.solver import SearchSession
from toolkit.core.answer_tables import NO_OPTION, ChoiceTable, DigitTable
from toolkit.core.errors import WrongAnswer
from toolkit.jobs import repeats


def has_repeat(batches, check_each=False):
    with closing(repeats.RepeatCheck("it")) as check:
        try:
            for batch in batches:
                check.add(batch)
                if check_each:
                    check.check()
            check.check()
        except WrongAnswer:
            return True
    return False


ROWS = st.lists(st.tuples(*[st.integers(0, 5)] * 3), min_size=1, max_size=6)


@given(st.lists(st.tuples(ROWS, st.booleans()), max_size=8), st.sampled_from([1, 4, 99]), st.booleans())
def test_a_repeat_is_found_just_when_there_is_one(batches, room, check_each):
    rows = [row for batch, _ in batches for row in batch]
    tables = [(DigitTable(np.array(batch), "ABC"), in_bulk) for batch, in_bulk in batches]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(repeats, "_FEW", room)
        patch.setattr(repeats, "_MOST_IN_MEMORY", room)
        patch.setattr(repeats, "_BUCKET_BITS", 3)
        found = has_repeat([table if in_bulk else list(table) for table, in_bulk in tables], check_each)
    assert found == (len(set(rows)) < len(rows))


def test_choices_are_told_apart_by_their_answers():
    apart, sharing = [[("1", 1)], [("2", 1)], [("3", 1)]], [[("X", "A")], [("X", "A")], [("Y", "B")]]
    assert not has_repeat([ChoiceTable(np.array([[0, 1], [0, 2], [0, NO_OPTION]]), apart)])
    assert has_repeat([ChoiceTable(np.array([[0, 1, NO_OPTION], [NO_OPTION, 1, 0]]), apart)])
    assert has_repeat([ChoiceTable(np.array([[2, NO_OPTION]]), apart), [{"3": 1}]])
    assert has_repeat([ChoiceTable(np.array([[0, 1, 2], [0, 2, NO_OPTION]]), sharing)])


def test_fingerprints_that_share_one_half_are_no_repeat():
    assert not repeats._has_repeat(np.array([[7, 1], [7, 2], [8, 1]], np.uint64))


def test_memory_holds_a_fixed_number_of_fingerprints(monkeypatch):
    monkeypatch.setattr(repeats, "_MOST_IN_MEMORY", 1000)
    rows = np.array(list(np.ndindex(10, 10, 10, 10, 5)))
    with closing(repeats.RepeatCheck("it")) as check:
        for at in range(0, len(rows), 100):
            check.add(DigitTable(rows[at : at + 100], "ABCDE"))
            assert sum(map(len, check._arrays)) <= 1000
        sizes = [len(part) for part in check._parts()]
    assert sum(sizes) == len(rows) and max(sizes) <= 1000


@pytest.mark.parametrize("options", [{}, {"count": True}, {"all": True}, {"ask": "A"}])
def test_a_backend_that_repeats_itself_gives_no_verdict(monkeypatch, options):
    monkeypatch.setattr(SearchSession, "batches", lambda *_: ([{"A": 4}] for _ in range(2)))
    with pytest.raises(WrongAnswer, match="search gave the same solution twice"):
        toolkit.solve("A + A = 8", backend="search", **options)


def test_a_repeat_at_the_end_of_a_long_count(monkeypatch):
    batches = SearchSession.batches

    def repeating(session, at_least):
        yield from batches(session, at_least)
        yield [{"A": 1, "B": 2, "C": 3, "D": 4}]

    monkeypatch.setattr(SearchSession, "batches", repeating)
    with pytest.raises(WrongAnswer, match="twice"):
        toolkit.solve("AB < CD", count=True)


def test_a_repeated_model_of_anyones_cnf(monkeypatch):
    from toolkit.core.settings import Settings
    from toolkit.jobs.compare.foreign_cnf import CnfFile
    from toolkit.jobs.compare.runner import enumeration_of

    def count(backend):
        formula = CnfFile("own.cnf", b"c p show 1 2 0\np cnf 4 1\n1 2 0\n")
        return enumeration_of(formula, Settings(backend=backend, wanted=None)).finish().count

    assert count("glucose42") == count("z3") == 3
    monkeypatch.setattr(pysat.PysatSession, "models", lambda *_: (x for x in ({"1": 1}, {"1": 1, "3": 1})))
    with pytest.raises(WrongAnswer, match="twice"):
        count("glucose42")
