"""Solve letter puzzles with SAT and SMT solvers, and prove the answers."""

import os

# A clone without symbolic links has `encodings/` and `data/` only beside the package.
if not os.path.isdir(os.path.join(__path__[0], "encodings")):
    __path__.append(os.path.dirname(__path__[0]))
