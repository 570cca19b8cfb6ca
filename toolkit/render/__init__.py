"""Draw figures: for the terminal, or for a printed page."""
