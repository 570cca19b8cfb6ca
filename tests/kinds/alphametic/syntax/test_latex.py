"""LaTeX as contests write it."""

import pytest

import toolkit
from toolkit import PuzzleError


def statement(text):
    return toolkit.solve(text, kind="alphametic").puzzle


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"$\overline{PQ} + \overline{QP} = \overline{1R1}$", "PQ + QP = 1R1"),
        (r"\overline{p\,q} \times 3 = \overline{qq}", "PQ * 3 = QQ"),
        (r"$\overline{pq} = 3 \cdot p \cdot q$", "PQ = 3 * P * Q"),
        (r"$\underline{P}\,\underline{Q}\,\underline{7} = 9 \cdot \underline{4Q}$", "PQ7 = 9 * 4Q"),
        (r"$PQ_9 = QP_{13}$", "PQ₉ = QP₁₃"),
        (r"$(PQ)_9 = \overline{QP}_{(5)}$", "PQ₉ = QP₅"),
        (r"$\heartsuit\triangle + \Omega = 3\bigcirc$", "♡△ + Ω = 3○"),
        (r"$1{,}P2Q = 8 \cdot R,\!000 + S\,Q55$", "1P2Q = 8 * R000 + SQ55"),
        (r"$\mathbf{P}\textsf{Q} + \textcolor{red}{Q} = 20$", "PQ + Q = 20"),
        (r"$4\boxed{\phantom{0}} + 1\underline{\hspace{4pt}} = \boxed{P}1$", "4? + 1? = P1"),
        (r"$\gcd(PQ, 12) = 4 \lor P \in \{1, 2\}$", "gcd(PQ, 12) = 4 or P in {1, 2}"),
        (
            r"$7 \mid \overline{PQ} \text{ and } \overline{QP} \text{ is prime}$",
            "PQ is divisible by 7; QP is prime",
        ),
        (r"\begin{align*} P + Q &= 9 \nonumber \\ P - Q &= 1 \end{align*}", "P + Q = 9; P - Q = 1"),
        (r"\begin{tabular}{rr} & $PQ$ \\ $+$ & $Q$ \\ \hline & $QP$ \end{tabular}", "PQ + Q = QP"),
        (r"$$\begin{array}{r} PQ \\ + \underline{Q} \\ QP \end{array}$$", "PQ + Q = QP"),
        (r"\[\begin{array}{ccc} & P & Q_7 \\ + & & 5_7 \\ \hline & Q & P_7 \end{array}\]", "PQ₇ + 5₇ = QP₇"),
        (r"\begin{align*} P + Q &= 9 & P - Q &= 1 \end{align*}", "P + Q = 9; P - Q = 1"),
        (r"\begin{alignat*}{2} P + Q &= R &&= 7 \end{alignat*}", "P + Q = R = 7"),
        (r"$$P + Q = 9$$ $$P > Q$$", "P + Q = 9; P > Q"),
    ],
)
def test_how_it_is_read(text, expected):
    assert statement(text) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (r"$P \oplus Q = 3$", r"command \\oplus"),
        (r"$P \star Q = 3$", r"command \\star"),
        (r"$2\pi = P$", r"command \\pi"),
        (r"$PQ_b = 21$", "must be a number"),
        (r"$PQ_{b + 1} = 21$", "must be a number"),
        (r"$21 = PQ_$", "must be a number"),
        (r"$PQ_12 = 21$", "put braces"),
        (r"$p_1 + p_2 = 7$", "base"),
        (r"$\overline{pq} = 3pq$", "is 3pq a product"),
        (r"\overline{pq} = pq + 7", "is pq a product"),
        (r"$\overline{pq} = 2\,p\,q$", "is 2pq a product"),
        (r"$\overline{\alpha\beta} = 2\alpha\beta$", "is 2αβ a product"),
        (r"$P^2 Q = 18$", "round this exponent"),
        (r"$2{\frac{P}{Q}} = R$", "a mixed number"),
        (r"\begin{vmatrix} P - Q \end{vmatrix} = 3", "environment vmatrix"),
        (r"$2\overline{pq} = 84$", "one number, a product"),
        (r"$\overline{pq}\,\overline{qp} = 252$", "one number, a product"),
        (r"$0.\overline{p} = 1$", "repeating decimal"),
        (r"$\overline{(p + 1)q} = 21$", "holds something else"),
        (r"$2\,PQR = 246$", "operator is missing"),
        (r"$1{,}5P = 3$", "unexpected ','"),
        (r"$4\boxed{\phantom{00}} = P \cdot 50$", "one digit or several"),
    ],
)
def test_refusals(text, cause):
    with pytest.raises(PuzzleError, match=cause):
        statement(text)
