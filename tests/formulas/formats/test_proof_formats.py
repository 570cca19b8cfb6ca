"""Binary DRAT is read, and LRAT is trimmed."""

from itertools import product

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from toolkit.backends.pysat import refutation
from toolkit.formulas.formats import lrat
from toolkit.formulas.formats.dimacs import write_dimacs
from toolkit.formulas.formats.drat import proof_text
from toolkit.jobs.certificates.drat import dratify_outcome

# Some of these have the bytes of a line end, a space, `a` or `d`.
LITERALS = st.sampled_from([5, -6, 16, -48, 50, 64, 8192]) | st.integers(-(10**9), 10**9).filter(bool)


def in_binary(literal):
    bits = f"{2 * abs(literal) + (literal < 0):b}"
    *more, last = (int(bits[max(end - 7, 0) : end], 2) for end in range(len(bits), 0, -7))
    return bytes([*(128 + group for group in more), last])


@given(st.lists(st.tuples(st.sampled_from("ad"), st.lists(LITERALS, max_size=4))))
def test_binary_steps_read_as_their_text(steps):
    data = b"".join(kind.encode() + b"".join(map(in_binary, clause)) + b"\0" for kind, clause in steps)
    text = "".join(" ".join(map(str, [*kind.strip("a"), *clause, 0])) + "\n" for kind, clause in steps)
    assert proof_text(data) == proof_text(text.encode()) == text


@pytest.mark.parametrize("data", [b"a\x02\0a\x04", b"x\x02\0", b"a\x01\0", b"a\x82\0", b"1 0\n\0"])
def test_a_damaged_binary_proof_is_refused(data):
    with pytest.raises(ValueError, match="binary step"):
        proof_text(data)


CLAUSES = [(1, 2), (1, -2), (-1, 3), (-1, -3), (2, 3)]
TRACE = ["4 2 3 0 1 3 0\n", "7 1 4 0 1 2 0\n", "7 d 4 0\n", "8 1 0 7 1 2 0\n", "9 0 8 3 5 0\n"]


def test_only_what_is_needed_is_kept_and_only_while_it_is(monkeypatch):
    assert lrat.trimmed(TRACE, CLAUSES) == "1 4 0\n1 0\nd 1 4 0\n0\n"
    monkeypatch.setattr(lrat, "_LONG_PROOF", 0)
    assert lrat.trimmed(TRACE, CLAUSES) == "d 2 3 0\n1 4 0\n1 0\nd 1 4 0\nd 1 -2 0\nd 1 2 0\n0\n"


@pytest.mark.parametrize("long_proof", [0, 4000])
@given(st.lists(st.lists(st.integers(-4, 4).filter(bool), min_size=1, max_size=3), min_size=8, max_size=40))
@example([[1], [], [2]])
@example([[1, -1], [3], [-3, 1, 2], [1, 1, -2], [3, 2], [-1, 2], [-1, 2], [-1, -2]])
def test_a_trimmed_proof_refutes_just_what_has_no_model(long_proof, clauses):
    models = product(*((x, -x) for x in range(1, 5)))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(lrat, "_LONG_PROOF", long_proof)
        proof = refutation(clauses)
    assert (proof is None) == any(all(set(each) & set(model) for each in clauses) for model in models)
    assert proof is None or dratify_outcome(write_dimacs(4, clauses), proof).fault is None
