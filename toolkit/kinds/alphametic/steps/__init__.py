"""How a person solves an alphametic: its columns and rows as lines, and the arguments that each allows."""
