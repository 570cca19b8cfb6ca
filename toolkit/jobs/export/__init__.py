"""Formulas for other solvers, and their answers."""
