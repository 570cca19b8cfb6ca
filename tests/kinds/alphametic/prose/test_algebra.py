"""A text that may be school algebra is not answered as a puzzle about digits."""

import pytest

import toolkit
from toolkit import PuzzleError


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2x + 3 = 11. Find x.", "may be algebra"),
        ("If $pq = 12$, what is $p$?", "may be algebra"),
        ("If p * p = 4, what is p?", "may be algebra"),
        ("If 2P + 3 = 25, find P.", "may be algebra"),
        ("🍒🍒 + 🍋 = 13\n🍋 = 5\n🍒 = ?", "may be algebra"),
        ("The number 5P3Q is divisible by 72. Find 2P + Q.", "is 2P a number or a product"),
        ("The number 52P is divisible by 9. Find 2P.", "is 2P a number or a product"),
        ("The number 8P51Q is divisible by 88. Find PQ.", "is PQ a number or a product"),
        ("The number $653pq$ is divisible by 80. Find $pq$.", "is PQ a number or a product"),
        ("P + Q + R = 6. P = 1. Q = 2. Find PQR.", "is PQR a number or a product"),
        ("PQ is a number, and P = 2Q. Find the largest value of PQ.", "is 2Q a number or a product"),
        ("PQ = 7P + 3Q. Find PQ.", "is 7P a number or a product"),
        ("P and Q are digits. If P + Q = 11 and PQ = 28, find P.", "is PQ a number or a product"),
        ("p and q are digits. If pq + p = 20, find p.", "is PQ a number or a product"),
        ("N is divisible by 3 and N < 100. What is the largest value of N?", "--range 0-100"),
        ("If P + P = 300, what is P?", "--range 0-300"),
    ],
)
def test_what_could_be_either_is_refused(text, cause):
    with pytest.raises(PuzzleError, match=cause):
        toolkit.solve(text)


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("If 1P + 1P = 28, find P.", 4),
        ("If 4P * P = 129, find P.", 3),
        ("If 3P + 26 = Q4, find Q.", 6),
        ("If PQ + 48 = 7P, what is Q?", 4),
        ("  2P\n+ 3P\n----\n  58\nFind P.", 4),
        ("Each letter is a digit. If 2P + 3 = 25, find P.", 2),
        ("If the number 2P is 25, find P.", 5),
        ("If 52p is a multiple of 9, where p is a digit, find p.", 2),
        ("If 52P is a multiple of 9, find P.", 2),
        ("p and q are digits. If pq + qp = 121, find p + q.", 11),
        ("The number 36PQ is divisible by 99. What is PQ?", 63),
        ("P + Q = 9. P - Q = 1. What number is PQ?", 54),
        ("P, Q and R are distinct digits, and P + Q + R = 20. Find the least value of PQR.", 389),
        (r"If $\overline{2p} + 3 = 25$, find $\overline{3p}$.", 32),
        ("If P + Q = 9 and P - Q = 1, what is P?", 5),
        ("N is a digit, and N is divisible by 3. What is the largest value of N?", 9),
    ],
)
def test_what_can_only_be_digits_is_answered(text, answer):
    assert toolkit.solve(text).answer == answer
