"""Codewords: crosswords with a number in each white square, and no clues."""
