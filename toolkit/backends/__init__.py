"""Formula in, models out. Knows no puzzle. Each solver is imported only when it is used."""
