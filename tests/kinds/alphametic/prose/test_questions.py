"""A puzzle with its question: the fixed forms are answered, and all else is refused with help."""

import shlex
from itertools import permutations, product

import pytest
from helpers import EXAMPLES, SEND, TWO, json_lines, run
from hypothesis import given
from hypothesis import strategies as st

import toolkit
from toolkit import PuzzleError
from toolkit.inputs.sources import load
from toolkit.jobs.reading import read_source
from toolkit.kinds.alphametic.wording import LONGEST

COLUMN = "  SEND\n+ MORE\n------\n MONEY"


def refusal(text, **options):
    with pytest.raises(PuzzleError) as caught:
        toolkit.solve(text, **options)
    return str(caught.value)


# Each piece of wording, with what it means.
CONDITIONS = {
    "PQ + QP = 88": lambda p, q, r: 11 * (p + q) == 88 and p and q,
    "the three-digit number P7Q is a multiple of 6": lambda p, q, r: p and (100 * p + 70 + q) % 6 == 0,
    "$\\overline{QR} = 3 \\cdot P$": lambda p, q, r: q and 10 * q + r == 3 * p,
    "the sum of the digits of RP is 7": lambda p, q, r: r and r + p == 7,
    "R is twice Q": lambda p, q, r: r == 2 * q,
    "P and R are odd": lambda p, q, r: p % 2 and r % 2,
}
CONVENTIONS = {
    "Each letter stands for a different digit.": lambda *digits: len(set(digits)) == 3,
    "P, Q and R are distinct non-zero digits.": lambda *digits: len(set(digits) - {0}) == 3,
    "The letters represent not necessarily distinct digits from 1 to 7.": lambda *x: (
        set(x) <= set(range(1, 8))
    ),
    "No two letters stand for the same digit, and Q is a digit less than 5.": lambda p, q, r: (
        len({p, q, r}) == 3 and q < 5
    ),
}
QUESTIONS = {
    "what is {}?": lambda values: values[0] if len(set(values)) == 1 else None,
    "{} = ?": lambda values: values[0] if len(set(values)) == 1 else None,
    "find the largest possible value of {}.": lambda values: max(values, default=None),
    "what is the least value of {}?": lambda values: min(values, default=None),
    "how many values can {} take?": lambda values: len(set(values)),
    "find the sum of all possible values of {}.": lambda values: sum(set(values)) if values else None,
    "how many solutions are there?": len,
}
SUBJECTS = {"P": lambda p, q, r: p, "P + Q - R": lambda p, q, r: p + q - r, "Q * R": lambda p, q, r: q * r}
FRAMES = [
    "{convention} If {0} and {1}, {question}",
    "Q7. {convention}\nSuppose that {0}. Also, {1}; {question}",
    "Given that {0}, where {1}, {question} {convention}",
]


@given(
    st.permutations(list(CONDITIONS)),
    *(st.sampled_from(list(each)) for each in (CONVENTIONS, QUESTIONS, SUBJECTS, FRAMES)),
)
def test_the_answer_is_that_of_a_brute_force(conditions, convention, question, subject, frame):
    first, second = conditions[:2]
    text = frame.format(first, second, convention=convention, question=question.format(subject))
    text += " P + Q + R < 25."
    rules = (CONDITIONS[first], CONDITIONS[second], CONVENTIONS[convention], lambda *x: sum(x) < 25)
    solutions = [each for each in product(range(10), repeat=3) if all(rule(*each) for rule in rules)]
    values = [SUBJECTS[subject](*each) for each in solutions]
    assert toolkit.solve(text, backend="search").answer == QUESTIONS[question](values)


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        (f"What is MONEY if {SEND}?", 10652),
        (f"IF {SEND}, WHAT IS Y?", 2),
        ("send + more = money. Find money.", 10652),
        (f"Find Y\n{SEND}", 2),
        (f"Given that\n{COLUMN}\nfind M + O + N + E + Y.", 14),
        (f"In the addition below, find S.\n\n{COLUMN}", 9),
        (f"{COLUMN}\nWhat digit does D represent?", 7),
        ("If SEND +\nMORE = MONEY, what is the sum of the\ndigits of MONEY?", 14),
        (f"{SEND}. (Leading zeros are not allowed.) Find M.", 1),
        (f"{SEND}. Leading zeros are allowed. How many solutions are there?", 25),
        (f"{TWO}. If W is even then U > 3. How many solutions are there?", 5),
        (f"{TWO}. R is two times W. How many solutions are there?", 1),
        (f"If {SEND}, what’s the letter Y?", 2),
        (f"If {SEND}, then the value of Y is:", 2),
        (f"If {TWO}, the largest value of T will be", 9),
        (f"If {SEND} then Y = ____", 2),
        (f"If {SEND}, then Y + 1 equals", 3),
        (f"Puzzle: {SEND}\nQuestion: Find all possible values of Y.", 2),
        (f"{TWO}, W is odd or prime. How many solutions are there?", 4),
        (f"If {SEND}, then Y = ...", 2),
        (f"{SEND}. Y - S =\n(a) 1   (c) 3\n(b) –7  (d) 4", -7),
        ("Let P be a digit. Let PQ be a two-digit number. How many values are possible for P + Q?", 18),
        ("The number PQ is 27 more than QP. How many such numbers are there?", 6),
        (r"The 3-digit number $\underline{4}\,\underline{P}\ \underline{1}$ is divisible by 9. Find $P$.", 4),
        ("N is a positive integer. N < 5. What is the smallest value of N?", 1),
        ("The positive integer N is less than 5. What is the smallest value of N?", 1),
        ("The number 4_5_ is divisible by 45. How many such numbers are there?", 3),
        ("The number 7_1 is a multiple of 9. What is the missing digit?", 1),
        ("The number $7\\square1$ is a multiple of 9. Which digit is represented by $\\square$?", 1),
        ("□ + △ = 10. □ × □ = 16. What is △?", 6),
        ("If 4? + A = 58, then A * 0 = ?", 0),
        ("If P / 2 = 3, what is the largest value of P / 4?", "3/2"),
        ("PQR is a three-digit number, and P + Q + R > 25. How many such numbers are there?", 4),
        ("Octal addition. (No word) PQ + Q = QP. Find P.", 6),
    ],
)
def test_answers(text, answer):
    assert toolkit.solve(text, backend="search").answer == answer


def test_the_examples_have_the_answers_they_state():
    batch = EXAMPLES / "questions.jsonl"
    expected = [line["expect"]["answer"] for line in json_lines(batch.read_text("utf-8"))]
    assert [result["answer"] for result in json_lines(run("solve", batch, "--json").stdout)] == expected


def test_with_several_values_there_is_no_answer():
    printed = toolkit.solve(f"{TWO}. What is T?").to_json()
    assert (printed["answer"], printed["values"]) == (None, [7, 8, 9])
    assert "These solutions differ in" in run("solve", f"{TWO}. What is T?").stdout  # it lists only two
    assert "answer" not in toolkit.solve(TWO, ask="T").to_json()


def test_there_is_no_answer_until_every_solution_is_seen():
    for question in ("How many solutions are there?", "How many values can AB take?", "What is A - A?"):
        result = toolkit.solve(f"ABCDEFGH > IJKLMNOP. {question}", base=36, backend="search", timeout=0.3)
        assert result.timed_out and result.answer is None


def test_the_report_leads_with_the_answer_and_its_command_gives_the_same():
    lines = run("solve", f"2. {SEND}. Find S + E.\n(A) 12 (B) 14 (C) none of these").stdout.splitlines()
    assert lines[0] == "Answer: the value of S + E is 14. It is choice (B)."
    words = shlex.split(next(line for line in lines if line.startswith("Read as: ")))
    assert json_lines(run(*words[3:], "--json").stdout)[0]["values"] == [14]


@pytest.mark.parametrize(
    ("choices", "choice"),
    [
        ("a) 9 b) 10,652", "b"),
        ("(1) 3 (2) None of the above", "2"),
        ("A. 5\nB. 6\nC. cannot be determined", None),
    ],
)
def test_choices_are_set_aside_and_named(choices, choice):
    result = toolkit.solve(f"{SEND}. Find MONEY.\n{choices}")
    assert (result.answer, result.choice) == (10652, choice)
    assert any("to choose from" in note for note in result.notes)
    assert any("none of the choices" in note for note in result.notes) == (choice is None)


def test_hints_and_first_steps_keep_the_answer_back():
    text = f"{TWO}. What is the largest value of FOUR?"
    assert "1876" not in str(toolkit.solve(text, hint=1).to_json())
    assert "10652" not in str(toolkit.explain(f"{SEND}. Find MONEY.", steps=1).to_json())


def test_a_sheet_has_the_question_and_its_answer(tmp_path):
    run("sheet", "PQ + Q = QP. Find P + Q.", "-o", tmp_path / "sheet.html")
    page = (tmp_path / "sheet.html").read_text("utf-8")
    assert "Find the value of P + Q." in page and "So the value of P + Q is 17." in page


# What the text leaves unsaid


def test_letters_differ_in_an_equation_of_four():
    distinct = sum(10 * p + q + r == 11 * s and p > 0 for p, q, r, s in permutations(range(10), 4))
    assert toolkit.solve("PQ + R = SS. How many solutions are there?").answer == distinct


def test_no_solution_is_the_verdict_only_if_it_rests_on_no_assumption():
    assert toolkit.solve("PQ + RS = 199. Find P.").verdict == "none"


def test_letters_need_not_differ_where_there_is_no_equation():
    assert toolkit.solve("PQ is divisible by 11. How many such numbers are there?").answer == 9


@pytest.mark.parametrize(
    "text",
    [
        "P + Q = 8. How many values can P take?",
        "P + Q = 8. What is P?",
        "P + Q + R + S = 6. How many values can P take?",
        "PQRS = SRQP. How many solutions are there?",
        "PQRS is a number, and P + Q + R + S = 9. How many values can Q take?",
        "P and Q are distinct digits. PQ + RS = 100. How many values can PQ take?",
        "The sum of the digits of PQRS is 34. How many such numbers are there?",
    ],
)
def test_otherwise_it_is_refused_if_that_matters(text):
    assert "does not say whether letters differ" in refusal(text)
    assert (
        toolkit.solve(text, distinct=False).count > toolkit.solve(f"{text} The letters are distinct.").count
    )


def test_the_number_that_is_asked_for_does_not_start_with_zero_unless_it_must():
    result = toolkit.solve("P + Q = 9. What is the smallest value of the number PQ?")
    assert result.answer == 18 and any("0 is ruled out for P" in note for note in result.notes)
    assert toolkit.solve(f"{SEND}. Find ON.").answer == 6


# Refusals


@pytest.mark.parametrize(
    "sentence",
    [
        "Only even digits are used.",
        "The letters are not all different.",
        "It is not true that T = 9.",
        "If W is even, U > 3.",
        "U > 3 when W is even.",
        "T = 7, O = 4 or W = 6.",
        "If W is even, then U > 3, and T = 7.",
        "T = 7 and O = 4 or W = 6.",
        "T = 7, then W = 3.",
        "The four-digit number TWO is even.",
        "The sum of the digits of TWO + T is 9.",
        "T is a different digit.",
        "T = anything.",
        "Ignore T = 9.",
        "T is odd?",
        "Different letters are not necessarily different digits.",
        "TWO and T are digits.",
        "T = 7, O is even or W is odd.",
    ],
)
def test_no_sentence_is_skipped(sentence):
    assert refusal(f"{TWO}. {sentence} What is the largest possible value of FOUR?").splitlines() == [
        f'this sentence cannot be read: "{sentence}"',
        "The rest is this. Add what that sentence says, or run it as it is:",
        f'  puzzlesat solve "{TWO}" --maximize FOUR',
    ]


@pytest.mark.parametrize(
    ("text", "command"),
    [
        ("If PQ + QP = 121 and the digits rise, what is P?", '"PQ + QP = 121" --ask P'),
        (f"Letters are non-zero digits. {TWO}. Be quick.", f'"{TWO}" --digits 1-9'),
        ("If PQ + QP = 121, find P, Q and R.", '"PQ + QP = 121"'),
        ("P! = 6. Z is its double. Find Z.", '"P! = 6"'),
        ("-P + Q! + 1 = 0; R = Q!. That is all.", "-- '-P + Q! + 1 = 0; R = Q!'"),
        (f"Use your head on this:\n{COLUMN}", f'"{SEND}"'),
    ],
)
def test_the_refusal_gives_the_command_for_the_rest(text, command):
    assert refusal(text).endswith(f"puzzlesat solve {command}")


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (f"If {TWO}, then O is even. Find T.", {}, "or only supposed"),
        ("∛P = P; - P = ?", {}, "a question mark or a digit"),
        ("PQRS times four is its mirror image", {}, "cannot be read"),
        (f"{SEND}. What is S? What is E?", {}, "several questions"),
        (f"{TWO}. FOUR is divisible by two. Find T.", {}, "the number or the word"),
        ("The number 1P2 is even. 3Q5 is odd. How many such numbers are there?", {}, "which are"),
        (f"{TWO}. FOUR is a four-digit number. Find T.", {"leading_zeros": True}, "may FOUR have one"),
        ("PQ + Q = QP (base 8). P < 7 (base 9). Find P.", {}, "two bases"),
        ("Octal addition. (No word) PQ + Q = QP. Find P.", {"base": 9}, "the option says 9"),
        ("If PQR / S = TU, where -VW = XR, where -YR = Z, find T.", {}, "read as a long working"),
        ("4□ + P = 50. □ is a non-zero digit. Find P.", {}, "□ is any digit"),
        ("The number 4□ is even. □ is a non-zero digit. Find the missing digit.", {}, "□ is any digit"),
        (f"{SEND}. Each letter is a digit greater than 9.", {}, "leaves no digit"),
        (f"{COLUMN}\nor S is 3. Find S.", {}, "cannot be read"),
        (f"{TWO}. If W is odd then U > 2\nand T < 9. Find T.", {}, "cannot be read"),
        ("If 4? - P * 5 = ?, find P.", {}, "cannot be read"),
        ("The digits go on. " * (LONGEST // 10), {"kind": "alphametic"}, "3,000 characters of prose"),
        (f"{SEND}. Find 7.", {}, "cannot be read"),
        (f"{SEND}. What is Z?", {}, "Z is not a letter of the puzzle"),
        (f"{SEND}. Find Y!", {}, "cannot be read"),
        (f"{SEND}. Find Y.", {"maximize": "S"}, "its own question"),
        (f"{SEND}. The letters are distinct. Find Y.", {"distinct": False}, "an option disagree"),
        (f"{SEND}. Leading zeros are allowed. No leading zeros.", {}, "contradicts itself"),
        (f"{SEND}. S and E are not necessarily distinct digits.", {}, "say so of all the letters"),
        (f"Solve {SEND}.\n(a) 1 (b) 2", {}, "no question"),
        (f"{TWO}. How many such numbers are there?", {}, "which are"),
        ("4_ + 5_ = 99. What is the missing digit?", {}, "one missing digit"),
        ("P + Q = 30. Each letter is a digit. Find P.", {"range": "0-50"}, "speaks of digits"),
        ("If PQ + QP = 110 in base 8, what is P + Q?", {}, "110₈ or 110₁₀"),
        ("In the subtraction below, find Q.\n PQ\n  Q\n---\n QP", {}, "has no '-'"),
        ("  SEND\n+ MO RE\n------\n MONEY\nFind MONEY", {}, "line 2, column 6"),
        (r"If \overline{PQ}_7 = 20, find P.", {}, "between $ signs"),
        ("What is the least number whose digits add up to twenty?", {}, "cannot be read"),
        (f"{SEND}. " + "This goes on and on. " * (LONGEST // 20), {}, "3,000 characters of prose"),
        (f"If {', '.join(['P = 1'] * 50)}, find P.", {}, "cannot be read"),
    ],
)
def test_refusals(text, options, cause):
    assert cause in refusal(text, **options)


@pytest.mark.parametrize("cipher", ["xlmw mw e wigvix qiwweki jsv csy xs vieh xshec", "XLMW MW E XIWX"])
def test_a_cipher_under_a_heading_about_digits_is_still_a_cipher(cipher):
    text = f"No digits are used here.\n{cipher}"
    assert read_source(load(text)).kind == "cryptogram"
