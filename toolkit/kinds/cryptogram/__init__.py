"""Substitution cryptograms, with or without a word list."""
