"""Translations of integer arithmetic and exact covers towards Boolean formulas."""
