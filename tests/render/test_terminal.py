from toolkit.core.figures import BLANK, Cell, Figure, HorizontalRule
from toolkit.render.terminal import drawn, side_by_side


def cells(symbols):
    return tuple(Cell(each, each if each.isalnum() else None) for each in symbols)


SUM = Figure(((BLANK, BLANK, *cells("字")), (Cell("+ "), *cells("AB")), HorizontalRule(1, 3)), "columns")


def test_columns_line_up_whatever_a_cells_width():
    assert drawn(SUM) == ["   字", "+ A B", "  ---"]
    assert drawn(SUM.filled({"A": 40, "B": 11})) == ["      字", "+ [40] B", "  ------"]


def test_figures_go_below_when_there_is_no_room_beside():
    assert side_by_side([SUM, SUM], room=16)[1] == "+ A B      + A B"
    assert side_by_side([SUM, SUM], room=15) == [*drawn(SUM), "", *drawn(SUM)]


def test_a_message_wraps_between_words_with_its_plain_text_under_it():
    message = Figure((cells("AB, CA BBBBBBBB"),), "message").filled({"A": "T", "B": "O"}, marked="A")
    assert "/".join(drawn(message, room=7)) == "AB, CA/TO, _T/^    ^//BBBBBBB/OOOOOOO//B/O"


def test_numbers_stay_apart():
    message = Figure((cells(["12", "5", " ", "5"]),), "message").filled({"12": "H", "5": "I"})
    assert drawn(message) == [" 12  5   5", "  H  I   I"]


def test_squares():
    grid = Figure((cells(["12", "5"]), (BLANK, *cells("7"))), "squares")
    assert drawn(grid) == ["12  5", "██  7"]
