"""Translations of integer arithmetic towards Boolean formulas."""
