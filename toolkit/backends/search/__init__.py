"""Direct search of bounded arithmetic, with no SAT or SMT solver."""
