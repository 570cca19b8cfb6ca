"""What solvers take: CNF, bounded integer arithmetic and exact cover. Knows no puzzle."""
