"""Long multiplication, division and roots, whose working is the rows that are written on paper."""
