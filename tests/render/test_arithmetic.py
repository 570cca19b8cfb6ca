import pytest

import toolkit
from toolkit.render.arithmetic import sums_in


def seen_in(text, **options):
    """Each addition as its columns from the units, and how many equations there are."""
    result = toolkit.solve(text, **options)
    additions, equations = sums_in(result.figure, result.solutions[0].unknowns(), options.get("base", 10))

    def written(places):
        return "".join(str(place.holds) for place in places)

    columns = [" ".join("{}-{}={}".format(*map(written, column)) for column in each) for each in additions]
    return [text.replace("-=", "=") for text in columns], len(equations)


@pytest.mark.parametrize(
    ("text", "additions", "equations"),
    [
        ("TO + GO = OUT", ["OO=T TG=U =O"], 0),
        ("OUT - GO = TO", ["T-O=O U-G=T O="], 0),
        ("A4 + 1B = 52", ["4B=2 A1=5"], 0),
        ("AB * C = DDD", [], 1),
        ("A2 * 34 = 4D + 36 = 40D", ["D=D 46=0 3=4"], 0),
        (
            "TETARR / IID = IPN; - TDEI = HNRR; - HHFT = HID",
            ["A-I=N T-E=H E-D= T-T=", "R-T=D R-F=I N-H=H H-H="],
            0,
        ),
        ("A + A = 6; A * B - 1 = 11; B < 9", [], 2),
        ("AB + C = DE\n-  *  +\n F * G = HI\n=  =  =\n J + KL = MN", [], 6),
        ("AB₈ + B₈ = BA₈", [], 0),
    ],
)
def test_what_a_player_can_check_by_eye(text, additions, equations):
    assert seen_in(text, distinct="MN" not in text) == (additions, equations)


def test_a_sum_that_the_answer_does_not_bear_out_is_not_offered():
    figure = toolkit.solve("TO + GO = OUT").figure
    assert sums_in(figure, {"T": 2, "O": 1, "G": 8, "U": 0}, 10)[0]
    assert sums_in(figure, {"T": 2, "O": 1, "G": 8, "U": 0}, 11) == ([], [])
    assert sums_in(toolkit.solve("A + A = 6; A < 9").figure, {"A": 4}, 10) == ([], [])
