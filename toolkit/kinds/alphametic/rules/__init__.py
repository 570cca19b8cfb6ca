"""The rules of deduction by which a person solves an alphametic, one file each. `board.py` gathers them."""
