"""Bounded integer arithmetic: its terms, and passes that simplify it before it is lowered."""
