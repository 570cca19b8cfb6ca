"""A package for each kind of puzzle, and the table that lists them."""
