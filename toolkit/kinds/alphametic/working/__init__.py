"""Long working: multiplication, division and roots, with the rows that are written on paper."""
