"""The rules of deduction by which a person solves an alphametic. `board.py` gathers them."""
