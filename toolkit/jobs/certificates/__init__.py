"""Evidence for a verdict that can be checked without trusting a solver."""
