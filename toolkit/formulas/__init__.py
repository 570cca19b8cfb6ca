"""What solvers take: CNF, bounded arithmetic, DIMACS and SMT-LIB. Knows no puzzle."""
